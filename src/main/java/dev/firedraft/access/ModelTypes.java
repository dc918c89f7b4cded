package dev.firedraft.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.rules.eval.TypeNames;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.List;

/** The types that a model gives the documents which rules read. A collection that is not validated is only partly known, so it may hold anything. */
public record ModelTypes(Schema schema) {
    /** Whether each value that it stores or writes has its field's type. What a request does not need may be missing. */
    public boolean fit(Attempt attempt) {
        boolean writes = attempt.operation() == Operation.CREATE || attempt.operation() == Operation.UPDATE;
        return Lists.all(attempt.data().documents(), this::fit) && (!writes || fit(attempt.written()));
    }

    public boolean fit(Document document) {
        return schema.stored()
                .document(document.path().template())
                .filter(CollectionDef::validate)
                .map(collection -> document.data().entries().entrySet().stream().allMatch(entry -> {
                    List<Field> same = Lists.filter(
                            collection.allFields(), field -> field.name().equals(entry.getKey()));
                    return same.isEmpty() || Lists.any(same, field -> fit(field, entry.getValue()));
                }))
                .orElse(true);
    }

    private static boolean fit(Field field, Datum value) {
        String own = new Stored("", Instant.EPOCH).value(value).type();
        return value == Datum.Special.NULL
                || (!TypeNames.areUnlike(own, typeOf(field))
                        && value.mapEntries().entrySet().stream()
                                .allMatch(entry -> field.member(entry.getKey())
                                        .map(member -> fit(member, entry.getValue()))
                                        .orElse(true)));
    }

    /** As {@code is} names it; empty where it may be one of several. */
    public static String typeOf(Field field) {
        return field.type() == FieldType.ONE_OF ? "" : Terms.typeName(field.type());
    }

    /** The fields of a document, each by a name that starts with this one. */
    public RuleValue member(CollectionDef collection, String name, String key) {
        List<Field> same = Lists.filter(
                Lists.concat(collection.commonFields(), collection.allFields()),
                field -> field.name().equals(key));
        if (same.isEmpty() && collection.validate()) {
            return new RuleValue.Failure(collection.path() + " has no field " + key);
        }
        List<String> types = Lists.distinct(Lists.map(same, field -> Literals.allowsNull(field) ? "" : typeOf(field)));
        return RuleValue.Unknown.named(
                name + "." + key, types.size() == 1 && collection.validate() ? types.get(0) : "");
    }
}
