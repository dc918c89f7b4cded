package dev.firedraft.record.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.DefaultHttp2FrameReader;
import io.netty.handler.codec.http2.DefaultHttp2HeadersDecoder;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2Headers;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;

/** Finds the exchanges in HTTP/2. It only reads frames, and leaves the flow to the two ends. */
final class Http2Tap implements Tap {
    private static final int LARGEST_HEADERS = 1 << 24;

    private final Exchanges exchanges;
    private final Map<Integer, Exchange> streams = new HashMap<>();
    private final ChannelHandlerContext context =
            new EmbeddedChannel(new ChannelInboundHandlerAdapter()).pipeline().firstContext();
    private final Direction requests = new Direction(true);
    private final Direction responses = new Direction(false);
    private int prefaceLeft = Http2CodecUtil.connectionPrefaceBuf().readableBytes();
    private int lastStream;

    Http2Tap(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    /** The request that asked for the upgrade is answered on the first stream. */
    Http2Tap(Exchanges exchanges, Exchange upgrading) {
        this(exchanges);
        streams.put(1, upgrading);
    }

    @Override
    public void request(ByteBuf bytes) throws IOException {
        int skipped = Math.min(prefaceLeft, bytes.readableBytes());
        prefaceLeft -= skipped;
        requests.read(bytes.skipBytes(skipped));
    }

    @Override
    public void response(ByteBuf bytes) throws IOException {
        responses.read(bytes);
    }

    @Override
    public void close() {
        streams.values().forEach(Exchange::close);
        requests.reader.close();
        responses.reader.close();
    }

    private final class Direction extends Http2FrameAdapter {
        private final boolean fromApp;
        private final DefaultHttp2FrameReader reader =
                new DefaultHttp2FrameReader(new DefaultHttp2HeadersDecoder(false, LARGEST_HEADERS));
        private final ByteBuf unread = Unpooled.buffer();

        Direction(boolean fromApp) {
            this.fromApp = fromApp;
        }

        void read(ByteBuf bytes) throws IOException {
            try {
                // The two ends have agreed on their own limits.
                reader.maxFrameSize(Http2CodecUtil.MAX_FRAME_SIZE_UPPER_BOUND);
                reader.configuration().headersConfiguration().maxHeaderTableSize(LARGEST_HEADERS);
                reader.readFrame(context, unread.writeBytes(bytes), this);
                unread.discardSomeReadBytes();
            } catch (Http2Exception wrong) {
                throw new IOException(wrong);
            }
        }

        @Override
        public void onHeadersRead(
                ChannelHandlerContext ignored,
                int stream,
                Http2Headers headers,
                int dependency,
                short weight,
                boolean exclusive,
                int padding,
                boolean ends) {
            onHeadersRead(ignored, stream, headers, padding, ends);
        }

        @Override
        public void onHeadersRead(
                ChannelHandlerContext ignored, int stream, Http2Headers headers, int padding, boolean ends) {
            Exchange.Headers named = name -> headers.get(name, "").toString();
            if (fromApp && stream > lastStream) {
                lastStream = stream;
                streams.put(stream, exchanges.open(named.get(":method"), named.get(":path"), named));
            } else if (!fromApp) {
                streams.getOrDefault(stream, Exchange.IGNORED)
                        .responseHeaders(NumberUtils.toInt(named.get(":status")), named);
            }
            onDataRead(ignored, stream, Unpooled.EMPTY_BUFFER, 0, ends);
        }

        @Override
        public int onDataRead(ChannelHandlerContext ignored, int stream, ByteBuf data, int padding, boolean ends) {
            Exchange exchange = streams.getOrDefault(stream, Exchange.IGNORED);
            try {
                if (fromApp) {
                    exchange.request(data);
                    if (ends) {
                        exchange.requestEnd();
                    }
                } else {
                    exchange.response(data);
                    if (ends) {
                        exchange.responseEnd();
                        onRstStreamRead(ignored, stream, 0);
                    }
                }
            } catch (IOException unreadable) {
                exchanges.unread("the rest of a stream");
                onRstStreamRead(ignored, stream, 0);
            }
            return 0;
        }

        @Override
        public void onRstStreamRead(ChannelHandlerContext ignored, int stream, long error) {
            Optional.ofNullable(streams.remove(stream)).ifPresent(Exchange::close);
        }
    }
}
