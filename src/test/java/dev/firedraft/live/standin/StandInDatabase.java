package dev.firedraft.live.standin;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The Firestore Admin API for one database. A change is an operation that takes three ticks of the stand-in's clock. */
public final class StandInDatabase {
    private static final int DOCUMENTS = 3000;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern IN_GROUP = Pattern.compile("/collectionGroups/([^/]+)/(indexes|fields)(/.+)?");
    private final String name;
    private final ObjectNode settings;
    private final Map<String, ObjectNode> indexes = new LinkedHashMap<>();
    private final Map<String, ObjectNode> fields = new TreeMap<>();
    private final List<Operation> operations = new ArrayList<>();
    /** For each field that is going back to its ancestor's indexes, those that it has meanwhile. */
    private final Map<String, Set<String>> whileReverting = new HashMap<>();

    private String nextFailure = "";
    private boolean billing = true;

    /** {@code finish} is given whether the work succeeded. */
    private record Operation(ObjectNode json, String failure, Consumer<Boolean> finish) {}

    StandInDatabase(String id, String edition) {
        name = "projects/" + StandIn.PROJECT + "/databases/" + id;
        settings = NODES.objectNode()
                .put("name", name)
                .put("locationId", "nam5")
                .put("type", "FIRESTORE_NATIVE")
                .put("databaseEdition", edition);
        if (isStandard()) {
            ObjectNode defaults = field("/collectionGroups/__default__/fields/*");
            ArrayNode automatic = defaults.putObject("indexConfig").putArray("indexes");
            for (String mode : List.of("ASCENDING", "DESCENDING", "CONTAINS")) {
                automatic
                        .addObject()
                        .put("queryScope", "COLLECTION")
                        .put("state", "READY")
                        .putArray("fields")
                        .addObject()
                        .put("fieldPath", "*")
                        .put(mode.equals("CONTAINS") ? "arrayConfig" : "order", mode);
            }
        } else {
            settings.put("firestoreDataAccessMode", "DATA_ACCESS_MODE_ENABLED")
                    .put("mongodbCompatibleDataAccessMode", "DATA_ACCESS_MODE_DISABLED")
                    .put("realtimeUpdatesMode", "REALTIME_UPDATES_MODE_ENABLED");
        }
    }

    public synchronized void turnBillingOff() {
        billing = false;
    }

    /** Empty where the field has no policy, or one without an offset. */
    public synchronized String ttlOffset(String group, String field) {
        return field("/collectionGroups/" + group + "/fields/" + field)
                .at("/ttlConfig/expirationOffset")
                .asText();
    }

    /** What a query could run on at this moment: the composite indexes, and those of these fields, that are ready. */
    public synchronized Set<String> ready(String group, String... paths) {
        Set<String> ready = new TreeSet<>(
                Lists.filter(contents(), line -> line.startsWith(group + ": ") && line.endsWith(" READY")));
        for (String path : paths) {
            readySingles("/collectionGroups/" + group + "/fields/" + path)
                    .forEach(single -> ready.add(path + " " + single));
        }
        return ready;
    }

    private Set<String> readySingles(String path) {
        ObjectNode field = fields.get(path);
        if (field != null && hasOwnIndexes(field) && !whileReverting.containsKey(path)) {
            return field.at("/indexConfig/indexes")
                    .valueStream()
                    .filter(index -> index.get("state").asText().equals("READY"))
                    .map(StandInDatabase::single)
                    .collect(toSet());
        }
        String group = path.substring(0, path.lastIndexOf('/') + 1);
        Set<String> inherited = readySingles(
                path.endsWith("*")
                        ? "/collectionGroups/__default__/fields/*"
                        : path.lastIndexOf('.') > group.length()
                                ? path.substring(0, path.lastIndexOf('.'))
                                : group + "*");
        return inherited.stream()
                .filter(whileReverting.getOrDefault(path, inherited)::contains)
                .collect(toSet());
    }

    private static String single(JsonNode index) {
        return index.get("queryScope").asText() + " " + mode(index.at("/fields/0"));
    }

    public synchronized void set(String setting, String value) {
        settings.put(setting, value);
    }

    public synchronized void failNextBuild(String reason) {
        nextFailure = reason;
    }

    /** Makes a change as another tool would, and lets it finish. The JSON has single quotes. */
    public synchronized void given(String method, String pathInGroups, String json) {
        answer(
                new ApiRequest(method, "", Map.of(), StandIn.json(json.replace('\'', '"')), ""),
                "/collectionGroups/" + pathInGroups);
        finishBuilds();
    }

