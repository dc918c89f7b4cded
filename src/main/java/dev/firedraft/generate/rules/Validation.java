package dev.firedraft.generate.rules;

import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the check that a document has the shape that its fields describe, and notes what that leaves out. */
final class Validation {
    /** Firestore allows functions to call each other 20 deep, and each nested map is a call. */
    private static final int DEEPEST_MAP = 16;

    private static final Term DATA = Terms.name("data");

    private final Scope scope;
    private final CollectionDef collection;
    private final Omissions omissions;
    private final Set<Unenforced> unenforced = new LinkedHashSet<>();

    /** The expressions in the shapes of all variants but the dearest, since a document has one shape. */
    private int otherShapes;

    Validation(Scope scope, CollectionDef collection, Omissions omissions) {
        this.scope = scope;
        this.collection = collection;
        this.omissions = omissions;
    }

    /** The condition on the incoming document. */
    Term write() {
        if (!collection.validate()) {
            note(null, Unenforced.Check.KEYS, Unenforced.Reason.NOT_VALIDATED);
            for (Field field : stored(collection.allFields())) {
                FieldPath path = FieldPath.of(field.name());
                noteRequired(path, field, Unenforced.Reason.NOT_VALIDATED);
                noteUnchecked(path, field, Unenforced.Reason.NOT_VALIDATED);
            }
            return Term.TRUE;
        }
        Variants variants = collection.variants();
        List<Field> common = stored(collection.commonFields());
        Term body = variants == null || variants.cases().isEmpty()
                ? Terms.all(keys(null, common), members(null, common))
                : Terms.all(members(null, common), variants(variants, common));
        return body.equals(Term.TRUE)
                ? body
                : scope.define(Terms.call("valid", DATA), "", body, otherShapes, Terms.INCOMING);
    }

    List<Unenforced> unenforced() {
        return List.copyOf(unenforced);
    }

    private Term variants(Variants variants, List<Field> common) {
        Set<String> shared = common.stream().map(Field::name).collect(Collectors.toSet());
        List<Term> cases = new ArrayList<>();
        IntSummaryStatistics shapes = new IntSummaryStatistics();
        Set<String> names = new HashSet<>();
        for (Variants.Case variant : variants.cases()) {
            if (names.add(variant.name())) {
                List<Field> own = Lists.filter(stored(variant.fields()), field -> !shared.contains(field.name()));
                Term shape = call(
                        Scope.named("valid", variant.name()) + "Shape",
                        Terms.all(keys(null, Lists.concat(common, own)), members(null, own)),
                        DATA);
                shapes.accept(shape.equals(Term.TRUE) ? 0 : scope.cost(shape));
                cases.add(Terms.all(DATA.member(variants.by()).op("==", Terms.string(variant.name())), shape));
            }
        }
        if (shapes.getSum() == 0) {
            return Term.TRUE;
        }
        otherShapes = (int) shapes.getSum() - shapes.getMax();
        return Terms.any(cases);
    }

    private Term keys(@Nullable FieldPath map, List<Field> fields) {
        if (map == null && omissions.drops(Omissions.Kind.KEYS, null)) {
            note(null, Unenforced.Check.KEYS, Unenforced.Reason.BUDGET);
            return Term.TRUE;
        }
        return DATA.method("keys").method("hasOnly", Terms.stringList(Lists.map(fields, Field::name)));
    }

