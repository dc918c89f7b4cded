package dev.firedraft.checks.written;

import dev.firedraft.access.verdict.Escalations;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.AttemptWords;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.eval.Requests;
import dev.firedraft.rules.search.Examples;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Looks for a field that a rule trusts, and that the user whom it speaks of can write. It takes a request that the rules allow, spoils one stored field until they refuse it, and then
 * searches for a write by the same user that puts the field back.
 */
final class TrustedFields {
    private static final int WAYS = 6;

    /** Many rules trust one field, and what guards it is the same for all. */
    private static final int TRIES_FOR_A_FIELD = 4;

    private final RunningRules rules;
    private final List<Gain> gains = new ArrayList<>();

    /** For each shape of path, the fields of a user's own document there that some rule reads. */
    private final Map<String, Set<String>> trusted = new HashMap<>();

    private final Map<List<Object>, Integer> tries = new HashMap<>();

    private record Gain(Statement statement, Attempt request) {}

    TrustedFields(RunningRules rules) {
        this.rules = rules;
        for (Statement statement : rules.all().statements()) {
            for (Operation operation : statement.allow().operations()) {
                rules.someRequest(statement, operation)
                        .ifPresent(start -> Solver.ways(statement, start, this::isOrdinary, WAYS)
                                .forEach(way -> gains.add(new Gain(statement, way))));
            }
        }
        for (Gain gain : gains) {
            Lists.filter(
                            gain.request().data().documents(),
                            document -> !document.path().equals(gain.request().path()))
                    .forEach(document -> trusted.computeIfAbsent(shapeOf(document), shape -> new HashSet<>())
                            .addAll(document.data().entries().keySet()));
        }
    }

    List<ShownEscalation> escalations() {
        Set<Place> found = new HashSet<>(Lists.map(
                Escalations.in(rules.policy()), known -> known.finding().place()));
        List<ShownEscalation> all = new ArrayList<>();
        for (Gain gain : gains) {
            for (Document document : gain.request().data().documents()) {
                for (Optional<String> field : fieldsOf(document, gain.request())) {
                    Place place = new Place(
                            collectionOf(document), field.map(FieldPath::of).orElse(null), null);
                    if (!found.contains(place)
                            && tries.merge(
                                            List.of(
                                                    place,
                                                    field.map(document.data().entries()::get)),
                                            1,
                                            Integer::sum)
                                    <= TRIES_FOR_A_FIELD) {
                        shown(gain, document, field, place).ifPresent(one -> {
                            found.add(place);
                            all.add(one);
                        });
                    }
                }
            }
        }
        return all;
    }

    /** Those that say something of the caller. None stands for the document's being there. */
    private static List<Optional<String>> fieldsOf(Document document, Attempt gain) {
        boolean own = Examples.namesCaller(document.path());
        if (own && document.data().entries().isEmpty()) {
            // Having a document of one's own is joining, unless it puts other people's documents in one's hands.
            boolean takesOver = document.path().segments().size() == 2
                    && gain.data().documents().size() == 2
                    && !Examples.namesCaller(gain.path())
                    && !Examples.namesCaller(gain.data().getOrEmpty(gain.path()).data())
                    && (gain.operation() == Operation.DELETE || gain.operation() == Operation.UPDATE);
            return takesOver ? List.of(Optional.empty()) : List.of();
        }
        return own && document.path().equals(gain.path())
                ? List.of()
                : document.data().entries().entrySet().stream()
                        .filter(entry -> own != Examples.namesCaller(entry.getValue()))
                        .map(entry -> Optional.of(entry.getKey()))
                        .toList();
    }

    private Optional<ShownEscalation> shown(Gain gain, Document wanted, Optional<String> field, Place place) {
        Attempt request = gain.request();
        boolean own = Examples.namesCaller(wanted.path());
        List<Attempt> writes = new ArrayList<>();
        field.map(FieldPath::of).ifPresent(path -> {
            Datum value = wanted.get(path).orElseThrow();
            Stream.of(wanted.with(path, Examples.otherThan(value, path.last()).get(0)), wanted.with(path, null))
                    .forEach(spoiled -> writes.add(writing(
                            Operation.UPDATE,
                            request,
                            request.data().with(spoiled),
                            wanted,
                            List.of(Edit.set(path, value)))));
        });
        if (own) {
            writes.add(writing(
                    Operation.CREATE,
                    request,
                    request.data().without(wanted.path()),
                    wanted,
                    wanted.data().entries().entrySet().stream()
                            .map(entry -> Edit.set(FieldPath.of(entry.getKey()), entry.getValue()))
                            .toList()));
        }
        return Lists.firstFound(
                Lists.filter(writes, write -> is(Decision.Answer.DENIED, request.withData(write.data()))),
                start -> Lists.firstFound(
                        Decision.applying(rules.all(), start),
                        writer -> Lists.first(
                                        rules.isWritten(writer, start.operation())
                                                        || rules.isWritten(gain.statement(), request.operation())
                                                ? Solver.ways(
                                                        writer,
                                                        start,
                                                        attempt -> staysTheSame(start, attempt, own),
                                                        WAYS)
                                                : List.of(),
                                        write -> is(Decision.Answer.ALLOWED, write)
                                                && is(Decision.Answer.DENIED, request.withData(write.data()))
                                                && is(Decision.Answer.ALLOWED, after(write, request))
                                                && (own || climbs(write, wanted))
                                                && !isOpenToAll(write))
                                .map(write -> new ShownEscalation(
                                        finding(place, writer, write, gain),
                                        request.withData(write.data()),
                                        write,
                                        after(write, request)))));
    }

