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
 * @param changes whether it alters how the database behaves
 */
record Call(Endpoint api, String method, String path, String body, String purpose, String permission, boolean changes) {
    static Call get(Endpoint api, String path, String purpose, String permission) {
        return new Call(api, "GET", path, "", purpose, permission, false);
    }

    Call onPage(String token) {
        return token.isEmpty()
                ? this
                : new Call(
                        api,
                        method,
                        path + (path.contains("?") ? "&" : "?") + "pageToken=" + escape(token),
                        body,
                        purpose,
                        permission,
                        changes);
    }

    /** One path segment or query value. Brackets stay, as Google's own clients leave them in {@code (default)}. */
    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("%28", "(")
                .replace("%29", ")");
    }
}
