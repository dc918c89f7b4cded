package dev.firedraft.verify.probe;

import dev.firedraft.checks.written.RunningRules;
import dev.firedraft.checks.written.ShownEscalation;
import dev.firedraft.emulator.Caller;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.Place;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.AttemptWords;
import dev.firedraft.rules.search.Examples;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.WrittenOracle;
import dev.firedraft.verify.project.Attempts;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Probes of hand-written rules: a request for each way through a statement, and those that just miss it. */
public record WrittenProbes(WrittenOracle oracle) {
    private static final int MOST_WAYS = 6;
    private static final String OTHER_USER = "bob";

    public List<Probe> all() {
        RunningRules rules = oracle.rules();
        return Probes.distinct(rules.all().statements().stream()
                .flatMap(statement -> Stream.of(Operation.values())
                        .filter(operation -> statement.allows(operation) && rules.isWritten(statement, operation))
                        .flatMap(operation -> rules.someRequest(statement, operation).stream())
                        .flatMap(start -> around(statement, start))
                        .map(attempt -> probe(
                                Place.of(Objects.requireNonNullElse(
                                        rules.placeOf(statement).collection(), attempt.documents())),
                                attempt))));
    }

    private static Stream<Attempt> around(Statement statement, Attempt start) {
        return Stream.concat(
                Stream.of(start, Examples.signedIn(start)),
                Solver.ways(statement, start, attempt -> true, MOST_WAYS).stream()
                        .flatMap(way -> Stream.of(
                                way,
                                way.withUid(null).withClaims(Datum.MapOf.EMPTY),
                                way.withUid(OTHER_USER).withClaims(Datum.MapOf.EMPTY),
                                way.withFilters(List.of()),
                                way.withData(way.data()
                                        .get(way.path())
                                        .map(Dataset.EMPTY::with)
                                        .orElse(Dataset.EMPTY)))));
    }

    public Abuse abuse(ShownEscalation escalation) {
        Finding finding = escalation.finding();
        return new Abuse(
                finding.place(),
                escalation.write().operation(),
                null,
                finding.title(),
                Lists.map(
                        List.of(escalation.refused(), escalation.write(), escalation.allowed()),
                        attempt -> probe(finding.place(), attempt)));
    }

    public Probe probe(Place place, Attempt attempt) {
        Caller caller = Attempts.caller(attempt);
        Request request = Attempts.request(attempt);
        return new Probe(
                place,
                AttemptWords.of(attempt),
                attempt.data(),
                caller,
                request,
                oracle.of(Attempts.of(caller, request, attempt.data(), attempt.stored())),
                false);
    }
}
