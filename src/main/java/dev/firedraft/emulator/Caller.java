package dev.firedraft.emulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Who the emulator takes a request to be from. */
public sealed interface Caller {
    /** A server, to which the rules do not apply. */
    Caller OWNER = new Owner();

    Caller SIGNED_OUT = new SignedOut();

    record Owner() implements Caller {}

    record SignedOut() implements Caller {}

    /** A signed-in user, whose claims the rules see in {@code request.auth.token}. */
    record User(String uid, Map<String, JsonNode> claims) implements Caller {
        public User {
            claims = Map.copyOf(claims);
        }
    }

    static Caller user(String uid) {
        return new User(uid, Map.of());
    }
}
