package dev.firedraft.code.patterns;

import dev.firedraft.access.CopyCheck;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TypesFile;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the values of a document, or of some of its fields: from what the model fills, and else from the app's data. */
final class DocumentCode {
    private final Call call;
    private final CollectionDef collection;
    private final List<Field> shape;
    private final Code data;
    private final Map<FieldPath, Code> filled;
    private final Map<FieldPath, Field> narrowed;
    private final Set<FieldPath> omitted;
    private final Set<FieldPath> withCaller;
    private final CopyCode copies;

    /** A value, and the member that the app's data has for it, if any. */
    record Part(Code value, @Nullable Code member, boolean required) {}

    /**
     * What the model knows of a write.
     *
     * @param narrowed the fields that may take only some of their values
     * @param omitted those that are not written at all
     * @param withCaller the lists that the rules want the caller to be in
     */
    record Known(
            Map<FieldPath, Code> filled,
            Map<FieldPath, Field> narrowed,
            Set<FieldPath> omitted,
            Set<FieldPath> withCaller) {
        Known() {
            this(new LinkedHashMap<>(), new HashMap<>(), new HashSet<>(), new HashSet<>());
        }
    }

    /** @param unwritten what a field holds that the data has no member for */
    DocumentCode(
            Call call,
            CollectionDef collection,
            List<Field> shape,
            Code data,
            Known known,
            IntFunction<Code> ownIds,
            Function<FieldPath, Optional<Code>> unwritten) {
        this.call = call;
        this.collection = collection;
        this.shape = shape;
        this.data = data;
        filled = known.filled();
        narrowed = known.narrowed();
        omitted = known.omitted();
        withCaller = known.withCaller();
        copies = new CopyCode(
                call,
                collection,
                ownIds,
                field -> collection
                        .field(field)
                        .flatMap(found -> filled.containsKey(field)
                                ? held(field)
                                : unwritten
                                        .apply(field)
                                        .map(code -> new CopyCode.Held(code, found, false))
                                        .or(() -> held(field))));
    }

    /** What a field is written as; empty where this shape lacks it, or it is not simply given. */
    Optional<CopyCode.Held> held(FieldPath path) {
        Field field = collection.field(path).orElse(null);
        if (field == null
                || Field.find(shape, path.first()).isEmpty()
                || omitted.contains(path)
                || (field.copyOf() != null && !filled.containsKey(path))) {
            return Optional.empty();
        }
        Code known = filled.get(path);
        boolean top = path.segments().size() == 1;
        return Optional.of(
                known != null
                        ? new CopyCode.Held(known, field, !known.equals(Code.of("null")))
                        : new CopyCode.Held(
                                top ? data.dot(path.first()) : call.library.valueAt(data, path),
                                field,
                                top && !field.optional() && !field.nullable()));
    }

    /** Empty for a field that is not written. */
    Optional<Part> of(FieldPath path, Field declared, Code given) {
        Field field = narrowed.getOrDefault(path, declared);
        if (call.isClient() && field.serverOnly() && field.derived() == null) {
            LeftOut.unless(
                    call.types.mayBeAbsent(collection, field),
                    "only a server may write " + path + ", which every document of " + collection.path() + " has");
            return Optional.empty();
        }
        if (omitted.contains(path)) {
            return Optional.empty();
        }
        Code known = filled.get(path);
        if (known != null || field.derived() != null || TypesFile.isStamp(field)) {
            return Optional.of(new Part(
                    known != null
                            ? known
                            : field.derived() != null
                                    ? Ts.number(0)
                                    : call.library.sentinel("serverTimestamp").call(),
                    null,
                    false));
        }
        if (withCaller.contains(path)) {
            return Optional.of(new Part(
                    Code.of("[...new Set([...%s, %s])]", given, call.uid()),
                    Ts.memberType(
                            field.name(), false, call.types.of(field), field.description() + "\nThe caller is added."),
                    true));
        }
        return copied(path, field, given)
                .or(() -> withCopiedElements(path, field, given))
                .or(() -> Optional.of(
                        field.type() == FieldType.MAP && field.values() == null && isPartlyKnown(path, field)
                                ? map(path, field, given)
                                : new Part(given, call.types.member(field, field.optional()), !field.optional())));
    }

