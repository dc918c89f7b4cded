package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.access.Lock;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Whether an update says that it writes a field which no client may change. */
final class LockedWrites {
    private LockedWrites() {}

    /** Why the rules refuse it, as a sentence. */
    static Optional<String> fault(Guard guard, Step.Write update, RulesRequest request) {
        Map<FieldPath, Value> stated = new LinkedHashMap<>();
        for (Assignment assignment : update.values()) {
            if (assignment.transform() == Transform.SET) {
                collect(assignment.field(), assignment.value(), stated);
            }
        }
        return Lists.firstFound(
                Lists.concat(update.namedFields(), stated.keySet().stream().toList()),
                field -> guard.fields()
                        .lockOn(field)
                        .filter(lock ->
                                !(stated.get(field) instanceof Value.Caller && isCallers(guard, field, request)))
                        .map(lock -> refusal(field, lock)));
    }

    /** The same for one that changes every field, where a client keeps the sum of one. */
    static Optional<String> summed(Guard guard) {
        return Lists.firstFound(
                Lists.found(guard.countedIn(), KeptCounter::summed),
                field -> guard.fields().lockOn(field).map(lock -> refusal(field, lock)));
    }

    private static String refusal(FieldPath field, Lock lock) {
        return "No client can change " + field + ", because " + lock.words() + "."
                + (lock == Lock.OWNER || lock == Lock.COMPARED
                        ? " Name it in the fields of an update grant, or let a server make the change."
                        : "");
    }

    /** A stated map writes each of its members. */
    private static void collect(FieldPath field, Value value, Map<FieldPath, Value> stated) {
        stated.put(field, value);
        if (value instanceof Value.MapOf map) {
            map.entries().forEach((key, member) -> collect(field.child(key), member, stated));
        }
    }

    /**
     * The caller's uid is written over itself, beside a real change, only if whoever gets through already holds that
     * field.
     */
    private static boolean isCallers(Guard guard, FieldPath field, RulesRequest request) {
        Condition.OnField owns = new Condition.OnField(null, field, new FieldTest.IsCaller());
        return !request.subject().changes().isEmpty()
                && (request.subject().shows(field, owns.test())
                        || Lists.all(
                                request.open(guard.permits(Operation.UPDATE)),
                                permit -> permit.conditions().contains(owns)));
    }
}
