package dev.firedraft.importer.database.sample;

import com.google.api.gax.rpc.ApiException;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.Query;
import com.google.cloud.firestore.spi.v1.FirestoreRpc;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.ListCollectionIdsRequest;
import com.google.firestore.v1.ListDocumentsRequest;
import com.google.firestore.v1.ListDocumentsResponse;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.importer.database.sample.DatabaseSample.Instance;
import dev.firedraft.importer.database.sample.DatabaseSample.Kind;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Goes through a database level by level. It counts each call as Firestore bills it, and stops at the budget. */
public final class Sampler {
    public static final int DEFAULT_BUDGET = 2_000;
    /** To find one collection, list it and count it. */
    public static final int LEAST_BUDGET = 3;

    private static final int DOCUMENTS = 60;
    private static final int INSTANCES = 10;
    private static final int PROBES = 20;
    private static final int ENTRIES_PER_READ = 1_000;
    private static final int COLLECTION_IDS = 300;
    private static final Set<String> UNSUPPORTED = Set.of("INVALID_ARGUMENT", "UNIMPLEMENTED", "FAILED_PRECONDITION");

    /** Told of each collection as it is taken up. */
    public interface Progress {
        void reading(String collection, int readsSoFar);
    }

    /** Collections of one kind that are yet to be read, by their full names. */
    private record Waiting(List<String> ids, List<String> names, double shareOfParents) {}

    private final Firestore database;
    private final FirestoreRpc rpc;
    private final String root;
    private final int budget;
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final boolean enterprise;
    private boolean listsAbsent;
    private int reads;

    private Sampler(Firestore database, boolean enterprise, int budget) {
        this.enterprise = enterprise;
        listsAbsent = !enterprise;
        this.database = database;
        this.budget = budget;
        // The client's own listing takes no page size, and so could read, and bill, far past the budget.
        rpc = (FirestoreRpc) database.getOptions().getRpc();
        root = "projects/" + database.getOptions().getProjectId() + "/databases/"
                + database.getOptions().getDatabaseId() + "/documents";
    }

    /** Interrupting the thread cancels it. */
    static DatabaseSample of(Firestore database, @Nullable DatabaseSettings settings, int budget, Progress progress)
            throws ExecutionException, InterruptedException {
        Sampler sampler = new Sampler(database, settings != null && settings.edition() == Edition.ENTERPRISE, budget);
        sampler.probe(List.of(), List.of(sampler.root));
        List<Kind> kinds = new ArrayList<>();
        while (!sampler.waiting.isEmpty() && budget - sampler.reads >= 2) {
            Waiting next = sampler.waiting.remove();
            progress.reading(String.join("/…/", next.ids()), sampler.reads);
            kinds.add(sampler.read(next));
        }
        List<List<String>> unreached = Lists.map(List.copyOf(sampler.waiting), Waiting::ids);
        return new DatabaseSample(kinds, unreached, sampler.reads, budget, sampler.listsAbsent, settings);
    }

    private Kind read(Waiting kind) throws ExecutionException, InterruptedException {
        // An even share with the others that wait, and as much again kept for what lies beneath them.
        int allowance = Math.max(2, (budget - reads) / (2 * (waiting.size() + 1)));
        int instanceCount =
                Math.max(1, Math.min(Math.min(INSTANCES, kind.names().size()), allowance / 6));
        int each = Math.max(1, Math.min(DOCUMENTS, allowance / 2) / instanceCount);
        int counting = Math.max(1, (allowance * 3 / 4) / instanceCount - each);
        List<Instance> instances = new ArrayList<>();
        for (String name : kind.names().subList(0, instanceCount)) {
            instances.add(instance(name, each, counting));
        }
        // A parent that does not exist is sure to have something beneath it, but must not crowd out those that do.
        int probes = Math.min(budget - reads, Math.max(1, Math.min(PROBES, allowance / 4)));
        List<String> absent = Lists.flatMap(instances, Instance::absent);
        List<String> present = Lists.map(Lists.flatMap(instances, Instance::documents), Document::getName);
        List<String> parents = Stream.concat(
                        absent.stream().limit((probes + 1L) / 2), Lists.concat(present, absent).stream())
                .distinct()
                .limit(probes)
                .toList();
        probe(kind.ids(), parents);
        return new Kind(kind.ids(), instances, kind.shareOfParents());
    }

