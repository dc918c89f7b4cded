package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Standing;
import dev.firedraft.firestore.Operation;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** How the callers whom one document lets in stand to each other, as its own grants show. Each is given as a {@link Standing}. */
record Ranks(Guard guard) {
    /** Who may delete the document stands highest, and then who founds one. */
    int of(List<Condition> standing) {
        return (may(Operation.DELETE, standing) ? 2 : 0) + (may(Operation.CREATE, standing) ? 1 : 0);
    }

    /** Whether some permit for an operation asks for something of a standing. */
    boolean may(Operation operation, List<Condition> standing) {
        return Lists.any(guard.permits(operation), permit -> asksFor(permit, standing));
    }

    /** The only group that may read the document is its rank and file, and any other is a chosen few of them. */
    boolean areAllReaders(List<Condition> standing) {
        return may(Operation.GET, standing)
                && Lists.all(
                        guard.permits(Operation.GET),
                        permit -> asksFor(permit, standing)
                                || TrustedWrite.isAppointed(permit)
                                || isOwner(permit.conditions()));
    }

    static boolean isOwner(List<Condition> standing) {
        return Lists.any(
                standing,
                condition -> condition instanceof Condition.OwnsId
                        || (condition instanceof Condition.OnField on && on.test() instanceof FieldTest.IsCaller));
    }

    /** The document in which a test gives a standing: the one with the list, or the one above a document for each user. */
    static Optional<DocumentRef> homeOf(Condition test) {
        return test.lookup()
                .map(DocumentRef::segments)
                .map(ids -> ids.get(ids.size() - 1) instanceof IdTerm.Caller ? ids.subList(0, ids.size() - 2) : ids)
                .filter(ids -> !ids.isEmpty())
                .map(DocumentRef::new);
    }

    private boolean asksFor(Permit permit, List<Condition> standing) {
        return Lists.any(
                Standing.of(permit, guard.path()),
                asked -> asked.singlesOutCaller() && Standing.implies(standing, asked));
    }
}