    private boolean isPartlyKnown(FieldPath path, Field map) {
        return Lists.any(DocumentSchema.stored(map.fields()), member -> {
            FieldPath inner = path.child(member.name());
            return filled.containsKey(inner)
                    || narrowed.containsKey(inner)
                    || omitted.contains(inner)
                    || member.derived() != null
                    || member.copyOf() != null
                    || TypesFile.isStamp(member)
                    || (call.isClient() && member.serverOnly())
                    || isPartlyKnown(inner, member);
        });
    }

    private Part map(FieldPath path, Field field, Code given) {
        Map<String, Part> parts = members(path, DocumentSchema.stored(field.fields()), given);
        List<Code> asked = membersOf(parts);
        Code value = objectOf(parts);
        if (asked.isEmpty() && !field.optional() && !field.nullable()) {
            return new Part(value, null, false);
        }
        Code type = field.nullable() ? Ts.union(List.of(Ts.objectType(asked), Code.of("null"))) : Ts.objectType(asked);
        return new Part(
                field.optional() || field.nullable() ? Code.of("%s && %s", given, value) : value,
                Ts.memberType(field.name(), field.optional(), type, field.description()),
                !field.optional());
    }

    Map<String, Part> members(FieldPath above, List<Field> fields, Code given) {
        Map<String, Part> parts = new LinkedHashMap<>();
        fields.forEach(field -> of(above.child(field.name()), field, given.dot(field.name()))
                .ifPresent(part -> parts.put(field.name(), part)));
        return parts;
    }

    static Code objectOf(Map<String, Part> parts) {
        return Ts.object(parts.entrySet().stream()
                .map(part -> Ts.member(part.getKey(), part.getValue().value()))
                .toList());
    }

    static List<Code> membersOf(Map<String, Part> parts) {
        return parts.values().stream()
                .flatMap(part -> Stream.ofNullable(part.member()))
                .toList();
    }

    private Optional<Part> copied(FieldPath path, Field field, Code given) {
        return Lists.firstFound(
                CopyCode.checksOf(call, collection),
                check -> Lists.first(
                                check.copies(),
                                copy -> check.array() == null && copy.path().equals(path))
                        .flatMap(copy -> copied(check, new PlacedField(path, field), given, null)));
    }

    private Optional<Part> copied(CopyCheck check, PlacedField copy, Code given, @Nullable Code element) {
        Optional<Boolean> optional = copies.isOptional(check);
        Field field = copy.field();
        return optional.equals(Optional.of(false)) || field.copyOf() == null
                ? Optional.empty()
                : copies.read(check, copy, element)
                        .map(read -> optional.isEmpty()
                                ? new Part(read, null, false)
                                : new Part(
                                        Code.of("%s ?? (%s)", given, read),
                                        Ts.memberType(
                                                field.name(), true, call.types.of(field), CopyCode.advice(check, copy)),
                                        false));
    }

    private Optional<Part> withCopiedElements(FieldPath path, Field array, Code given) {
        List<CopyCheck> checks = Lists.filter(
                CopyCode.checksOf(call, collection),
                check -> check.array() != null && check.array().path().equals(path));
        if (checks.isEmpty()
                || array.type() != FieldType.ARRAY
                || array.element().nullable()) {
            return Optional.empty();
        }
        Code element = call.locals.take(Identifiers.camel(Words.singular(array.name())));
        Map<String, Part> parts = new LinkedHashMap<>();
        for (Field member : DocumentSchema.stored(array.element().fields())) {
            Code own = element.dot(member.name());
            parts.put(
                    member.name(),
                    Lists.firstFound(
                                    checks,
                                    check -> Lists.first(
                                                    check.copies(),
                                                    copy -> copy.field().name().equals(member.name()))
                                            .flatMap(copy -> copied(check, copy, own, element)))
                            .orElseGet(() ->
                                    new Part(own, call.types.member(member, member.optional()), !member.optional())));
        }
        Code value = Ts.awaited(Code.of("Promise.all")
                .call(given.dot("map").call(Code.of("async (%s) => (%s)", element, objectOf(parts)))));
        Code type = Ts.arrayOf(Ts.objectType(membersOf(parts)));
        return Optional.of(new Part(
                array.optional() || array.nullable() ? Code.of("%s && (%s)", given, value) : value,
                Ts.memberType(
                        array.name(),
                        array.optional(),
                        array.nullable() ? Ts.union(List.of(type, Code.of("null"))) : type,
                        array.description()),
                !array.optional()));
    }
}
