package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.AlignField;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One field with different types across a collection group, or between a copy and its source. */
public final class InconsistentField implements Check {

    private record Declared(CollectionDef holder, Field field) {}

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<Advice> found = new ArrayList<>();
        analysis.catalog().collections().stream()
                .map(CollectionDef::collectionId)
                .distinct()
                .map(analysis.catalog()::group)
                .filter(group -> group.size() > 1)
                .forEach(group -> found.addAll(inGroup(usages, group)));
        for (Link link : analysis.links().all()) {
            found.addAll(link.match(
                    reference -> List.of(),
                    copy -> ofCopy(
                            usages,
                            copy.holder(),
                            copy.field(),
                            copy.source(),
                            copy.copyOf().field()),
                    counter -> List.of(),
                    feed -> Lists.flatMap(
                            PlacedField.matching(feed.holder(), field -> field.copyOf() == null),
                            placed -> ofCopy(usages, feed.holder(), placed.path(), feed.source(), placed.path()))));
        }
        return found;
    }

    private static List<Advice> inGroup(Usages usages, List<CollectionDef> group) {
        Map<FieldPath, Map<List<FieldType>, List<Declared>>> byPath = new LinkedHashMap<>();
        for (CollectionDef holder : group) {
            for (PlacedField placed : PlacedField.allOf(holder)) {
                byPath.computeIfAbsent(placed.path(), path -> new LinkedHashMap<>())
                        .computeIfAbsent(comparedAs(placed.field()), type -> new ArrayList<>())
                        .add(new Declared(holder, placed.field()));
            }
        }
        List<Advice> found = new ArrayList<>();
        byPath.forEach((path, byType) -> {
            if (byType.size() > 1) {
                List<List<Declared>> groups =
                        Lists.sorted(List.copyOf(byType.values()), Comparator.comparingInt(alike -> -alike.size()));
                Finding finding = finding(
                        usages, path, groups.get(0).get(0), groups.get(1).get(0));
                found.add(Advice.checked(usages, finding, Lists.map(groups, kept -> alignWith(kept, groups, path))));
            }
        });
        return found;
    }

    /** Firestore compares integers and doubles as numbers. */
    private static List<FieldType> comparedAs(Field field) {
        FieldType type = field.type() == FieldType.ARRAY ? field.element().type() : field.type();
        return Lists.map(List.of(field.type(), type), each -> each.isNumber() ? FieldType.DOUBLE : each);
    }

    private static AlignField alignWith(List<Declared> kept, List<List<Declared>> groups, FieldPath path) {
        List<Declared> others = Lists.flatMap(groups, group -> group.equals(kept) ? List.of() : group);
        return new AlignField(
                Lists.map(others, other -> other.holder().path()),
                path,
                kept.get(0).field());
    }

    /** Collections that only happen to share an id are worth a note, until something queries them as one. */
    private static Finding finding(Usages usages, FieldPath path, Declared usual, Declared odd) {
        Optional<StepRef> query = Lists.first(usages.steps(odd.holder()), StepRef::isGroupQuery);
        return FindingType.INCONSISTENT_FIELD.at(
                query.isPresent() ? Severity.WARNING : Severity.NOTE,
                Place.of(odd.holder().path(), path),
                path + " has different types in the collections named "
                        + odd.holder().collectionId(),
                "Its type is " + AlignField.typeOf(odd.field()) + " in "
                        + odd.holder().path() + " and " + AlignField.typeOf(usual.field()) + " in "
                        + usual.holder().path()
                        + ". A filter matches values of one type only and a sort puts each type apart, so "
                        + query.map(ref -> "a group query such as that of " + ref.who())
                                .orElse("a query of the group")
                        + " can miss documents with no error. Give it one type.");
    }

    private static List<Advice> ofCopy(
            Usages usages, CollectionDef holder, FieldPath path, CollectionDef source, FieldPath original) {
        Field copy = holder.field(path).orElse(null);
        Field like = source.field(original).orElse(null);
        if (copy == null || like == null || holds(copy, like)) {
            return List.of();
        }
        Finding finding = FindingType.INCONSISTENT_FIELD.at(
                Place.of(holder.path(), path),
                holder.collectionId() + "." + path + " has another type than the field that it copies",
                "Its type is " + AlignField.typeOf(copy) + ", and that of "
                        + source.collectionId() + "." + original + " is " + AlignField.typeOf(like)
                        + ". The rules refuse a true copy from a client, and one from a trigger is not what readers expect. Give it its source's type.");
        return List.of(Advice.checked(usages, finding, new AlignField(List.of(holder.path()), path, like)));
    }

    /** A double takes any number, and a copied array that does not describe its elements has its source's. */
    private static boolean holds(Field copy, Field source) {
        return AlignField.typeOf(copy).equals(AlignField.typeOf(source))
                || (copy.type() == FieldType.DOUBLE && source.type().isNumber())
                || (copy.type() == source.type() && copy.items() == null);
    }
}
