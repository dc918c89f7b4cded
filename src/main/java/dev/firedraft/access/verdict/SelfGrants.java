package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Grants that look up a document which any user can create. That may be meant, as where anybody can join. */
final class SelfGrants {
    private SelfGrants() {}

    static List<Finding> of(Guard guard, Policy policy) {
        List<Finding> findings = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            for (Permit permit : guard.permits(operation)) {
                for (Condition asked : permit.conditions()) {
                    asked.lookup()
                            .filter(document -> asked.singlesOutCaller())
                            // Where a field of it is tested too, to have the document is not enough.
                            .filter(document -> !(asked instanceof Condition.Exists)
                                    || Lists.none(
                                            permit.conditions(), other -> !other.equals(asked) && other.implies(asked)))
                            .ifPresent(document -> policy.guardsAt(document)
                                    .forEach(holder ->
                                            gap(asked, document, holder).ifPresent(findings::add)));
                }
            }
        }
        return findings;
    }

    private static Optional<Finding> gap(Condition asked, DocumentRef document, Guard holder) {
        if (Lists.none(
                holder.permits(Operation.CREATE),
                permit -> Lists.all(permit.conditions(), demand -> isMetAtWill(demand, document)))) {
            return Optional.empty();
        }
        if (!(asked instanceof Condition.OnField test)) {
            return Optional.of(FindingType.OPEN_WRITE.at(
                    Place.of(holder.path()),
                    "A stranger can join " + holder.path(),
                    "A grant lets through whoever has a document there, and any user can create their own. Leave the create to a"
                            + " server or to those who are already in, unless joining is meant to be open."));
        }
        boolean createsField = Stream.concat(holder.fields().serverOnly().stream(), holder.fields().counters().stream())
                .noneMatch(test.field()::startsWith);
        return createsField
                        && !asked.looksUpCaller()
                        && !holder.permits(Operation.DELETE).isEmpty()
                ? Optional.of(FindingType.OPEN_WRITE.at(
                        Place.of(holder.path()),
                        "A stranger can take over what a deleted document of " + holder.path() + " leaves behind",
                        "Its subcollections and the documents that point at it stay, and their grants trust whoever creates that id again. Leave the delete to a server"
                                + " that removes them too, or mark the document as deleted and keep it."))
                : Optional.empty();
    }

    /** Whether any user can meet a demand on a write to the document that is looked up for them. */
    private static boolean isMetAtWill(Condition demand, DocumentRef document) {
        if (demand instanceof Condition.OwnsId owns) {
            return document.segments().get(owns.index()) instanceof IdTerm.Caller;
        }
        return !(demand instanceof Condition.Custom)
                && (demand instanceof Condition.Not
                        || demand.onOwnField().isPresent()
                        || (demand.lookup().isEmpty() && !demand.singlesOutCaller()));
    }
}
