package dev.firedraft.verify.probe;
import dev.firedraft.support.NotYet;

import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.HeldGrants;
import java.util.List;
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
        return "A user (" + Lists.join(tests, test -> (test.equals(failed) ? "not " : "") + of(test), ", ") + ")";
    }

    static String of(Grant test) {
        return test.match(
                anyone -> "signed in",
                signedIn -> "signed in",
                owner -> "owner by " + owner.holder(),
                member -> "in " + member.field(),
                claim -> "claiming " + GrantWords.claim(claim),
                equals -> "with " + equals.field() + " = " + equals.value().describe(),
                exists -> "with " + exists.document(),
                other -> of(other.test()) + " of " + other.document().collectionId(),
                all -> Lists.join(all.grants(), ClientNames::of, ", "),
                custom -> "under a custom grant",
                limited -> of(limited.grant()), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }
}