    public synchronized void finishBuilds() {
        IntStream.range(0, 3).forEach(turn -> tick());
    }

    /** A line for each index, override and TTL policy, such as {@code posts: tags CONTAINS, at DESCENDING READY}. */
    public synchronized List<String> contents() {
        List<String> lines = new ArrayList<>();
        indexes.forEach((path, index) -> lines.add(path.split("/")[2] + ": "
                + index.get("fields")
                        .valueStream()
                        .map(field -> field.get("fieldPath").asText() + " " + mode(field))
                        .collect(joining(", "))
                + " " + index.get("state").asText()));
        fields.forEach((path, field) -> {
            String label = path.split("/")[2] + "." + path.split("/")[4];
            if (hasOwnIndexes(field) && !label.equals("__default__.*")) {
                lines.add(label + " "
                        + field.at("/indexConfig/indexes")
                                .valueStream()
                                .map(StandInDatabase::single)
                                .sorted()
                                .toList());
            }
            if (field.has("ttlConfig")) {
                lines.add(label + " TTL " + field.at("/ttlConfig/state").asText());
            }
        });
        return lines;
    }

    private static String mode(JsonNode field) {
        return field.path("order")
                .asText(field.path("arrayConfig").asText(field.has("searchConfig") ? "SEARCH" : "VECTOR"));
    }

    synchronized void tick() {
        for (Operation operation : operations) {
            if (operation.json().has("done")) {
                continue;
            }
            ObjectNode progress = operation.json().withObject("/metadata/progressDocuments");
            long completed = progress.path("completedWork").asLong() + DOCUMENTS / 3;
            // 64-bit numbers are strings in Google's JSON.
            progress.put("completedWork", String.valueOf(completed)).put("estimatedWork", String.valueOf(DOCUMENTS));
            if (completed == DOCUMENTS) {
                operation.json().put("done", true);
                if (!operation.failure().isEmpty()) {
                    operation.json().putObject("error").put("code", 3).put("message", operation.failure());
                }
                operation.finish().accept(operation.failure().isEmpty());
            }
        }
    }

    synchronized JsonNode answer(ApiRequest request, String path) {
        Matcher group = IN_GROUP.matcher(path);
        ApiError.require(!request.query().containsKey("pageSize"), "Invalid page size. Only 0 is supported.");
        return switch (request.method() + " "
                + (group.matches() ? group.group(2) + (group.group(3) == null ? "" : "/*") : path)) {
            case "GET " -> settings.deepCopy();
            case "GET /operations" ->
                request.page(
                                "operations",
                                operations.stream().map(Operation::json).toList())
                        .deepCopy();
            case "GET indexes" ->
                request.page("indexes", List.copyOf(indexes.values())).deepCopy();
            case "GET fields" -> {
                String filter = request.query().getOrDefault("filter", "");
                ApiError.require(
                        filter.contains("indexConfig.usesAncestorConfig"), "Only overridden fields can be listed.");
                yield request.page(
                                "fields",
                                fields.values().stream()
                                        .filter(field -> hasOwnIndexes(field)
                                                || (field.has("ttlConfig") && filter.contains("ttlConfig:*")))
                                        .toList())
                        .deepCopy();
            }
            case "POST indexes" -> create(path, request.body().deepCopy());
            case "DELETE indexes/*" ->
                Optional.ofNullable(indexes.remove(path))
                        .map(gone -> NODES.objectNode())
                        .orElseThrow(() -> ApiError.notFound(path));
            case "PATCH fields/*" ->
                patch(
                        path,
                        request.query().getOrDefault("updateMask", "indexConfig,ttlConfig"),
                        request.body().deepCopy());
            default -> throw ApiError.notFound(request.line());
        };
    }

