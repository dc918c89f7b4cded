package dev.firedraft.record.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpContentDecompressor;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the exchanges in HTTP/1.1, which a client may upgrade to HTTP/2. */
final class Http1Tap implements Tap {
    private static final int LONGEST_HEAD = 1 << 20;
    private static final int SWITCHING_PROTOCOLS = 101;
    private static final HttpDecoderConfig CONFIG =
            new HttpDecoderConfig().setMaxInitialLineLength(LONGEST_HEAD).setMaxHeaderSize(LONGEST_HEAD);

    private final Exchanges exchanges;
    private final EmbeddedChannel requests =
            new EmbeddedChannel(new HttpRequestDecoder(CONFIG), new HttpContentDecompressor(0));
    private final EmbeddedChannel responses =
            new EmbeddedChannel(new HttpResponseDecoder(CONFIG), new HttpContentDecompressor(0));
    private final Deque<Exchange> unanswered = new ArrayDeque<>();
    private Exchange sending = Exchange.IGNORED;
    private int status;
    private @Nullable Http2Tap upgraded;

    Http1Tap(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    private interface Handler {
        void accept(Object message) throws IOException;
    }

    @Override
    public void request(ByteBuf bytes) throws IOException {
        if (upgraded != null) {
            upgraded.request(bytes);
            return;
        }
        decode(requests, bytes, message -> {
            if (message instanceof HttpRequest head) {
                sending = exchanges.open(
                        head.method().name(), head.uri(), name -> head.headers().get(name, ""));
                unanswered.add(sending);
            }
            if (message instanceof HttpContent body) {
                sending.request(body.content());
            }
            if (message instanceof LastHttpContent) {
                sending.requestEnd();
            }
        });
    }

    @Override
    public void response(ByteBuf bytes) throws IOException {
        decode(responses, bytes, message -> {
            if (message instanceof HttpResponse head) {
                status = head.status().code();
                unanswered
                        .element()
                        .responseHeaders(status, name -> head.headers().get(name, ""));
                upgraded = status == SWITCHING_PROTOCOLS ? new Http2Tap(exchanges, unanswered.remove()) : null;
            } else if (message instanceof ByteBuf frames && upgraded != null) {
                upgraded.response(frames);
            }
            if (message instanceof HttpContent body && status >= 200) {
                unanswered.element().response(body.content());
                if (message instanceof LastHttpContent) {
                    unanswered.element().responseEnd();
                    unanswered.remove().close();
                }
            }
        });
    }

    private static void decode(EmbeddedChannel decoder, ByteBuf bytes, Handler handler) throws IOException {
        decoder.writeInbound(Unpooled.copiedBuffer(bytes));
        for (Object message = decoder.readInbound(); message != null; message = decoder.readInbound()) {
            try {
                if (message instanceof HttpObject http && http.decoderResult().isFailure()) {
                    throw new IOException(http.decoderResult().cause());
                }
                handler.accept(message);
            } finally {
                ReferenceCountUtil.release(message);
            }
        }
    }

    @Override
    public void close() {
        unanswered.forEach(Exchange::close);
        Optional.ofNullable(upgraded).ifPresent(Tap::close);
        requests.finishAndReleaseAll();
        responses.finishAndReleaseAll();
    }
}