    /** Reading a missing field is an error, so a field's own check also proves that it is there. */
    private Term members(@Nullable FieldPath map, List<Field> fields) {
        List<Term> checks = new ArrayList<>();
        List<String> presentOnly = new ArrayList<>();
        for (Field field : fields) {
            FieldPath path = map == null ? FieldPath.of(field.name()) : map.child(field.name());
            if (!omissions.drops(Omissions.Kind.TYPE, path) && path.segments().size() <= DEEPEST_MAP) {
                checks.add(member(path, field));
                continue;
            }
            noteUnchecked(path, field, Unenforced.Reason.BUDGET);
            if (omissions.drops(Omissions.Kind.REQUIRED, null)) {
                noteRequired(path, field, Unenforced.Reason.BUDGET);
            } else if (isRequired(field)) {
                presentOnly.add(field.name());
            }
        }
        if (!presentOnly.isEmpty()) {
            checks.add(0, DATA.method("keys").method("hasAll", Terms.stringList(presentOnly)));
        }
        return Terms.all(checks);
    }

    private Term member(FieldPath path, Field field) {
        Term value = DATA.member(field.name());
        Term name = Terms.string(field.name());
        Term check = value(path, field, value);
        if (Literals.allowsNull(field)) {
            return Terms.any(
                    (isRequired(field) ? value : DATA.method("get", name, Terms.NULL)).op("==", Terms.NULL), check);
        }
        if (isRequired(field)) {
            return check;
        }
        // A default that passes is cheaper than asking whether the field is there.
        Term passing = switch (field.type()) {
            case STRING -> enumOf(field).stream().findFirst().orElse(Terms.string(""));
            case INTEGER, DOUBLE -> field.allowed().isEmpty() ? Terms.number(0) : null;
            case BOOLEAN -> field.allowed().isEmpty() ? Term.FALSE : null;
            case TIMESTAMP, GEOPOINT, BYTES, REFERENCE, ARRAY, MAP, VECTOR -> null;
        };
        return passing == null
                ? Terms.any(name.op("in", DATA).not(), check)
                : value(path, field, DATA.method("get", name, passing));
    }

    private Term value(FieldPath path, Field field, Term value) {
        boolean light = omissions.drops(Omissions.Kind.ENUM_AND_LIMIT, path);
        noteLeftOut(path, field, light ? Unenforced.Reason.BUDGET : null);
        Term type = value.isOfType(typeName(field.type()));
        List<Term> allowed = light ? List.of() : enumOf(field);
        OptionalLong limit = light ? OptionalLong.empty() : limitOf(field);
        if (!allowed.isEmpty()) {
            Term among = value.op("in", Term.list(allowed));
            return field.type() == FieldType.INTEGER ? Terms.all(type, among) : among;
        }
        if (field.type() == FieldType.STRING && limit.isPresent()) {
            // size() counts UTF-16 units, and a limit is in bytes. Only a string has toUtf8().
            return value.method("toUtf8").method("size").op("<=", Terms.number(limit.getAsLong()));
        }
        List<Term> checks = new ArrayList<>(List.of(type));
        limit.ifPresent(most -> checks.add(value.method("size").op("<=", Terms.number(most))));
        if (!light && hasEnumElements(field)) {
            List<Term> elements = enumOf(field.element());
            checks.add(value.method(
                    "hasOnly",
                    Term.list(Literals.allowsNull(field.element()) ? Lists.append(elements, Terms.NULL) : elements)));
        }
        if (field.type() == FieldType.MAP && !field.fields().isEmpty()) {
            List<Field> members = stored(field.fields());
            Term body = Terms.all(field.values() == null ? keys(path, members) : Term.TRUE, members(path, members));
            checks.add(call(Scope.named("valid", field.name()) + "Map", body, value));
        }
        return Terms.all(checks);
    }

    private Term call(String name, Term body, Term argument) {
        return body.equals(Term.TRUE) ? body : scope.define(Terms.call(name, DATA), "", body, argument);
    }

    /** A client writes a whole double as an integer or as a float, and {@code in} tells the two apart. */
    private static List<Term> enumOf(Field field) {
        return field.allowed().isEmpty()
                ? List.of()
                : Lists.distinct(Lists.flatMap(
                        Literals.enumOf(field),
                        value -> field.type() == FieldType.DOUBLE && value instanceof Value.Decimal number
                                ? List.of(
                                        FieldTerms.literal(value, field.type()),
                                        Terms.fraction(number.value().doubleValue()))
                                : List.of(FieldTerms.literal(value, field.type()))));
    }