    private JsonNode create(String parent, ObjectNode index) {
        ApiRequest.requireOnly(index, "queryScope", "fields", "apiScope", "density", "multikey", "unique");
        ArrayNode columns = index.withArray("fields");
        columns.forEach(column ->
                ApiRequest.requireOnly(column, "fieldPath", "order", "arrayConfig", "vectorConfig", "searchConfig"));
        JsonNode last = columns.get(columns.size() - 1);
        if (isStandard() && !columns.findValuesAsText("fieldPath").contains("__name__")) {
            columns.insertObject(columns.size() - (last.has("vectorConfig") ? 1 : 0))
                    .put("fieldPath", "__name__")
                    .put("order", last.path("order").asText("ASCENDING"));
        }
        boolean search = columns.findValue("searchConfig") != null;
        index.putIfAbsent("density", NODES.textNode(isStandard() ? "SPARSE_ALL" : search ? "SPARSE_ANY" : "DENSE"));
        indexes.forEach((path, other) -> {
            if (path.startsWith(parent + "/")
                    && other.deepCopy().without(List.of("name", "state")).equals(index)) {
                throw new ApiError(409, "ALREADY_EXISTS", "index already exists");
            }
        });
        String path = parent + "/CICAg" + operations.size();
        indexes.put(path, index.put("name", name + path).put("state", "CREATING"));
        return start("index", path, built -> index.put("state", built ? "READY" : "NEEDS_REPAIR"));
    }

    private JsonNode patch(String path, String mask, ObjectNode body) {
        ApiRequest.requireOnly(body, "indexConfig", "ttlConfig");
        ApiError.require(isStandard() || !body.has("indexConfig"), "This edition has no single-field indexes.");
        if (body.has("ttlConfig") && !billing) {
            throw new ApiError(403, "PERMISSION_DENIED", "Project " + StandIn.PROJECT + " has billing disabled.");
        }
        String siblings = path.substring(0, path.lastIndexOf('/') + 1);
        if (body.has("ttlConfig")
                && fields.entrySet().stream()
                        .anyMatch(other -> other.getKey().startsWith(siblings)
                                && !other.getKey().equals(path)
                                && other.getValue().has("ttlConfig"))) {
            throw new ApiError(400, "FAILED_PRECONDITION", "A collection group has at most one TTL field.");
        }
        ObjectNode field = field(path);
        List<ObjectNode> building = new ArrayList<>();
        JsonNode former = field.get("indexConfig");
        boolean reverts = mask.contains("indexConfig") && !body.has("indexConfig") && hasOwnIndexes(field);
        if (reverts) {
            whileReverting.put(path, readySingles(path));
            field.putObject("indexConfig").put("reverting", true);
        } else if (mask.contains("indexConfig") && body.has("indexConfig")) {
            // An index that the field has already goes on serving; one that it loses is gone at once.
            Set<String> built = readySingles(path);
            whileReverting.remove(path);
            ObjectNode config = field.putObject("indexConfig");
            body.at("/indexConfig/indexes").forEach(index -> {
                config.withArray("indexes").add(((ObjectNode) index).put("state", "READY"));
                if (!built.contains(single(index))) {
                    building.add(((ObjectNode) index).put("state", "CREATING"));
                }
            });
        }
        boolean adds = mask.contains("ttlConfig") && body.has("ttlConfig");
        boolean removes = mask.contains("ttlConfig") && !adds && field.has("ttlConfig");
        if (adds) {
            field.set("ttlConfig", body.withObject("/ttlConfig").put("state", "CREATING"));
        }
        ObjectNode operation = start("field", path, built -> {
            building.forEach(index -> index.put("state", built ? "READY" : "NEEDS_REPAIR"));
            if (reverts && whileReverting.remove(path) != null) {
                field.set("indexConfig", built ? NODES.objectNode().put("usesAncestorConfig", true) : former);
            }
            if (adds) {
                body.withObject("/ttlConfig").put("state", built ? "ACTIVE" : "NEEDS_REPAIR");
            }
            if (removes) {
                field.remove("ttlConfig");
            }
        });
        if (adds || removes) {
            operation.withObject("/metadata/ttlConfigDelta").put("changeType", adds ? "ADD" : "REMOVE");
        }
        return operation;
    }

    private ObjectNode field(String path) {
        return fields.computeIfAbsent(path, absent -> {
            ObjectNode field = NODES.objectNode().put("name", name + path);
            field.putObject("indexConfig").put("usesAncestorConfig", true);
            return field;
        });
    }

    private ObjectNode start(String kind, String path, Consumer<Boolean> finish) {
        ObjectNode operation = NODES.objectNode().put("name", name + "/operations/" + operations.size());
        operation
                .putObject("metadata")
                .put(kind, name + path)
                .put("startTime", Instant.EPOCH.plusSeconds(operations.size()).toString());
        operations.add(new Operation(operation, nextFailure, finish));
        nextFailure = "";
        return operation;
    }

    private static boolean hasOwnIndexes(JsonNode field) {
        return !field.at("/indexConfig/usesAncestorConfig").asBoolean();
    }

    private boolean isStandard() {
        return settings.get("databaseEdition").asText().equals("STANDARD");
    }
}
