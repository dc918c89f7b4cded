package dev.firedraft.model;

import java.util.Map;
import java.util.function.Function;

/** Who runs a pattern. Rules apply to all but a server. */
public sealed interface Actor {
    enum Plain implements Actor {
        USER,
        /** Not signed in. */
        ANONYMOUS,
        SERVER
    }

    /** A signed-in user whose token carries these custom claims. */
    record WithClaims(Map<String, Value> claims) implements Actor {}

    /** A signed-in user who has one of the model's roles. */
    record InRole(String role) implements Actor {}

    default boolean isServer() {
        return this == Plain.SERVER;
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Plain, R> ifPlain, Function<WithClaims, R> ifWithClaims, Function<InRole, R> ifInRole) {
        if (this instanceof Plain it) {
            return ifPlain.apply(it);
        }
        if (this instanceof WithClaims it) {
            return ifWithClaims.apply(it);
        }
        return ifInRole.apply((InRole) this);
    }
}
