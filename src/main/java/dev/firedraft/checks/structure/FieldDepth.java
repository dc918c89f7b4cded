package dev.firedraft.checks.structure;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.LiftField;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** More maps and arrays inside each other than Firestore takes. */
public final class FieldDepth implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<Advice> found = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            for (Field field : collection.allFields()) {
                if (levels(field) > Limits.FIELD_DEPTH) {
                    found.add(advice(usages, collection, field));
                }
            }
        }
        return found;
    }

    private static Advice advice(Usages usages, CollectionDef collection, Field top) {
        PlacedField placed = new PlacedField(FieldPath.of(top.name()), top);
        List<Refactoring> fixes = new ArrayList<>();
        // The deepest member that holds all that is too deep, and fits on its own.
        PlacedField at = placed;
        Optional<PlacedField> lifted = Optional.empty();
        for (int above = 1;
                at.field().type() == FieldType.MAP && at.field().values() == null && above < Limits.FIELD_DEPTH;
                above++) {
            int room = Limits.FIELD_DEPTH - above;
            List<Field> deep = Lists.filter(at.field().fields(), member -> levels(member) > room);
            if (deep.size() != 1) {
                break;
            }
            at = new PlacedField(at.path().child(deep.get(0).name()), deep.get(0));
            lifted = lifted.isEmpty() && levels(at.field()) <= Limits.FIELD_DEPTH ? Optional.of(at) : lifted;
        }
        lifted.ifPresent(member -> fixes.add(new LiftField(collection.path(), member.path())));
        Field element = top.type() == FieldType.ARRAY ? top.element() : requireNonNullElse(top.values(), top);
        if (levels(element) - (element.fields().isEmpty() || element.values() != null ? 0 : 1) <= Limits.FIELD_DEPTH) {
            fixes.addAll(ExtractField.toDocuments(collection, placed, false));
        }
        Finding finding = FindingType.FIELD_DEPTH.at(
                Place.of(collection.path(), placed.path()),
                collection.collectionId() + "." + placed.path() + " is nested " + levels(top) + " levels deep",
                "Each map and each array is a level, and Firestore refuses a write with more than " + Limits.FIELD_DEPTH
                        + ". Move the inner part out, or store it as a string of JSON.");
        return Advice.checked(usages, finding, fixes);
    }

    private static int levels(Field field) {
        if (field.type() == FieldType.ARRAY) {
            return 1 + levels(field.element());
        }
        Stream<Field> inner = Stream.concat(field.fields().stream(), Stream.ofNullable(field.values()));
        return field.type() == FieldType.MAP
                ? 1 + inner.mapToInt(FieldDepth::levels).max().orElse(0)
                : 0;
    }
}
