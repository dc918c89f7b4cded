package dev.firedraft.record.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http2.Http2CodecUtil;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Tells a connection's protocol by its first bytes. It gives up on what it cannot read, and says so. */
final class Sniffer implements Tap {
    private static final ByteBuf PREFACE = Http2CodecUtil.connectionPrefaceBuf();

    private final Exchanges exchanges;
    private final ByteBuf first = Unpooled.buffer();
    private @Nullable Tap tap;
    private boolean ended;

    private interface Reading {
        void run(Tap reader) throws IOException;
    }

    Sniffer(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    @Override
    public void request(ByteBuf bytes) {
        if (tap != null) {
            read(reader -> reader.request(bytes));
            return;
        }
        int known = Math.min(first.writeBytes(bytes).readableBytes(), PREFACE.readableBytes());
        boolean http2 = ByteBufUtil.equals(first, 0, PREFACE, 0, known);
        if (!http2 || known == PREFACE.readableBytes()) {
            tap = http2 ? new Http2Tap(exchanges) : new Http1Tap(exchanges);
            read(reader -> reader.request(first));
        }
    }

    @Override
    public void response(ByteBuf bytes) {
        read(reader -> reader.response(bytes));
    }

    private void read(Reading reading) {
        try {
            if (tap != null && !ended) {
                reading.run(tap);
            }
        } catch (IOException | RuntimeException unreadable) {
            // Its message can quote the data, so it is not passed on.
            exchanges.unread("the rest of a connection");
            close();
        }
    }

    @Override
    public void close() {
        if (tap != null && !ended) {
            ended = true;
            tap.close();
        }
    }
}
