package dev.firedraft.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** Who the emulator takes a request to be from. */
public sealed interface Caller {
    /** A server, to which the rules do not apply. */
    Caller OWNER = new Owner();

    Caller SIGNED_OUT = new SignedOut();

    /** What a request to this project carries as its bearer. */
    Optional<String> token(String project);

    record Owner() implements Caller {
        @Override
        public Optional<String> token(String project) {
            return Optional.of("owner");
        }
    }

    record SignedOut() implements Caller {
        @Override
        public Optional<String> token(String project) {
            return Optional.empty();
        }
    }

    /** A signed-in user, whose claims the rules see in {@code request.auth.token}. */
    record User(String uid, Map<String, JsonNode> claims) implements Caller {
        public User {
            claims = Map.copyOf(claims);
        }

        /** The emulator takes an unsigned JSON Web Token for a user. */
        @Override
        public Optional<String> token(String project) {
            ObjectNode all = JsonNodeFactory.instance.objectNode();
            all.put("iss", "https://securetoken.google.com/" + project)
                    .put("aud", project)
                    .setAll(claims);
            all.put("sub", uid).put("user_id", uid);
            return Optional.of(encode("{\"alg\":\"none\",\"typ\":\"JWT\"}") + "." + encode(all.toString()) + ".");
        }

        private static String encode(String json) {
            return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(UTF_8));
        }
    }

    static Caller user(String uid) {
        return new User(uid, Map.of());
    }
}
