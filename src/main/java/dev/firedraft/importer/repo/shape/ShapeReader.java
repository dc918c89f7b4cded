package dev.firedraft.importer.repo.shape;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.repo.condition.FieldUse;
import dev.firedraft.importer.repo.condition.KnownTerms;
import dev.firedraft.importer.repo.shape.FieldDraft.Certainty;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what a write's validation demands of the incoming document: keys, types, enums and limits. */
final class ShapeReader {
    private static final TermPattern ONLY_KEYS = new TermPattern("_.keys().hasOnly(_)");
    private static final TermPattern ALL_KEYS = new TermPattern("_.keys().hasAll(_)");
    private static final TermPattern BYTES = new TermPattern("_.toUtf8().size() <= _");
    private static final TermPattern SIZE = new TermPattern("_.size() <= _");
    private static final TermPattern ELEMENTS = new TermPattern("_.hasOnly(_)");
    private static final TermPattern MISSING = new TermPattern("!(_ in _)");
    private static final TermPattern IS_NULL = new TermPattern("_ == null");
    private static final TermPattern EQUAL = new TermPattern("_ == _");

    private final FieldDraft document;
    private final Map<String, FieldDraft> cases = new LinkedHashMap<>();
    private String discriminator = "";
    private boolean closed;

    ShapeReader(FieldDraft document) {
        this.document = document;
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
        return cases.isEmpty()
                ? null
                : new Variants(
                        discriminator,
                        cases.entrySet().stream()
                                .map(entry -> new Variants.Case(
                                        entry.getKey(),
                                        entry.getValue().fields(true).stream()
                                                .filter(field -> !document.checks(field.name()))
                                                .toList()))
                                .toList());
    }

    /** Whether this condition, which every write must meet, is one that a model's fields can say. */
    boolean read(Term test) {
        if (test.is("&&")) {
            return test.parts().stream().map(this::read).reduce(true, Boolean::logicalAnd);
        }
        if (test.is("||")) {
            return unlessMissing(test) || variants(test);
        }
        if (test.is("is")) {
            Optional<FieldType> type = FieldEvidence.typeNamed(test.part(1).text());
            return type.isPresent() && check(test.part(0), field -> field.type(type.get(), Certainty.VALIDATED));
        }
        if (test.is("in")) {
            List<Value> allowed = values(test.part(1));
            return !allowed.isEmpty()
                    && check(test.part(0), field -> field.edit(old -> old.withAllowed(allowed)), test.part(1));
        }
        return keys(test)
                || limit(test)
                || ELEMENTS.match(test)
                        .filter(found -> !values(found.get(1)).isEmpty()
                                && check(
                                        found.get(0),
                                        list -> list.edit(old -> old.withItems(
                                                Field.of("", FieldType.STRING).withAllowed(values(found.get(1)))))))
                        .isPresent();
    }

    private boolean keys(Term test) {
        List<Term> found = ONLY_KEYS.match(test).or(() -> ALL_KEYS.match(test)).orElse(null);
        FieldUse map = found == null
                ? null
                : FieldUse.of(found.get(0))
                        .filter(use -> use.data().equals(Terms.INCOMING))
                        .orElse(null);
        if (found == null
                || map == null
                || found.get(1).kind() != Term.Kind.LIST
                || !found.get(1).parts().stream().allMatch(FieldUse::isName)) {
            return false;
        }
        List<String> names = Lists.map(found.get(1).parts(), Term::text);
        if (ONLY_KEYS.match(test).isPresent()) {
            document.at(map.keys()).close(names);
            closed |= !map.isField();
        } else {
            names.forEach(name -> document.at(Lists.append(map.keys(), name)).check());
        }
        return true;
    }

    private boolean limit(Term test) {
        boolean inBytes = BYTES.match(test).isPresent();
        return BYTES.match(test)
                .or(() -> SIZE.match(test))
                .filter(found -> found.get(1).kind() == Term.Kind.NUMBER
                        && found.get(1).text().matches("\\d{1,15}")
                        && check(found.get(0), field -> {
                            long most = Long.parseLong(found.get(1).text());
                            Spread limit = Spread.NONE.withWorst(new Spread.Limit(most));
                            if (inBytes) {
                                field.type(FieldType.STRING, Certainty.VALIDATED);
                            }
                            field.edit(old -> switch (old.type()) {
                                case ARRAY, MAP -> old.withLength(limit);
                                case BYTES -> old.withSize(limit);
                                // size() counts characters, so it only suggests the bytes.
                                case STRING ->
                                    old.withSize(
                                            inBytes
                                                    ? limit
                                                    : Spread.NONE.withWorst(new Spread.Estimate(Amount.of(most))));
                                default -> old;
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
                        .flatMap(found -> FieldUse.of(found.get(1))
                                .filter(map -> map.data().equals(Terms.INCOMING))
                                .map(map ->
                                        Lists.append(map.keys(), found.get(0).text()))));
        if (keys.isEmpty() || either.parts().size() > 2) {
            return false;
        }
        boolean understood = read(either.part(1));
        document.at(keys.get())
                .edit(field -> field.with(Flag.NULLABLE, isNull.isPresent())
                        .with(Flag.OPTIONAL, isNull.isEmpty() || isNull.get().fallback() != null));
        return understood;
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
            ShapeReader variant = new ShapeReader(new FieldDraft(""));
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

    /** Also takes the type from the values of an enum. */
    private boolean check(Term value, Consumer<FieldDraft> more, Term list) {
        return check(value, more.andThen(field -> {
            Term first = list.part(0);
            if (first.kind() == Term.Kind.NUMBER) {
                boolean whole =
                        list.parts().stream().noneMatch(number -> number.text().contains("."));
                field.type(whole ? FieldType.INTEGER : FieldType.DOUBLE, Certainty.VALIDATED);
            } else {
                field.type(
                        first.kind() == Term.Kind.STRING ? FieldType.STRING : FieldType.BOOLEAN, Certainty.VALIDATED);
            }
        }));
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

    /** Each once, whether a number is written as an integer or as a float; none unless all are literals. */
    private static List<Value> values(Term list) {
        List<Value> values = new ArrayList<>();
        for (Term element : list.kind() == Term.Kind.LIST ? list.parts() : List.<Term>of()) {
            Value value = KnownTerms.literal(element).orElse(null);
            if (value == null) {
                return List.of();
            }
            values.add(
                    value instanceof Value.Decimal number
                            ? new Value.Decimal(new BigDecimal(
                                    number.value().stripTrailingZeros().toPlainString()))
                            : value);
        }
        return values.stream().distinct().toList();
    }
}
