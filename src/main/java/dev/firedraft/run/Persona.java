package dev.firedraft.run;

import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Somebody as whom a pattern or a request is run.
 *
 * @param uid null for whichever sample user it goes best for
 */
public record Persona(Actor actor, @Nullable String uid) {
    /** The uid of a user who has just signed up, and has no document yet. */
    static final String NEWCOMER = "a-newcomer";

    public static final Persona SIGNED_OUT = new Persona(Actor.Plain.ANONYMOUS, "nobody");

    /** The pattern's own actor. */
    public static Persona of(AccessPattern pattern) {
        return new Persona(pattern.actor(), null);
    }

    /** A user who has this role wherever the sample data lets one have it, and nothing else. */
    static Persona inRole(String role) {
        String uid = "a-" + role;
        return new Persona(new Actor.InRole(role), DocumentPath.isId(uid) ? uid : NEWCOMER);
    }

    public String describe() {
        return actor.match(
                plain -> switch (plain) {
                    case ANONYMOUS -> "Signed out";
                    case SERVER -> "A server";
                    case USER -> "A signed-in user";
                },
                with -> "A user with the claim "
                        + String.join(", ", new TreeSet<>(with.claims().keySet())),
                role -> uid == null ? "A user in the role " + role.role() : "Only the role " + role.role());
    }
}