    private static boolean hasEnumElements(Field field) {
        return field.type() == FieldType.ARRAY
                && field.element().type() == FieldType.STRING
                && !Literals.enumOf(field.element()).isEmpty();
    }

    private static OptionalLong limitOf(Field field) {
        OptionalLong limit = switch (field.type()) {
            case STRING, BYTES -> field.size().limit();
            case ARRAY -> field.length().limit();
            case MAP ->
                field.fields().isEmpty() || field.values() != null
                        ? field.length().limit()
                        : OptionalLong.empty();
            default -> OptionalLong.empty();
        };
        return limit.orElse(0) < 0 ? OptionalLong.of(0) : limit;
    }

    private static String typeName(FieldType type) {
        return switch (type) {
            case INTEGER -> "int";
            // JavaScript sends a whole number as an integer.
            case DOUBLE -> "number";
            case BOOLEAN -> "bool";
            case GEOPOINT -> "latlng";
            case REFERENCE -> "path";
            case ARRAY -> "list";
            case STRING, TIMESTAMP, BYTES, MAP, VECTOR -> Words.of(type);
        };
    }

    /** A client's create cannot hold a field that only servers write. */
    private static boolean isRequired(Field field) {
        return !field.optional() && !field.serverOnly();
    }

    private static List<Field> stored(List<Field> fields) {
        Set<String> names = new HashSet<>();
        return Lists.filter(fields, field -> names.add(field.name()) && !field.isSharded());
    }

    private void noteUnchecked(FieldPath path, Field field, Unenforced.Reason reason) {
        note(path, Unenforced.Check.TYPE, reason);
        noteLeftOut(path, field, reason);
        if (field.type() == FieldType.MAP && !field.fields().isEmpty()) {
            note(path, Unenforced.Check.KEYS, reason);
            for (Field member : stored(field.fields())) {
                noteRequired(path.child(member.name()), member, reason);
                noteUnchecked(path.child(member.name()), member, reason);
            }
        }
    }

    /** @param dropped why the enum and the limit are not checked either; null where they are */
    private void noteLeftOut(FieldPath path, Field field, Unenforced.@Nullable Reason dropped) {
        if (!field.allowed().isEmpty()
                && (dropped != null || Literals.enumOf(field).isEmpty())) {
            note(path, Unenforced.Check.ENUM, dropped == null ? Unenforced.Reason.NOT_EXPRESSIBLE : dropped);
        }
        if (dropped != null && limitOf(field).isPresent()) {
            note(path, Unenforced.Check.LIMIT, dropped);
        }
        if (field.type() == FieldType.VECTOR && !field.length().equals(Spread.NONE)) {
            note(path, Unenforced.Check.LIMIT, Unenforced.Reason.NOT_EXPRESSIBLE);
        }
        if (hasEnumElements(field)) {
            if (dropped != null) {
                note(path, Unenforced.Check.ELEMENTS, dropped);
            }
        } else if (field.type() == FieldType.ARRAY || (field.type() == FieldType.MAP && field.values() != null)) {
            note(path, Unenforced.Check.ELEMENTS, Unenforced.Reason.NO_LOOPS);
        }
        if (field.copyOf() != null && !field.serverOnly()) {
            note(path, Unenforced.Check.COPIED_VALUE, Unenforced.Reason.NEEDS_LOOKUP);
        }
    }

    private void noteRequired(FieldPath path, Field field, Unenforced.Reason reason) {
        if (isRequired(field)) {
            note(path, Unenforced.Check.REQUIRED, reason);
        }
    }

    private void note(@Nullable FieldPath field, Unenforced.Check check, Unenforced.Reason reason) {
        unenforced.add(new Unenforced(collection.path(), field, check, reason));
    }
}
