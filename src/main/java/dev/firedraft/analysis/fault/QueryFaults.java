package dev.firedraft.analysis.fault;

import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Faults in what a query names. Whether Firestore accepts its form is {@link QueryValidity}'s to say. */
final class QueryFaults {
    private QueryFaults() {}

    static void check(Step.Query query, String who, Faults faults) {
        faults.amount(query.limit(), () -> "The limit of " + lower(who));
        faults.amount(query.limitToLast(), () -> "The limit of " + lower(who));
        faults.amount(query.offset(), () -> "The offset of " + lower(who));
        faults.spread(query.returns(), () -> "The number of results of " + lower(who));
        faults.chunkSize(query.chunkSize(), who);
        List<CollectionDef> read = faults.analysis().catalog().queriedBy(query);
        if (read.isEmpty()) {
            faults.unknownPath(query.path(), who);
            return;
        }
        Consumer<FieldPath> exists = path -> faults.field(read, path, () -> who)
                .filter(Field::isSharded)
                .ifPresent(counter ->
                        refused(path + " is a sharded counter, whose total is in no document.", who, faults));
        Clause.comparisons(query.where()).forEach(compare -> {
            exists.accept(compare.field());
            if (compare.operator().isMembership()) {
                typed(read, compare.field(), FieldType.ARRAY, who, faults);
            } else if (compare.operator() == Operator.STARTS_WITH) {
                prefix(compare, read, who, faults);
            }
        });
        query.orderBy().stream().map(Order::field).forEach(exists);
        query.aggregate().stream()
                .map(Aggregation::field)
                .filter(Objects::nonNull)
                .forEach(exists);
        query.uses().forEach(path -> faults.field(read, path, () -> who));
        Near near = query.near();
        if (near != null) {
            exists.accept(near.field());
            near(near, read, who, faults);
        }
        FieldPath nearest = query.nearest();
        if (nearest != null) {
            exists.accept(nearest);
            typed(read, nearest, FieldType.VECTOR, who, faults);
        }
    }

    private static void prefix(Clause.Compare compare, List<CollectionDef> read, String who, Faults faults) {
        Value prefix = compare.value();
        if (prefix.notation().isEmpty()) {
            refused("starts-with takes a string, and " + prefix.describe() + " is none.", who, faults);
        }
        if (!compare.field().isDocumentName()) {
            typed(read, compare.field(), FieldType.STRING, who, faults);
        }
    }

    private static void near(Near near, List<CollectionDef> read, String who, Faults faults) {
        faults.amount(near.km(), () -> "The radius of " + lower(who));
        if (faults.analysis().values().of(near.km()).orElse(1) == 0) {
            refused("near needs a radius of more than 0 km.", who, faults);
        }
        if (near.field().isDocumentName()) {
            refused("near needs a field that holds a geohash, and the document id is none.", who, faults);
        }
        typed(read, near.field(), FieldType.STRING, who, faults);
    }

    static void refused(String why, String who, Faults faults) {
        faults.add(FindingType.INVALID_QUERY, who + " is a query that Firestore cannot run", why);
    }

    static String lower(String who) {
        return Character.toLowerCase(who.charAt(0)) + who.substring(1);
    }

    private static void typed(List<CollectionDef> read, FieldPath path, FieldType needed, String who, Faults faults) {
        List<Field> fields = Lists.found(read, collection -> collection.field(path));
        if (!fields.isEmpty()
                && Lists.none(
                        fields,
                        field -> field.type() == needed || Lists.any(field.oneOf(), one -> one.type() == needed))) {
            faults.add(
                    FindingType.NEVER_MATCHES,
                    who + " can match no document",
                    "It needs " + path + " to be of type " + Words.of(needed) + ", and its type is "
                            + Words.of(fields.get(0).type()) + ".");
        }
    }
}
