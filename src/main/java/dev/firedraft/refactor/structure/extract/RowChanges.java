package dev.firedraft.refactor.structure.extract;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.amount.Defaults;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.MapKeys;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.structure.extract.NewDocuments.Form;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a write of the parent did to the field, as changes to single elements or entries. */
final class RowChanges {
    /**
     * One write of the new documents.
     *
     * @param key the id, where the step says which
     * @param fields those that it names without a value
     */
    record Change(
            Step.WriteKind kind,
            @Nullable Value key,
            List<FieldPath> fields,
            List<Assignment> values,
            @Nullable Amount times) {
        static Change of(Step.WriteKind kind, @Nullable Value key, @Nullable Amount times) {
            return new Change(kind, key, List.of(), List.of(), times);
        }
    }

    private final NewDocuments rows;
    private final AccessPattern pattern;
    private final boolean isNew;
    private final List<Change> changes = new ArrayList<>();

    private RowChanges(NewDocuments rows, AccessPattern pattern, boolean isNew) {
        this.rows = rows;
        this.pattern = pattern;
        this.isNew = isNew;
    }

    static List<Change> of(NewDocuments rows, AccessPattern pattern, Step.Write write) {
        if (write.kind() == Step.WriteKind.DELETE) {
            return List.of();
        }
        RowChanges found = new RowChanges(rows, pattern, Steps.creates(write));
        if (rows.form == Form.WHOLE) {
            found.whole(write);
            return found.changes;
        }
        write.values().stream().filter(set -> rows.holds(set.field())).forEach(found::assigned);
        for (FieldPath named : Lists.filter(write.namedFields(), rows::overlaps)) {
            if (!rows.holds(named)
                    || Lists.none(write.values(), set -> set.field().equals(named))) {
                found.named(named);
            }
        }
        if (found.isNew && Lists.none(write.namedFields(), rows::overlaps) && found.isFilledBy(pattern.actor())) {
            found.unstated();
        }
        return found.changes;
    }

    /** Whether an update puts a new array or map in the place of the old one. */
    static boolean replaces(NewDocuments rows, Step.Write write) {
        return rows.form != Form.WHOLE
                && write.kind() == Step.WriteKind.UPDATE
                && write.values().stream()
                        .anyMatch(set -> set.field().equals(rows.source) && set.transform() == Transform.SET);
    }

    private boolean isFilledBy(Actor actor) {
        return actor.isServer() || !rows.is(Field::serverOnly);
    }

    private void whole(Step.Write write) {
        List<FieldPath> fields = Lists.filter(write.namedFields(), rows::overlaps);
        List<Assignment> values = Lists.map(
                Lists.filter(write.values(), set -> rows.holds(set.field())),
                set -> set.withField(rows.inner(set.field())));
        boolean implied =
                isFilledBy(pattern.actor()) && (isNew || (write.namedFields().isEmpty() && !rows.is(Field::immutable)));
        if (!fields.isEmpty() || implied) {
            List<FieldPath> unvalued = Lists.filter(
                    Lists.map(fields, rows::inner),
                    field -> Lists.none(values, set -> set.field().equals(field)));
            // An optional field may never have been written, and then there is no document to update.
            boolean mayBeMissing = write.kind() == Step.WriteKind.UPDATE && rows.is(Field::optional);
            changes.add(new Change(mayBeMissing ? Step.WriteKind.MERGE : write.kind(), null, unvalued, values, null));
        }
    }

    /** A create that leaves the field unsaid: a growing one starts empty but for its creator, any other as it typically is. */
    private void unstated() {
        Amount typical = AmountArithmetic.typical(rows.length());
        if (rows.isMemberList) {
            changes.add(Change.of(Step.WriteKind.CREATE, new Value.Caller(), null));
            typical = AmountArithmetic.lessOne(typical);
        }
        if (!rows.grows() && !typical.equals(Amount.of(0))) {
            changes.add(Change.of(Step.WriteKind.CREATE, null, typical));
        }
        if (pattern.actor().isServer()) {
            changes.replaceAll(change -> Change.of(change.kind(), null, change.times()));
        }
    }

    private void named(FieldPath field) {
        NewDocuments.Spot spot = rows.spot(field);
        if (field.segments().size() <= rows.source.segments().size()) {
            changes.add(Change.of(adding(), null, isNew ? AmountArithmetic.typical(rows.length()) : null));
        } else if (isInsideEntry(field)) {
            changes.add(new Change(Step.WriteKind.UPDATE, spot.key(), List.of(rows.inner(field)), List.of(), null));
        } else {
            changes.add(Change.of(adding(), spot.key(), null));
        }
    }

    private void assigned(Assignment set) {
        NewDocuments.Spot spot = rows.spot(set.field());
        if (set.field().equals(rows.source)) {
            elements(set);
        } else if (isInsideEntry(set.field()) || set.transform() != Transform.SET) {
            Assignment inner = set.withField(requireNonNullElse(spot.inner(), set.field()));
            changes.add(new Change(
                    isInsideEntry(set.field()) ? Step.WriteKind.UPDATE : Step.WriteKind.MERGE,
                    spot.key(),
                    List.of(),
                    List.of(inner),
                    null));
        } else {
            changes.add(filled(spot.key(), set.value()));
        }
    }

    private void elements(Assignment set) {
        boolean removes = set.transform() == Transform.ARRAY_REMOVE;
        if (rows.form == Form.ENTRIES && set.value() instanceof Value.MapOf map) {
            map.entries().forEach((key, value) -> changes.add(filled(Value.ofNotation(key), value)));
            return;
        }
        Optional<Amount> many = Lists.first(
                        pattern.params(), list -> set.value().equals(new Value.Parameter(list.name())))
                .map(list -> requireNonNullElse(list.length().typical(), Amount.of(Defaults.LENGTH)));
        if (many.isPresent() || (set.transform() == Transform.SET && !(set.value() instanceof Value.ListOf))) {
            if (!(set.value() instanceof Value.Null)) {
                changes.add(Change.of(
                        removes ? Step.WriteKind.DELETE : adding(),
                        null,
                        many.orElse(AmountArithmetic.typical(rows.length()))));
            }
            return;
        }
        for (Value element : set.value() instanceof Value.ListOf list ? list.values() : List.of(set.value())) {
            Value key = rows.key == null ? null : element;
            changes.add(removes ? Change.of(Step.WriteKind.DELETE, key, null) : filled(key, element));
        }
    }

    private Change filled(@Nullable Value key, Value element) {
        List<Assignment> values = new ArrayList<>();
        if (rows.value != null && !rows.value.equals(rows.key)) {
            values.add(Steps.set(rows.value, element));
        } else if (element instanceof Value.MapOf map) {
            map.entries().forEach((member, value) -> values.add(Steps.set(member, value)));
        }
        return new Change(adding(), key, List.of(), values, null);
    }

    /** To assign to a key of a map adds the entry or replaces it. */
    private Step.WriteKind adding() {
        return rows.form == Form.ENTRIES && !isNew ? Step.WriteKind.SET : Step.WriteKind.CREATE;
    }

    private boolean isInsideEntry(FieldPath field) {
        return rows.form == Form.ELEMENTS
                || field.segments().size() > rows.source.segments().size() + 1
                || MapKeys.skipsKey(rows.field, List.of(field.last()));
    }
}
