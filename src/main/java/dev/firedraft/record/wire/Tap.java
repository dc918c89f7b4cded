package dev.firedraft.record.wire;

import io.netty.buffer.ByteBuf;
import java.io.IOException;

/** Reads both directions of one connection. It keeps no buffer that it is given. */
interface Tap {
    void request(ByteBuf bytes) throws IOException;

    void response(ByteBuf bytes) throws IOException;

    void close();
}
