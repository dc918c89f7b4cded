package dev.firedraft.live.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.export.repo.GroupField;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.live.Endpoint;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.Call.Effect;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** The Firestore Admin API, for one database. It has no call that creates a database. */
public record AdminApi(Transport transport) {
    private static final String OVERRIDDEN = "indexConfig.usesAncestorConfig=false OR ttlConfig:*";
    private static final Pattern NAME = Pattern.compile(
            "projects/[^/]+/databases/[^/]+/collectionGroups/([^/]+)/(indexes|fields)/(.+)", Pattern.DOTALL);

    /**
     * A long-running change of an index or a field.
     *
     * @param started RFC 3339, in UTC
     * @param error empty unless it failed
     * @param estimated documents in all; 0 until Firestore has an estimate
     */
    public record Operation(
            String subject,
            String started,
            boolean done,
            String error,
            boolean removesTtl,
            long completed,
            long estimated) {}

    /** Empty where there is no such database. */
    public Optional<DatabaseSettings> settings() throws LiveException, InterruptedException {
        Call call = read("", "read the database's settings", "datastore.databases.getMetadata");
        return transport.sendUnless(call, ApiRefusal::isNotFound).map(DatabaseSettings::of);
    }

    public List<LiveIndex> indexes() throws LiveException, InterruptedException {
        Call call = read("/collectionGroups/-/indexes", "list the indexes", "datastore.schemas.list");
        List<LiveIndex> indexes = new ArrayList<>();
        for (JsonNode index : transport.list(call, "indexes", refusal -> false)) {
            Matcher name = name(index);
            indexes.add(new LiveIndex(name.group(1), name.group(3), parse(name.group(1), index), BuildState.of(index)));
        }
        return indexes;
    }

    /** With its group added, an index of the API is an entry of an index file. */
    private static @Nullable CompositeIndex parse(String group, JsonNode index) {
        ObjectNode file = JsonNodeFactory.instance.objectNode();
        file.putArray("indexes").add(index.<ObjectNode>deepCopy().put("collectionGroup", group));
        try {
            return IndexFiles.parse(group, file.toString().getBytes(UTF_8))
                    .indexes()
                    .get(0);
        } catch (FileProblem unknownKind) {
            return null;
        }
    }

    public LiveFields fields() throws LiveException, InterruptedException {
        String path = "/collectionGroups/-/fields?filter=" + Call.escape(OVERRIDDEN);
        Call call = read(path, "list the field overrides", "datastore.schemas.list");
        Map<GroupField, LiveField> fields = new LinkedHashMap<>();
        for (JsonNode field : transport.list(call, "fields", refusal -> false)) {
            Matcher name = name(field);
            GroupField key = new GroupField(name.group(1), FieldPath.parse(name.group(3)));
            fields.put(key, field(key, field.path("indexConfig"), field.path("ttlConfig")));
        }
        return new LiveFields(fields);
    }

    private static LiveField field(GroupField key, JsonNode indexing, JsonNode ttl) {
        boolean reverting = indexing.path("reverting").asBoolean();
        boolean own =
                indexing.isObject() && !indexing.path("usesAncestorConfig").asBoolean() && !reverting;
        List<JsonNode> indexes = own ? indexing.path("indexes").valueStream().toList() : List.of();
        return new LiveField(
                key,
                own ? indexes.stream().map(AdminApi::single).toList() : null,
                indexes.stream().collect(toMap(AdminApi::single, BuildState::of, (first, second) -> first)),
                reverting,
                ttl.isObject() ? BuildState.of(ttl) : null,
                ttl.path("expirationOffset").asText().replaceFirst("^0s$", ""));
    }

    private static FieldOverride.Single single(JsonNode index) {
        IndexMode.Plain mode = EnumUtils.getEnum(
                IndexMode.Plain.class, index.at("/fields/0/order").asText(), IndexMode.Plain.CONTAINS);
        return new FieldOverride.Single(
                EnumUtils.getEnum(QueryScope.class, index.path("queryScope").asText(), QueryScope.COLLECTION), mode);
    }

