package dev.firedraft.verify.pattern;

import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.UniqueValues;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Goes through a pattern in memory as one user, choosing at each step what an honest app of that user would ask. */
public final class CallPlanner {
    /** How often a repeated step is run at most. */
    static final int MOST_RUNS = 25;

    private static final int MOST_OPTIONS = 80;
    private static final int EMPTY = 1;

    private final Oracle oracle;
    private final DocumentGenerator generator;
    private final AccessPattern pattern;
    private final Plan plan;
    private final boolean byServer;
    private final List<PatternCall.Line> lines = new ArrayList<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<DocumentPath> touched = new ArrayList<>();
    private final Set<DocumentPath> written = new HashSet<>();
    private final List<Request.Read> reads = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();
    private Known known;
    private Dataset start;
    /** The database before the commit that is being put together. */
    private Dataset data;

    private int doubts;

    /**
     * Which call of the pattern to make.
     *
     * @param absent the positions of the gets that are to find nothing, though their steps do not say so
     *
     * @param changesAll whether each field that an update names has to change, even if the rules then refuse it
     * @param parameters the values that are chosen already
     */
    public record Plan(
            Client client, Set<Integer> absent, boolean changesAll, Effort effort, Map<String, Datum> parameters) {
        Plan(Client client, Set<Integer> absent, boolean changesAll) {
            this(client, absent, changesAll, Effort.ARRANGING, Map.of());
        }

        boolean arranges() {
            return effort == Effort.ARRANGING;
        }
    }

    public CallPlanner(Oracle oracle, AccessPattern pattern, Plan plan, Dataset seed) {
        this.plan = plan;
        this.oracle = oracle;
        this.pattern = pattern;
        generator = oracle.generator();
        byServer = pattern.actor().isServer();
        known = new Known(plan.client(), plan.parameters());
        start = seed;
        data = seed;
    }

    public PatternCall call() {
        pattern.steps().forEach(step -> repeat(step, 0, false));
        return new PatternCall(
                byServer ? Caller.OWNER : known.client.caller(),
                start,
                known.parameters(),
                lines,
                List.copyOf(gaps),
                List.copyOf(notes),
                doubts);
    }

