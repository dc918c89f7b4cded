package dev.firedraft.record.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.grpc.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The browser's streams. Each is a session of many HTTP requests: forms go up, and numbered JSON arrays come down. */
final class WebChannels {
    /** A page that is closed does not always end its session. */
    private static final int MOST_SESSIONS = 1_000;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Consumer<Observed> observer;
    private final Cache<String, Session> sessions = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MOST_SESSIONS)
            .<String, Session>removalListener(
                    gone -> requireNonNull(gone.getValue()).conversation.end(Status.Code.CANCELLED))
            .build();

    /** Either side sends a message again when it has missed the receipt. */
    private static final class Session {
        final Conversation conversation;
        int nextRequest;
        int nextResponse;

        Session(Conversation conversation) {
            this.conversation = conversation;
        }
    }

    WebChannels(Consumer<Observed> observer) {
        this.observer = observer;
    }

    Exchange open(Rpc rpc, String method, QueryStringDecoder url, Exchange.Headers headers) {
        String id = first(url, "SID");
        Session known = sessions.getIfPresent(id);
        if (first(url, "TYPE").equals("terminate")) {
            sessions.invalidate(id);
            return Exchange.IGNORED;
        }
        if (known == null && !id.isEmpty() && method.equals("POST")) {
            observer.accept(new Observed.Unread("a browser's stream that began before the recording"));
        }
        boolean starts = id.isEmpty() && method.equals("POST");
        return known == null && !starts
                ? Exchange.IGNORED
                : new Part(rpc, known, headers.get("authorization"), first(url, "$httpHeaders"), method.equals("POST"));
    }

    void close() {
        sessions.invalidateAll();
    }

    private static String first(QueryStringDecoder form, String name) {
        return form.parameters().getOrDefault(name, List.of("")).get(0);
    }

    private final class Part implements Exchange {
        private final Rpc rpc;
        private final String headers;
        private final boolean isForm;
        private final boolean starts;
        private final ByteBuf sent = Unpooled.buffer();
        private @Nullable Session session;
        private @Nullable JsonParser parser;
        private TokenBuffer tokens = new TokenBuffer(JSON, false);
        private boolean succeeded;

        Part(Rpc rpc, @Nullable Session session, String authorization, String headersInUrl, boolean isForm) {
            this.rpc = rpc;
            this.session = session;
            this.isForm = isForm;
            headers = headersInUrl + "\nAuthorization:" + authorization;
            starts = session == null;
        }

        @Override
        public void request(ByteBuf part) {
            sent.writeBytes(part);
        }

        @Override
        public void requestEnd() throws IOException {
            QueryStringDecoder form = new QueryStringDecoder(sent.toString(UTF_8), UTF_8, false, Integer.MAX_VALUE);
            if (session == null) {
                String token = (first(form, "headers") + "\n" + headers)
                        .lines()
                        .filter(line -> Strings.CI.startsWith(line, "authorization:"))
                        .findFirst()
                        .orElseThrow();
                session =
                        new Session(Conversation.of(rpc, Sender.of(StringUtils.substringAfter(token, ":")), observer));
            }
            int offset = NumberUtils.toInt(first(form, "ofs"));
            for (int at = 0; at < NumberUtils.toInt(first(form, "count")); at++) {
                if (offset + at >= session.nextRequest) {
                    session.nextRequest = offset + at + 1;
                    session.conversation.request(Rpc.parse(rpc.request, first(form, "req" + at + "___data__")));
                }
            }
        }

        @Override
        public void responseHeaders(int status, Headers ignored) {
            succeeded |= status == 200;
        }

        /** Each array comes after its length, which is a JSON value too. The answer to a later form is only a receipt. */
        @Override
        public void response(ByteBuf part) throws IOException {
            if (!succeeded || session == null || (isForm && !starts)) {
                return;
            }
            parser = parser != null ? parser : JSON.createNonBlockingByteArrayParser();
            byte[] bytes = ByteBufUtil.getBytes(part);
            ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
            while (parser.nextToken() != JsonToken.NOT_AVAILABLE) {
                tokens.copyCurrentEvent(parser);
                if (parser.getParsingContext().inRoot()) {
                    for (JsonNode numbered : JSON.<JsonNode>readTree(tokens.asParser())) {
                        receive(session, numbered.path(0).asInt(), numbered.path(1));
                    }
                    tokens = new TokenBuffer(JSON, false);
                }
            }
        }

        private void receive(Session own, int number, JsonNode payload) throws IOException {
            JsonNode message = payload.path(0);
            JsonNode error = message.isArray() ? message.path(0).path("error") : message.path("error");
            if (number < own.nextResponse) {
                return;
            }
            own.nextResponse = number + 1;
            if (message.asText().equals("c")) {
                sessions.put(payload.path(1).asText(), own);
            } else if (!error.isMissingNode()) {
                own.conversation.end(
                        error.path("status").asText().equals("PERMISSION_DENIED")
                                ? Status.Code.PERMISSION_DENIED
                                : Status.Code.UNKNOWN);
            } else if (message.isObject()) {
                own.conversation.response(Rpc.parse(rpc.response, message.toString()));
            }
        }
    }
}
