package dev.firedraft.record.wire;

import io.netty.buffer.ByteBuf;
import java.io.IOException;

/** One HTTP request with its response. */
interface Exchange {
    /** For what says nothing about the app, such as the emulator's own controls. */
    Exchange IGNORED = new Exchange() {};

    /** A header's value by its name in lower case; empty where there is none. */
    interface Headers {
        String get(String name);
    }

    default void request(ByteBuf part) throws IOException {}

    default void requestEnd() throws IOException {}

    /** For the response's headers, and again for its trailers, whose status is 0. */
    default void responseHeaders(int status, Headers headers) {}

    default void response(ByteBuf part) throws IOException {}

    default void responseEnd() throws IOException {}

    /** Is called last, also where the exchange was cut short. */
    default void close() {}
}