    private void repeat(Step step, int outerRun, boolean atomic) {
        Step.Common common = step.common();
        List<Document> each = known.resultsOf(common.forEach());
        double stated = oracle.schema().values().of(common.times()).orElse(1);
        long times = Math.min(MOST_RUNS, Math.max(1, Math.round(stated)));
        int runs = (int) Math.min(MOST_RUNS, times * (common.forEach().isEmpty() ? 1 : each.size()));
        if (runs == 0) {
            leaveOut(step, "the step before it found nothing in the sample data");
        }
        List<Document> results = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            if (!common.forEach().isEmpty()) {
                known.returned(common.forEach(), List.of(each.get(run % each.size())));
            }
            results.addAll(once(step, outerRun * runs + run));
            if (!atomic && !(step instanceof Step.Effect)) {
                send(step);
            }
        }
        known.returned(common.forEach(), each);
        if (!common.id().isEmpty()) {
            known.returned(common.id(), results);
        }
    }

    private List<Document> once(Step step, int run) {
        if (step instanceof Step.Atomic atomic) {
            atomic.steps().forEach(inner -> repeat(inner, run, true));
        }
        if (!(step instanceof Step.Request request)) {
            return List.of();
        }
        Option option = choose(request, run).orElse(null);
        if (option == null) {
            leaveOut(step, "it names no collection of the model, or the sample data has no values for it");
            return List.of();
        }
        note(step, changeBy(step, run, option));
        List<Write> arranged = arrangements(option);
        doubts += arranged.size() + (option.telling() ? 0 : EMPTY);
        start = start.after(arranged);
        data = data.after(arranged);
        known = option.known();
        reads.addAll(option.reads());
        if (step instanceof Step.Read read) {
            option.results().forEach(result -> reads.addAll(shardReads(read, result)));
        }
        writes.addAll(option.writes());
        Lists.ofType(option.reads(), Request.Get.class).forEach(get -> touched.add(get.path()));
        for (Write write : option.writes()) {
            touched.add(write.path());
            written.add(write.path());
        }
        return option.results();
    }

    private Optional<Option> choose(Step.Request step, int run) {
        Dataset view = data.after(writes);
        Iterator<Option> options = options(step, run, view)
                .map(option -> plan.arranges() ? option : option.asItIs(view))
                .limit(MOST_OPTIONS)
                .iterator();
        record Judged(Option option, PassChance chance) {}
        List<Judged> seen = new ArrayList<>();
        while (options.hasNext()) {
            Option option = options.next();
            PassChance chance = chanceOf(step, run, option);
            if (option.telling() && chance == PassChance.ALLOWED) {
                return Optional.of(option);
            }
            seen.add(new Judged(option, chance));
        }
        seen.sort(Comparator.comparing(judged -> !judged.option().telling()));
        if (plan.arranges() && Lists.none(seen, judged -> judged.chance() == PassChance.ALLOWED)) {
            List<Judged> admitted = seen.stream()
                    .limit(3)
                    .flatMap(judged -> new Admissions(oracle, known.client, judged.option())
                            .all(
                                    step instanceof Step.Write write
                                            ? Lists.map(write.values(), value -> known.client.resolve(value.field()))
                                            : List.of()))
                    .map(option -> new Judged(option, chanceOf(step, run, option)))
                    .toList();
            seen.addAll(admitted);
        }
        return seen.stream().min(Comparator.comparing(Judged::chance)).map(Judged::option);
    }

    private Stream<Option> options(Step.Request step, int run, Dataset view) {
        if (step instanceof Step.Query query) {
            return new QueryOptions(generator, pattern, query, known, run).in(view, plan.effort());
        }
        boolean absent = plan.absent().contains(positionOf(step));
        Step.Request asked = absent && step instanceof Step.Get get ? get.withExpectMissing(true) : step;
        return new DocumentOptions(oracle, asked, known, run, byServer, touched, plan.effort()).in(view);
    }

    /** What must be put in place for an option. What the pattern itself has written stays as it left it. */
    private List<Write> arrangements(Option option) {
        return Lists.filter(data.after(writes).writesTo(option.data()), write -> !written.contains(write.path()));
    }

    /** A later run of a step may write again what the first one wrote. */
    private RealChange.Result changeBy(Step step, int run, Option option) {
        if (!(step instanceof Step.Write write) || write.kind() == Step.WriteKind.DELETE) {
            return RealChange.Result.WHOLE;
        }
        DocumentPath path = option.results().get(0).path();
        Dataset before = data.after(arrangements(option)).after(writes);
        Document old = before.find(path);
        CollectionDef collection = oracle.schema().collectionOf(path).orElse(null);
        if (old == null || collection == null || (run > 0 && written.contains(path))) {
            return RealChange.Result.WHOLE;
        }
        Document next = before.after(option.writes()).get(path).orElse(old);
        List<FieldPath> named = Lists.map(write.namedFields(), known.client::resolve);
        return new RealChange(new HonestWriter(oracle, collection, before)).of(named, old, next);
    }

    private PassChance chanceOf(Step step, int run, Option option) {
        RealChange.Extent changed = changeBy(step, run, option).extent();
        return plan.changesAll() && changed != RealChange.Extent.ALL
                ? PassChance.UNCHANGED
                : byRules(option).orWorse(PassChance.of(changed));
    }

    private PassChance byRules(Option option) {
        if (byServer) {
            return PassChance.ALLOWED;
        }
        Dataset before = data.after(arrangements(option));
        List<Write> all = oracle.completed(Lists.concat(writes, option.writes()), before);
        return PassChance.of(oracle.of(known.client, new Request.Commit(option.reads(), all), before));
    }

    private List<Request.Read> shardReads(Step.Read step, Document result) {
        List<Shards> used =
                Lists.filter(oracle.schema().shardsUnder(result.path()), shards -> shards.isUsedBy(step.uses()));
        List<DocumentPath> first = Lists.map(used, shards -> DocumentSchema.shard(shards, result.path(), 0));
        return Lists.map(first, shard -> new Request.Find(Search.of(shard.collection(), List.of())));
    }

    private void send(Step step) {
        boolean transaction = step instanceof Step.Atomic atomic && atomic.kind() == Step.AtomicKind.TRANSACTION;
        List<Write> all =
                byServer ? new UniqueValues(oracle.schema()).completed(writes, data) : oracle.completed(writes, data);
        List<Request> requests = new ArrayList<>(transaction ? List.of() : reads);
        if (!all.isEmpty() || (transaction && !reads.isEmpty())) {
            requests.add(new Request.Commit(transaction ? List.copyOf(reads) : List.of(), all));
        }
        for (Request request : requests) {
            lines.add(new PatternCall.Line(positionOf(step), request));
            doubts += byServer ? 0 : PassChance.of(oracle.of(known.client, request, data)).doubts;
        }
        data = data.after(all);
        reads.clear();
        writes.clear();
    }

    private void note(Step step, RealChange.Result change) {
        doubts += PassChance.of(change.extent()).doubts;
        String name = "Step " + (positionOf(step) + 1);
        if (change.extent() == RealChange.Extent.NONE) {
            gaps.add(name + " changed nothing, because the document had those values.");
        } else if (change.extent() == RealChange.Extent.SOME) {
            notes.add(name + " ran on a document that already had its value for "
                    + Lists.join(change.kept(), FieldPath::toString, ", ") + ".");
        }
    }

    private void leaveOut(Step step, String why) {
        gaps.add("Step " + (positionOf(step) + 1) + " did not run, because " + why + ".");
    }

    /** By identity, since two steps of a pattern may be equal. */
    @SuppressWarnings("ReferenceEquality")
    private int positionOf(Step step) {
        List<Step> steps = pattern.allSteps();
        return IntStream.range(0, steps.size())
                .filter(at -> steps.get(at) == step)
                .findFirst()
                .orElseThrow();
    }
}
