package dev.firedraft.emulator;

import com.google.api.gax.grpc.GrpcCallContext;
import com.google.api.gax.grpc.GrpcTransportChannel;
import com.google.api.gax.retrying.RetrySettings;
import com.google.api.gax.rpc.ClientContext;
import com.google.cloud.NoCredentials;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.FirestoreOpenTelemetryOptions;
import com.google.cloud.firestore.FirestoreOptions;
import com.google.cloud.firestore.v1.stub.FirestoreStub;
import com.google.cloud.firestore.v1.stub.FirestoreStubSettings;
import com.google.cloud.firestore.v1.stub.GrpcFirestoreStub;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.opentelemetry.api.OpenTelemetry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;

/**
 * Google's Firestore client, aimed at an emulator as any caller. All clients share one connection, so a client is cheap
 * and needs no closing of its own.
 *
 * <p>The library's own ways to reach an emulator turn every caller into the owner, or drop the token when the host is
 * {@code localhost}, and FIRESTORE_EMULATOR_HOST switches them on from outside. Any of these would make a test of the
 * rules meaningless, so the transport is ours and the library's is never opened.
 */
public final class FirestoreClients implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    /** The library retries an aggregation by itself for this long, which is how late a dead emulator is noticed. */
    private static final Duration RETRYING = Duration.ofSeconds(1);

    private final EmulatorAddress address;
    private final ManagedChannel channel;
    private final FirestoreStub stub;
    private final ScheduledExecutorService executor = Executors.newScheduledThreadPool(4, task -> {
        Thread thread = new Thread(task, "emulator client");
        thread.setDaemon(true);
        return thread;
    });

    /** Connects at the first call, which fails as UNAVAILABLE if nothing listens. */
    public FirestoreClients(EmulatorAddress address) {
        this.address = address;
        channel = ManagedChannelBuilder.forAddress(address.host(), address.port())
                .usePlaintext()
                .proxyDetector(target -> null)
                .maxInboundMessageSize(Integer.MAX_VALUE)
                .maxInboundMetadataSize(Integer.MAX_VALUE)
                .build();
        FirestoreStubSettings.Builder settings = FirestoreStubSettings.newBuilder(ClientContext.newBuilder()
                .setExecutor(executor)
                .setTransportChannel(GrpcTransportChannel.create(channel))
                .setDefaultCallContext(GrpcCallContext.of(channel, CallOptions.DEFAULT))
                .build());
        settings.unaryMethodSettingsBuilders().forEach(call -> call.setSimpleTimeoutNoRetriesDuration(TIMEOUT));
        Stream.of(
                        settings.runQuerySettings(),
                        settings.runAggregationQuerySettings(),
                        settings.batchGetDocumentsSettings())
                .forEach(call -> call.setSimpleTimeoutNoRetriesDuration(TIMEOUT));
        try {
            stub = GrpcFirestoreStub.create(settings.build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A client of the project's default database. */
    public Firestore as(Caller caller, String project) {
        Map<String, List<String>> headers = new HashMap<>();
        headers.put("google-cloud-resource-prefix", List.of("projects/" + project + "/databases/(default)"));
        caller.token(project).ifPresent(token -> headers.put("authorization", List.of("Bearer " + token)));
        CallerRpc rpc = new CallerRpc(
                stub, GrpcCallContext.of(channel, CallOptions.DEFAULT).withExtraHeaders(headers), executor);
        // Whatever is left unset here, the library looks up: in the environment, in files, or from a metadata server.
        return FirestoreOptions.newBuilder()
                .setProjectId(project)
                .setHost(address.toString())
                .setEmulatorHost(address.toString())
                .setCredentials(NoCredentials.getInstance())
                .setOpenTelemetryOptions(FirestoreOpenTelemetryOptions.newBuilder()
                        .setOpenTelemetry(OpenTelemetry.noop())
                        .build())
                .setRetrySettings(RetrySettings.newBuilder()
                        .setTotalTimeoutDuration(RETRYING)
                        .setInitialRetryDelayDuration(Duration.ofMillis(50))
                        .setMaxRetryDelayDuration(RETRYING)
                        .setRetryDelayMultiplier(2)
                        .build())
                .setServiceRpcFactory(options -> rpc)
                .build()
                .getService();
    }

    @Override
    public void close() {
        channel.shutdownNow();
        executor.shutdown();
    }
}
