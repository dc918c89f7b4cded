package dev.firedraft.live.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.emulator.RulesIssue;
import dev.firedraft.live.Endpoint;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.Call.Effect;
import dev.firedraft.support.Digest;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Firebase Rules API, for one database. */
public final class RulesApi {
    public static final String FILE_NAME = "firestore.rules";
    public static final String SERVICE = "cloud.firestore";
    static final String CREATE_RULESET = "firebaserules.rulesets.create";

    private final Transport transport;
    private final String project;
    private final String releaseId;

    /** What the compiler says. Only errors stop a deployment. */
    public record Compilation(List<RulesIssue> errors, List<RulesIssue> warnings) {}

    public record Upload(String id, Instant time) {}

    public RulesApi(Transport transport) {
        LiveTarget target = transport.target();
        this.transport = transport;
        this.project = "projects/" + target.project();
        this.releaseId = target.isDefaultDatabase() ? SERVICE : SERVICE + "/" + target.database();
    }

    public Compilation compile(String text) throws LiveException, InterruptedException {
        JsonNode reply = transport.send(write(
                "POST", ":test", source(text, null), "compile the rules", "firebaserules.rulesets.test", Effect.NONE));
        Compilation compilation = new Compilation(new ArrayList<>(), new ArrayList<>());
        for (JsonNode issue : reply.path("issues")) {
            (issue.path("severity").asText().equals("ERROR") ? compilation.errors() : compilation.warnings())
                    .add(RulesIssue.of(issue));
        }
        return compilation;
    }

    /** The id of the ruleset in force; empty where the database has never had rules. */
    public Optional<String> released() throws LiveException, InterruptedException {
        // By its whole name: a listing by prefix also finds the releases of other databases.
        Call call = read("/releases/" + releaseId, "read the live rules", "firebaserules.releases.get");
        return transport.sendUnless(call, ApiRefusal::isNotFound).map(release -> id(release.path("rulesetName")));
    }

    public Optional<Ruleset> ruleset(String id) throws LiveException, InterruptedException {
        Call call = read("/rulesets/" + Call.escape(id), "read the ruleset " + id, "firebaserules.rulesets.get");
        return transport.sendUnless(call, ApiRefusal::isNotFound).map(ruleset -> ruleset(id, ruleset));
    }

    private static Ruleset ruleset(String id, JsonNode ruleset) {
        JsonNode files = ruleset.at("/source/files");
        String text =
                files.valueStream().map(file -> file.path("content").asText()).collect(joining("\n"));
        String fingerprint = decode(files.at("/0/fingerprint").asText());
        boolean ours = fingerprint.startsWith(stamp(text));
        String replaced = ours ? fingerprint.substring(stamp(text).length()) : "";
        return new Ruleset(
                id,
                text,
                files.size(),
                ours,
                replaced,
                ruleset.path("attachmentPoint").asText());
    }

    /** The Firestore rulesets of all the project's databases, the newest first. */
    public List<Upload> uploads() throws LiveException, InterruptedException {
        Call call = read("/rulesets?pageSize=100", "list the rulesets", "firebaserules.rulesets.list");
        return transport.list(call, "rulesets", refusal -> false).stream()
                .filter(ruleset -> ruleset.at("/metadata/services")
                        .valueStream()
                        .allMatch(service -> service.asText().equals(SERVICE)))
                .map(ruleset -> new Upload(id(ruleset.path("name")), time(ruleset.path("createTime"))))
                .sorted(Comparator.comparing(Upload::time).reversed())
                .toList();
    }

    /** What ties a ruleset to a named database, and empty for the default one. It holds the project's number. */
    public String attachmentPoint(@Nullable Ruleset live) throws LiveException, InterruptedException {
        if (transport.target().isDefaultDatabase()) {
            return "";
        }
        String database = "/databases/" + transport.target().database();
        if (live != null && live.attachmentPoint().endsWith(database)) {
            return live.attachmentPoint();
        }
        Call call = Call.get(Endpoint.PROJECTS, base(), "read the project's number", "resourcemanager.projects.get");
        String number = transport.send(call).path("projectNumber").asText();
        if (number.isEmpty()) {
            throw new LiveException("Google's answer has no project number.");
        }
        return Endpoint.FIRESTORE.service() + "/projects/" + number + database;
    }

    /**
     * Stores rules without putting them in force, and returns their id. The API keeps no history of releases, so the
     * file's fingerprint records which ruleset these are to replace.
     */
    public String upload(String text, @Nullable Ruleset replacing, String attachmentPoint)
            throws LiveException, InterruptedException {
        String fingerprint = stamp(text) + (replacing == null ? "" : replacing.id());
        ObjectNode body = source(text, Base64.getEncoder().encodeToString(fingerprint.getBytes(UTF_8)));
        if (!attachmentPoint.isEmpty()) {
            body.put("attachmentPoint", attachmentPoint);
        }
        return id(transport
                .send(write("POST", "/rulesets", body, "upload the rules", CREATE_RULESET, Effect.NONE))
                .path("name"));
    }

    /** Gives the database its first rules. Returns false where it has some already. */
    public boolean createRelease(String rulesetId) throws LiveException, InterruptedException {
        Call call = write(
                "POST",
                "/releases",
                release(rulesetId),
                "release the rules",
                "firebaserules.releases.create",
                Effect.CHANGE);
        return transport.sendUnless(call, ApiRefusal::isAlreadyThere).isPresent();
    }

    public void updateRelease(String rulesetId) throws LiveException, InterruptedException {
        ObjectNode body = JsonNodeFactory.instance.objectNode().set("release", release(rulesetId));
        transport.send(write(
                "PATCH",
                "/releases/" + releaseId,
                body,
                "release the rules",
                "firebaserules.releases.update",
                Effect.CHANGE));
    }

    private ObjectNode release(String rulesetId) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", project + "/releases/" + releaseId)
                .put("rulesetName", project + "/rulesets/" + rulesetId);
    }

    private static ObjectNode source(String text, @Nullable String fingerprint) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        ObjectNode file = body.putObject("source")
                .putArray("files")
                .addObject()
                .put("name", FILE_NAME)
                .put("content", text);
        if (fingerprint != null) {
            file.put("fingerprint", fingerprint);
        }
        return body;
    }

    /** It holds the text's digest, so that a fingerprint which another tool copies to other rules means nothing. */
    private static String stamp(String text) {
        return "firedraft " + Digest.of(text.getBytes(UTF_8)).substring(0, 12) + " after ";
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException notOurs) {
            return "";
        }
    }

    private static Instant time(JsonNode timestamp) {
        try {
            return Instant.parse(timestamp.asText());
        } catch (DateTimeParseException absent) {
            return Instant.EPOCH;
        }
    }

    private static String id(JsonNode name) {
        return name.asText().substring(name.asText().lastIndexOf('/') + 1);
    }

    private Call read(String path, String purpose, String permission) {
        return Call.get(Endpoint.RULES, base() + path, purpose, permission);
    }

    private Call write(String method, String path, JsonNode body, String purpose, String permission, Effect effect) {
        return new Call(Endpoint.RULES, method, base() + path, body.toString(), purpose, permission, effect);
    }

    private String base() {
        return "projects/" + Call.escape(transport.target().project());
    }
}
