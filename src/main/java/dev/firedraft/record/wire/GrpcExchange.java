package dev.firedraft.record.wire;

import com.google.protobuf.Message;
import io.grpc.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.math.NumberUtils;

/** Cuts a gRPC stream into its messages. */
final class GrpcExchange implements Exchange {
    /** A byte that says whether the message is compressed, and four for its length. */
    private static final int PREFIX = 5;

    private final Rpc rpc;
    private final Conversation conversation;
    private final ByteBuf sent = Unpooled.buffer();
    private final ByteBuf received = Unpooled.buffer();
    private Status.Code status = Status.Code.CANCELLED;

    GrpcExchange(Rpc rpc, Conversation conversation) {
        this.rpc = rpc;
        this.conversation = conversation;
    }

    @Override
    public void request(ByteBuf part) throws IOException {
        split(sent.writeBytes(part), rpc.request, conversation::request);
    }

    @Override
    public void response(ByteBuf part) throws IOException {
        split(received.writeBytes(part), rpc.response, conversation::response);
    }

    @Override
    public void responseHeaders(int httpStatus, Headers headers) {
        status = Status.fromCodeValue(NumberUtils.toInt(headers.get("grpc-status"), status.value()))
                .getCode();
    }

    @Override
    public void close() {
        conversation.end(status);
    }

    private static void split(ByteBuf bytes, Message kind, Consumer<Message> receiver) throws IOException {
        while (bytes.readableBytes() >= PREFIX
                && bytes.readableBytes() - PREFIX >= bytes.getUnsignedInt(bytes.readerIndex() + 1)) {
            boolean compressed = bytes.readBoolean();
            ByteBuf message = bytes.readSlice(bytes.readInt());
            receiver.accept(
                    compressed
                            ? kind.getParserForType().parseFrom(new GZIPInputStream(new ByteBufInputStream(message)))
                            : kind.getParserForType().parseFrom(message.nioBuffer()));
        }
        bytes.discardSomeReadBytes();
    }
}
