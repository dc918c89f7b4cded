package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An id that the rules can work out while they judge a request. */
public sealed interface IdTerm {
    record Fixed(String id) implements IdTerm {}

    record Caller() implements IdTerm {}

    /** The id at this position of the guarded document's path. */
    record Segment(int index) implements IdTerm {}

    /** A field of the guarded document. In a path it is a string, an integer or a boolean, as text. */
    record FieldValue(FieldPath field, FieldType type) implements IdTerm {}

    /** The id at this position of the path that a reference field holds. */
    record ReferenceId(FieldPath field, int index) implements IdTerm {}

    /** The parts with underscores between them. */
    record Joined(List<IdTerm> parts) implements IdTerm {}

    /** A field of another document or, with no document, a claim. Only a {@link Template} holds one. */
    record Read(@Nullable DocumentRef document, FieldPath field) implements IdTerm {}

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Fixed, R> ifFixed,
            Function<Caller, R> ifCaller,
            Function<Segment, R> ifSegment,
            Function<FieldValue, R> ifFieldValue,
            Function<ReferenceId, R> ifReferenceId,
            Function<Joined, R> ifJoined,
            Function<Read, R> ifRead) {
        if (this instanceof Fixed fixed) {
            return ifFixed.apply(fixed);
        }
        if (this instanceof Caller caller) {
            return ifCaller.apply(caller);
        }
        if (this instanceof Segment segment) {
            return ifSegment.apply(segment);
        }
        if (this instanceof FieldValue fieldValue) {
            return ifFieldValue.apply(fieldValue);
        }
        if (this instanceof ReferenceId referenceId) {
            return ifReferenceId.apply(referenceId);
        }
        if (this instanceof Joined joined) {
            return ifJoined.apply(joined);
        }
        return ifRead.apply((Read) this);
    }

    /** The id for a request on this document, given what its fields are known to hold. */
    default Address.Id at(Address guarded, Function<FieldPath, Optional<Value>> fields) {
        return match(
                fixed -> new Address.Id(Address.Kind.LITERAL, fixed.id()),
                caller -> Address.CALLER,
                segment -> guarded.ids().get(segment.index()),
                value -> fields.apply(value.field())
                        .map(Address.Id::of)
                        .orElse(new Address.Id(
                                Address.Kind.UNBOUND, value.field().toString())),
                reference -> new Address.Id(Address.Kind.UNBOUND, reference.field() + "." + reference.index()),
                joined -> {
                    List<Address.Id> parts = Lists.map(joined.parts(), part -> part.at(guarded, fields));
                    boolean literal = Lists.all(parts, part -> part.kind() == Address.Kind.LITERAL);
                    return new Address.Id(
                            literal ? Address.Kind.LITERAL : Address.Kind.OTHER,
                            Lists.join(parts, Address.Id::text, "_"));
                },
                read -> new Address.Id(Address.Kind.UNBOUND, read.field().toString()));
    }

    /** The field of the guarded document that it is read from. */
    default Optional<FieldPath> source() {
        return Optional.ofNullable(match(
                fixed -> null,
                caller -> null,
                segment -> null,
                FieldValue::field,
                ReferenceId::field,
                joined -> null,
                read -> null));
    }

    /** The id that a field holds; empty for a type that is none. */
    static Optional<IdTerm> of(FieldPath path, Field field, Catalog catalog) {
        return switch (field.type()) {
            case STRING, INTEGER, BOOLEAN -> Optional.of(new FieldValue(path, field.type()));
            case REFERENCE ->
                field.target()
                        .flatMap(catalog::document)
                        .map(target ->
                                new ReferenceId(path, target.path().segments().size() - 1));
            case DOUBLE, TIMESTAMP, GEOPOINT, BYTES, ARRAY, MAP, VECTOR, ONE_OF -> Optional.empty();
        };
    }
}
