package dev.firedraft.verify.probe;

import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.verify.oracle.HeldGrants;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names a client by the grant that it holds. */
final class ClientNames {
    private ClientNames() {}

    /** {@code A user (owner by authorId, not in participants)}. */
    static String of(Grant grant, @Nullable Grant failed) {
        List<Grant> tests = HeldGrants.testsOf(grant);
        if (tests.equals(List.of(Fixtures.SIGNED_OUT))) {
            return "A signed-out caller";
        }
        if (tests.equals(List.of(Fixtures.STRANGER))) {
            return "A stranger";
        }
        return tests.stream()
                .map(test -> (test.equals(failed) ? "not " : "") + of(test))
                .collect(Collectors.joining(", ", "A user (", ")"));
    }

    static String of(Grant test) {
        if (test instanceof Grant.Owner owner) {
            return "owner by " + owner.holder();
        } else if (test instanceof Grant.Member member) {
            return "in " + member.field();
        } else if (test instanceof Grant.Claim claim) {
            return "claiming " + claim.name()
                    + (claim.value().equals(new Value.Bool(true))
                            ? ""
                            : " = " + claim.value().describe());
        } else if (test instanceof Grant.FieldEquals equals) {
            return "with " + equals.field() + " = " + equals.value().describe();
        } else if (test instanceof Grant.Exists exists) {
            return "with " + exists.document();
        } else if (test instanceof Grant.OnDocument other) {
            return of(other.test()) + " of " + other.document().collectionId();
        }
        return test instanceof Grant.Custom ? "under a custom grant" : "signed in";
    }
}
