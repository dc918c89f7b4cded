package dev.firedraft.emulator;

import com.google.api.gax.rpc.ApiCallContext;
import com.google.api.gax.rpc.BidiStreamingCallable;
import com.google.api.gax.rpc.ServerStreamingCallable;
import com.google.api.gax.rpc.UnaryCallable;
import com.google.cloud.firestore.spi.v1.FirestoreRpc;
import com.google.cloud.firestore.v1.FirestoreClient;
import com.google.cloud.firestore.v1.stub.FirestoreStub;
import com.google.firestore.v1.BatchGetDocumentsRequest;
import com.google.firestore.v1.BatchGetDocumentsResponse;
import com.google.firestore.v1.BatchWriteRequest;
import com.google.firestore.v1.BatchWriteResponse;
import com.google.firestore.v1.BeginTransactionRequest;
import com.google.firestore.v1.BeginTransactionResponse;
import com.google.firestore.v1.CommitRequest;
import com.google.firestore.v1.CommitResponse;
import com.google.firestore.v1.ExecutePipelineRequest;
import com.google.firestore.v1.ExecutePipelineResponse;
import com.google.firestore.v1.ListCollectionIdsRequest;
import com.google.firestore.v1.ListDocumentsRequest;
import com.google.firestore.v1.ListenRequest;
import com.google.firestore.v1.ListenResponse;
import com.google.firestore.v1.PartitionQueryRequest;
import com.google.firestore.v1.RollbackRequest;
import com.google.firestore.v1.RunAggregationQueryRequest;
import com.google.firestore.v1.RunAggregationQueryResponse;
import com.google.firestore.v1.RunQueryRequest;
import com.google.firestore.v1.RunQueryResponse;
import com.google.protobuf.Empty;
import java.util.concurrent.ScheduledExecutorService;

/** The shared connection with one caller's headers on every call. Closing is left to {@link FirestoreClients}. */
record CallerRpc(FirestoreStub stub, ApiCallContext caller, ScheduledExecutorService executor) implements FirestoreRpc {
    @Override
    public UnaryCallable<CommitRequest, CommitResponse> commitCallable() {
        return stub.commitCallable().withDefaultCallContext(caller);
    }

    @Override
    public UnaryCallable<BatchWriteRequest, BatchWriteResponse> batchWriteCallable() {
        return stub.batchWriteCallable().withDefaultCallContext(caller);
    }

    @Override
    public UnaryCallable<BeginTransactionRequest, BeginTransactionResponse> beginTransactionCallable() {
        return stub.beginTransactionCallable().withDefaultCallContext(caller);
    }

    @Override
    public UnaryCallable<RollbackRequest, Empty> rollbackCallable() {
        return stub.rollbackCallable().withDefaultCallContext(caller);
    }

    @Override
    public ServerStreamingCallable<BatchGetDocumentsRequest, BatchGetDocumentsResponse> batchGetDocumentsCallable() {
        return stub.batchGetDocumentsCallable().withDefaultCallContext(caller);
    }

    @Override
    public ServerStreamingCallable<RunQueryRequest, RunQueryResponse> runQueryCallable() {
        return stub.runQueryCallable().withDefaultCallContext(caller);
    }

    @Override
    public ServerStreamingCallable<RunAggregationQueryRequest, RunAggregationQueryResponse>
            runAggregationQueryCallable() {
        return stub.runAggregationQueryCallable().withDefaultCallContext(caller);
    }

    @Override
    public ServerStreamingCallable<ExecutePipelineRequest, ExecutePipelineResponse> executePipelineCallable() {
        return stub.executePipelineCallable().withDefaultCallContext(caller);
    }

    @Override
    public UnaryCallable<ListCollectionIdsRequest, FirestoreClient.ListCollectionIdsPagedResponse>
            listCollectionIdsPagedCallable() {
        return stub.listCollectionIdsPagedCallable().withDefaultCallContext(caller);
    }

    @Override
    public UnaryCallable<ListDocumentsRequest, FirestoreClient.ListDocumentsPagedResponse>
            listDocumentsPagedCallable() {
        return stub.listDocumentsPagedCallable().withDefaultCallContext(caller);
    }

    @Override
    public UnaryCallable<PartitionQueryRequest, FirestoreClient.PartitionQueryPagedResponse>
            partitionQueryPagedCallable() {
        return stub.partitionQueryPagedCallable().withDefaultCallContext(caller);
    }

    @Override
    public BidiStreamingCallable<ListenRequest, ListenResponse> listenCallable() {
        return stub.listenCallable().withDefaultCallContext(caller);
    }

    @Override
    public ScheduledExecutorService getExecutor() {
        return executor;
    }

    @Override
    public void shutdown() {}

    @Override
    public void shutdownNow() {}

    @Override
    public void close() {}
}
