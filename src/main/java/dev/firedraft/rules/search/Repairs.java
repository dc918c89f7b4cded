package dev.firedraft.rules.search;

import static dev.firedraft.rules.search.Assignments.assign;
import static dev.firedraft.rules.search.Assignments.datumOf;
import static dev.firedraft.rules.search.Assignments.evaluable;
import static dev.firedraft.rules.search.Assignments.slots;

import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumOrder;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.support.Lists;
import dev.firedraft.support.RegexExamples;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to an attempt that may make one test true, or false. */
final class Repairs {
    private static final TermPattern CHANGED_KEYS = new TermPattern("_.diff(_)");
    private static final int PATTERN_TRIES = 3;

    private Repairs() {}

    static Stream<Attempt> of(Term test, boolean wanted, Attempt attempt) {
        return Stream.concat(evaluable(test, attempt).limit(1), aimed(test, wanted, attempt));
    }

    private static Stream<Attempt> aimed(Term test, boolean wanted, Attempt attempt) {
        if (test.is("==") || test.is("!=")) {
            boolean equal = test.is("==") == wanted;
            return eitherSide(
                    test,
                    attempt,
                    (value, target) -> equal
                            ? List.of(value)
                            : Examples.otherThan(value, test.part(target).text()));
        }
        if (test.kind() == Term.Kind.OPERATION && test.text().matches("[<>]=?")) {
            return eitherSide(
                    test,
                    attempt,
                    (value, target) -> List.of(
                            step(value, (test.text().startsWith(">") == wanted) == (target == 0) ? 1 : -1), value));
        }
        if (test.is("in")) {
            return among(test.part(0), test.part(1), wanted, attempt);
        }
        if (test.is("is")) {
            return (wanted
                            ? Examples.ofType(test.part(1).text(), test.part(0).text()).stream()
                            : Examples.ofEachType("").stream())
                    .flatMap(value -> assign(test.part(0), value, attempt));
        }
        if (test.kind() == Term.Kind.CALL && test.text().startsWith("exists")) {
            return Assignments.documents(test, attempt).stream().flatMap(found -> Assignments.present(found, wanted));
        }
        if (test.kind() == Term.Kind.METHOD
                && test.text().equals("matches")
                && test.parts().size() == 2) {
            return evaluable(test.part(1), attempt)
                    .flatMap(known -> texts(Assignments.valueOf(test.part(1), known), wanted)
                            .flatMap(text -> assign(test.part(0), new Datum.Text(text), known)));
        }
        return assign(test, new Datum.Bool(wanted), attempt);
    }

    private static Stream<String> texts(RuleValue pattern, boolean matching) {
        return matching && pattern instanceof RuleValue.Text text
                ? IntStream.range(0, PATTERN_TRIES)
                        .boxed()
                        .flatMap(seed ->
                                RegexExamples.of(
                                        text.value().replace(".*", "[a-z]+").replace(".+", "[a-z]+"), seed, 4)
                                        .stream())
                : Stream.of("other", "", "!");
    }

    /** Far enough for a time to stay on its side while a request is sent. */
    private static Datum step(Datum value, int side) {
        return DatumOrder.known(value) instanceof Datum.Time time
                ? new Datum.Time(time.value().truncatedTo(ChronoUnit.SECONDS).plus(Duration.ofMinutes(30L * side)))
                : value.nudged(side);
    }

    /** Gives one side a value that follows from the other. The caller's uid and the path are the last to give way. */
    private static Stream<Attempt> eitherSide(
            Term test, Attempt attempt, BiFunction<Datum, Integer, List<Datum>> wanted) {
        return Stream.of(0, 1)
                .sorted(Comparator.comparing(side -> firmness(test.part(side))))
                .flatMap(target -> evaluable(test.part(1 - target), attempt)
                        .flatMap(known -> datumOf(test.part(1 - target), known).stream()
                                .flatMap(value -> wanted.apply(value, target).stream())
                                .flatMap(value -> assign(test.part(target), value, known))));
    }

    private static int firmness(Term side) {
        return side.equals(Terms.CALLER)
                ? 4
                : side.kind() == Term.Kind.ID
                        ? 3
                        : side.flatten().contains(Terms.CALLER.part(0))
                                ? 2
                                : side.flatten().contains(Terms.INCOMING) ? 0 : 1;
    }

