package dev.firedraft.record.wire;

import com.google.protobuf.Message;
import io.grpc.Status;
import java.util.function.Consumer;

/** The messages of one call of Firestore's API. */
interface Conversation {
    void request(Message message);

    void response(Message message);

    /** May be called more than once. A call that was cut short is {@code CANCELLED}. */
    void end(Status.Code status);

    static Conversation of(Rpc rpc, Sender sender, Consumer<Observed> observer) {
        return switch (rpc) {
            case LISTEN -> new ListenStream(sender, observer);
            case COMMIT, BATCH_WRITE, WRITE, CREATE_DOCUMENT, UPDATE_DOCUMENT, DELETE_DOCUMENT ->
                new WriteCall(sender, observer);
            case GET_DOCUMENT, LIST_DOCUMENTS, BATCH_GET_DOCUMENTS, RUN_QUERY, RUN_AGGREGATION_QUERY ->
                new ReadCall(sender, observer);
        };
    }
}
