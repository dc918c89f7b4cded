package dev.firedraft.importer.repo.shape;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.repo.shape.FieldDraft.Certainty;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.Bounds;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads what a write's validation demands of the incoming document: keys, types, enums, bounds, patterns and elements. */
final class ShapeReader {
    private static final TermPattern ONLY_KEYS = new TermPattern("_.keys().hasOnly(_)");
    private static final TermPattern ALL_KEYS = new TermPattern("_.keys().hasAll(_)");
    private static final TermPattern BYTES = new TermPattern("_.toUtf8().size()");
    private static final TermPattern SIZE = new TermPattern("_.size()");
    private static final TermPattern MATCHES = new TermPattern("_.matches(_)");
    private static final TermPattern FINITE = new TermPattern("_ - _ == 0");
    private static final TermPattern KEYS = new TermPattern("_.keys()");
    private static final TermPattern VALUES = new TermPattern("_.values()");

    /** Stands for a value without a name while its checks are read. */
    private static final Term NAMELESS = Terms.INCOMING.member("value");

    private static final TermPattern MISSING = new TermPattern("!(_ in _)");
    private static final TermPattern IS_NULL = new TermPattern("_ == null");
    private static final TermPattern EQUAL = new TermPattern("_ == _");

    private final FieldDraft document;
    private final Map<String, FieldDraft> cases = new LinkedHashMap<>();
    private String discriminator = "";
    private boolean closed;

    private final FieldEvidence evidence;

    /** Only there is a time's range a part of validation. */
    private final boolean nameless;

    ShapeReader(FieldDraft document, FieldEvidence evidence, boolean nameless) {
        this.document = document;
        this.evidence = evidence;
        this.nameless = nameless;
    }

    /** Whether every key that a document may have is listed. */
    boolean isClosed() {
        return closed;
    }

    /** Those that hold a field: the variants that have it, else the document. */
    List<FieldDraft> holders(FieldPath field) {
        List<FieldDraft> variants = cases.values().stream()
                .filter(variant -> variant.checks(field.first()))
                .toList();
        return document.checks(field.first()) || variants.isEmpty() ? List.of(document) : variants;
    }

    @Nullable
    Variants variants() {
        List<Variants.Case> all = new ArrayList<>();
        cases.forEach((name, variant) -> all.add(
                new Variants.Case(name, Lists.filter(variant.fields(true), field -> !document.checks(field.name())))));
        return all.isEmpty() ? null : new Variants(discriminator, List.copyOf(all));
    }

    /** Whether this condition, which every write must meet, is one that a model's fields can say. */
    boolean read(Term test) {
        if (test.is("&&")) {
            return test.parts().stream().map(this::read).reduce(true, Boolean::logicalAnd);
        }
        if (test.is("||")) {
            return elements(test) || unlessMissing(test) || variants(test) || oneOf(test);
        }
        if (test.is("is")) {
            Optional<FieldType> type = FieldEvidence.typeNamed(test.part(1).text());
            return type.isPresent() && check(test.part(0), field -> field.type(type.get(), Certainty.VALIDATED));
        }
        if (test.is("in")) {
            List<Value> allowed = KnownTerms.literals(test.part(1));
            return !allowed.isEmpty()
                    && check(
                            test.part(0),
                            field -> field.type(typeOf(test.part(1).parts()), Certainty.VALIDATED)
                                    .edit(old -> old.withAllowed(allowed)));
        }
        return keys(test) || limit(test) || range(test) || pattern(test) || implied(test) || elements(test);
    }

    private boolean range(Term test) {
        return Bounds.of(test)
                .filter(end -> (nameless || !Bounds.isOfTime(end))
                        && check(test.part(0), field -> field.edit(old -> Bounds.within(old, end))))
                .isPresent();
    }

    private boolean pattern(Term test) {
        return MATCHES.match(test)
                .filter(found -> found.get(1).kind() == Term.Kind.STRING && !TieRecovery.isPlainIdPart(test))
                .filter(found ->
                        new Constraint.Matches(found.get(1).text()).fault().isEmpty())
                .filter(found -> check(
                        found.get(0),
                        field -> field.type(FieldType.STRING, Certainty.VALIDATED)
                                .edit(old ->
                                        ElementReader.matching(old, found.get(1).text()))))
                .isPresent();
    }

