package dev.firedraft.generate.rules;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.FieldTerms;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.FieldType;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a create, an update or a delete must satisfy in one collection. */
final class WriteConditions {
    /** One write is taken to move the counters of at most this many counted collections. */
    static final int SOURCES_AT_ONCE = 3;

    private final Guard guard;
    private final Scope scope;
    private final Changes changes;
    private final CounterWriter counters;
    private final List<FieldPath> clientKept;
    private final PermitWriter permits;
    private final TieWriter ties;
    private final Map<Operation, Integer> unreached = new EnumMap<>(Operation.class);

    WriteConditions(Guard guard, Scope scope) {
        this.guard = guard;
        this.scope = scope;
        changes = new Changes(scope);
        counters = new CounterWriter(scope);
        ties = new TieWriter(guard, scope);
        clientKept = Lists.map(guard.kept(), keptCounter -> keptCounter.link().field());
        permits = new PermitWriter(scope, clientKept);
    }

    /** Whether any client can send a document, or a change to one. */
    static boolean takesWrites(Guard guard) {
        return !guard.permits(Operation.CREATE).isEmpty() || takesUpdates(guard);
    }

    private static boolean takesUpdates(Guard guard) {
        return !guard.permits(Operation.UPDATE).isEmpty()
                || Lists.any(guard.kept(), keptCounter -> !keptCounter.movers().isEmpty());
    }

    /** @param valid the check on the incoming document's shape */
    Term of(Operation operation, Term valid) {
        Shards shards = guard.shards();
        boolean changing = operation == Operation.UPDATE || (shards != null && operation == Operation.CREATE);
        if (changing ? !takesUpdates(guard) : guard.permits(operation).isEmpty()) {
            return Term.FALSE;
        }
        if (shards != null) {
            return shard(shards, operation, valid);
        }
        Claims claims = guard.claims();
        if (claims != null) {
            return Terms.all(
                    permits.anyOf(guard.permits(operation), Terms.STORED),
                    operation == Operation.CREATE ? valid : Term.TRUE,
                    ties.claim(claims, operation));
        }
        return switch (operation) {
            case CREATE -> create(valid);
            case UPDATE -> update(valid);
            default ->
                Terms.all(
                        permits.anyOf(guard.permits(operation), Terms.STORED),
                        countedIn(operation),
                        ties.onOthers(operation));
        };
    }

    /** The expressions of the condition for an operation that no one write evaluates. */
    int unreached(Operation operation) {
        return unreached.getOrDefault(operation, 0);
    }

    private Term create(Term valid) {
        List<Term> terms = new ArrayList<>();
        terms.add(permits.anyOf(guard.permits(Operation.CREATE), Terms.INCOMING));
        IdTerm id = guard.id();
        if (id != null) {
            terms.add(scope.id(guard.path().segments().size() - 1).op("==", scope.id(id, Terms.INCOMING)));
        }
        terms.add(changes.absent(guard.fields().serverOnly()));
        guard.fields().serverTimes().forEach(time -> terms.add(isNow(time)));
        timeRanges().forEach((time, check) -> terms.add(check));
        terms.add(valid);
        terms.add(ties.onPath(Operation.CREATE));
        Map<FieldPath, KeptCounter> keptCounters = new HashMap<>();
        guard.kept().forEach(keptCounter -> keptCounters.put(keptCounter.link().field(), keptCounter));
        Map<KeptCounter, Term> starts = new LinkedHashMap<>();
        List<Term> zeros = new ArrayList<>();
        for (FieldPath counter : guard.fields().counters()) {
            KeptCounter keptCounter = keptCounters.get(counter);
            Term start = keptCounter == null ? Term.FALSE : counters.startsWithCounted(keptCounter, after(counter));
            if (keptCounter != null) {
                starts.put(keptCounter, start);
            }
            zeros.add(Terms.any(after(counter).op("==", CounterWriter.ZERO), start));
        }
        terms.add(Terms.all(zeros));
        unreached.put(Operation.CREATE, idle(starts));
        terms.add(countedIn(Operation.CREATE));
        terms.add(ties.onOthers(Operation.CREATE));
        return Terms.all(terms);
    }

    private Term update(Term valid) {
        List<Term> terms = new ArrayList<>();
        terms.add(Terms.any(countersAlone(), permits.anyOf(guard.permits(Operation.UPDATE), Terms.STORED)));
        terms.add(changes.none(List.copyOf(guard.fields().locked().keySet())));
        for (PlacedField time : guard.fields().serverTimes()) {
            if (guard.fields().lockOn(time.path()).isEmpty()) {
                terms.add(unlessUnchanged(time.path(), isNow(time)));
            }
        }
        timeRanges()
                .forEach((time, check) -> terms.add(ties.mayChange(time) ? unlessUnchanged(time, check) : Term.TRUE));
        guard.fields()
                .free()
                .forEach((free, steps) -> terms.add(unlessUnchanged(
                        free.path(),
                        counters.free(free.field().type(), steps, before(free.path()), after(free.path())))));
        terms.add(valid);
        terms.add(ties.onPath(Operation.UPDATE));
        Map<KeptCounter, Term> moves = new LinkedHashMap<>();
        guard.kept().forEach(keptCounter -> moves.put(keptCounter, moves(keptCounter)));
        terms.add(Terms.all(moves.entrySet().stream()
                .map(move -> unlessUnchanged(move.getKey().link().field(), move.getValue()))
                .toList()));
        unreached.put(Operation.UPDATE, idle(moves));
        terms.add(ties.onOthers(Operation.UPDATE));
        return Terms.all(terms);
    }

