package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.sample.Conformance;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One way through a grant.
 *
 * @param limits the lists of fields to which an update is limited
 * @param kept the fields that it must leave as they are
 * @param moves the field whose transition it is
 */
public record Way(
        Grant grant,
        List<Demand> demands,
        List<List<FieldPath>> limits,
        List<Assignment> sets,
        List<FieldPath> kept,
        @Nullable FieldPath moves) {
    public static final Way SIGNED_OUT = asking(new Grant.Anyone(), List.of());
    public static final Way STRANGER = asking(new Grant.SignedIn(), List.of(Demand.SIGNED_IN));

    static Way asking(Grant grant, List<Demand> demands) {
        return new Way(grant, demands, List.of(), List.of(), List.of(), null);
    }

    Way and(Way other) {
        return new Way(
                grant,
                Lists.union(demands, other.demands),
                Lists.concat(limits, other.limits),
                Lists.concat(sets, other.sets),
                Lists.concat(kept, other.kept),
                moves);
    }

    public boolean isCustom() {
        return Lists.any(demands, Demand::isCustom);
    }

    boolean admitsStrangers() {
        return !isCustom() && Lists.none(demands, Demand::singlesOutCaller);
    }

    /** The fields that it lists or sets. */
    public List<FieldPath> named() {
        return Lists.union(Lists.flatMap(limits, fields -> fields), Lists.map(sets, Assignment::field));
    }

    boolean names(FieldPath field) {
        return isSet(field) || Lists.any(named(), listed -> listed.startsWith(field));
    }

    boolean isSet(FieldPath field) {
        return Lists.any(sets, value -> field.startsWith(value.field()));
    }

    /** Whether an update by this way may touch the field. */
    public boolean covers(FieldPath field, Client client) {
        Predicate<FieldPath> holds = listed -> field.startsWith(client.resolve(listed));
        return Lists.none(kept, fixed -> field.overlaps(client.resolve(fixed)))
                && (Lists.any(sets, value -> holds.test(value.field()))
                        || Lists.all(limits, fields -> Lists.any(fields, holds)));
    }

    /** What it makes a client write. */
    public List<Edit> edits(CollectionDef collection, Client client) {
        return Lists.found(
                sets,
                set -> client.valueOf(set.value(), collection.field(set.field()))
                        .map(value -> new Edit(
                                client.resolve(set.field()),
                                set.transform(),
                                value == Datum.Special.NULL
                                                && collection.has(set.field(), field -> !Conformance.isNullable(field))
                                        ? null
                                        : value)));
    }
}
