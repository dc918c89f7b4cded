package dev.firedraft.verify.project;

import com.google.api.core.ApiFuture;
import com.google.cloud.firestore.AggregateField;
import com.google.cloud.firestore.AggregateQuery;
import com.google.cloud.firestore.AggregateQuerySnapshot;
import com.google.cloud.firestore.DocumentSnapshot;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.Query;
import com.google.cloud.firestore.Transaction;
import com.google.cloud.firestore.TransactionOptions;
import com.google.cloud.firestore.VectorQuery;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.ClientCodec;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.SampleData;
import dev.firedraft.sample.SampleUpload;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One project on an emulator. It knows what the project holds, so going to another state writes only the difference. */
public final class EmulatorProject {
    private static final TransactionOptions ONE_ATTEMPT = TransactionOptions.createReadWriteOptionsBuilder()
            .setNumberOfAttempts(1)
            .build();

    private final Function<Caller, Firestore> connect;
    private final Map<Caller, ClientCodec> codecs = new HashMap<>();
    private final Calls calls;
    private Dataset held = Dataset.EMPTY;

    /** The project must be empty. */
    public EmulatorProject(FirestoreClients clients, EmulatorAddress address, String project) {
        connect = caller -> clients.as(caller, project);
        calls = new Calls(address);
    }

    public SampleData seed(SampleData sample, DocumentSchema schema) throws EmulatorException, InterruptedException {
        SampleData seed = SampleUpload.write(sample, schema, codec(Caller.OWNER), calls);
        held = seed.data();
        return seed;
    }

    /** Makes the project hold exactly this, as a server. */
    public void set(Dataset data) throws Calls.Refused, EmulatorException, InterruptedException {
        List<Write> writes = held.writesTo(data);
        if (!writes.isEmpty()) {
            send(Caller.OWNER, Request.Commit.of(writes));
        }
    }

    public Answer send(Caller caller, Request request) throws Calls.Refused, EmulatorException, InterruptedException {
        ClientCodec codec = codec(caller);
        if (request instanceof Request.Read read) {
            return read(codec, read, null);
        }
        Request.Commit commit = (Request.Commit) request;
        Answer read = Answer.NONE;
        if (commit.reads().isEmpty()) {
            calls.await(() -> codec.commit(commit.writes()));
        } else {
            read = transact(codec, commit);
        }
        held = held.after(commit.writes());
        return read.plus(Answer.ofWrites(commit.writes()));
    }

    private Answer transact(ClientCodec codec, Request.Commit commit)
            throws Calls.Refused, EmulatorException, InterruptedException {
        Transaction.Function<Answer> body = transaction -> {
            Answer answer = Answer.NONE;
            for (Request.Read read : commit.reads()) {
                answer = answer.plus(read(codec, read, transaction));
            }
            commit.writes().forEach(write -> codec.add(write, transaction));
            return answer;
        };
        return calls.await(() -> codec.firestore().runTransaction(body, ONE_ATTEMPT));
    }

    private Answer read(ClientCodec codec, Request.Read read, @Nullable Transaction in)
            throws Calls.Refused, EmulatorException, InterruptedException {
        if (read instanceof Request.Get get) {
            return answer(List.of(calls.await(
                    () -> in == null ? codec.reference(get.path()).get() : in.get(codec.reference(get.path())))));
        }
        Search search = ((Request.Find) read).search();
        Search.Nearest nearest = search.nearest();
        if (nearest != null) {
            return answer(calls.await(() -> codec.query(search)
                            .findNearest(
                                    ClientCodec.field(nearest.field()),
                                    FieldValue.vector(ClientCodec.numbers(nearest.vector())),
                                    Objects.requireNonNullElse(search.limit(), 1),
                                    VectorQuery.DistanceMeasure.EUCLIDEAN)
                            .get())
                    .getDocuments());
        }
        if (search.aggregate().isEmpty()) {
            return answer(calls.await(() -> in == null ? codec.query(search).get() : in.get(codec.query(search)))
                    .getDocuments());
        }
        List<AggregateField> fields = Lists.map(search.aggregate(), EmulatorProject::aggregate);
        AggregateQuerySnapshot totals = calls.await(() -> totals(codec.query(search), fields, in));
        return Answer.ofFigures(Lists.map(fields, field -> ClientCodec.decode(totals.get(field))));
    }

    private static ApiFuture<AggregateQuerySnapshot> totals(
            Query query, List<AggregateField> fields, @Nullable Transaction in) {
        AggregateQuery totals =
                query.aggregate(fields.get(0), fields.stream().skip(1).toArray(AggregateField[]::new));
        return in == null ? totals.get() : in.get(totals);
    }

    private static AggregateField aggregate(Aggregation figure) {
        dev.firedraft.firestore.FieldPath field = figure.field();
        if (field == null) {
            return AggregateField.count();
        }
        return figure.kind() == Aggregation.Kind.SUM
                ? AggregateField.sum(ClientCodec.field(field))
                : AggregateField.average(ClientCodec.field(field));
    }

    private static Answer answer(List<? extends DocumentSnapshot> snapshots) {
        return Answer.of(Lists.found(snapshots, snapshot -> ClientCodec.documentOf(snapshot)));
    }

    private ClientCodec codec(Caller caller) {
        return codecs.computeIfAbsent(caller, same -> new ClientCodec(connect.apply(caller)));
    }
}
