package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Grants that let strangers write more than a designer is likely to mean. */
final class OpenWrites {

    private OpenWrites() {}

    static List<Finding> of(Guard guard, List<FieldPath> memberLists) {
        List<Finding> findings = new ArrayList<>();
        Place place = Place.of(guard.path());
        String signedOut = operations(guard, (operation, permit) -> !permit.needsSignIn());
        String signedIn = operations(
                guard,
                (operation, permit) ->
                        permit.needsSignIn() && operation != Operation.CREATE && !permit.isLimitedToFields());
        if (!signedOut.isEmpty()) {
            findings.add(
                    FindingType.OPEN_WRITE.at(
                            place,
                            "Anyone can " + signedOut + " " + guard.path(),
                            "That takes no sign-in, so a script can do it at your cost. Require signedIn at least, or an owner."));
        }
        if (!signedIn.isEmpty()) {
            findings.add(FindingType.OPEN_WRITE.at(
                    place,
                    "Any signed-in user can " + signedIn + " " + guard.path(),
                    "That includes other people's documents, and anybody can sign up. Grant it to an owner or a member,"
                            + " or limit the update to named fields."));
        }
        for (FieldPath list : memberLists) {
            if (Lists.any(guard.permits(Operation.UPDATE), permit -> permit.admitsStrangers() && permit.names(list))) {
                findings.add(FindingType.OPEN_WRITE.at(
                        Place.of(guard.path(), list),
                        "A stranger can join " + list,
                        "A grant that admits any user names this member list among its fields, so they can gain all that"
                                + " members may do. Take it out of that grant, unless joining is meant to be open."));
            }
        }
        if (Lists.any(guard.permits(Operation.CREATE), Permit::admitsStrangers)) {
            authors(guard)
                    .findFirst()
                    .ifPresent(owner -> findings.add(FindingType.OPEN_WRITE.at(
                            Place.of(guard.path(), owner),
                            "A new document of " + guard.path() + " can name anybody as " + owner,
                            "The update grant takes " + owner
                                    + " for its owner, but the create grant does not test it. Grant create"
                                    + " to that owner too.")));
        }
        return findings;
    }

    private static String operations(Guard guard, BiPredicate<Operation, Permit> open) {
        List<Operation> opened = Lists.filter(
                List.of(Operation.CREATE, Operation.UPDATE, Operation.DELETE),
                operation -> Lists.any(
                        guard.permits(operation), permit -> permit.admitsStrangers() && open.test(operation, permit)));
        return Lists.join(opened, Words::of, ", ");
    }

    /** The owner fields whose holder may rewrite the whole document. */
    private static Stream<FieldPath> authors(Guard guard) {
        return guard.permits(Operation.UPDATE).stream()
                .filter(permit -> !permit.isLimitedToFields())
                .flatMap(permit -> permit.conditions().stream())
                .flatMap(condition -> condition instanceof Condition.OnField test
                                && test.document() == null
                                && test.test() instanceof FieldTest.IsCaller
                                && !guard.fields().serverOnly().contains(test.field())
                        ? Stream.of(test.field())
                        : Stream.empty());
    }
}