    /** A stranger's update: counters move and nothing else does. Each counter's own guard says whether it may. */
    private Term countersAlone() {
        if (clientKept.isEmpty()) {
            return Term.FALSE;
        }
        // A sum moves by nothing for a document whose value is 0; beside a count of the same documents, that one moves.
        Set<PathTemplate> counted = guard.kept().stream()
                .filter(keptCounter -> keptCounter.summed().isEmpty())
                .map(keptCounter -> keptCounter.link().source().path())
                .collect(Collectors.toSet());
        Stream<Term> byNothing = guard.kept().stream()
                .filter(keptCounter -> counted.add(keptCounter.link().source().path()))
                .map(this::moves);
        return Terms.all(
                changes.only(clientKept),
                Terms.any(Stream.concat(Stream.of(changes.some(clientKept)), byNothing)
                        .toList()));
    }

    private Term shard(Shards shards, Operation operation, Term valid) {
        FieldPath count = FieldPath.of(Shards.FIELD);
        Term before = operation == Operation.CREATE ? CounterWriter.ZERO : before(count);
        Term id = scope.id(guard.path().segments().size() - 1);
        Term known = operation == Operation.CREATE
                ? Terms.all(
                        id.method("matches", Terms.string("0|[1-9][0-9]{0,17}")),
                        Terms.call("int", id).op("<", Terms.number(shards.count())))
                : Term.TRUE;
        Term move = guard.kept().isEmpty()
                ? Terms.all(
                        counters.free(shards.type(), scope.policy().stepsOf(shards), before, after(count)),
                        permits.anyOf(guard.permits(operation), Terms.STORED))
                : counters.moves(guard.kept().get(0), before, after(count));
        return Terms.all(known, valid, move);
    }

    private Term countedIn(Operation operation) {
        return Terms.all(Lists.map(guard.countedIn(), keptCounter -> counters.movesCounter(keptCounter, operation)));
    }

    /** The cost of the guards that one write does not reach, because their counters stay as they are. */
    private int idle(Map<KeptCounter, Term> guards) {
        if (guards.size() <= SOURCES_AT_ONCE) {
            return 0;
        }
        Map<PathTemplate, Integer> bySource = new HashMap<>();
        guards.forEach((keptCounter, guard) -> bySource.merge(
                keptCounter.link().source().path(), guard.equals(Term.FALSE) ? 0 : scope.cost(guard), Integer::sum));
        return bySource.values().stream()
                .sorted(Comparator.reverseOrder())
                .skip(SOURCES_AT_ONCE)
                .mapToInt(cost -> cost)
                .sum();
    }

    private Term moves(KeptCounter keptCounter) {
        return counters.moves(
                keptCounter,
                before(keptCounter.link().field()),
                after(keptCounter.link().field()));
    }

    private Term unlessUnchanged(FieldPath field, Term check) {
        return Terms.any(changes.none(List.of(field)), check);
    }

    /** Whether the field must be there at all is for the validation to say. */
    private Term isNow(PlacedField time) {
        Term value = FieldTerms.fieldOr(Terms.INCOMING, time.path(), Terms.NOW);
        return time.field().nullable()
                ? value.op("in", Term.list(List.of(Terms.NOW, Terms.NULL)))
                : value.op("==", Terms.NOW);
    }

    private static Term before(FieldPath counter) {
        return FieldTerms.fieldOr(Terms.STORED, counter, CounterWriter.ZERO);
    }

    private static Term after(FieldPath counter) {
        return FieldTerms.fieldOr(Terms.INCOMING, counter, CounterWriter.ZERO);
    }

    /** A time that was in range when it was written may have left it since, so these hold only for what a write sets. */
    private Map<FieldPath, Term> timeRanges() {
        Map<FieldPath, Term> checks = new LinkedHashMap<>();
        for (PlacedField time : FieldGuards.definitions(guard.collection())) {
            Term value = FieldTerms.fieldOr(Terms.INCOMING, time.path(), Terms.NULL);
            time.field()
                    .constraint(Constraint.Range.class)
                    .filter(range -> time.field().type() == FieldType.TIMESTAMP)
                    .ifPresent(range -> checks.put(
                            time.path(),
                            Terms.any(
                                    value.op("==", Terms.NULL),
                                    ValueChecks.inRange(range, FieldType.TIMESTAMP, value))));
        }
        return checks;
    }
}
