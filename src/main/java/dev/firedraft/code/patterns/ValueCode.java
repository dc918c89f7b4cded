package dev.firedraft.code.patterns;

import dev.firedraft.access.Literals;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.code.source.Types;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Writes a step's values as the type of the field that they meet. */
record ValueCode(Call call) {
    /** As an id in a path. */
    Code id(Value value) {
        if (value instanceof Value.Parameter parameter) {
            Code known = call.ids.get(parameter.name());
            return known != null
                    ? known
                    : call.signature
                            .find(parameter.name())
                            .map(argument -> argument.is(Ts.STRING)
                                    ? argument.variable()
                                    : call.library.values("idOf").call(argument.variable()))
                            .orElseGet(() -> call.signature.require(parameter.name(), Ts.STRING, ""));
        }
        if (value instanceof Value.StepResult result) {
            return result.field().isDocumentName()
                    ? first(result).dot("id")
                    : direct(result, Ts.STRING)
                            .orElseGet(() -> call.library.values("idOf").call(untyped(result)));
        }
        return value instanceof Value.Caller
                ? call.uid()
                : Ts.string(Datums.of(value, other -> Optional.empty())
                        .flatMap(Datum::asId)
                        .orElseThrow(() -> new LeftOut(value.describe() + " is no id")));
    }

    /** For a filter, which takes any value. */
    Code operand(Value value, Optional<Field> field) {
        Field known = field.orElse(null);
        if (value instanceof Value.StepResult result
                && !result.field().isDocumentName()
                && (known == null || known.type() != FieldType.REFERENCE)) {
            return untyped(result);
        }
        return known == null
                ? plain(value)
                : of(value, known.withAllowed(value.isLiteral() ? List.of() : known.allowed()), false);
    }

    /** For a filter that takes a list. */
    Code operands(Value value, Optional<Field> element) {
        if (value instanceof Value.StepResult result) {
            Code each = result.field().isDocumentName()
                    ? Code.of(
                            element.filter(field -> field.type() == FieldType.REFERENCE)
                                            .isPresent()
                                    ? "[one.ref]"
                                    : "[one.id]")
                    : Code.of("%s ?? []", call.library.valueAt(Code.of("one.data"), result.field()));
            return call.resultOf(result.stepId()).list().dot("flatMap").call(Code.of("(one): unknown => %s", each));
        }
        if (value instanceof Value.Parameter parameter) {
            return call.signature.require(
                    parameter.name(), Ts.arrayOf(element.map(call.types::of).orElse(Code.of("unknown"))), "");
        }
        return Ts.array(Lists.map(
                value instanceof Value.ListOf list ? list.values() : List.of(value), one -> operand(one, element)));
    }

    /** For a write, which the field has to be able to hold. */
    Code of(Value value, Field field) {
        return of(value, field, true);
    }

    private Code of(Value value, Field field, boolean strict) {
        if (value instanceof Value.Parameter parameter) {
            boolean isId = call.ids.containsKey(parameter.name())
                    || call.signature
                            .find(parameter.name())
                            .filter(argument -> argument.is(Ts.STRING))
                            .isPresent();
            return isId
                            && (field.type() == FieldType.REFERENCE
                                    || call.types.of(field).equals(Ts.STRING))
                    ? fromId(id(value), field)
                    : call.signature.require(
                            parameter.name(), call.types.of(strict ? field : field.with(Flag.NULLABLE, false)), "");
        }
        if (value instanceof Value.StepResult result) {
            if (result.field().isDocumentName()) {
                return field.type() == FieldType.REFERENCE
                        ? cast(first(result).dot("ref"), field, strict)
                        : fromId(first(result).dot("id"), field, strict);
            }
            return direct(result, call.types.of(field))
                    .orElseGet(() -> field.type() == FieldType.REFERENCE && !isReference(result)
                            ? fromId(id(value), field)
                            : Code.of(
                                    "%s as %s",
                                    call.library.valueAt(first(result).dot("data"), result.field()),
                                    call.types.of(field)));
        }
        if (value instanceof Value.Caller) {
            return fromId(call.uid(), field, strict);
        }
        return literal(value, field, strict);
    }

    private Code literal(Value value, Field field, boolean strict) {
        if (field.type() == FieldType.ONE_OF && !(value instanceof Value.Null)) {
            return Lists.first(field.oneOf(), one -> Literals.canHold(one, value))
                    .map(one -> of(value, one, strict))
                    .orElseGet(() -> misfit(value, field, strict));
        }
        if (value instanceof Value.ListOf list && field.type() == FieldType.ARRAY) {
            return Ts.array(Lists.map(list.values(), element -> of(element, field.element(), strict)));
        }
        if (value instanceof Value.MapOf map && field.type() == FieldType.MAP) {
            boolean whole = Lists.all(
                            field.fields(),
                            member -> member.optional() || map.entries().containsKey(member.name()))
                    && (field.fields().isEmpty()
                            || map.entries().keySet().stream()
                                    .allMatch(key ->
                                            Field.find(field.fields(), key).isPresent()));
            return whole
                    ? entries(
                            map,
                            (key, inner) -> Field.find(field.fields(), key)
                                    .or(() -> Optional.ofNullable(field.values()))
                                    .map(member -> of(inner, member, strict))
                                    .orElseGet(() -> plain(inner)))
                    : misfit(value, field, strict);
        }
        if (value instanceof Value.MapOf map
                && field.type() == FieldType.GEOPOINT
                && map.entries().get("latitude") instanceof Value.Decimal north
                && map.entries().get("longitude") instanceof Value.Decimal east) {
            return Code.of("new %s", call.library.google("GeoPoint").call(plain(north), plain(east)));
        }
        if (value instanceof Value.Text text && field.type() == FieldType.REFERENCE) {
            return cast(
                    call.library.documentAt(
                            Code.of("unknown"),
                            Lists.map(PathTemplate.parse(text.value()).segments(), Ts::string)),
                    field,
                    strict);
        }
        if (value instanceof Value.Text text && field.type() == FieldType.BYTES) {
            Code bytes = Code.of("new TextEncoder().encode(%s)", Ts.string(text.value()));
            return call.isClient()
                    ? call.library.google("Bytes").dot("fromUint8Array").call(bytes)
                    : bytes;
        }
        Optional<Instant> time = field.type() == FieldType.TIMESTAMP ? Literals.instant(value) : Optional.empty();
        if (time.isPresent()) {
            return call.library
                    .google("Timestamp")
                    .dot("fromDate")
                    .call(Code.of("new Date(%s)", Ts.string(time.get().toString())));
        }
        boolean fits = value instanceof Value.Null
                ? field.nullable()
                : Types.literal(value, field.type()).isPresent() && Literals.inEnum(value, field);
        return fits ? plain(value) : misfit(value, field, strict);
    }

