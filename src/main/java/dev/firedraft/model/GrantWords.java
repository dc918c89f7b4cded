package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;

/** A grant as the people whom it lets through. */
public final class GrantWords {
    private GrantWords() {}

    /** {@code the user in authorId}, {@code anyone, even signed out}. */
    public static String of(Grant grant) {
        return grant.match(
                anyone -> "anyone, even signed out",
                signedIn -> "any signed-in user",
                owner -> "the user in " + owner.holder(),
                member -> "the users in " + member.field(),
                claim -> "users with the claim " + claim(claim),
                test -> "anyone while " + test.field() + " " + test.test().describe(),
                exists -> "anyone for whom " + exists.document() + " exists",
                other -> other.test() instanceof Grant.FieldMatch test
                        ? "anyone while " + test.field() + " of " + other.document() + " "
                                + test.test().describe()
                        : of(other.test()) + " of " + other.document(),
                all -> "those who are all of: " + Lists.join(all.grants(), GrantWords::of, "; "),
                custom -> "anyone for whom " + custom.expression(),
                limited ->
                        of(limited.grant()) + " (only " + Lists.join(limited.fields(), FieldPath::toString, ", ") + ")",
                account -> account.emailDomain().isEmpty()
                        ? "any user with a real account"
                        : "users with a verified address at " + account.emailDomain(),
                role -> "the role " + role.name(),
                any -> "those who are any of: " + Lists.join(any.grants(), GrantWords::of, "; "),
                not -> negated(not.grant()),
                with -> of(with.grant())
                        + (with.sources().isEmpty() ? " for its " : " for ")
                        + String.join(" and ", with.fillers()),
                sets -> of(sets.grant()) + ", who must write "
                        + Lists.join(sets.values(), Assignment::describe, " and "),
                incoming -> "anyone whose new " + incoming.field() + " "
                        + incoming.test().describe(),
                unchanged -> "anyone who leaves " + Lists.join(unchanged.fields(), FieldPath::toString, ", ")
                        + " unchanged");
    }

    private static String negated(Grant grant) {
        if (grant instanceof Grant.Exists exists) {
            return "anyone for whom " + exists.document() + " does not exist";
        }
        boolean ofField = (grant instanceof Grant.OnDocument other ? other.test() : grant) instanceof Grant.FieldMatch;
        return ofField ? of(grant).replaceFirst("while", "unless") : "all but " + of(grant);
    }

    /** {@code admin}, {@code role = "editor"}. */
    public static String claim(Grant.Claim claim) {
        return claim.name()
                + (claim.isPlain()
                        ? ""
                        : claim.test() instanceof Match.Equals equals
                                ? " = " + equals.value().describe()
                                : " that " + claim.test().describe());
    }
}
