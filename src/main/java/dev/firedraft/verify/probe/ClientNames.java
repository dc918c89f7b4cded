package dev.firedraft.verify.probe;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Match;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.Way;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names a client by the grant that it holds. */
final class ClientNames {
    private ClientNames() {}

    /** {@code A user (owner by authorId, not in participants)}. */
    static String of(Way way, @Nullable Miss miss) {
        if (way.sets().isEmpty() && way.demands().isEmpty()) {
            return "A signed-out caller";
        }
        if (way.sets().isEmpty() && way.demands().equals(Way.STRANGER.demands())) {
            return "A stranger";
        }
        List<String> tests = Lists.map(
                way.demands(),
                demand -> miss != null && demand.equals(miss.failed())
                        ? of(demand.flipped()) + miss.words()
                        : of(demand));
        return "A user ("
                + String.join(", ", Lists.concat(tests, Lists.map(way.sets(), set -> "to write " + set.describe())))
                + ")";
    }

    static String of(Demand demand) {
        PathTemplate other = demand.document();
        List<String> bound = Lists.sorted(
                Lists.map(List.copyOf(demand.bound().values()), Object::toString), Comparator.naturalOrder());
        return (demand.negated() ? "not " : "")
                + of(demand.test())
                + (other == null || demand.test() instanceof Grant.Exists ? "" : " of " + other.collectionId())
                + (bound.isEmpty() ? "" : " for its " + String.join(" and ", bound));
    }

    static String of(Grant test) {
        return test.match(
                anyone -> "anyone",
                signedIn -> "signed in",
                owner -> "owner by " + owner.holder(),
                member -> "in " + member.field(),
                claim -> "claiming " + GrantWords.claim(claim),
                field -> "with " + field.field()
                        + (field.test() instanceof Match.Equals equals
                                ? " = " + equals.value().describe()
                                : " that " + field.test().describe()),
                exists -> "with " + exists.document(),
                GrantWords::of,
                GrantWords::of,
                custom -> "under a custom grant",
                GrantWords::of,
                account -> account.emailDomain().isEmpty()
                        ? "with a real account"
                        : "verified at " + account.emailDomain(),
                GrantWords::of,
                GrantWords::of,
                GrantWords::of,
                GrantWords::of,
                GrantWords::of,
                GrantWords::of,
                GrantWords::of);
    }
}
