package dev.firedraft.generate.rules;

import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import java.util.ArrayList;
import java.util.Comparator;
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

    WriteConditions(Guard guard, Scope scope) {
        this.guard = guard;
        this.scope = scope;
        changes = new Changes(scope);
        counters = new CounterWriter(scope);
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
    Expr of(Operation operation, Expr valid) {
        Shards shards = guard.shards();
        boolean changing = operation == Operation.UPDATE || (shards != null && operation == Operation.CREATE);
        if (changing ? !takesUpdates(guard) : guard.permits(operation).isEmpty()) {
            return Expr.FALSE;
        }
        if (shards != null) {
            return shard(shards, operation, valid);
        }
        return switch (operation) {
            case CREATE -> create(valid);
            case UPDATE -> update(valid);
            default -> Expr.all(permits.anyOf(guard.permits(operation), Syntax.STORED), countedIn(operation));
        };
    }

    private Expr create(Expr valid) {
        List<Expr> terms = new ArrayList<>();
        terms.add(permits.anyOf(guard.permits(Operation.CREATE), Syntax.INCOMING));
        IdTerm id = guard.id();
        if (id != null) {
            terms.add(
                    scope.atom(scope.id(guard.path().segments().size() - 1) + " == " + scope.id(id, Syntax.INCOMING)));
        }
        terms.add(changes.absent(guard.fields().serverOnly()));
        guard.fields().serverTimes().forEach(time -> terms.add(isNow(time)));
        terms.add(valid);
        Map<FieldPath, KeptCounter> keptCounters = new HashMap<>();
        guard.kept().forEach(keptCounter -> keptCounters.put(keptCounter.link().field(), keptCounter));
        Map<KeptCounter, Expr> starts = new LinkedHashMap<>();
        List<Expr> zeros = new ArrayList<>();
        for (FieldPath counter : guard.fields().counters()) {
            KeptCounter keptCounter = keptCounters.get(counter);
            Expr start = keptCounter == null ? Expr.FALSE : counters.startsWithCounted(keptCounter, after(counter));
            if (keptCounter != null) {
                starts.put(keptCounter, start);
            }
            zeros.add(Expr.any(scope.atom(after(counter) + " == 0"), start));
        }
        terms.add(Expr.all(zeros).cheaperBy(idle(starts)));
        terms.add(countedIn(Operation.CREATE));
        return Expr.all(terms);
    }

    private Expr update(Expr valid) {
        List<Expr> terms = new ArrayList<>();
        terms.add(Expr.any(countersAlone(), permits.anyOf(guard.permits(Operation.UPDATE), Syntax.STORED)));
        terms.add(changes.none(List.copyOf(guard.fields().locked().keySet())));
        for (PlacedField time : guard.fields().serverTimes()) {
            if (guard.fields().lockOn(time.path()).isEmpty()) {
                terms.add(unlessUnchanged(time.path(), isNow(time)));
            }
        }
        for (PlacedField free : guard.fields().free()) {
            terms.add(unlessUnchanged(
                    free.path(), counters.byOne(free.field().type(), before(free.path()), after(free.path()))));
        }
        terms.add(valid);
        Map<KeptCounter, Expr> moves = new LinkedHashMap<>();
        guard.kept().forEach(keptCounter -> moves.put(keptCounter, moves(keptCounter)));
        terms.add(Expr.all(moves.entrySet().stream()
                        .map(move -> unlessUnchanged(move.getKey().link().field(), move.getValue()))
                        .toList())
                .cheaperBy(idle(moves)));
        return Expr.all(terms);
    }

    /** A stranger's update: counters move and nothing else does. Each counter's own guard says whether it may. */
    private Expr countersAlone() {
        if (clientKept.isEmpty()) {
            return Expr.FALSE;
        }
        // A sum moves by nothing for a document whose value is 0; beside a count of the same documents, that one moves.
        Set<PathTemplate> counted = guard.kept().stream()
                .filter(keptCounter -> keptCounter.summed().isEmpty())
                .map(keptCounter -> keptCounter.link().source().path())
                .collect(Collectors.toSet());
        Stream<Expr> byNothing = guard.kept().stream()
                .filter(keptCounter -> counted.add(keptCounter.link().source().path()))
                .map(this::moves);
        return Expr.all(
                changes.only(clientKept),
                Expr.any(Stream.concat(Stream.of(changes.some(clientKept)), byNothing)
                        .toList()));
    }

    private Expr shard(Shards shards, Operation operation, Expr valid) {
        FieldPath count = FieldPath.of(Shards.FIELD);
        String before = operation == Operation.CREATE ? "0" : before(count);
        String id = scope.id(guard.path().segments().size() - 1);
        Expr known = operation == Operation.CREATE
                ? Expr.all(
                        scope.atom(id + ".matches('0|[1-9][0-9]{0,17}')"),
                        scope.atom("int(" + id + ") < " + shards.count()))
                : Expr.TRUE;
        Expr move = guard.kept().isEmpty()
                ? Expr.all(
                        counters.byOne(shards.type(), before, after(count)),
                        permits.anyOf(guard.permits(operation), Syntax.STORED))
                : counters.moves(guard.kept().get(0), before, after(count));
        return Expr.all(known, valid, move);
    }

    private Expr countedIn(Operation operation) {
        return Expr.all(Lists.map(guard.countedIn(), keptCounter -> counters.movesCounter(keptCounter, operation)));
    }

    /** The cost of the guards that one write does not reach, because their counters stay as they are. */
    private static int idle(Map<KeptCounter, Expr> guards) {
        if (guards.size() <= SOURCES_AT_ONCE) {
            return 0;
        }
        Map<PathTemplate, Integer> bySource = new HashMap<>();
        guards.forEach((keptCounter, guard) -> bySource.merge(
                keptCounter.link().source().path(), guard.equals(Expr.FALSE) ? 0 : guard.cost(), Integer::sum));
        return bySource.values().stream()
                .sorted(Comparator.reverseOrder())
                .skip(SOURCES_AT_ONCE)
                .mapToInt(cost -> cost)
                .sum();
    }

    private Expr moves(KeptCounter keptCounter) {
        return counters.moves(
                keptCounter, before(keptCounter.link().field()), after(keptCounter.link().field()));
    }

    private Expr unlessUnchanged(FieldPath field, Expr check) {
        return Expr.any(changes.none(List.of(field)), check);
    }

    /** Whether the field must be there at all is for the validation to say. */
    private Expr isNow(PlacedField time) {
        String value = Syntax.fieldOr(Syntax.INCOMING, time.path(), "request.time");
        return scope.atom(value + (time.field().nullable() ? " in [request.time, null]" : " == request.time"));
    }

    private static String before(FieldPath counter) {
        return Syntax.fieldOr(Syntax.STORED, counter, "0");
    }

    private static String after(FieldPath counter) {
        return Syntax.fieldOr(Syntax.INCOMING, counter, "0");
    }
}
