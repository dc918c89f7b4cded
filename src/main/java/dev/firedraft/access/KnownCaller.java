package dev.firedraft.access;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What is known of whoever runs a pattern. A user may pass any test of documents, but one in a role passes another role's only through their own.
 *
 * @param role each way to have the actor's role, as a {@link Standing}; empty where it has none, or that is not known
 */
public record KnownCaller(Actor actor, List<List<Condition>> role) {
    static final PathTemplate ANYWHERE = PathTemplate.parse("{}/{}");

    public boolean mayPass(Permit permit) {
        return Lists.all(
                permit.conditions(), condition -> lacks(condition, permit).isEmpty());
    }

    /** Who the actor would have to be to pass one condition of a permit. */
    public Optional<String> lacks(Condition condition, Permit permit) {
        Optional<String> named = Lists.first(
                        permit.roles(), use -> use.taken().conditions().contains(condition))
                .map(use -> "an actor in the role " + use.name());
        Condition asked = Standing.of(condition, permit, ANYWHERE);
        return condition.match(
                signedIn -> unless(actor != Actor.Plain.ANONYMOUS, "an actor who is signed in"),
                owns -> Optional.empty(),
                claim -> unless(
                        mayHold(claim, asked),
                        named.orElse("an actor whose claim " + claim.name() + " is "
                                + claim.test().wanted())),
                test -> byLookup(asked, condition, named),
                exists -> byLookup(asked, condition, named),
                custom -> Optional.empty(),
                only -> Optional.empty(),
                keeps -> Optional.empty(),
                account -> unless(
                        account.emailDomain().isEmpty()
                                || !(actor instanceof Actor.WithClaims token
                                        && token.claims().get("email") instanceof Value.Text email)
                                || email.value().toLowerCase(Locale.ROOT).endsWith("@" + account.emailDomain()),
                        "an actor with an address at " + account.emailDomain()),
                not -> unless(
                        !shows(not.test(), permit),
                        not.test() instanceof Condition.SignedIn
                                ? "an actor who is signed out"
                                : "an actor whom its \"not\" leaves in"),
                sets -> Optional.empty(),
                moves -> Optional.empty());
    }

    /** Whether the actor is sure to pass, by who they are. */
    public boolean shows(Condition condition, Permit permit) {
        if (condition instanceof Condition.SignedIn) {
            return actor != Actor.Plain.ANONYMOUS;
        }
        if (condition instanceof Condition.Claim claim && actor instanceof Actor.WithClaims) {
            return claim.test().operand().isEmpty() && mayHold(claim, condition);
        }
        return !role.isEmpty()
                && Lists.all(role, held -> Standing.implies(held, Standing.of(condition, permit, ANYWHERE)));
    }

    private boolean mayHold(Condition.Claim claim, Condition asked) {
        return actor.match(
                plain -> false,
                token -> Optional.ofNullable(token.claims().get(claim.name()))
                        .filter(claim.test()::passes)
                        .isPresent(),
                inRole -> role.isEmpty() || Lists.any(role, held -> Standing.implies(held, asked)));
    }

    private Optional<String> byLookup(Condition asked, Condition condition, Optional<String> named) {
        if (condition.lookup().isEmpty()
                || !condition.singlesOutCaller()
                || Lists.any(role, held -> Standing.implies(held, asked))) {
            return Optional.empty();
        }
        boolean contradicted = Lists.any(role, held -> Standing.implies(held, new Condition.Not(asked)));
        return role.isEmpty() ? Optional.empty() : named.or(() -> unless(!contradicted, "an actor in another role"));
    }

    private static Optional<String> unless(boolean holds, String need) {
        return holds ? Optional.empty() : Optional.of(need);
    }
}
