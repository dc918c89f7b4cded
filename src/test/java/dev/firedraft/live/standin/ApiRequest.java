package dev.firedraft.live.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** A call as the stand-in received it. {@code path} is decoded, and starts after the project's name. */
public record ApiRequest(String method, String path, Map<String, String> query, JsonNode body, String quotaProject) {
    private static final int PAGE = 2;

    /** {@code POST /rulesets}. */
    public String line() {
        return method + " " + path;
    }

    public boolean writes() {
        return !method.equals("GET") && !path.equals(":test");
    }

    /** Pages are tiny, an empty list has no key, and a token needs escaping. */
    ObjectNode page(String key, List<? extends JsonNode> all) {
        String token = query.getOrDefault("pageToken", "a+b/=0");
        ApiError.require(token.startsWith("a+b/="), "Invalid page token.");
        int from = Integer.parseInt(token.substring("a+b/=".length()));
        ObjectNode page = JsonNodeFactory.instance.objectNode();
        all.stream().skip(from).limit(PAGE).forEach(item -> page.withArray(key).add(item));
        return from + PAGE < all.size() ? page.put("nextPageToken", "a+b/=" + (from + PAGE)) : page;
    }

    /** Google's front end refuses a member that the message does not have. */
    static void requireOnly(JsonNode message, String... members) {
        message.fieldNames()
                .forEachRemaining(name -> ApiError.require(
                        List.of(members).contains(name), "Unknown name \"" + name + "\": Cannot find field."));
    }
}
