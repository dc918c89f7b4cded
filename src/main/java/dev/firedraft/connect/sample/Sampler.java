package dev.firedraft.connect.sample;

import static java.util.stream.Collectors.partitioningBy;

import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.spi.v1.FirestoreRpc;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.ListCollectionIdsRequest;
import com.google.firestore.v1.ListDocumentsRequest;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.lists.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;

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
    private int reads;

    private Sampler(Firestore database, int budget) {
        this.database = database;
        this.budget = budget;
        // The client's own listing takes no page size, and so could read, and bill, far past the budget.
        rpc = (FirestoreRpc) database.getOptions().getRpc();
        root = "projects/" + database.getOptions().getProjectId() + "/databases/"
                + database.getOptions().getDatabaseId() + "/documents";
    }

    /** Interrupting the thread cancels it. */
    static DatabaseSample of(Firestore database, int budget, Progress progress)
            throws ExecutionException, InterruptedException {
        Sampler sampler = new Sampler(database, budget);
        sampler.probe(List.of(), List.of(sampler.root));
        List<DatabaseSample.Kind> kinds = new ArrayList<>();
        while (!sampler.waiting.isEmpty() && budget - sampler.reads >= 2) {
            Waiting next = sampler.waiting.remove();
            progress.reading(String.join("/…/", next.ids()), sampler.reads);
            kinds.add(sampler.read(next));
        }
        return new DatabaseSample(
                kinds, sampler.waiting.stream().map(Waiting::ids).toList(), sampler.reads, budget);
    }

    private DatabaseSample.Kind read(Waiting kind) throws ExecutionException, InterruptedException {
        // An even share with the others that wait, and as much again kept for what lies beneath them.
        int allowance = Math.max(2, (budget - reads) / (2 * (waiting.size() + 1)));
        int instanceCount =
                Math.max(1, Math.min(Math.min(INSTANCES, kind.names().size()), allowance / 6));
        int each = Math.max(1, Math.min(DOCUMENTS, allowance / 2) / instanceCount);
        int counting = Math.max(1, (allowance * 3 / 4) / instanceCount - each);
        List<DatabaseSample.Instance> instances = new ArrayList<>();
        for (String name : kind.names().subList(0, instanceCount)) {
            instances.add(instance(name, each, counting));
        }
        // A parent that does not exist is sure to have something beneath it, but must not crowd out those that do.
        int probes = Math.min(budget - reads, Math.max(1, Math.min(PROBES, allowance / 4)));
        List<String> parents = Stream.of(
                        instances.stream()
                                .flatMap(instance -> instance.absent().stream())
                                .limit((probes + 1L) / 2),
                        instances.stream()
                                .flatMap(instance -> instance.documents().stream())
                                .map(Document::getName),
                        instances.stream().flatMap(instance -> instance.absent().stream()))
                .flatMap(Function.identity())
                .distinct()
                .limit(probes)
                .toList();
        probe(kind.ids(), parents);
        return new DatabaseSample.Kind(kind.ids(), instances, kind.shareOfParents());
    }

    private DatabaseSample.Instance instance(String name, int most, int countingReads)
            throws ExecutionException, InterruptedException {
        int slash = name.lastIndexOf('/');
        var page = rpc.listDocumentsPagedCallable()
                .futureCall(ListDocumentsRequest.newBuilder()
                        .setParent(name.substring(0, slash))
                        .setCollectionId(name.substring(slash + 1))
                        .setPageSize(most)
                        .setShowMissing(true)
                        .build())
                .get()
                .getPage()
                .getResponse();
        reads += Math.max(1, page.getDocumentsCount());
        Map<Boolean, List<Document>> byExistence =
                page.getDocumentsList().stream().collect(partitioningBy(Document::hasCreateTime));
        List<Document> documents = byExistence.getOrDefault(true, List.of());
        List<String> absent = byExistence.getOrDefault(false, List.of()).stream()
                .map(Document::getName)
                .toList();
        if (page.getNextPageToken().isEmpty()) {
            return new DatabaseSample.Instance(documents.size(), false, documents, absent);
        }
        int ceiling = (int) Math.min(Integer.MAX_VALUE, (long) countingReads * ENTRIES_PER_READ);
        long count = database.collection(name.substring(root.length() + 1))
                .limit(ceiling)
                .count()
                .get()
                .get()
                .getCount();
        reads += (int) Math.max(1, Metering.entryReads((double) count));
        return new DatabaseSample.Instance(count, count == ceiling, documents, absent);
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
                page.getCollectionIdsList()
                        .forEach(id -> namesById
                                .computeIfAbsent(id, key -> new ArrayList<>())
                                .add(parent + "/" + id));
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