    /** A double is finite, and a reference leads into its collection. */
    private boolean implied(Term test) {
        if (test.is("==")
                && test.part(1).kind() == Term.Kind.PATH
                && test.part(1).flatten().contains(test.part(0))) {
            return evidence.collectionAt(test.part(1))
                    .filter(target -> check(test.part(0), field -> field.edit(old -> old.withReferences(target))))
                    .isPresent();
        }
        return FINITE.match(test)
                .filter(found -> found.get(0).equals(found.get(1))
                        && incoming(found.get(0)).isPresent())
                .isPresent();
    }

    private boolean elements(Term test) {
        ElementReader.Elements found = ElementReader.read(test, this::valueOf).orElse(null);
        if (found == null) {
            return false;
        }
        Field element = found.element();
        Optional<Term> keys = KEYS.first(found.list());
        Optional<Term> values = VALUES.first(found.list());
        return check(keys.or(() -> values).orElse(found.list()), field -> {
            if (values.isPresent()) {
                field.at(List.of(CallerKey.TEXT)).define(element);
            } else {
                field.edit(old -> keys.isPresent() ? old.withKeySize(element.size()) : old.withItems(element));
            }
        });
    }

    private boolean oneOf(Term either) {
        Term value = Lists.first(
                        either.part(0).flatten(),
                        term -> FieldUse.of(term, Terms.INCOMING).isPresent())
                .orElse(null);
        List<Field> types = value == null ? List.of() : Lists.found(either.parts(), branch -> valueOf(value, branch));
        return value != null
                && types.size() == either.parts().size()
                && check(
                        value,
                        field -> field.define(Field.of("", FieldType.ONE_OF).withOneOf(types)));
    }

    /** The field without a name that a check describes, if it says its type and is about nothing else. */
    private Optional<Field> valueOf(Term value, Term check) {
        ShapeReader inner = new ShapeReader(new FieldDraft(""), evidence, true);
        List<Field> fields =
                inner.read(KnownTerms.replaced(check, value, NAMELESS)) ? inner.document.fields(true) : List.of();
        return fields.size() == 1
                        && fields.get(0).name().equals(NAMELESS.text())
                        && fields.get(0).description().isEmpty()
                ? Optional.of(fields.get(0).withName(""))
                : Optional.empty();
    }

    private boolean keys(Term test) {
        List<Term> found = ONLY_KEYS.match(test).or(() -> ALL_KEYS.match(test)).orElse(null);
        FieldUse map = found == null ? null : incoming(found.get(0)).orElse(null);
        if (found == null
                || map == null
                || found.get(1).kind() != Term.Kind.LIST
                || !Lists.all(found.get(1).parts(), FieldUse::isName)) {
            return false;
        }
        List<String> names = Lists.map(found.get(1).parts(), Term::text);
        if (ONLY_KEYS.match(test).isPresent()) {
            document.at(map.keys()).check().close(names);
            closed |= !map.isField();
        } else {
            names.forEach(name -> document.at(Lists.append(map.keys(), name)).check());
        }
        return true;
    }

