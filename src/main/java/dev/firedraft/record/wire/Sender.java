package dev.firedraft.record.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.BaseEncoding;
import dev.firedraft.importer.database.DataKeys;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Value;
import dev.firedraft.support.json.Json;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Whom the emulator takes a request to be from.
 *
 * @param uid empty for a server, and for somebody who is signed out
 */
public record Sender(Actor actor, String uid) {
    private static final Sender SIGNED_OUT = new Sender(Actor.Plain.ANONYMOUS, "");

    /** Of a token's custom claims only those that are {@code true} are kept, since any other value may be an id. */
    static Sender of(String authorization) {
        String token = Strings.CI.removeStart(authorization.strip(), "Bearer ");
        String payload = StringUtils.substringBetween(token, ".");
        if (payload == null) {
            return token.isEmpty() ? SIGNED_OUT : new Sender(Actor.Plain.SERVER, "");
        }
        JsonNode claims = BaseEncoding.base64Url().canDecode(payload)
                ? Json.parseOrMissing(new String(BaseEncoding.base64Url().decode(payload), UTF_8))
                : Json.parseOrMissing("");
        Map<String, Value> flags = new TreeMap<>();
        claims.propertyStream()
                .filter(claim -> claim.getValue().booleanValue()
                        && !claim.getKey().equals("email_verified")
                        && !DataKeys.looksLikeData(claim.getKey()))
                .forEach(claim -> flags.put(claim.getKey(), new Value.Bool(true)));
        return new Sender(
                flags.isEmpty() ? Actor.Plain.USER : new Actor.WithClaims(flags),
                claims.path("sub").asText(claims.path("user_id").asText()));
    }

    @Override
    public String toString() {
        return actor.toString();
    }
}
