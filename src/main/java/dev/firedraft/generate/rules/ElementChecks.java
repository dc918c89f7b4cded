package dev.firedraft.generate.rules;

import dev.firedraft.access.Literals;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Checks on all the elements of a list. Rules cannot loop, so they go one by one up to a limit, or test the list as a whole. */
record ElementChecks(Scope scope) {
    /** No format takes it, so it marks where joined strings meet. */
    private static final Term SEPARATOR = Terms.string("\u001f");

    /** The most that RE2 repeats something. */
    private static final int LONGEST_REPEAT = 1_000;

    /** Room for any number, as text. */
    private static final int NUMBER_BYTES = 32;

    private static final Term LIST = Terms.name("list");

    /**
     * A check of a whole list.
     *
     * @param exact whether it holds each element to all that the model says
     */
    record Whole(Term check, boolean exact) {}

    static Term oneByOne(Term list, int limit, UnaryOperator<Term> check) {
        return Terms.all(IntStream.range(0, limit)
                .mapToObj(at -> Terms.any(
                        list.method("size").op("<", Terms.number(at + 1L)),
                        check.apply(list.op("[]", Terms.number(at)))))
                .toList());
    }

    /** Empty for elements of which rules can say nothing at once. */
    Optional<Whole> asWhole(String name, Field element, Term list) {
        List<Term> allowed =
                element.type() == FieldType.BOOLEAN && element.allowed().isEmpty()
                        ? List.of(Term.TRUE, Term.FALSE)
                        : ValueChecks.enumOf(element);
        if (!allowed.isEmpty()) {
            return Optional.of(new Whole(
                    list.method(
                            "hasOnly",
                            Term.list(Literals.allowsNull(element) ? Lists.append(allowed, Terms.NULL) : allowed)),
                    true));
        }
        if (Literals.allowsNull(element)
                || !(element.type() == FieldType.STRING || element.type().isNumber())) {
            return Optional.empty();
        }
        Term check = element.type() == FieldType.STRING ? strings(element) : totalWithin(NUMBER_BYTES);
        boolean exact = element.type() == FieldType.STRING
                && !ValueChecks.isBounded(element.size())
                && element.constraint(Constraint.Matches.class).isEmpty();
        return Optional.of(new Whole(
                scope.define(
                        Terms.call(name, LIST),
                        "",
                        Terms.any(LIST.method("size").op("==", Terms.number(0)), check),
                        list),
                exact));
    }

    /** Each has at most as many characters as its limit has bytes, and all together keep to the bytes. */
    private static Term strings(Field element) {
        // Splitting drops an empty last string, so one more goes behind it.
        Term padded = LIST.method("concat", Terms.stringList(List.of(".")));
        List<Term> checks = new ArrayList<>(List.of(
                padded.method("join", SEPARATOR).method("split", SEPARATOR).op("==", padded)));
        OptionalLong limit = element.size().limit();
        long least = Objects.requireNonNullElse(element.size().min(), 0L) > 0 ? 1 : 0;
        element.constraint(Format.class).ifPresent(format -> checks.add(eachMatches(format.pattern())));
        if (least > 0 || limit.orElse(Long.MAX_VALUE) <= LONGEST_REPEAT) {
            checks.add(eachMatches("[^\u001f]{" + least + ","
                    + (limit.orElse(Long.MAX_VALUE) <= LONGEST_REPEAT ? Math.max(least, limit.getAsLong()) : "")
                    + "}"));
        }
        limit.ifPresent(most -> checks.add(totalWithin(Math.max(0, most))));
        return Terms.all(checks);
    }

    private static Term eachMatches(String pattern) {
        return LIST.method("join", SEPARATOR)
                .op("+", SEPARATOR)
                .method("matches", Terms.string("(" + pattern + SEPARATOR.text() + ")*"));
    }

    private static Term totalWithin(long bytesEach) {
        return LIST.method("join", Terms.string(""))
                .method("toUtf8")
                .method("size")
                .op("<=", Terms.number(bytesEach).op("*", LIST.method("size")));
    }
}
