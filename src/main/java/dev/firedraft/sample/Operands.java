package dev.firedraft.sample;

import com.google.protobuf.ByteString;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a model's values into stored ones, of the type of the field that they meet. */
public final class Operands {
    private Operands() {}

    /** Empty where it holds anything that is known only when a pattern runs. */
    public static Optional<Datum> literal(Value value, Field field) {
        return Datums.of(value, reference -> Optional.empty()).map(datum -> suited(datum, field));
    }

    /** A model writes times, references and bytes as text, and an earlier result's name may be wanted as an id. */
    public static Datum suited(Datum value, Field field) {
        if (value instanceof Datum.ListOf list && field.type() != FieldType.VECTOR) {
            Field element = field.type() == FieldType.ARRAY ? field.element() : field;
            return new Datum.ListOf(Lists.map(list.values(), one -> suited(one, element)));
        }
        if (value instanceof Datum.MapOf map) {
            Map<String, Datum> entries = new HashMap<>(map.entries());
            entries.replaceAll((key, one) ->
                    field.member(key).map(member -> suited(one, member)).orElse(one));
            return new Datum.MapOf(entries);
        }
        return switch (field.type()) {
            case ONE_OF ->
                Lists.any(field.oneOf(), one -> Conformance.fits(one, value))
                        ? value
                        : Lists.firstFound(
                                        field.oneOf(),
                                        one -> Optional.of(suited(value, one))
                                                .filter(found -> Conformance.fits(one, found)))
                                .orElse(value);
            case TIMESTAMP ->
                value instanceof Datum.Text text ? Datums.time(text.value()).orElse(value) : value;
            case REFERENCE -> value instanceof Datum.Text text ? pointer(text, field.references()) : value;
            case BYTES ->
                value instanceof Datum.Text text ? new Datum.Bytes(ByteString.copyFromUtf8(text.value())) : value;
            case STRING ->
                value instanceof Datum.Pointer pointer
                        ? new Datum.Text(pointer.path().id())
                        : value;
            case DOUBLE -> value.isNumber() ? new Datum.Real(value.number()) : value;
            case VECTOR ->
                value instanceof Datum.ListOf list ? new Datum.Vector(Lists.map(list.values(), Datum::number)) : value;
            case ARRAY -> suited(value, field.element());
            case INTEGER, BOOLEAN, GEOPOINT, MAP -> value;
        };
    }

    /** The operand of a filter on these collections. */
    public static Datum suited(Datum value, FieldPath filtered, List<CollectionDef> read, List<String> collection) {
        Field name = Field.of("", FieldType.REFERENCE).withReferences(new PathTemplate(collection).child("{id}"));
        Optional<Field> field =
                filtered.isDocumentName() ? Optional.of(name) : Lists.firstFound(read, one -> one.field(filtered));
        return field.map(found -> suited(value, found)).orElse(value);
    }

    private static Datum pointer(Datum.Text text, @Nullable PathTemplate target) {
        PathTemplate path = PathTemplate.parse(text.value().replaceFirst("^/", ""));
        if (path.namesDocuments() && path.fault().isEmpty()) {
            return new Datum.Pointer(new DocumentPath(path.segments()));
        }
        return Optional.ofNullable(target)
                .flatMap(known -> Relations.locate(text.value(), known, List.of(), Dataset.EMPTY))
                .<Datum>map(Datum.Pointer::new)
                .orElse(text);
    }
}