    /** They only add detail to the states of indexes and fields, so an account that may not list them gets none. */
    public List<Operation> operations() throws LiveException, InterruptedException {
        Call call = read("/operations", "list the running builds", "datastore.operations.list");
        List<Operation> operations = new ArrayList<>();
        for (JsonNode operation :
                transport.list(call, "operations", refusal -> refusal.code() == 403 || refusal.isNotFound())) {
            JsonNode about = operation.path("metadata");
            Matcher name =
                    NAME.matcher(about.path("index").asText(about.path("field").asText()));
            if (name.matches()) {
                operations.add(new Operation(
                        name.group(2).equals("fields")
                                ? new GroupField(name.group(1), FieldPath.parse(name.group(3))).subject()
                                : name.group(1) + "/indexes/" + name.group(3),
                        about.path("startTime").asText(),
                        operation.path("done").asBoolean(),
                        operation.at("/error/message").asText(),
                        about.at("/ttlConfigDelta/changeType").asText().equals("REMOVE"),
                        about.at("/progressDocuments/completedWork").asLong(),
                        about.at("/progressDocuments/estimatedWork").asLong()));
            }
        }
        return operations;
    }

    /** Starts the build. Returns false where the index exists. */
    public boolean createIndex(CompositeIndex index) throws LiveException, InterruptedException {
        Json.Group entry = (Json.Group) IndexFileText.json(index);
        // The group, which an entry of the file starts with, is in the path here.
        Json body = new Json.Group(true, entry.items().subList(1, entry.items().size()), false);
        String purpose = "create the index " + index.withoutImpliedName().describe();
        Call call = change(
                "POST",
                group(index.collectionGroup()) + "/indexes",
                JsonLayout.compact(body),
                purpose,
                "create",
                Effect.CHANGE);
        Optional<JsonNode> operation = transport.sendUnless(call, ApiRefusal::isAlreadyThere);
        if (operation.isPresent()) {
            checkStarted(call, operation.get());
        }
        return operation.isPresent();
    }

    /** Returns false where it is gone already. */
    public boolean deleteIndex(LiveIndex index) throws LiveException, InterruptedException {
        String path = group(index.group()) + "/indexes/" + Call.escape(index.id());
        Call call = change("DELETE", path, "", "delete the " + index.describe(), "delete", Effect.CHANGE);
        return transport.sendUnless(call, ApiRefusal::isNotFound).isPresent();
    }

    public void update(FieldUpdate update) throws LiveException, InterruptedException {
        String path = update.field().path().canonical();
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        List<String> mask = new ArrayList<>();
        if (update.indexing() != FieldUpdate.Indexing.KEEP) {
            mask.add("indexConfig");
        }
        if (update.indexing() == FieldUpdate.Indexing.OWN) {
            ArrayNode indexes = body.putObject("indexConfig").putArray("indexes");
            for (FieldOverride.Single single : update.indexes()) {
                indexes.addObject()
                        .put("queryScope", single.scope().name())
                        .putArray("fields")
                        .addObject()
                        .put("fieldPath", path)
                        .put(
                                single.mode() == IndexMode.Plain.CONTAINS ? "arrayConfig" : "order",
                                single.mode().name());
            }
        }
        if (update.ttl() != FieldUpdate.Ttl.KEEP) {
            mask.add("ttlConfig");
        }
        boolean startsTtl = update.ttl() == FieldUpdate.Ttl.ON;
        if (startsTtl) {
            body.putObject("ttlConfig");
        }
        String field = group(update.field().group()) + "/fields/" + Call.escape(path) + "?updateMask="
                + String.join(",", mask);
        String purpose = (startsTtl ? "turn on the TTL policy on " : "change the field ") + update.field();
        Call call = change(
                "PATCH", field, body.toString(), purpose, "update", startsTtl ? Effect.STARTS_TTL : Effect.CHANGE);
        checkStarted(call, transport.send(call));
    }

    private void checkStarted(Call call, JsonNode operation) throws LiveException {
        if (operation.has("error")) {
            throw new LiveException("Could not " + call.purpose() + ": "
                    + operation.at("/error/message").asText());
        }
    }

    private static Matcher name(JsonNode resource) throws LiveException {
        Matcher name = NAME.matcher(resource.path("name").asText());
        if (!name.matches()) {
            throw new LiveException("Firestore listed an index or a field under a name that Firedraft cannot read: \""
                    + resource.path("name").asText() + "\".");
        }
        return name;
    }

    private static String group(String id) {
        return "/collectionGroups/" + Call.escape(id);
    }

    private Call read(String path, String purpose, String permission) {
        return Call.get(Endpoint.FIRESTORE, base() + path, purpose, permission);
    }

    private Call change(String method, String path, String body, String purpose, String verb, Effect effect) {
        return new Call(Endpoint.FIRESTORE, method, base() + path, body, purpose, "datastore.schemas." + verb, effect);
    }

    private String base() {
        LiveTarget target = transport.target();
        return "projects/" + Call.escape(target.project()) + "/databases/" + Call.escape(target.database());
    }
}