    private static Stream<Attempt> among(Term element, Term holder, boolean wanted, Attempt attempt) {
        Stream<Attempt> byHolder = evaluable(element, attempt)
                .limit(2)
                .flatMap(known ->
                        datumOf(element, known).stream().flatMap(value -> holding(holder, value, wanted, known)));
        Stream<Attempt> byElement = evaluable(holder, attempt).flatMap(known -> {
            RuleValue all = Assignments.valueOf(holder, known);
            List<RuleValue> members = all instanceof RuleValue.MapOf map
                    ? Lists.map(List.copyOf(map.entries().keySet()), RuleValue.Text::new)
                    : all.elements().orElse(List.of());
            List<Datum> values = Lists.found(members, known.stored()::datum);
            return (wanted
                            ? values
                            : Examples.otherThan(
                                    values.isEmpty() ? Datum.Special.NULL : values.get(values.size() - 1),
                                    element.text()))
                    .stream().flatMap(value -> assign(element, value, known));
        });
        return Stream.concat(byHolder, byElement);
    }

    /** With a value put into a list, a map's keys or the keys that an update changes, or taken out of it. */
    private static Stream<Attempt> holding(Term holder, Datum value, boolean wanted, Attempt attempt) {
        boolean isMethod = holder.kind() == Term.Kind.METHOD;
        if (isMethod && holder.text().equals("toSet")) {
            return holding(holder.part(0), value, wanted, attempt);
        }
        if (isMethod && holder.text().endsWith("Keys") && value instanceof Datum.Text key) {
            return CHANGED_KEYS.match(holder.part(0)).stream()
                    .flatMap(List::stream)
                    .filter(side -> side.flatten().contains(Terms.INCOMING))
                    .flatMap(side -> slots(side, attempt).stream())
                    .flatMap(found -> changing(found.slot().child(key.value()), wanted, found.attempt()));
        }
        boolean ofKeys = isMethod && holder.text().equals("keys");
        return slots(ofKeys ? holder.part(0) : holder, attempt).stream().flatMap(found -> {
            Datum old = found.slot().in(found.attempt()).orElse(null);
            boolean isMap = ofKeys || found.slot().keys().isEmpty() || old instanceof Datum.MapOf;
            return Stream.concat(
                    isMap ? Stream.empty() : inList(found, old, value, wanted),
                    (isMap || old == null) && value instanceof Datum.Text key
                            ? asKey(found, key.value(), wanted)
                            : Stream.empty());
        });
    }

    private static Stream<Attempt> inList(Assignments.Found list, @Nullable Datum old, Datum value, boolean wanted) {
        if (list.slot().holder() == Slot.Holder.FILTERED && wanted) {
            return Stream.of(list.slot()
                    .filtered(
                            new Criterion.Compare(list.slot().field(), Operator.ARRAY_CONTAINS, value),
                            list.attempt()));
        }
        List<Datum> rest =
                Lists.filter(old == null ? List.of() : old.arrayElements(), element -> !element.equals(value));
        return list
                .slot()
                .holding(new Datum.ListOf(wanted ? Lists.append(rest, value) : rest), list.attempt())
                .stream();
    }

    private static Stream<Attempt> asKey(Assignments.Found map, String key, boolean wanted) {
        Slot entry = map.slot().child(key);
        return wanted
                ? Lists.insert(Examples.ofEachType(key), 1, new Datum.Bool(true)).stream()
                        .flatMap(value -> entry.holding(value, map.attempt()).stream())
                : Assignments.present(map, true)
                        .flatMap(known -> Stream.concat(Stream.of(known), entry.holding(null, known).stream()));
    }

    private static Stream<Attempt> changing(Slot written, boolean wanted, Attempt attempt) {
        Datum old = new Slot(Slot.Holder.STORED, written.document(), written.keys())
                .in(attempt)
                .orElse(null);
        return wanted
                ? (old == null
                                ? Examples.ofEachType(written.field().last())
                                : Examples.otherThan(old, written.field().last()))
                        .stream().flatMap(value -> written.holding(value, attempt).stream())
                : written.holding(old, attempt).stream();
    }
}