    private static Attempt writing(
            Operation operation, Attempt caller, Dataset data, Document wanted, List<Edit> edits) {
        return Attempt.of(operation, wanted.path(), caller.stored())
                .withUid(caller.uid())
                .withClaims(caller.claims())
                .withData(data)
                .withEdits(edits);
    }

    private static Attempt after(Attempt write, Attempt request) {
        return request.withData(write.data().after(write.writes()));
    }

    /** The search must not make the writer somebody who has been given more: by a claim, by another document, or by a trusted field of their own. */
    private boolean staysTheSame(Attempt start, Attempt attempt, boolean own) {
        Document before = start.data().getOrEmpty(start.path());
        Document stored = attempt.data().getOrEmpty(start.path());
        return isOrdinary(attempt)
                && attempt.path().equals(start.path())
                && Objects.equals(attempt.uid(), start.uid())
                && Lists.all(
                        start.data().writesTo(attempt.data()),
                        change -> change.path().equals(start.path())
                                || (!Examples.namesCaller(change.path())
                                        && !Examples.namesCaller(attempt.data()
                                                .getOrEmpty(change.path())
                                                .data())
                                        && !start.data().has(change.path())
                                        && isSetting(change.path())))
                && (!own
                        || trusted.getOrDefault(shapeOf(before), Set.of()).stream()
                                .noneMatch(name -> before.differsIn(FieldPath.of(name), stored)));
    }

    /** One fixed document, such as a switch for maintenance. */
    private boolean isSetting(DocumentPath path) {
        return rules.policy()
                .schema()
                .stored()
                .document(path.template())
                .filter(collection -> collection.path().wildcards().isEmpty())
                .isPresent();
    }

    /** In a document that many share, joining and an owner's changes are ordinary. To move up from one list or role to another is not. */
    private boolean climbs(Attempt write, Document wanted) {
        Document standing = write.data().getOrEmpty(write.path());
        if (!Examples.namesCaller(standing.data())
                || standing.data().entries().values().stream()
                        .anyMatch(value -> value instanceof Datum.Text && Examples.namesCaller(value))) {
            return false;
        }
        BiPredicate<Document, Operation> may = (document, operation) -> is(
                Decision.Answer.ALLOWED,
                write.withOperation(operation)
                        .withEdits(List.of())
                        .withData(write.data().with(document)));
        return (may.test(standing, Operation.GET) && !may.test(wanted, Operation.GET))
                || (!may.test(standing, Operation.DELETE)
                        && (may.test(wanted, Operation.DELETE) || may.test(wanted, Operation.UPDATE)));
    }

    /** A catch-all that lets anybody write is a finding of its own. */
    private boolean isOpenToAll(Attempt write) {
        return Decision.of(
                                Lists.filter(Decision.applying(rules.all(), write), Statement::isCatchAll),
                                write.withData(Dataset.EMPTY.with(Document.empty(write.path()))))
                        .answer()
                == Decision.Answer.ALLOWED;
    }

    private boolean isOrdinary(Attempt attempt) {
        return rules.isPlausible(attempt)
                && attempt.claims().entries().keySet().stream().allMatch(Requests::isOfAccount);
    }

    private boolean is(Decision.Answer answer, Attempt attempt) {
        return Decision.of(rules.all(), attempt).answer() == answer;
    }

    private PathTemplate collectionOf(Document document) {
        return rules.policy()
                .schema()
                .stored()
                .document(document.path().template())
                .map(CollectionDef::path)
                .orElseGet(() -> document.path().template().collection().child("{id}"));
    }

    private String shapeOf(Document document) {
        return collectionOf(document).shape();
    }

    private Finding finding(Place place, Statement writer, Attempt write, Gain gain) {
        String what = place.field() == null
                ? String.valueOf(place.collection())
                : place.field().toString();
        return rules.at(
                writer,
                FindingType.PRIVILEGE_ESCALATION.at(
                        place,
                        "Users can raise their own access through " + what,
                        AttemptWords.who(write) + " " + AttemptWords.what(write) + ", and then "
                                + AttemptWords.what(gain.request()) + ", which the rules refused before. "
                                + (rules.isOwnText(gain.statement())
                                        ? rules.ruleOf(gain.statement())
                                        : "A grant of " + rules.nameOf(gain.statement()))
                                + " trusts " + what + ". "
                                + (rules.isOwnText(writer)
                                        ? rules.ruleOf(writer) + " has to keep users from writing it."
                                        : "Keep the grant to " + Words.of(write.operation())
                                                + " from writing it, or mark the field serverOnly.")));
    }
}
