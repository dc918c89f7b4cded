package dev.firedraft.live.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Firebase Rules API: rulesets, which never change, and releases, which point at them. It compiles nothing. */
public final class StandInRules {
    private static final String PROJECT = "projects/" + StandIn.PROJECT;
    private final Map<String, ObjectNode> rulesets = new LinkedHashMap<>();
    private final Map<String, String> releases = new HashMap<>();
    private final ArrayNode issues = JsonNodeFactory.instance.arrayNode();

    /** Releases rules as the console would, and returns the ruleset's id. */
    public synchronized String release(String releaseId, String text) {
        ObjectNode ruleset = JsonNodeFactory.instance.objectNode();
        ruleset.withArray("/source/files")
                .addObject()
                .put("name", "firestore.rules")
                .put("content", text);
        String name = create(ruleset).get("name").asText();
        releases.put(PROJECT + "/releases/" + releaseId, name);
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Empty where there is no such release. */
    public synchronized String inForce(String releaseId) {
        String name = releases.get(PROJECT + "/releases/" + releaseId);
        return name == null ? "" : ruleset(name).at("/source/files/0/content").asText();
    }

    public synchronized void compilerSays(String severity, int line, String description) {
        issues.addObject()
                .put("severity", severity)
                .put("description", description)
                .putObject("sourcePosition")
                .put("fileName", "firestore.rules")
                .put("line", line)
                .put("column", 1);
    }

    synchronized JsonNode answer(ApiRequest request) {
        String name = PROJECT + request.path();
        return switch (request.line().replaceFirst("(/rulesets|/releases)/.+", "$1/*")) {
            case "POST :test" -> {
                ApiError.require(request.body().at("/source/files/0/content").isTextual(), "No source.");
                ObjectNode reply = JsonNodeFactory.instance.objectNode();
                yield issues.isEmpty() ? reply : reply.set("issues", issues);
            }
            case "POST /rulesets" -> create((ObjectNode) request.body());
            case "GET /rulesets" ->
                request.page(
                        "rulesets",
                        rulesets.values().stream()
                                .map(one -> one.deepCopy().<ObjectNode>without("source"))
                                .toList());
            case "GET /rulesets/*" -> ruleset(name);
            case "GET /releases/*" -> existingRelease(name);
            case "POST /releases" -> {
                if (releases.containsKey(request.body().path("name").asText())) {
                    throw new ApiError(409, "ALREADY_EXISTS", "Requested entity already exists");
                }
                yield point(request.body());
            }
            case "PATCH /releases/*" -> {
                existingRelease(name);
                ApiError.require(
                        request.body().at("/release/name").asText().equals(name), "A release cannot be renamed.");
                yield point(request.body().get("release"));
            }
            default -> throw ApiError.notFound(request.line());
        };
    }

    private ObjectNode create(ObjectNode body) {
        ApiRequest.requireOnly(body, "source", "attachmentPoint");
        JsonNode file = body.at("/source/files/0");
        ApiRequest.requireOnly(file, "name", "content", "fingerprint");
        Matcher service = Pattern.compile("(?m)^\\s*service\\s+([\\w.]+)")
                .matcher(file.path("content").asText());
        ApiError.require(service.find(), "Compilation error in the source.");
        String name = PROJECT + "/rulesets/" + new UUID(0xabc, rulesets.size());
        ObjectNode ruleset = body.deepCopy()
                .put("name", name)
                .put("createTime", Instant.EPOCH.plusSeconds(rulesets.size()).toString());
        ruleset.withArray("/metadata/services").add(service.group(1));
        rulesets.put(name, ruleset);
        return ruleset;
    }

    private ObjectNode ruleset(String name) {
        return Optional.ofNullable(rulesets.get(name)).orElseThrow(() -> ApiError.notFound(name));
    }

    private JsonNode existingRelease(String name) {
        if (!releases.containsKey(name)) {
            throw ApiError.notFound(name);
        }
        return JsonNodeFactory.instance.objectNode().put("name", name).put("rulesetName", releases.get(name));
    }

    private JsonNode point(JsonNode release) {
        ApiRequest.requireOnly(release, "name", "rulesetName");
        String name = release.path("name").asText();
        ApiError.require(name.startsWith(PROJECT + "/releases/"), "Invalid release name.");
        ObjectNode ruleset = ruleset(release.path("rulesetName").asText());
        String named = PROJECT + "/releases/cloud.firestore/";
        ApiError.require(
                !name.startsWith(named)
                        || ruleset.path("attachmentPoint")
                                .asText()
                                .equals("firestore.googleapis.com/projects/" + StandIn.NUMBER + "/databases/"
                                        + name.substring(named.length())),
                "The ruleset is not attached to this database.");
        releases.put(name, ruleset.get("name").asText());
        return existingRelease(name);
    }
}
