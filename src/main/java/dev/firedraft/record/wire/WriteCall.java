package dev.firedraft.record.wire;

import com.google.firestore.v1.BatchWriteRequest;
import com.google.firestore.v1.BatchWriteResponse;
import com.google.firestore.v1.CommitRequest;
import com.google.firestore.v1.CreateDocumentRequest;
import com.google.firestore.v1.DeleteDocumentRequest;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.Precondition;
import com.google.firestore.v1.UpdateDocumentRequest;
import com.google.firestore.v1.Write;
import com.google.firestore.v1.WriteRequest;
import com.google.firestore.v1.WriteResponse;
import com.google.protobuf.Message;
import dev.firedraft.support.Lists;
import io.grpc.Status;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A call that writes, or a client's stream of commits. Each is reported once it has succeeded. */
final class WriteCall implements Conversation {
    private final Sender sender;
    private final Consumer<Observed> observer;
    private final Deque<Observed.Commit> unanswered = new ArrayDeque<>();
    private boolean creates;

    WriteCall(Sender sender, Consumer<Observed> observer) {
        this.sender = sender;
        this.observer = observer;
    }

    @Override
    public void request(Message message) {
        if (message instanceof CommitRequest commit) {
            expect(
                    commit.getWritesList(),
                    !commit.getTransaction().isEmpty()
                            || (!sender.actor().isServer()
                                    && Lists.any(commit.getWritesList(), WriteCall::checksARead)));
        } else if (message instanceof WriteRequest streamed && streamed.getWritesCount() > 0) {
            expect(streamed.getWritesList(), false);
        } else if (message instanceof BatchWriteRequest separate) {
            separate.getWritesList().forEach(write -> expect(List.of(write), false));
        } else if (message instanceof UpdateDocumentRequest update) {
            Write.Builder write =
                    Write.newBuilder().setUpdate(update.getDocument()).setCurrentDocument(update.getCurrentDocument());
            expect(
                    List.of((update.hasUpdateMask() ? write.setUpdateMask(update.getUpdateMask()) : write).build()),
                    false);
        } else if (message instanceof DeleteDocumentRequest delete) {
            expect(List.of(Write.newBuilder().setDelete(delete.getName()).build()), false);
        }
        creates = message instanceof CreateDocumentRequest;
    }

    /** The web SDK also sends a write that only verifies, which Google's messages for Java read as an empty one. */
    private static boolean checksARead(Write write) {
        return write.hasCurrentDocument() && !write.getCurrentDocument().getExists();
    }

    private void expect(List<Write> writes, boolean endsTransaction) {
        unanswered.add(new Observed.Commit(
                sender,
                Lists.filter(writes, write -> write.getOperationCase() != Write.OperationCase.OPERATION_NOT_SET),
                endsTransaction));
    }

    @Override
    public void response(Message message) {
        if (creates && message instanceof Document created) {
            expect(
                    List.of(Write.newBuilder()
                            .setUpdate(created)
                            .setCurrentDocument(Precondition.newBuilder().setExists(false))
                            .build()),
                    false);
        }
        if (message instanceof BatchWriteResponse separate) {
            separate.getStatusList().forEach(status -> answer(status.getCode() == 0));
        } else if (!(message instanceof WriteResponse streamed) || streamed.getWriteResultsCount() > 0) {
            answer(true);
        }
    }

    private void answer(boolean succeeded) {
        Optional.ofNullable(unanswered.poll())
                .ifPresent(commit -> observer.accept(succeeded ? commit : new Observed.Refused()));
    }

    /** The commits behind one that a stream refuses are sent again on the next. */
    @Override
    public void end(Status.Code status) {
        if (status != Status.Code.CANCELLED) {
            answer(status == Status.Code.OK);
        }
        unanswered.clear();
    }
}
