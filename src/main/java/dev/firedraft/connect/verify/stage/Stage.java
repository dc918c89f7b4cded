package dev.firedraft.connect.verify.stage;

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
import dev.firedraft.connect.emulator.Caller;
import dev.firedraft.connect.emulator.EmulatorAddress;
import dev.firedraft.connect.emulator.EmulatorException;
import dev.firedraft.connect.emulator.FirestoreClients;
import dev.firedraft.connect.seed.Composer;
import dev.firedraft.connect.seed.Seed;
import dev.firedraft.connect.seed.SeedUpload;
import dev.firedraft.connect.seed.data.Calls;
import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.seed.data.Search;
import dev.firedraft.connect.seed.data.Wire;
import dev.firedraft.connect.seed.data.Write;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.lists.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One project on an emulator. It knows what the project holds, so going to another state writes only the difference. */
public final class Stage {
    private static final TransactionOptions ONE_ATTEMPT = TransactionOptions.createReadWriteOptionsBuilder()
            .setNumberOfAttempts(1)
            .build();

    private final Function<Caller, Firestore> connect;
    private final Map<Caller, Wire> wires = new HashMap<>();
    private final Calls calls;
    private Dataset held = Dataset.EMPTY;

    /** The project must be empty. */
    public Stage(FirestoreClients clients, EmulatorAddress address, String project) {
        connect = caller -> clients.as(caller, project);
        calls = new Calls(address);
    }

    public Seed seed(Composer composer) throws EmulatorException, InterruptedException {
        Seed seed = SeedUpload.write(Seed.of(composer), composer.blueprint(), wire(Caller.OWNER), calls);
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
        Wire wire = wire(caller);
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

    private Answer transact(Wire wire, Request.Commit commit)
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

    private Answer read(Wire wire, Request.Read read, @Nullable Transaction in)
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
                                    Wire.field(nearest.field()),
                                    FieldValue.vector(Wire.numbers(nearest.vector())),
                                    Objects.requireNonNullElse(search.limit(), 1),
                                    VectorQuery.DistanceMeasure.EUCLIDEAN)
                            .get())
                    .getDocuments());
        }
        if (search.aggregate().isEmpty()) {
            return answer(calls.await(() -> in == null ? wire.query(search).get() : in.get(wire.query(search)))
                    .getDocuments());
        }
        List<AggregateField> fields = Lists.map(search.aggregate(), Stage::aggregate);
        AggregateQuerySnapshot totals = calls.await(() -> totals(wire.query(search), fields, in));
        return Answer.ofFigures(Lists.map(fields, field -> Wire.decode(totals.get(field))));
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
                ? AggregateField.sum(Wire.field(field))
                : AggregateField.average(Wire.field(field));
    }

    private static Answer answer(List<? extends DocumentSnapshot> snapshots) {
        return Answer.of(snapshots.stream()
                .flatMap(snapshot -> Wire.documentOf(snapshot).stream())
                .toList());
    }

    private Wire wire(Caller caller) {
        return wires.computeIfAbsent(caller, same -> new Wire(connect.apply(caller)));
    }
}
