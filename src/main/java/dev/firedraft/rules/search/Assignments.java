package dev.firedraft.rules.search;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Evaluator;
import dev.firedraft.rules.eval.Functions;
import dev.firedraft.rules.eval.Operators;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes an attempt so that a term has a value. Each method gives the ways that it knows, which the caller has to try. */
final class Assignments {
    private static final Term AUTH = Terms.CALLER.part(0);
    private static final Term QUERY = Terms.name("request").member("query");
    private static final Term RESOURCE = Terms.name("resource");
    private static final Set<String> PASS_THROUGH =
            Set.of("lower", "upper", "trim", "toUtf8", "toSet", "string", "debug", "int", "float");
    private static final int LONGEST = 2_000;

    /** A slot, in an attempt that has all that it takes to tell which. */
    record Found(Slot slot, Attempt attempt) {}

    private Assignments() {}

    static RuleValue valueOf(Term term, Attempt attempt) {
        return new Evaluator(attempt).of(term);
    }

    static Optional<Datum> datumOf(Term term, Attempt attempt) {
        return attempt.stored().datum(valueOf(term, attempt));
    }

    /** With a value for each input that the term lacks. */
    static Stream<Attempt> evaluable(Term term, Attempt attempt) {
        if (!(valueOf(term, attempt) instanceof RuleValue.Failure)) {
            return Stream.of(attempt);
        }
        if (term.equals(Terms.CALLER)) {
            return Stream.of(Examples.signedIn(attempt));
        }
        List<Found> slots = slots(term, attempt);
        Stream<Attempt> filled = slots.isEmpty()
                ? allEvaluable(term.parts(), attempt)
                : slots.stream()
                        .flatMap(found -> found.slot().in(found.attempt()).isPresent()
                                ? Stream.of(found.attempt())
                                : (found.slot().keys().isEmpty()
                                                ? List.<Datum>of(Datum.MapOf.EMPTY)
                                                : Examples.ofEachType(
                                                        found.slot().field().last()))
                                        .stream()
                                                .flatMap(value ->
                                                        found.slot().holding(value, found.attempt()).stream()));
        return filled.filter(changed -> !(valueOf(term, changed) instanceof RuleValue.Failure));
    }

    private static Stream<Attempt> allEvaluable(List<Term> terms, Attempt attempt) {
        Stream<Attempt> all = Stream.of(attempt);
        for (Term term : terms) {
            all = all.flatMap(one -> evaluable(term, one)).limit(Solver.WIDEST);
        }
        return all;
    }

    /** Where the value that a term reads is kept. */
    static List<Found> slots(Term term, Attempt attempt) {
        DocumentPath own = attempt.path();
        if (term.equals(Terms.STORED)) {
            return List.of(new Found(
                    new Slot(attempt.isOpenQuery() ? Slot.Holder.FILTERED : Slot.Holder.STORED, own, List.of()),
                    attempt));
        }
        if (term.equals(Terms.INCOMING)) {
            return attempt.operation() == Operation.CREATE || attempt.operation() == Operation.UPDATE
                    ? List.of(new Found(new Slot(Slot.Holder.WRITTEN, own, List.of()), attempt))
                    : List.of();
        }
        if (term.equals(Terms.TOKEN) || term.equals(QUERY)) {
            return List.of(new Found(
                    new Slot(term.equals(QUERY) ? Slot.Holder.QUERY : Slot.Holder.TOKEN, own, List.of()),
                    term.equals(QUERY) ? attempt : Examples.signedIn(attempt)));
        }
        if (term.kind() == Term.Kind.MEMBER) {
            return term.text().equals("data") && term.part(0).kind() == Term.Kind.CALL
                    ? documents(term.part(0), attempt)
                    : Lists.map(
                            slots(term.part(0), attempt),
                            found -> new Found(found.slot().child(term.text()), found.attempt()));
        }
        boolean byKey = (term.is("[]") && term.parts().size() == 2)
                || (term.kind() == Term.Kind.METHOD
                        && term.text().equals("get")
                        && term.parts().size() == 3);
        return !byKey
                ? List.of()
                : Lists.flatMap(
                        slots(term.part(0), attempt),
                        found -> evaluable(term.part(1), found.attempt())
                                .limit(1)
                                .flatMap(known -> under(found.slot(), valueOf(term.part(1), known))
                                        .map(slot -> new Found(slot, known))
                                        .stream())
                                .toList());
    }

    private static Optional<Slot> under(Slot map, RuleValue key) {
        List<RuleValue> keys = key.elements().orElse(List.of(key));
        List<String> names = Lists.map(Lists.ofType(keys, RuleValue.Text.class), RuleValue.Text::value);
        return Optional.of(new Slot(map.holder(), map.document(), Lists.concat(map.keys(), names)))
                .filter(any -> names.size() == keys.size());
    }

    /** The document that {@code get}, {@code exists} or one of their kind asks for. */
    static List<Found> documents(Term call, Attempt attempt) {
        if (!Functions.LOOKUPS.contains(call.text()) || call.parts().size() != 1) {
            return List.of();
        }
        Slot.Holder holder = call.text().endsWith("After") ? Slot.Holder.WRITTEN : Slot.Holder.STORED;
        return evaluable(call.part(0), attempt)
                .flatMap(known -> valueOf(call.part(0), known) instanceof RuleValue.PathOf path
                        ? known
                                .stored()
                                .document(path.segments())
                                .map(found -> new Found(new Slot(holder, found, List.of()), known))
                                .stream()
                        : Stream.empty())
                .limit(2)
                .toList();
    }