    private Code misfit(Value value, Field field, boolean strict) {
        LeftOut.unless(
                !strict, (field.name().isEmpty() ? "an element" : field.name()) + " cannot hold " + value.describe());
        return plain(value);
    }

    /** For a field that the model does not list. */
    Code plain(Value value) {
        return value.match(
                none -> Code.of("null"),
                bool -> Code.of(String.valueOf(bool.value())),
                number -> Ts.number(number.value().doubleValue()),
                text -> Ts.string(text.value()),
                list -> Ts.array(Lists.map(list.values(), this::plain)),
                map -> entries(map, (key, inner) -> plain(inner)),
                caller -> call.uid(),
                parameter -> Optional.ofNullable(call.ids.get(parameter.name()))
                        .or(() -> call.signature.find(parameter.name()).map(Signature.Argument::variable))
                        .orElseGet(() -> call.signature.require(parameter.name(), Code.of("unknown"), "")),
                result -> result.field().isDocumentName() ? first(result).dot("id") : untyped(result));
    }

    private Code entries(Value.MapOf map, BiFunction<String, Value, Code> value) {
        return Ts.object(map.entries().entrySet().stream()
                .map(entry -> entry.getKey().equals(CallerKey.TEXT)
                        ? Code.of("[%s]: %s", call.uid(), value.apply(entry.getKey(), entry.getValue()))
                        : Ts.member(entry.getKey(), value.apply(entry.getKey(), entry.getValue())))
                .toList());
    }

    /** An id as a field holds it: as text, or as a reference to the document that has it. */
    Code fromId(Code id, Field field) {
        return fromId(id, field, true);
    }

    private Code fromId(Code id, Field field, boolean strict) {
        if (field.type() != FieldType.REFERENCE) {
            return field.type() == FieldType.STRING && field.allowed().isEmpty() ? id : cast(id, field, strict);
        }
        CollectionDef target = field.target()
                .flatMap(call.schema().catalog()::document)
                .filter(found -> found.path().wildcards().size() == 1)
                .orElseThrow(
                        () -> new LeftOut("an id alone does not say which document " + field.name() + " refers to"));
        return call.document(target, List.of(id));
    }

    private Code cast(Code value, Field field, boolean strict) {
        return strict ? Code.of("%s as unknown as %s", value, call.types.of(field)) : value;
    }

    /** The document of an earlier step: the one in hand, or else its first. */
    private Code first(Value.StepResult value) {
        Result result = call.resultOf(value.stepId());
        return result.kind() == Result.Kind.ITEM
                ? result.value()
                : call.library
                        .values("required")
                        .call(
                                result.kind() == Result.Kind.ONE ? result.value() : Code.of("%s[0]", result.list()),
                                Ts.string("the document of " + value.stepId()));
    }

    /** Where the compiler knows that it is there, and has this type. */
    private Optional<Code> direct(Value.StepResult value, Code type) {
        return typeOf(value)
                .filter(type::equals)
                .map(same -> first(value).dot("data").dot(value.field().first()));
    }

    private Optional<Code> typeOf(Value.StepResult value) {
        List<CollectionDef> from = call.resultOf(value.stepId()).collections();
        return from.size() != 1
                        || value.field().segments().size() != 1
                        || Types.shapes(from.get(0)).size() != 1
                ? Optional.empty()
                : Field.find(Types.shapes(from.get(0)).get(0), value.field().first())
                        .filter(field -> !call.types.mayBeAbsent(from.get(0), field))
                        .map(new Types(
                                new TsFile("", Set.of()),
                                call.types.sdk(),
                                call.types.policy(),
                                call.types.names(),
                                false)::of);
    }

    private boolean isReference(Value.StepResult value) {
        return Lists.any(
                call.resultOf(value.stepId()).collections(),
                from -> from.has(value.field(), field -> field.type() == FieldType.REFERENCE));
    }

    private Code untyped(Value.StepResult value) {
        return typeOf(value).isPresent() && call.resultOf(value.stepId()).kind() != Result.Kind.OTHER
                ? first(value).dot("data").dot(value.field().first())
                : call.library.valueAt(first(value).dot("data"), value.field());
    }
}
