package dev.firedraft.live.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.firedraft.live.Endpoint;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.support.json.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.net.ssl.SSLHandshakeException;

/** Sends calls for one target, one at a time, and tries again after what passes. Every call is safe to repeat. */
public final class Transport {
    private static final int ATTEMPTS = 6;
    /** Somebody who is offline should not wait half a minute to hear it. */
    private static final int ATTEMPTS_TO_CONNECT = 3;

    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final HttpClient SECURE = client(ProxySelector.getDefault());
    /** Plain http is for loopback, and a proxy would carry the token off the machine. */
    private static final HttpClient PLAIN = client(HttpClient.Builder.NO_PROXY);

    private final Map<Endpoint, URI> addresses = new EnumMap<>(Endpoint.class);
    private final LiveEnvironment.Sleeper sleeper;
    private final LiveTarget target;
    private final Consumer<String> notes;
    private LiveCredentials credentials;
    private boolean inDoubt;

    /** {@code notes} hears of each wait, in a whole sentence. */
    public Transport(
            LiveEnvironment environment, LiveCredentials credentials, LiveTarget target, Consumer<String> notes)
            throws LiveException.BadSetting {
        for (Endpoint api : Endpoint.values()) {
            addresses.put(api, api.address(environment));
        }
        this.sleeper = environment.sleeper();
        this.credentials = credentials;
        this.target = target;
        this.notes = notes;
    }

    private static HttpClient client(ProxySelector proxies) {
        return HttpClient.newBuilder()
                .proxy(proxies)
                .followRedirects(HttpClient.Redirect.NEVER)
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(15))
                .build();
    }

    /** Whether a change sent since {@link #settle} may have taken effect. */
    public boolean inDoubt() {
        return inDoubt;
    }

    public void settle() {
        inDoubt = false;
    }

    LiveTarget target() {
        return target;
    }

    JsonNode send(Call call) throws LiveException, InterruptedException {
        return sendUnless(call, refusal -> false).orElseThrow();
    }

    /** Empty where the answer is the expected refusal. */
    Optional<JsonNode> sendUnless(Call call, Predicate<ApiRefusal> expected)
            throws LiveException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            HttpRequest request = request(call);
            boolean doubtBefore = inDoubt;
            inDoubt |= call.effect() != Call.Effect.NONE;
            Duration wait = FIRST_WAIT.multipliedBy(1L << (attempt - 1));
            String cause;
            try {
                HttpResponse<String> response = exchange(request);
                if (response.statusCode() == 200) {
                    return Optional.of(success(call, response));
                }
                ApiRefusal refusal = refusal(response);
                if (!refusal.isServerFault()) {
                    inDoubt = doubtBefore;
                }
                // Not from the start: naming one takes a permission that a service account often lacks.
                if (refusal.asksForQuotaProject() && credentials.quotaProject().isEmpty()) {
                    credentials = credentials.withQuotaProject(target.project());
                    return sendUnless(call, expected);
                }
                if (expected.test(refusal)) {
                    return Optional.empty();
                }
                if (!refusal.passes() || attempt == ATTEMPTS) {
                    throw new LiveException(refusal.explain(call, target, credentials));
                }
                wait = Collections.min(List.of(LONGEST_WAIT, Collections.max(List.of(wait, refusal.retryAfter()))));
                cause = refusal.label();
            } catch (IOException broken) {
                boolean neverSent = broken instanceof ConnectException
                        || broken instanceof HttpConnectTimeoutException
                        || broken instanceof SSLHandshakeException;
                if (neverSent) {
                    inDoubt = doubtBefore;
                }
                cause = describe(broken, neverSent, request.uri().getAuthority());
                if (attempt >= (neverSent ? ATTEMPTS_TO_CONNECT : ATTEMPTS)) {
                    throw new LiveException("Could not " + call.purpose() + ": " + cause + ".");
                }
            }
            notes.accept(
                    "Could not " + call.purpose() + " (" + cause + "). Trying again in " + wait.toSeconds() + " s.");
            sleeper.sleep(wait);
        }
    }

    /** The elements under {@code key} on all pages. No page size is asked for, since Firestore refuses most. */
    List<JsonNode> list(Call call, String key, Predicate<ApiRefusal> meansNone)
            throws LiveException, InterruptedException {
        List<JsonNode> all = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        String token = "";
        do {
            if (!seen.add(token)) {
                throw new LiveException("Could not " + call.purpose() + ": the pages of the answer never end.");
            }
            JsonNode page = sendUnless(call.onPage(token), meansNone).orElse(MissingNode.getInstance());
            page.path(key).forEach(all::add);
            token = page.path("nextPageToken").asText("");
        } while (!token.isEmpty());
        return all;
    }

    private HttpRequest request(Call call) throws LiveException {
        URI address = URI.create(addresses.get(call.api()) + "/v1/" + call.path());
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .method(call.method(), HttpRequest.BodyPublishers.ofString(call.body()))
                .header("Content-Type", "application/json");
        credentials.headers(address).forEach((name, values) -> values.forEach(value -> request.header(name, value)));
        return request.build();
    }

    /** A request's own timeout ends at the headers, and would wait for ever on half a body. */
    private static HttpResponse<String> exchange(HttpRequest request) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        CompletableFuture<HttpResponse<String>> reply = ("https"
                                .equals(request.uri().getScheme())
                        ? SECURE
                        : PLAIN)
                .sendAsync(request, HttpResponse.BodyHandlers.ofString());
        try {
            return reply.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof IOException cause ? cause : new IOException(failed);
        } catch (TimeoutException silent) {
            throw new IOException(silent);
        } finally {
            reply.cancel(true);
        }
    }

    private static String describe(IOException broken, boolean neverSent, String host) {
        if (broken instanceof SSLHandshakeException) {
            return "no secure connection to " + host + " could be made; " + broken.getMessage();
        }
        if (broken.getCause() instanceof TimeoutException) {
            return host + " did not answer within " + TIMEOUT.toSeconds() + " s";
        }
        return neverSent ? host + " cannot be reached" : "the connection to " + host + " broke off";
    }

    private static JsonNode success(Call call, HttpResponse<String> response) throws LiveException {
        JsonNode reply = Json.parseOrMissing(response.body());
        if (!reply.isObject()) {
            throw new LiveException("Could not " + call.purpose() + ": "
                    + response.uri().getAuthority() + " does not answer as Google's API does. Check "
                    + call.api().variable() + " and any proxy.");
        }
        return reply;
    }

    private static ApiRefusal refusal(HttpResponse<String> response) {
        // A proxy's error page can quote the request.
        String text = response.request()
                .headers()
                .firstValue("Authorization")
                .map(header -> response.body().replace(header.substring(header.indexOf(' ') + 1), "…"))
                .orElse(response.body());
        return ApiRefusal.of(
                response.statusCode(),
                Json.parseOrMissing(text),
                text,
                response.headers().firstValue("Retry-After").orElse(""));
    }
}
