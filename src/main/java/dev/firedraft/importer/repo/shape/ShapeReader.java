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
            return unlessMissing(test) || variants(test);
        }
        if (test.is("is")) {
            Optional<FieldType> type = FieldEvidence.typeNamed(test.part(1).text());
            return type.isPresent() && check(test.part(0), field -> field.type(type.get(), Certainty.VALIDATED));
        }
        if (test.is("in")) {
            List<Value> allowed = values(test.part(1));
            return !allowed.isEmpty()
                    && check(
                            test.part(0),
                            field -> field.type(typeOf(test.part(1).parts()), Certainty.VALIDATED)
                                    .edit(old -> old.withAllowed(allowed)));
        }
        return keys(test)
                || limit(test)
                || ELEMENTS.match(test)
                        .filter(found -> elements(found.get(0), found.get(1)))
                        .isPresent();
    }

    private boolean elements(Term array, Term list) {
        Field items = Field.of("", FieldType.STRING).withAllowed(values(list));
        return !items.allowed().isEmpty() && check(array, field -> field.edit(old -> old.withItems(items)));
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
            document.at(map.keys()).close(names);
            closed |= !map.isField();
        } else {
            names.forEach(name -> document.at(Lists.append(map.keys(), name)).check());
        }
        return true;
    }

    private boolean limit(Term test) {
        boolean inBytes = BYTES.match(test).isPresent();
        List<Term> sides = BYTES.match(test).or(() -> SIZE.match(test)).orElse(null);
        if (sides == null
                || sides.get(1).kind() != Term.Kind.NUMBER
                || !sides.get(1).text().matches("\\d{1,15}")) {
            return false;
        }
        long most = Long.parseLong(sides.get(1).text());
        Spread limit = Spread.NONE.withWorst(new Spread.Limit(most));
        // size() counts characters, so it only suggests the bytes.
        Spread ofText = inBytes ? limit : Spread.NONE.withWorst(new Spread.Estimate(Amount.of(most)));
        return check(sides.get(0), field -> {
            if (inBytes) {
                field.type(FieldType.STRING, Certainty.VALIDATED);
            }
            field.edit(old -> switch (old.type()) {
                case ARRAY, MAP -> old.withLength(limit);
                case BYTES -> old.withSize(limit);
                case STRING -> old.withSize(ofText);
                default -> old;
            });
        });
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
        if (keys.isEmpty() || either.parts().size() > 2) {
            return false;
        }
        boolean understood = read(either.part(1));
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

    /** The type that the values of an enum have. */
    private static FieldType typeOf(List<Term> values) {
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

    /** Each once, whether a number is written as an integer or as a float; none unless all are literals. */
    private static List<Value> values(Term list) {
        List<Value> values = Lists.found(list.parts(), KnownTerms::literal);
        boolean literal =
                list.kind() == Term.Kind.LIST && values.size() == list.parts().size();
        return literal ? Lists.distinct(Lists.map(values, ShapeReader::withoutTrailingZeros)) : List.of();
    }

    private static Value withoutTrailingZeros(Value value) {
        return value instanceof Value.Decimal number
                ? new Value.Decimal(
                        new BigDecimal(number.value().stripTrailingZeros().toPlainString()))
                : value;
    }
}
