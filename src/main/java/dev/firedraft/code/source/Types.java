package dev.firedraft.code.source;

import dev.firedraft.access.Policy;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** The TypeScript types of a model's fields, inside one file. */
public record Types(TsFile file, Sdk sdk, Policy policy, CollectionNames names, boolean declaresThem) {
    public static final String MODULE = "./types.js";

    /** The type of the documents as they are stored. */
    public Code stored(CollectionDef collection) {
        Code.Text name = names.of(collection).stored();
        return declaresThem ? name : file.type(MODULE, name.text());
    }

    public Code library(String type) {
        return file.type(sdk.module(), type);
    }

    /** With {@code null} where it may be that. */
    public Code of(Field field) {
        List<Code> alternatives = alternatives(field);
        return Ts.union(field.nullable() ? Lists.append(alternatives, Code.of("null")) : alternatives);
    }

    private List<Code> alternatives(Field field) {
        List<Code> listed = Lists.found(field.allowed(), value -> literal(value, field.type()));
        if (!listed.isEmpty() && listed.size() == field.allowed().size()) {
            return listed;
        }
        return switch (field.type()) {
            case STRING -> List.of(Ts.STRING);
            case INTEGER, DOUBLE -> List.of(Ts.NUMBER);
            case BOOLEAN -> List.of(Code.of("boolean"));
            case TIMESTAMP -> List.of(library("Timestamp"));
            case GEOPOINT -> List.of(library("GeoPoint"));
            case BYTES -> List.of(sdk == Sdk.WEB ? library("Bytes") : Code.of("Uint8Array"));
            case VECTOR -> List.of(file.type("./sdk.js", "VectorValue"));
            case REFERENCE ->
                List.of(field.target()
                        .flatMap(policy.schema().catalog()::document)
                        .map(target -> Code.of("%s<%s>", library("DocumentReference"), stored(target)))
                        .orElseGet(() -> library("DocumentReference")));
            case ARRAY -> List.of(Ts.arrayOf(field.items() == null ? Ts.STRING : of(field.element())));
            case MAP -> List.of(map(field));
            case ONE_OF ->
                field.oneOf().isEmpty()
                        ? List.of(Code.of("unknown"))
                        : Lists.flatMap(field.oneOf(), this::alternatives);
        };
    }

    private Code map(Field field) {
        Field values = field.values();
        List<Field> members = DocumentSchema.stored(field.fields());
        if (members.isEmpty()) {
            return Code.of("Record<string, %s>", values == null ? Code.of("unknown") : of(values));
        }
        List<Code> known = Lists.map(members, member -> member(member, member.optional() || member.serverOnly()));
        return Ts.objectType(values == null ? known : Lists.append(known, Code.of("[key: string]: unknown")));
    }

    public Code member(Field field, boolean optional) {
        return Ts.memberType(field.name(), optional, of(field), field.description());
    }

    /** Empty for a value that no literal type can state, or that a field of this type cannot hold. */
    public static Optional<Code> literal(Value value, FieldType type) {
        if (value instanceof Value.Text text && type == FieldType.STRING) {
            return Optional.of(Ts.string(text.value()));
        }
        if (value instanceof Value.Decimal number && type.isNumber()) {
            return Optional.of(number.value().doubleValue())
                    .filter(Double::isFinite)
                    .map(Ts::number);
        }
        return value instanceof Value.Bool bool && type == FieldType.BOOLEAN
                ? Optional.of(Code.of(String.valueOf(bool.value())))
                : Optional.empty();
    }

    /** The top-level fields of each shape that its documents can have, with the field that tells them apart narrowed to its case. */
    public static List<List<Field>> shapes(CollectionDef collection) {
        Variants variants = collection.variants();
        if (variants == null || variants.cases().isEmpty()) {
            return List.of(DocumentSchema.fieldsOf(collection, Optional.empty()));
        }
        return Lists.map(
                variants.cases(),
                variant -> Lists.map(
                        DocumentSchema.fieldsOf(collection, Optional.of(variant)),
                        field -> field.name().equals(variants.by())
                                ? field.withType(FieldType.STRING).withAllowed(List.of(new Value.Text(variant.name())))
                                : field));
    }

    /** Whether a stored document can lack it. What only servers write is missing from one that a client has just created. */
    public boolean mayBeAbsent(CollectionDef collection, Field field) {
        return field.optional()
                || (field.serverOnly()
                        && !policy.permits(collection, Operation.CREATE).isEmpty())
                || (field.derived() != null && collection.path().isSingleDocument());
    }
}
