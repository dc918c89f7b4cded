package dev.firedraft.generate.rules;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.access.Condition;
import dev.firedraft.access.CopyCheck;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.GroupGuard;
import dev.firedraft.access.Guard;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Ties;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts a rule's look-ups against Firestore's limit of 10. */
final class Lookups {
    /** A document is billed once, but the emulator counts testing that it exists and reading it as two look-ups. */
    private record Lookup(DocumentRef document, boolean reads) {}

    private Lookups() {}

    static int most(GroupGuard group) {
        return count(Lists.flatMap(group.demands(), Lookups::of));
    }

    static int most(Guard guard, Operation operation) {
        List<Lookup> more = switch (operation) {
            case LIST ->
                Lists.flatMap(guard.overlaps(), overlap -> of(requireNonNullElse(overlap.listing(), List.of())));
            case CREATE, DELETE ->
                Lists.found(
                        guard.countedIn(),
                        keptCounter -> keptCounter.checkedHolder().map(holder -> new Lookup(holder, true)));
            case GET, UPDATE -> List.of();
        };
        boolean movesCounters = (operation == Operation.CREATE || operation == Operation.UPDATE)
                && !guard.kept().isEmpty();
        return count(Lists.concat(of(guard.permits(operation)), more)) + (movesCounters ? ofCounters(guard) : 0);
    }

    /** Those that compare copies and keep values unique. */
    static int ofTies(TieWriter ties, Operation operation) {
        if (!Operation.WRITE.contains(operation)) {
            return 0;
        }
        Ties writes = ties.guard().ties();
        boolean updating = operation == Operation.UPDATE;
        int copies = writes.copies().stream()
                .filter(check -> updating ? ties.rechecks(check) : operation == Operation.CREATE)
                .mapToInt(CopyCheck::mostLookups)
                .sum();
        return copies
                + (updating
                        ? 2
                                * Lists.filter(
                                                writes.unique(),
                                                claims -> ties.mayChange(
                                                        claims.unique().path()))
                                        .size()
                        : writes.unique().size());
    }

    private static int ofCounters(Guard guard) {
        Map<PathTemplate, List<KeptCounter>> bySource = guard.kept().stream()
                .collect(Collectors.groupingBy(
                        keptCounter -> keptCounter.link().source().path()));
        return bySource.values().stream()
                .map(keptCounters -> count(Lists.flatMap(keptCounters, Lookups::of)))
                .sorted(Comparator.reverseOrder())
                .limit(WriteConditions.SOURCES_AT_ONCE)
                .mapToInt(count -> count)
                .sum();
    }

    private static List<Lookup> of(KeptCounter keptCounter) {
        boolean readsCounted = keptCounter.via() != null || keptCounter.summed().isPresent();
        return Lists.flatMap(keptCounter.movers(), mover -> {
            DocumentRef counted = mover.counted();
            return Lists.concat(
                    of(List.of(mover.caller())),
                    counted == null
                            ? List.of()
                            : List.of(new Lookup(counted, false), new Lookup(counted, readsCounted)));
        });
    }

    private static List<Lookup> of(List<Permit> permits) {
        // A negated test of a field first asks whether the document exists.
        return Lists.flatMap(
                Lists.flatMap(permits, Permit::conditions),
                condition -> condition
                        .lookup()
                        .map(document -> List.of(
                                new Lookup(document, condition.positive() instanceof Condition.OnField),
                                new Lookup(document, condition instanceof Condition.OnField)))
                        .orElse(List.of()));
    }

    private static int count(List<Lookup> lookups) {
        return Lists.distinct(lookups).size();
    }
}
