package dev.firedraft.access.verdict;

import dev.firedraft.access.CustomRules;
import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Step;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.eval.Operators;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Judges steps by hand-written statements. A step is denied if no call of it can pass, and allowed if one is found that does. */
record WrittenJudge(Policy policy, Actor actor, Bindings bindings) {
    /** Not applicable where no statement of {@code customRules} has a say. */
    Ruling judge(Step step, boolean mayFindNothing) {
        if (policy.schema().stored().touchedBy(step).isEmpty()) {
            return Ruling.NOT_APPLICABLE;
        }
        return step.match(
                get -> get(get, mayFindNothing),
                this::query,
                this::write,
                atomic -> Ruling.NOT_APPLICABLE,
                effect -> Ruling.NOT_APPLICABLE);
    }

    private Ruling get(Step.Get get, boolean mayFindNothing) {
        Function<Subject, Ruling> of = subject ->
                judge(new StepRequest(policy, actor, Operation.GET, bindings.document(get), subject, List.of(), null));
        Ruling found = of.apply(
                get.expectMissing()
                        ? new Subject.Missing()
                        : new Subject.Stored(List.of(), bindings.filtersOn(get), false));
        return mayFindNothing ? found.and(of.apply(new Subject.Missing())) : found;
    }

    private Ruling query(Step.Query query) {
        return new QueryJudge(policy, actor, bindings)
                .requests(query).stream()
                        .map(request -> judge(request.asWritten()))
                        .reduce(Ruling.NOT_APPLICABLE, Ruling::and);
    }

    private Ruling write(Step.Write write) {
        List<Assignment> values = Lists.map(
                write.values(),
                value -> new Assignment(value.field(), value.transform(), bindings.known(value.value())));
        Address address = bindings.document(write);
        BiFunction<Operation, Subject, Ruling> as = (operation, subject) ->
                judge(new StepRequest(policy, actor, operation, address, subject, values, null));
        Supplier<Ruling> create =
                () -> withCounters(as.apply(Operation.CREATE, new Subject.Incoming(Map.of(), FieldGuards.NONE)), write);
        Supplier<Ruling> update = () -> as.apply(
                Operation.UPDATE,
                new Subject.Stored(
                        write.kind() == Step.WriteKind.SET ? List.of() : write.namedFields(),
                        bindings.filtersOn(write),
                        false));
        return switch (write.kind()) {
            case CREATE -> create.get();
            case UPDATE -> update.get();
            case SET, MERGE ->
                update.get().verdict() == StepAccess.Verdict.NOT_APPLICABLE
                        ? create.get()
                        : update.get().or(create);
            case DELETE ->
                withCounters(
                        as.apply(Operation.DELETE, new Subject.Stored(List.of(), bindings.filtersOn(write), false)),
                        write);
        };
    }

    /** A rules file also has to let the client move the counters that it keeps. */
    private Ruling withCounters(Ruling own, Step.Write write) {
        if (policy.customRules().wholeFile().isEmpty()) {
            return own;
        }
        return policy.schema().catalog().touchedBy(write).stream()
                .flatMap(source -> policy.schema().links().to(source, Link.Counter.class).stream())
                .filter(counter -> counter.derived().by() == Derived.Keeper.CLIENT
                        && counter.derived().shards() == null)
                .map(counter -> judge(new StepRequest(
                        policy,
                        actor,
                        Operation.UPDATE,
                        bindings.of(counter.holder().path(), write),
                        new Subject.Stored(List.of(counter.field()), List.of(), false),
                        List.of(),
                        null)))
                .reduce(own, Ruling::and);
    }

    Ruling judge(StepRequest request) {
        CustomRules rules = policy.customRules();
        if (rules.isOpaque()) {
            return new Ruling(
                    new StepAccess(StepAccess.Verdict.UNKNOWN, "The hand-written rules cannot be read.", List.of()),
                    request.operation(),
                    null);
        }
        List<Statement> statements = Decision.applying(rules.statements(), request);
        String asked = Words.of(request.operation()) + " "
                + (request.isOfGroup() ? "the group " + request.documents().collectionId() : request.documents());
        if (statements.isEmpty()) {
            return rules.wholeFile()
                    .map(file -> Ruling.denied(
                            request.operation(), "No rule in " + file.path() + " lets a client " + asked + "."))
                    .orElse(Ruling.NOT_APPLICABLE);
        }
        String places = rules.placeOf(
                        statements.get(0), statements.get(0).allow().line())
                + Lists.join(
                        statements.subList(1, statements.size()),
                        other -> ", or "
                                + (other.allow().line() == 0
                                                || statements.get(0).allow().line() == 0
                                        ? rules.placeOf(other, other.allow().line())
                                        : "line " + other.allow().line()),
                        "");
        return of(statements, request, "To " + asked + " it has to pass " + places);
    }

    /** @param demand the start of a sentence that says what has to hold */
    static Ruling of(List<Statement> statements, StepRequest request, String demand) {
        Decision decision = Decision.of(statements, request);
        StepAccess.Verdict verdict = switch (decision.answer()) {
            case ALLOWED -> StepAccess.Verdict.ALLOWED;
            case DENIED -> StepAccess.Verdict.DENIED;
            case UNKNOWN ->
                new StepExample(request).isAllowedBy(statements)
                        ? StepAccess.Verdict.ALLOWED
                        : StepAccess.Verdict.UNKNOWN;
        };
        String reason = verdict == StepAccess.Verdict.ALLOWED
                ? ""
                : demand
                        + (verdict == StepAccess.Verdict.UNKNOWN
                                ? ". No call was found that does, so it is unknown until verified."
                                : ", and no call of this step does" + why(decision, request) + ".");
        return new Ruling(
                new StepAccess(verdict, reason, decision.documents())
                        .withLookupsAssumed(Lists.any(decision.lookups(), lookup -> !lookup.certain())),
                request.operation(),
                null);
    }

    private static String why(Decision decision, StepRequest request) {
        String failure = decision.failure();
        boolean unfiltered = request.subject() instanceof Subject.Filtered && failure.startsWith(Operators.NO_SUCH_KEY);
        return failure.isEmpty()
                ? ""
                : ": "
                        + (unfiltered
                                ? "the query has no == filter on " + failure.substring(Operators.NO_SUCH_KEY.length())
                                : failure);
    }
}
