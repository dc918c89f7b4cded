package dev.firedraft.generate.rules;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Variants;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the check that a document has the shape that its fields describe, and notes what that leaves out. */
final class Validation {
    /** Firestore allows functions to call each other 20 deep, and each nested map is a call. */
    private static final int DEEPEST_MAP = 16;

    /** Past this many, elements are bounded in total. */
    private static final int MOST_ONE_BY_ONE = 25;

    private static final Term DATA = Scope.DATA;

    private final Scope scope;
    private final Guard guard;
    private final CollectionDef collection;
    private final Omissions omissions;
    private final Gaps gaps;

    /** The expressions in the shapes of all variants but the dearest, since a document has one shape. */
    private int otherShapes;

    /** How many functions deep the value in hand is checked. */
    private int depth;

    /** Whether the value in hand is inside a field that clients cannot choose: one for servers only, or a checked copy. */
    private boolean given;

    Validation(Scope scope, Guard guard, Omissions omissions) {
        this.scope = scope;
        this.guard = guard;
        collection = guard.collection();
        this.omissions = omissions;
        gaps = new Gaps(collection);
    }

    /** The condition on the incoming document. */
    Term write() {
        if (!collection.validate()) {
            gaps.note(null, Unenforced.Check.KEYS, Unenforced.Reason.NOT_VALIDATED);
            for (Field field : ValueChecks.stored(collection.allFields())) {
                FieldPath path = FieldPath.of(field.name());
                gaps.noteRequired(path, field, Unenforced.Reason.NOT_VALIDATED);
                gaps.noteUnchecked(path, field, Unenforced.Reason.NOT_VALIDATED);
            }
            return Term.TRUE;
        }
        Variants variants = collection.variants();
        List<Field> common = ValueChecks.stored(collection.commonFields());
        Term body = variants == null || variants.cases().isEmpty()
                ? Terms.all(keys(null, common), members(null, common))
                : Terms.all(members(null, common), variants(variants, common));
        return body.equals(Term.TRUE)
                ? body
                : scope.define(Terms.call("valid", DATA), "", body, otherShapes, Terms.INCOMING);
    }

    List<Unenforced> unenforced() {
        return gaps.all();
    }