    private Instance instance(String name, int most, int countingReads)
            throws ExecutionException, InterruptedException {
        ListDocumentsResponse page = firstPage(name, most);
        reads += Math.max(1, page.getDocumentsCount());
        List<Document> documents = Lists.filter(page.getDocumentsList(), Document::hasCreateTime);
        List<String> absent =
                Lists.map(Lists.filter(page.getDocumentsList(), one -> !one.hasCreateTime()), Document::getName);
        if (page.getNextPageToken().isEmpty()) {
            return new Instance(documents.size(), false, documents, absent);
        }
        // With no index to count, Enterprise goes through the documents and bills their bytes.
        double bytesEach = documents.stream()
                .mapToInt(Document::getSerializedSize)
                .average()
                .orElse(0);
        double perRead =
                enterprise ? ENTRIES_PER_READ / Metering.scanUnits(ENTRIES_PER_READ, bytesEach) : ENTRIES_PER_READ;
        int ceiling = (int) Math.min(Integer.MAX_VALUE, countingReads * perRead);
        if (ceiling <= documents.size()) {
            return new Instance(documents.size(), true, documents, absent);
        }
        Query counted = database.collection(name.substring(root.length() + 1)).limit(ceiling);
        long count = counted.count().get().get().getCount();
        double entries = (double) count;
        reads += (int) Math.max(1, enterprise ? Metering.scanUnits(entries, bytesEach) : Metering.entryReads(entries));
        return new Instance(count, count == ceiling, documents, absent);
    }

    private ListDocumentsResponse firstPage(String name, int most) throws ExecutionException, InterruptedException {
        int slash = name.lastIndexOf('/');
        try {
            return rpc.listDocumentsPagedCallable()
                    .futureCall(ListDocumentsRequest.newBuilder()
                            .setParent(name.substring(0, slash))
                            .setCollectionId(name.substring(slash + 1))
                            .setPageSize(most)
                            .setShowMissing(listsAbsent)
                            .build())
                    .get()
                    .getPage()
                    .getResponse();
        } catch (ExecutionException failure) {
            // The Enterprise edition refuses showMissing, and an emulator does not say which edition it runs.
            if (!listsAbsent || !UNSUPPORTED.contains(codeOf(failure))) {
                throw failure;
            }
            listsAbsent = false;
            return firstPage(name, most);
        }
    }

    static String codeOf(ExecutionException failure) {
        ApiException cause = ExceptionUtils.throwableOfType(failure, ApiException.class);
        return cause == null ? "UNKNOWN" : cause.getStatusCode().getCode().name();
    }

    private void probe(List<String> ids, List<String> parents) throws ExecutionException, InterruptedException {
        Map<String, List<String>> namesById = new TreeMap<>();
        for (String parent : parents) {
            String token = "";
            while (reads < budget) {
                var page = rpc.listCollectionIdsPagedCallable()
                        .futureCall(ListCollectionIdsRequest.newBuilder()
                                .setParent(parent)
                                .setPageSize(COLLECTION_IDS)
                                .setPageToken(token)
                                .build())
                        .get()
                        .getPage()
                        .getResponse();
                reads++;
                for (String id : page.getCollectionIdsList()) {
                    namesById.computeIfAbsent(id, key -> new ArrayList<>()).add(parent + "/" + id);
                }
                token = page.getNextPageToken();
                if (token.isEmpty()) {
                    break;
                }
            }
        }
        namesById.forEach((id, names) ->
                waiting.add(new Waiting(Lists.append(ids, id), names, (double) names.size() / parents.size())));
    }
}