    static Stream<Attempt> assign(Term term, Datum value, Attempt attempt) {
        OptionalInt position = KnownTerms.position(term);
        if (position.isPresent()
                || term.equals(RESOURCE.member("id"))
                || term.equals(Terms.INCOMING.part(0).member("id"))) {
            return moved(position.orElse(attempt.path().segments().size() - 1), value, attempt);
        }
        if (term.equals(AUTH)) {
            return Stream.of(
                    value == Datum.Special.NULL
                            ? attempt.withUid(null).withClaims(Datum.MapOf.EMPTY)
                            : Examples.signedIn(attempt));
        }
        if (term.equals(Terms.CALLER)) {
            return value instanceof Datum.Text uid && DocumentPath.isId(uid.value())
                    ? Stream.of(Examples.signedIn(attempt), attempt.withUid(uid.value()))
                    : Stream.of(Examples.signedIn(attempt));
        }
        if (term.equals(RESOURCE)
                || (term.kind() == Term.Kind.CALL && term.text().startsWith("get"))) {
            return (term.equals(RESOURCE) ? slots(Terms.STORED, attempt) : documents(term, attempt))
                    .stream().flatMap(found -> present(found, value != Datum.Special.NULL));
        }
        List<Found> slots = slots(term, attempt);
        if (!slots.isEmpty()) {
            // What is read with a default has that value while it is missing.
            return slots.stream()
                    .flatMap(found -> Stream.concat(
                            term.kind() == Term.Kind.METHOD
                                    ? slots(term.part(0), found.attempt()).stream()
                                            .flatMap(map -> present(map, true))
                                    : Stream.empty(),
                            found.slot().holding(value, found.attempt()).stream()));
        }
        return term.parts().isEmpty() ? Stream.empty() : inverted(term, value, attempt);
    }

    /** With or without the document or the map, whatever it holds. */
    static Stream<Attempt> present(Found found, boolean wanted) {
        return found.slot().in(found.attempt()).isPresent() == wanted
                ? Stream.of(found.attempt())
                : found.slot().holding(wanted ? Datum.MapOf.EMPTY : null, found.attempt()).stream();
    }

    /** The requested document goes along with its path. */
    private static Stream<Attempt> moved(int position, Datum id, Attempt attempt) {
        if (!(id instanceof Datum.Text text) || !DocumentPath.isId(text.value())) {
            return Stream.empty();
        }
        DocumentPath path = attempt.path().withSegment(position, text.value());
        Document old = attempt.data().find(attempt.path());
        if (attempt.data().has(path) && attempt.operation() == Operation.CREATE) {
            return Stream.empty();
        }
        return Stream.of(attempt.withPath(path)
                .withData(
                        old == null
                                ? attempt.data()
                                : attempt.data()
                                        .without(attempt.path())
                                        .with(attempt.data().get(path).orElse(old.at(path)))));
    }

    /** Works back through a function of one input. */
    private static Stream<Attempt> inverted(Term term, Datum value, Attempt attempt) {
        Term input = term.part(0);
        if (term.kind() != Term.Kind.OPERATION
                && term.kind() != Term.Kind.MEMBER
                && PASS_THROUGH.contains(term.text())) {
            return assign(input, value, attempt);
        }
        if (term.kind() == Term.Kind.METHOD
                && term.text().equals("size")
                && value instanceof Datum.Whole size
                && size.value() >= 0
                && size.value() <= LONGEST) {
            Datum text = new Datum.Text("a".repeat((int) size.value()));
            Datum list = new Datum.ListOf(IntStream.range(0, (int) size.value())
                    .<Datum>mapToObj(at -> new Datum.Text("item" + at))
                    .toList());
            return (valueOf(input, attempt) instanceof RuleValue.ListOf ? Stream.of(list) : Stream.of(text, list))
                    .flatMap(sized -> assign(input, sized, attempt));
        }
        if ((term.is("+") || term.is("-")) && term.parts().size() == 2) {
            return evaluable(term.part(1), attempt)
                    .flatMap(known -> known
                            .stored()
                            .datum(Operators.binary(
                                    term.is("+") ? "-" : "+",
                                    known.stored().value(value),
                                    valueOf(term.part(1), known)))
                            .stream()
                            .flatMap(rest -> assign(input, rest, known)));
        }
        if (term.is("[]")
                && input.kind() == Term.Kind.METHOD
                && input.text().equals("split")
                && input.parts().size() == 2
                && value instanceof Datum.Text piece) {
            String separator = input.part(1).text().replaceAll("[\\[\\]\\\\]", "");
            return assign(
                    input.part(0),
                    new Datum.Text(
                            term.part(1).text().equals("0")
                                    ? piece.value() + separator + "x"
                                    : Examples.UID + separator + piece.value()),
                    attempt);
        }
        return term.is("[]") && term.part(1).text().equals("0")
                ? assign(input, new Datum.ListOf(List.of(value)), attempt)
                : Stream.empty();
    }
}