    private Term variants(Variants variants, List<Field> common) {
        Set<String> shared = common.stream().map(Field::name).collect(Collectors.toSet());
        List<Term> cases = new ArrayList<>();
        IntSummaryStatistics shapes = new IntSummaryStatistics();
        Set<String> names = new HashSet<>();
        for (Variants.Case variant : variants.cases()) {
            if (names.add(variant.name())) {
                List<Field> own =
                        Lists.filter(ValueChecks.stored(variant.fields()), field -> !shared.contains(field.name()));
                Term shape = scope.check(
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
            gaps.note(null, Unenforced.Check.KEYS, Unenforced.Reason.BUDGET);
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
            if (!omissions.drops(Omissions.Kind.TYPE, path) && depth < DEEPEST_MAP) {
                checks.add(member(path, field));
                continue;
            }
            gaps.noteUnchecked(path, field, Unenforced.Reason.BUDGET);
            if (omissions.drops(Omissions.Kind.REQUIRED, null)) {
                gaps.noteRequired(path, field, Unenforced.Reason.BUDGET);
            } else if (ValueChecks.isRequired(field)) {
                presentOnly.add(field.name());
            }
        }
        if (!presentOnly.isEmpty()) {
            checks.add(0, DATA.method("keys").method("hasAll", Terms.stringList(presentOnly)));
        }
        return Terms.all(checks);
    }

    private Term member(FieldPath path, Field declared) {
        boolean outer = given;
        given |= declared.serverOnly() || isCheckedCopy(path);
        Field field = enforced(path, declared);
        Term value = DATA.member(field.name());
        Term name = Terms.string(field.name());
        Term passing = ValueChecks.isRequired(field) || Literals.allowsNull(field) ? null : ValueChecks.passing(field);
        Term check = value(path, field, declared, passing == null ? value : DATA.method("get", name, passing));
        if (declared.copyOf() != null && !given) {
            gaps.note(path, Unenforced.Check.COPIED_VALUE, Unenforced.Reason.UNCHECKED_COPY);
        }
        given = outer;
        if (Literals.allowsNull(field)) {
            return Terms.any(
                    (ValueChecks.isRequired(field) ? value : DATA.method("get", name, Terms.NULL)).op("==", Terms.NULL),
                    check);
        }
        return ValueChecks.isRequired(field) || passing != null
                ? check
                : Terms.any(name.op("in", DATA).not(), check);
    }

    private boolean isCheckedCopy(FieldPath path) {
        return Lists.any(
                guard.ties().copies(),
                check -> Lists.any(
                        check.copies(),
                        copy -> path.equals(
                                check.array() == null
                                        ? copy.path()
                                        : check.array()
                                                .path()
                                                .child(copy.field().name()))));
    }

    /** The field as the rules check it: with what the model implies, and without what the budget drops. */
    private Field enforced(FieldPath path, Field declared) {
        Field implied = given ? declared : scope.policy().implied().of(collection, path, declared);
        if (!omissions.drops(Omissions.Kind.IMPLIED, path)) {
            return implied;
        }
        if (!implied.equals(declared) || ValueChecks.hasImpliedCheck(declared)) {
            gaps.note(path, Unenforced.Check.IMPLIED, Unenforced.Reason.BUDGET);
        }
        if (!omissions.drops(Omissions.Kind.ENUM_AND_LIMIT, path)) {
            return declared;
        }
        gaps.noteConstraints(path, declared, Unenforced.Reason.BUDGET);
        return declared.withSize(Spread.NONE)
                .withLength(Spread.NONE)
                .withAllowed(List.of())
                .with(Constraint.Matches.class, null)
                .with(Format.class, null)
                .with(Constraint.Range.class, null);
    }

    private Term value(FieldPath path, Field field, Field declared, Term value) {
        depth++;
        // The check on the keys of an element proves that it is a map, and each expression counts once for each
        // element.
        Term check = field.type() == FieldType.ONE_OF
                ? Terms.any(IntStream.range(0, field.oneOf().size())
                        .mapToObj(at -> element(
                                path, field.oneOf().get(at), declared.oneOf().get(at), value))
                        .toList())
                : Terms.all(
                        field.name().isEmpty()
                                        && field.type() == FieldType.MAP
                                        && !field.fields().isEmpty()
                                        && field.values() == null
                                ? Term.TRUE
                                : ValueChecks.of(field, value),
                        given || omissions.drops(Omissions.Kind.IMPLIED, path)
                                ? Term.TRUE
                                : ValueChecks.implied(field, value, scope),
                        inside(path, field, declared, value));
        depth--;
        if (!field.allowed().isEmpty() && Literals.enumOf(field).isEmpty()) {
            gaps.note(path, Unenforced.Check.ENUM, Unenforced.Reason.NOT_EXPRESSIBLE);
        }
        if (field.type() == FieldType.VECTOR && !field.length().equals(Spread.NONE)) {
            gaps.note(path, Unenforced.Check.LIMIT, Unenforced.Reason.NOT_EXPRESSIBLE);
        }
        if (!given
                && ValueChecks.isUnlimited(field)
                && ValueChecks.isUnlimited(scope.policy().implied().of(collection, path, declared))
                && !guard.isHeldToAnId(path)) {
            gaps.note(path, Unenforced.Check.SIZE, Unenforced.Reason.NO_LIMIT);
        }
        return check;
    }

    /** A value without a name: an element, a map's value, or one of several types. */
    private Term element(FieldPath path, Field field, Field declared, Term value) {
        Term time = field.type() == FieldType.TIMESTAMP
                ? field.constraint(Constraint.Range.class)
                        .map(range -> ValueChecks.inRange(range, field.type(), value))
                        .orElse(Term.TRUE)
                : Term.TRUE;
        return Terms.any(
                Literals.allowsNull(field) ? value.op("==", Terms.NULL) : Term.FALSE,
                Terms.all(value(path, field, declared, value), time));
    }

    private Term inside(FieldPath path, Field field, Field declared, Term value) {
        if (field.type() == FieldType.ARRAY) {
            return elements(path, field, field.element(), declared.element(), value, "Items");
        }
        if (field.type() != FieldType.MAP) {
            return Term.TRUE;
        }
        Field values = field.values();
        if (!field.fields().isEmpty()) {
            List<Field> members = ValueChecks.stored(field.fields());
            if (values != null) {
                gaps.noteElements(path, requireNonNull(declared.values()), Unenforced.Reason.NO_LOOPS);
                if (!given) {
                    gaps.note(path, Unenforced.Check.SIZE, Unenforced.Reason.NO_LIMIT);
                }
            }
            return scope.check(
                    Scope.named("valid", field.name().isEmpty() ? path.last() + " item" : field.name()) + "Map",
                    Terms.all(values == null ? keys(path, members) : Term.TRUE, members(path, members)),
                    value);
        }
        Field statedKey = Field.of("", FieldType.STRING).withSize(declared.keySize());
        Field key = given || omissions.drops(Omissions.Kind.IMPLIED, path)
                ? statedKey
                : scope.policy().implied().keyOf(collection, path, declared);
        // Firestore itself holds a key to 1,500 bytes.
        if (values == null && !given) {
            gaps.note(path, Unenforced.Check.SIZE, Unenforced.Reason.NO_LIMIT);
        }
        return Terms.all(
                ValueChecks.isConstrained(key)
                        ? elements(path, field, key, statedKey, value.method("keys"), "Keys")
                        : Term.TRUE,
                values == null
                        ? Term.TRUE
                        : elements(
                                path,
                                field,
                                values,
                                requireNonNull(declared.values()),
                                value.method("values"),
                                "Values"));
    }

    /** As a whole where that says all, else one by one where the limit lets that fit, else bounded in total. */
    private Term elements(FieldPath path, Field holder, Field element, Field declared, Term list, String part) {
        if (given && element.allowed().isEmpty()) {
            return Term.TRUE;
        }
        String name = Scope.named("valid", path.last()) + part;
        Optional<ElementChecks.Whole> whole = omissions.drops(Omissions.Kind.ENUM_AND_LIMIT, path)
                ? Optional.empty()
                : new ElementChecks(scope).asWhole(name, element, list);
        long limit = holder.length().limit().orElse(Long.MAX_VALUE);
        boolean exact = whole.filter(ElementChecks.Whole::exact).isPresent();
        if (!exact
                && limit <= MOST_ONE_BY_ONE
                && depth + 2 < DEEPEST_MAP
                && !omissions.drops(Omissions.Kind.ELEMENTS, path)) {
            depth += 2;
            Term each = scope.check(
                    Scope.named("valid", path.last()) + part.substring(0, part.length() - 1),
                    element(path, element, declared, DATA),
                    DATA);
            depth -= 2;
            return scope.check(
                    name, ElementChecks.oneByOne(DATA, (int) limit, one -> each.withParts(List.of(one))), list);
        }
        if (!exact) {
            gaps.noteElements(
                    path,
                    declared,
                    whole.isPresent()
                                    && declared.constraint(Constraint.Matches.class)
                                            .isEmpty()
                                    && declared.constraint(Constraint.Range.class)
                                            .isEmpty()
                            ? Unenforced.Reason.IN_TOTAL
                            : Unenforced.Reason.NO_LOOPS);
        }
        if (whole.isEmpty() || ValueChecks.isUnlimited(element)) {
            gaps.note(path, Unenforced.Check.SIZE, Unenforced.Reason.NO_LIMIT);
        }
        return whole.map(ElementChecks.Whole::check).orElse(Term.TRUE);
    }
}
