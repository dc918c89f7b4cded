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

/** Grants that look up a document which the caller can write, and so can give themselves. */
final class SelfGrants {
    private SelfGrants() {}

    static List<Finding> of(Guard guard, Policy policy) {
        List<Finding> findings = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            for (Permit permit : guard.permits(operation)) {
                for (Condition asked : permit.conditions()) {
                    asked.lookup()
                            .filter(document -> asked.singlesOutCaller())
                            .ifPresent(document -> policy.guardsAt(document)
                                    .forEach(holder ->
                                            gap(asked, document, holder).ifPresent(findings::add)));
                }
            }
        }
        return findings;
    }

    private static Optional<Finding> gap(Condition asked, DocumentRef document, Guard holder) {
        boolean callersOwn = document.segments().contains(new IdTerm.Caller());
        boolean creates = Lists.any(
                holder.permits(Operation.CREATE),
                permit -> Lists.all(
                        permit.conditions(),
                        demand -> isMetAtWill(demand, document)
                                && !(pinsField(demand, asked) && !sameTest(demand, asked))));
        if (!(asked instanceof Condition.OnField test)) {
            return creates
                    ? Optional.of(FindingType.OPEN_WRITE.at(
                            Place.of(holder.path()),
                            "A stranger can join " + holder.path(),
                            "A grant lets through whoever has a document there, and any user can create their own. Leave the create to a"
                                    + " server or to those who are already in, unless joining is meant to be open."))
                    : Optional.empty();
        }
        boolean createsField = creates
                && Stream.concat(holder.fields().serverOnly().stream(), holder.fields().counters().stream())
                        .noneMatch(test.field()::startsWith);
        if (callersOwn) {
            return createsField || updates(test, document, holder)
                    ? Optional.of(FindingType.OPEN_WRITE.at(
                            Place.of(holder.path(), test.field()),
                            "Users can set their own " + test.field() + ", which a grant trusts",
                            "Whoever writes the right value into their document of " + holder.path()
                                    + " passes that grant. Mark the field"
                                    + " serverOnly, or leave it out of what they may create and update."))
                    : Optional.empty();
        }
        return createsField && !holder.permits(Operation.DELETE).isEmpty()
                ? Optional.of(FindingType.OPEN_WRITE.at(
                        Place.of(holder.path()),
                        "A stranger can take over what a deleted document of " + holder.path() + " leaves behind",
                        "Its subcollections stay, and their grants trust whoever creates that id again. Leave the delete to a server"
                                + " that removes them too, or mark the document as deleted and keep it."))
                : Optional.empty();
    }

    /** Whether somebody who has such a document, and fails the test, can change it to pass. */
    private static boolean updates(Condition.OnField test, DocumentRef document, Guard holder) {
        return holder.fields().lockOn(test.field()).isEmpty()
                && Lists.any(
                        holder.permits(Operation.UPDATE),
                        permit -> permit.covers(test.field())
                                && Lists.all(
                                        permit.conditions(),
                                        demand -> (isMetAtWill(demand, document)
                                                        || (demand instanceof Condition.Exists
                                                                && isSameDocument(demand, document)))
                                                && !(pinsField(demand, test) && sameTest(demand, test))
                                                && !demand.equals(new Condition.Keeps(test.field()))));
    }

    /** Whether any user can meet a demand on a write to the document that is looked up for them. */
    private static boolean isMetAtWill(Condition demand, DocumentRef document) {
        if (demand instanceof Condition.OwnsId owns) {
            return document.segments().get(owns.index()) instanceof IdTerm.Caller;
        }
        return demand.lookup().isEmpty()
                && !(demand instanceof Condition.Claim)
                && !(demand instanceof Condition.Custom);
    }

    private static boolean isSameDocument(Condition demand, DocumentRef document) {
        return demand.lookup().equals(Optional.of(document));
    }

    private static boolean pinsField(Condition demand, Condition asked) {
        return demand instanceof Condition.OnField own
                && asked instanceof Condition.OnField test
                && own.test() instanceof Condition.Is
                && own.field().equals(test.field());
    }

    private static boolean sameTest(Condition demand, Condition asked) {
        return demand instanceof Condition.OnField own
                && asked instanceof Condition.OnField test
                && own.test().equals(test.test());
    }
}
