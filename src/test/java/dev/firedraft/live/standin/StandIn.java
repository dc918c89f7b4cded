package dev.firedraft.live.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.firedraft.live.LiveEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Firebase project on loopback, after Google's reference for the Rules, Admin and Resource Manager APIs, with faults to order. */
public final class StandIn implements AutoCloseable {
    public static final String PROJECT = "demo-stand-in";
    public static final String TOKEN = "made-up-token-5f3a";
    /** A person's own token, which belongs to no project. */
    public static final String USER_TOKEN = "made-up-token-of-a-user";

    static final String NUMBER = "402113";
    private static final JsonMapper JSON = new JsonMapper();
    private static final Pattern ADDRESS = Pattern.compile("/(admin|rules|projects)/v1/projects/([^/:]+)(.*)");
    private static final Pattern DATABASE = Pattern.compile("/databases/([^/]+)(.*)");

    private final HttpServer server;
    private final StandInRules rules = new StandInRules();
    private final Map<String, StandInDatabase> databases = new ConcurrentHashMap<>();
    private final List<ApiRequest> requests = new CopyOnWriteArrayList<>();
    private final List<Duration> waits = new CopyOnWriteArrayList<>();
    private volatile Consumer<ApiRequest> before = request -> {};
    private volatile Consumer<ApiRequest> after = request -> {};

    /** Thrown by a hook, it ends the connection without an answer. */
    public static final class Cut extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** With an empty default database of the Standard edition. */
    public StandIn() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException unbound) {
            throw new UncheckedIOException(unbound);
        }
        addDatabase("(default)", "STANDARD");
        server.createContext("/", this::serve);
        server.start();
    }

    public StandInDatabase addDatabase(String id, String edition) {
        StandInDatabase database = new StandInDatabase(id, edition);
        databases.put(id, database);
        return database;
    }

    public StandInDatabase database() {
        return requireNonNull(databases.get("(default)"));
    }

    public StandInRules rules() {
        return rules;
    }

    public Map<String, String> variables() {
        String address = "http://127.0.0.1:" + server.getAddress().getPort();
        return Map.of(
                "FIRESTORE_URL",
                address + "/admin",
                "FIREBASE_RULES_URL",
                address + "/rules",
                "FIREBASE_RESOURCEMANAGER_URL",
                address + "/projects",
                "GOOGLE_OAUTH_ACCESS_TOKEN",
                TOKEN);
    }

    /** Its waits take no time, and each is a tick of the builds' clock. */
    public LiveEnvironment environment() {
        return LiveEnvironment.isolated(variables(), this::sleep);
    }

    public void sleep(Duration time) {
        waits.add(time);
        databases.values().forEach(StandInDatabase::tick);
    }

    public List<Duration> waits() {
        return waits;
    }

    public List<ApiRequest> requests() {
        return requests;
    }

    public List<String> writes() {
        return requests.stream()
                .filter(ApiRequest::writes)
                .map(ApiRequest::line)
                .toList();
    }

    /** The hook runs before a request takes effect, and may throw an {@link ApiError} or a {@link Cut}. */
    public void before(Consumer<ApiRequest> hook) {
        before = hook;
    }

    /** The hook runs once a request has taken effect, before the answer. */
    public void after(Consumer<ApiRequest> hook) {
        after = hook;
    }

    /** Refuses the next {@code times} requests whose line matches. */
    public void refuse(String line, int times, ApiError error) {
        AtomicInteger left = new AtomicInteger(times);
        before(request -> {
            if (request.line().matches(line) && left.getAndDecrement() > 0) {
                throw error;
            }
        });
    }

    private void serve(HttpExchange exchange) throws IOException {
        int code = 200;
        JsonNode reply;
        try {
            reply = answer(exchange);
        } catch (ApiError error) {
            code = error.code;
            reply = error.body;
        }
        byte[] bytes = JSON.writeValueAsBytes(reply);
        exchange.sendResponseHeaders(code, bytes.length);
        try (exchange) {
            exchange.getResponseBody().write(bytes);
        }
    }

    private JsonNode answer(HttpExchange exchange) throws IOException {
        JsonNode body = json(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        boolean user = ("Bearer " + USER_TOKEN).equals(authorization);
        if (!user && !("Bearer " + TOKEN).equals(authorization)) {
            throw new ApiError(401, "UNAUTHENTICATED", "Request had invalid authentication credentials.");
        }
        Matcher address = ADDRESS.matcher(exchange.getRequestURI().getPath());
        if (!address.matches() || !address.group(2).equals(PROJECT)) {
            throw new ApiError(403, "PERMISSION_DENIED", "Permission denied on the project.")
                    .because("CONSUMER_INVALID");
        }
        Map<String, String> query = Stream.ofNullable(exchange.getRequestURI().getRawQuery())
                .flatMap(text -> Stream.of(text.split("&")))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
        ApiRequest request = new ApiRequest(
                exchange.getRequestMethod(),
                address.group(3),
                query,
                body,
                Objects.toString(exchange.getRequestHeaders().getFirst("x-goog-user-project"), ""));
        requests.add(request);
        before.accept(request);
        if (user && address.group(1).equals("rules") && request.quotaProject().isEmpty()) {
            throw new ApiError(403, "PERMISSION_DENIED", "End user credentials need the billing/quota_project setting.")
                    .because("SERVICE_DISABLED");
        }
        JsonNode reply = switch (address.group(1)) {
            case "rules" -> rules.answer(request);
            case "projects" -> JSON.createObjectNode().put("projectId", PROJECT).put("projectNumber", NUMBER);
            default -> admin(request);
        };
        after.accept(request);
        return reply;
    }

    private JsonNode admin(ApiRequest request) {
        Matcher path = DATABASE.matcher(request.path());
        StandInDatabase database = path.matches() ? databases.get(path.group(1)) : null;
        if (database == null) {
            throw ApiError.notFound(request.path());
        }
        return database.answer(request, path.group(2));
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException malformed) {
            throw new ApiError(400, "INVALID_ARGUMENT", "Invalid JSON payload received.");
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
