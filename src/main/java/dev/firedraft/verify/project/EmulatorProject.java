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
import dev.firedraft.sample.DocumentGenerator;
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
    private final Map<Caller, ClientCodec> wires = new HashMap<>();
    private final Calls calls;
    private Dataset held = Dataset.EMPTY;

    /** The project must be empty. */
    public EmulatorProject(FirestoreClients clients, EmulatorAddress address, String project) {
        connect = caller -> clients.as(caller, project);
        calls = new Calls(address);
    }

    public SampleData seed(DocumentGenerator generator) throws EmulatorException, InterruptedException {
        SampleData seed = SampleUpload.write(SampleData.of(generator), generator.schema(), wire(Caller.OWNER), calls);
        held = seed.data();
        return seed;
    }

    /** Makes the project hold exactly this, as a server. */
    public void set(Dataset data) throws Calls.Refused, EmulatorException, InterruptedException {
        List<Write> writes = held.differences(data).stream()
                .map(path -> data.get(path).<Write>map(Write::set).orElse(new Write.Delete(path)))
                .toList();
        if (!writes.isEmpty()) {
            send(Caller.OWNER, Request.Commit.of(writes));
        }
    }

    public Answer send(Caller caller, Request request) throws Calls.Refused, EmulatorException, InterruptedException {
        ClientCodec wire = wire(caller);
        if (request instanceof Request.Read read) {
            return read(wire, read, null);
        }
        Request.Commit commit = (Request.Commit) request;
        Answer read = Answer.NONE;
        if (commit.reads().isEmpty()) {
            calls.await(() -> wire.commit(commit.writes()));
        } else {
            read = transact(wire, commit);
        }
        held = held.after(commit.writes());
        return read.plus(Answer.ofWrites(commit.writes()));
    }

    private Answer transact(ClientCodec wire, Request.Commit commit)
            throws Calls.Refused, EmulatorException, InterruptedException {
        return calls.await(() -> wire.firestore()
                .runTransaction(
                        transaction -> {
                            Answer answer = Answer.NONE;
                            for (Request.Read read : commit.reads()) {
                                answer = answer.plus(read(wire, read, transaction));
                            }
                            commit.writes().forEach(write -> wire.add(write, transaction));
                            return answer;
                        },
                        ONE_ATTEMPT));
    }

    private Answer read(ClientCodec wire, Request.Read read, @Nullable Transaction in)
            throws Calls.Refused, EmulatorException, InterruptedException {
        if (read instanceof Request.Get get) {
            return answer(List.of(calls.await(
                    () -> in == null ? wire.reference(get.path()).get() : in.get(wire.reference(get.path())))));
        }
        Search search = ((Request.Find) read).search();
        Search.Nearest nearest = search.nearest();
        if (nearest != null) {
            return answer(calls.await(() -> wire.query(search)
                            .findNearest(
                                    ClientCodec.field(nearest.field()),
                                    FieldValue.vector(ClientCodec.numbers(nearest.vector())),
                                    Objects.requireNonNullElse(search.limit(), 1),
                                    VectorQuery.DistanceMeasure.EUCLIDEAN)
                            .get())
                    .getDocuments());
        }
        if (search.aggregate().isEmpty()) {
            return answer(calls.await(() -> in == null ? wire.query(search).get() : in.get(wire.query(search)))
                    .getDocuments());
        }
        List<AggregateField> fields = Lists.map(search.aggregate(), EmulatorProject::aggregate);
        AggregateQuerySnapshot totals = calls.await(() -> totals(wire.query(search), fields, in));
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
        return Answer.of(snapshots.stream()
                .flatMap(snapshot -> ClientCodec.documentOf(snapshot).stream())
                .toList());
    }

    private ClientCodec wire(Caller caller) {
        return wires.computeIfAbsent(caller, same -> new ClientCodec(connect.apply(caller)));
    }
}