    private boolean limit(Term test) {
        if (!(test.is("<=") || test.is(">="))
                || test.part(1).kind() != Term.Kind.NUMBER
                || !test.part(1).text().matches("\\d{1,15}")) {
            return false;
        }
        boolean inBytes = BYTES.match(test.part(0)).isPresent();
        long bound = Long.parseLong(test.part(1).text());
        UnaryOperator<Spread> exactly =
                old -> test.is(">=") ? old.withMin(bound) : old.withWorst(new Spread.Limit(bound));
        // size() counts characters, so it only suggests the bytes.
        UnaryOperator<Spread> ofText =
                inBytes || test.is(">=") ? exactly : old -> old.withWorst(new Spread.Estimate(Amount.of(bound)));
        return BYTES.first(test.part(0))
                .or(() -> SIZE.first(test.part(0)))
                .filter(value -> check(value, field -> {
                    if (inBytes) {
                        field.type(FieldType.STRING, Certainty.VALIDATED);
                    }
                    field.edit(old -> switch (old.type()) {
                        case ARRAY, MAP -> old.withLength(exactly.apply(old.length()));
                        case BYTES -> old.withSize(exactly.apply(old.size()));
                        case STRING -> old.withSize(ofText.apply(old.size()));
                        case INTEGER, DOUBLE, BOOLEAN, TIMESTAMP, GEOPOINT, REFERENCE, VECTOR, ONE_OF -> old;
                    });
                }))
                .isPresent();
    }

    private boolean unlessMissing(Term either) {
        Term escape = either.part(0);
        Optional<FieldUse> isNull = IS_NULL.first(escape).flatMap(value -> FieldUse.of(value, Terms.INCOMING));
        Optional<List<String>> keys = isNull.map(FieldUse::keys)
                .or(() -> MISSING.match(escape)
                        .filter(found -> FieldUse.isName(found.get(0)))
                        .flatMap(found -> incoming(found.get(1))
                                .map(map ->
                                        Lists.append(map.keys(), found.get(0).text()))));
        if (keys.isEmpty()) {
            return false;
        }
        boolean understood = read(
                KnownTerms.join("||", either.parts().subList(1, either.parts().size())));
        // Checks beside validation pass over a missing field and null alike, whichever of them the field allows.
        if (!understood
                && (either.parts().size() > 2
                        || isNull.filter(use -> use.fallback() != null).isPresent())) {
            return false;
        }
        document.at(keys.get())
                .edit(field -> field.with(Flag.NULLABLE, isNull.isPresent())
                        .with(Flag.OPTIONAL, isNull.isEmpty() || isNull.get().fallback() != null));
        return understood;
    }

    /** The incoming document, or a map in it. */
    private static Optional<FieldUse> incoming(Term term) {
        return FieldUse.of(term).filter(use -> use.data().equals(Terms.INCOMING));
    }

    private boolean variants(Term either) {
        Map<String, FieldDraft> found = new LinkedHashMap<>();
        Set<List<String>> by = new HashSet<>();
        for (Term branch : either.parts()) {
            List<Term> tests = branch.joinedBy("&&");
            List<Term> sides = EQUAL.match(tests.get(0))
                    .filter(both -> both.get(1).kind() == Term.Kind.STRING)
                    .orElse(null);
            FieldUse tag = sides == null
                    ? null
                    : FieldUse.of(sides.get(0), Terms.INCOMING).orElse(null);
            ShapeReader variant = new ShapeReader(new FieldDraft(""), evidence, false);
            if (sides == null || tag == null || !tests.stream().skip(1).allMatch(variant::read) || !variant.closed) {
                return false;
            }
            by.add(tag.keys());
            found.put(sides.get(1).text(), variant.document);
        }
        List<String> keys = by.iterator().next();
        if (by.size() > 1 || keys.size() > 1) {
            return false;
        }
        discriminator = keys.get(0);
        cases.putAll(found);
        closed = true;
        return true;
    }

    /** The type that the values of an enum have. */
    static FieldType typeOf(List<Term> values) {
        return switch (values.get(0).kind()) {
            case NUMBER -> Lists.any(values, one -> one.text().contains(".")) ? FieldType.DOUBLE : FieldType.INTEGER;
            case STRING -> FieldType.STRING;
            default -> FieldType.BOOLEAN;
        };
    }

    private boolean check(Term value, Consumer<FieldDraft> more) {
        Optional<FieldUse> use = FieldUse.of(value, Terms.INCOMING);
        use.ifPresent(found -> {
            FieldDraft field = document.at(found.keys()).check();
            field.edit(old -> old.with(Flag.NULLABLE, false).with(Flag.OPTIONAL, found.fallback() != null));
            more.accept(field);
        });
        return use.isPresent();
    }
}
