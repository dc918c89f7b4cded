package dev.firedraft.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.json.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;

/** The emulator's own controls, for one project: rules, clearing, and its report of indexes. */
public final class EmulatorClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private static final Pattern COMPILE_ERROR = Pattern.compile("^L(\\d{1,9}):(\\d{1,9}) (.*)$", Pattern.MULTILINE);
    private static final String DATABASE = "/databases/(default)";

    private final EmulatorAddress address;
    private final String project;

    public EmulatorClient(EmulatorAddress address, String project) {
        this.address = address;
        this.project = "projects/" + URLEncoder.encode(project, UTF_8).replace("+", "%20");
    }

    /**
     * Puts these rules in force for the project and returns the compiler's warnings.
     *
     * @throws RulesCompileException with each error's line and column
     */
    public List<RulesIssue> loadRules(String rules) throws EmulatorException {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        body.putObject("rules")
                .putArray("files")
                .addObject()
                .put("name", "firestore.rules")
                .put("content", rules);
        return send("PUT", ":securityRules", body.toString())
                .path("issues")
                .valueStream()
                .map(RulesIssue::of)
                .toList();
    }

    /** Deletes every document of the project's default database; the rules stay. */
    public void clear() throws EmulatorException {
        send("DELETE", DATABASE + "/documents", "");
    }

    /**
     * The composite indexes that the emulator would have liked for the queries run so far, each with its
     * {@code __name__}. docs/indexes.md says where production differs.
     */
    public List<CompositeIndex> indexUsage() throws EmulatorException {
        return send("GET", ":indexUsage?database=" + project + DATABASE, "")
                .path("reports")
                .valueStream()
                .map(report -> index(report.path("index")))
                .toList();
    }

    private static CompositeIndex index(JsonNode index) {
        String group = index.path("name").asText().replaceFirst("(?s).*/collectionGroups/(.*)/indexes/[^/]*", "$1");
        QueryScope scope =
                EnumUtils.getEnum(QueryScope.class, index.path("queryScope").asText(), QueryScope.COLLECTION);
        return new CompositeIndex(
                group,
                scope,
                index.path("fields")
                        .valueStream()
                        .map(field -> new IndexField(
                                FieldPath.parse(field.path("fieldPath").asText()), mode(field)))
                        .toList());
    }

    private static IndexMode mode(JsonNode field) {
        if (field.has("vectorConfig")) {
            return new IndexMode.Vector(field.at("/vectorConfig/dimension").asLong());
        }
        if (field.has("arrayConfig")) {
            return IndexMode.Plain.CONTAINS;
        }
        return IndexMode.of(field.path("order").asText().equals("DESCENDING") ? Direction.DESC : Direction.ASC);
    }

    private JsonNode send(String method, String call, String body) throws EmulatorException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + "/emulator/v1/" + project + call))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer owner")
                .header("Content-Type", "application/json")
                .timeout(TIMEOUT)
                .build();
        return reply(send(request));
    }

    /** Throws unless an emulator answers. One of Google's own hosts is refused without being asked. */
    public void requireEmulator() throws EmulatorException {
        if (address.host().matches("(?i)(.*\\.)?googleapis\\.com\\.?")) {
            throw new EmulatorException(address + " is the live service, and no emulator.");
        }
        HttpResponse<String> greeting = send(HttpRequest.newBuilder(URI.create("http://" + address + "/"))
                .timeout(TIMEOUT)
                .build());
        if (!greeting.body().strip().equals("Ok")) {
            throw notAnEmulator(greeting);
        }
    }

    private EmulatorException notAnEmulator(HttpResponse<String> response) {
        return new EmulatorException(
                "The program at " + address + " does not answer as a Firestore emulator does (HTTP "
                        + response.statusCode() + "). Check the port.");
    }

    private HttpResponse<String> send(HttpRequest request) throws EmulatorException {
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new EmulatorException(
                    "No emulator answers at " + address
                            + ". Start one with `firebase emulators:start --only firestore`,"
                            + " or check the address.",
                    e);
        } catch (HttpTimeoutException e) {
            throw new EmulatorException(
                    "The emulator at " + address + " did not answer within " + TIMEOUT.toSeconds() + " s.", e);
        } catch (IOException e) {
            throw new EmulatorException(
                    "The connection to " + address + " broke off. The emulator has stopped, or another program has"
                            + " that port.",
                    e);
        } catch (InterruptedException e) {
            throw EmulatorException.interrupted(e);
        }
    }

    private JsonNode reply(HttpResponse<String> response) throws EmulatorException {
        JsonNode reply = Json.parseOrMissing(response.body());
        if (response.statusCode() == HttpURLConnection.HTTP_OK && reply.isObject()) {
            return reply;
        }
        if (!reply.at("/error/code").isInt()) {
            throw notAnEmulator(response);
        }
        String message =
                reply.at("/error/message").asText(reply.at("/error/status").asText());
        List<RulesIssue> errors = COMPILE_ERROR
                .matcher(message)
                .results()
                .map(error -> new RulesIssue(
                        Integer.parseInt(error.group(1)), Integer.parseInt(error.group(2)), error.group(3)))
                .toList();
        throw errors.isEmpty()
                ? new EmulatorException("The emulator at " + address + " refused the request (HTTP "
                        + response.statusCode() + "): " + message)
                : new RulesCompileException(errors);
    }
}
