package dev.firedraft.live.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.live.Endpoint;
import java.net.URLEncoder;

/**
 * One request.
 *
 * @param path after {@code /v1/}, already escaped, with its query
 * @param purpose to follow "could not"
 * @param permission the IAM permission that it needs
 * @param effect how it alters the database's behaviour
 */
record Call(Endpoint api, String method, String path, String body, String purpose, String permission, Effect effect) {
    enum Effect {
        NONE,
        CHANGE,
        STARTS_TTL
    }

    static Call get(Endpoint api, String path, String purpose, String permission) {
        return new Call(api, "GET", path, "", purpose, permission, Effect.NONE);
    }

    Call onPage(String token) {
        String page = token.isEmpty() ? "" : (path.contains("?") ? "&" : "?") + "pageToken=" + escape(token);
        return new Call(api, method, path + page, body, purpose, permission, effect);
    }

    /** One path segment or query value. Brackets stay, as Google's own clients leave them in {@code (default)}. */
    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("%28", "(")
                .replace("%29", ")");
    }
}
