package dev.firedraft.record.wire;

import com.google.common.base.CaseFormat;
import com.google.common.base.Enums;
import com.google.firestore.v1.BatchGetDocumentsRequest;
import com.google.firestore.v1.BatchGetDocumentsResponse;
import com.google.firestore.v1.BatchWriteRequest;
import com.google.firestore.v1.BatchWriteResponse;
import com.google.firestore.v1.CommitRequest;
import com.google.firestore.v1.CommitResponse;
import com.google.firestore.v1.CreateDocumentRequest;
import com.google.firestore.v1.DeleteDocumentRequest;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.GetDocumentRequest;
import com.google.firestore.v1.ListDocumentsRequest;
import com.google.firestore.v1.ListDocumentsResponse;
import com.google.firestore.v1.ListenRequest;
import com.google.firestore.v1.ListenResponse;
import com.google.firestore.v1.RunAggregationQueryRequest;
import com.google.firestore.v1.RunAggregationQueryResponse;
import com.google.firestore.v1.RunQueryRequest;
import com.google.firestore.v1.RunQueryResponse;
import com.google.firestore.v1.UpdateDocumentRequest;
import com.google.firestore.v1.WriteRequest;
import com.google.firestore.v1.WriteResponse;
import com.google.protobuf.Empty;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.util.Optional;

/** The calls of Firestore's API that read or write documents. */
enum Rpc {
    GET_DOCUMENT(GetDocumentRequest.getDefaultInstance(), Document.getDefaultInstance()),
    LIST_DOCUMENTS(ListDocumentsRequest.getDefaultInstance(), ListDocumentsResponse.getDefaultInstance()),
    CREATE_DOCUMENT(CreateDocumentRequest.getDefaultInstance(), Document.getDefaultInstance()),
    UPDATE_DOCUMENT(UpdateDocumentRequest.getDefaultInstance(), Document.getDefaultInstance()),
    DELETE_DOCUMENT(DeleteDocumentRequest.getDefaultInstance(), Empty.getDefaultInstance()),
    BATCH_GET_DOCUMENTS(BatchGetDocumentsRequest.getDefaultInstance(), BatchGetDocumentsResponse.getDefaultInstance()),
    RUN_QUERY(RunQueryRequest.getDefaultInstance(), RunQueryResponse.getDefaultInstance()),
    RUN_AGGREGATION_QUERY(
            RunAggregationQueryRequest.getDefaultInstance(), RunAggregationQueryResponse.getDefaultInstance()),
    COMMIT(CommitRequest.getDefaultInstance(), CommitResponse.getDefaultInstance()),
    BATCH_WRITE(BatchWriteRequest.getDefaultInstance(), BatchWriteResponse.getDefaultInstance()),
    WRITE(WriteRequest.getDefaultInstance(), WriteResponse.getDefaultInstance()),
    LISTEN(ListenRequest.getDefaultInstance(), ListenResponse.getDefaultInstance());

    private static final JsonFormat.Parser JSON = JsonFormat.parser().ignoringUnknownFields();

    // Google's messages are immutable, though not marked so.
    @SuppressWarnings("ImmutableEnumChecker")
    final Message request;

    @SuppressWarnings("ImmutableEnumChecker")
    final Message response;

    Rpc(Message request, Message response) {
        this.request = request;
        this.response = response;
    }

    /** By a name such as {@code RunQuery}. */
    static Optional<Rpc> named(String name) {
        return Enums.getIfPresent(Rpc.class, CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, name))
                .toJavaUtil();
    }

    static Message parse(Message kind, String json) throws IOException {
        Message.Builder message = kind.newBuilderForType();
        JSON.merge(json, message);
        return message.build();
    }
}
