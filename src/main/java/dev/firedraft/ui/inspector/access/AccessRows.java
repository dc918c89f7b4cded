package dev.firedraft.ui.inspector.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Access;
import dev.firedraft.model.Grant;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A collection's access as a table: each distinct grant once, with the operations that have it. The rows are kept here
 * because the model has no place for their order, nor for a grant that is not yet ticked for anything.
 */
final class AccessRows {
    private static final List<Operation> OPERATIONS = List.of(Operation.values());

    record Entry(Grant grant, Set<Operation> operations) {
        Entry with(Operation operation, boolean allowed) {
            return new Entry(grant, where(each -> each == operation ? allowed : operations.contains(each)));
        }
    }

    private List<Entry> entries = List.of();

    /** The rows as they were last set, unless the access has since changed some other way. */
    List<Entry> of(Access access) {
        if (Lists.any(OPERATIONS, operation -> differs(access, operation))) {
            List<Grant> grants = Lists.distinct(Lists.flatMap(OPERATIONS, access::of));
            entries = Lists.map(
                    grants,
                    grant -> new Entry(grant, where(each -> access.of(each).contains(grant))));
        }
        return entries;
    }

    /** An operation whose grants are the same as before keeps their order, so that the file changes no more than it must. */
    Access set(Access old, List<Entry> changed) {
        entries = changed;
        Access access = old;
        for (Operation operation : where(each -> differs(old, each))) {
            access = access.with(operation, grantsFor(operation));
        }
        return access;
    }

    private boolean differs(Access access, Operation operation) {
        return !Set.copyOf(access.of(operation)).equals(Set.copyOf(grantsFor(operation)));
    }

    private List<Grant> grantsFor(Operation operation) {
        List<Entry> ticked = Lists.filter(entries, entry -> entry.operations().contains(operation));
        return Lists.distinct(Lists.map(ticked, Entry::grant));
    }

    private static Set<Operation> where(Predicate<Operation> test) {
        return Set.copyOf(Lists.filter(OPERATIONS, test));
    }
}
