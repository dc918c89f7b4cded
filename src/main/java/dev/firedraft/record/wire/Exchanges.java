package dev.firedraft.record.wire;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses how to read each HTTP request. */
final class Exchanges {
    private static final Pattern SERVICE =
            Pattern.compile("/google\\.firestore\\.\\w+\\.Firestore/(\\w{1,40})(/channel)?");
    private static final Pattern REST =
            Pattern.compile("/v1\\w*/(projects/[^/]+/databases/[^/]+/documents.*?)(?::([a-z]\\w{1,40}))?");
    /** These need no index and return no document. The query that a partition is cut from is sent afterwards. */
    private static final Set<String> HARMLESS =
            Set.of("BeginTransaction", "Rollback", "ListCollectionIds", "PartitionQuery");

    private final Consumer<Observed> observer;
    private final WebChannels channels;

    Exchanges(Consumer<Observed> observer) {
        this.observer = observer;
        channels = new WebChannels(observer);
    }

    Exchange open(String method, String uri, Exchange.Headers headers) {
        QueryStringDecoder url = new QueryStringDecoder(uri);
        Matcher service = SERVICE.matcher(url.rawPath());
        Matcher rest = REST.matcher(url.path());
        if (method.equals("OPTIONS") || !(service.matches() || rest.matches())) {
            return Exchange.IGNORED;
        }
        String name = service.matches() ? service.group(1) : RestExchange.callOf(method, rest.group(1), rest.group(2));
        Rpc rpc = Rpc.named(name).orElse(null);
        if (rpc == null) {
            if (!HARMLESS.contains(name)) {
                unread("a call of " + name);
            }
            return Exchange.IGNORED;
        }
        if (service.matches() && service.group(2) != null) {
            return channels.open(rpc, method, url, headers);
        }
        Conversation conversation = Conversation.of(rpc, Sender.of(headers.get("authorization")), observer);
        return service.matches()
                ? new GrpcExchange(rpc, conversation)
                : new RestExchange(
                        rpc,
                        method.equals("POST") || rest.group(2) == null
                                ? rest.group(1)
                                : rest.group(1) + ":" + rest.group(2),
                        url,
                        conversation);
    }

    void unread(String what) {
        observer.accept(new Observed.Unread(what));
    }

    void close() {
        channels.close();
    }
}
