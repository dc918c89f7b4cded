package dev.firedraft.ui.inspector.access;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Access;
import dev.firedraft.model.Grant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A collection's access as a table: each distinct grant once, with the operations that have it. The rows are kept here
 * because the model has no place for their order, nor for a grant that is not yet ticked for anything.
 */
final class AccessRows {
    record Entry(Grant grant, Set<Operation> operations) {
        Entry with(Operation operation, boolean allowed) {
            return new Entry(
                    grant,
                    Stream.of(Operation.values())
                            .filter(each -> each == operation ? allowed : operations.contains(each))
                            .collect(toSet()));
        }
    }

    private List<Entry> entries = List.of();

    /** The rows as they were last set, unless the access has since changed some other way. */
    List<Entry> of(Access access) {
        boolean agree = Stream.of(Operation.values())
                .allMatch(operation -> Set.copyOf(access.of(operation)).equals(Set.copyOf(grantsFor(operation))));
        if (!agree) {
            entries = Stream.of(Operation.values())
                    .flatMap(operation -> access.of(operation).stream())
                    .distinct()
                    .map(grant -> new Entry(
                            grant,
                            Stream.of(Operation.values())
                                    .filter(operation -> access.of(operation).contains(grant))
                                    .collect(toSet())))
                    .toList();
        }
        return entries;
    }

    /** An operation whose grants are the same as before keeps their order, so that the file changes no more than it must. */
    Access set(Access old, List<Entry> changed) {
        entries = changed;
        Access access = old;
        for (Operation operation : Operation.values()) {
            List<Grant> grants = grantsFor(operation);
            if (!Set.copyOf(grants).equals(Set.copyOf(old.of(operation)))) {
                access = access.with(operation, grants);
            }
        }
        return access;
    }

    private List<Grant> grantsFor(Operation operation) {
        return entries.stream()
                .filter(entry -> entry.operations().contains(operation))
                .map(Entry::grant)
                .distinct()
                .toList();
    }
}
