package dev.firedraft.analysis;

import com.google.common.base.Suppliers;
import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.cost.Pricing;
import dev.firedraft.analysis.index.IndexDerivation;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Context;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.analysis.workload.Reach;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.analysis.workload.TriggerLoops;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.analysis.workload.Workload;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** All that follows from a model under one scenario. Immutable, and safe to share between threads. */
public final class Analysis {
    private final Model model;
    private final String scenario;
    private final Values values;
    private final AccessJudge judge;

    // Each part is worked out when it is first asked for: an export needs no traffic, and the app's code no indexes.
    private final Supplier<QueryShapes> shapes =
            Suppliers.memoize(() -> new QueryShapes(catalog(), new Values(model(), "")));
    private final Supplier<IndexPlan> indexes = Suppliers.memoize(() -> IndexDerivation.of(schema(), shapes.get()));
    private final Supplier<Pricing> pricing = Suppliers.memoize(() -> new Pricing(model(), values()));
    private final Supplier<Context> context;
    private final Supplier<Traffic> traffic = Suppliers.memoize(Traffic::new);

    private Analysis(AccessJudge judge, String scenario, Values values, Map<PathTemplate, Extent> grown) {
        this.judge = judge;
        this.scenario = scenario;
        this.values = values;
        model = judge.policy().schema().model();
        context = Suppliers.memoize(() ->
                new Context(policy(), values, Storage.of(policy(), values, grown, indexes()::file), shapes.get()));
    }

    /** What follows from the patterns' calls. */
    private final class Traffic {
        final Workload workload = Workload.of(context.get(), judge::judge);
        final Peaks peaks = Peaks.of(context.get(), workload);
        final List<TriggerLoops.Hop> loops = Lists.flatMap(TriggerLoops.certain(schema()), TriggerLoops.Loop::hops);
        final Map<PathTemplate, CollectionEstimate> stored = new LinkedHashMap<>();
        final Bill bill;

        Traffic() {
            schema().stored().collections().forEach(one -> stored.put(one.path(), estimate(one)));
            Bill oneRound = pricing().bill(workload.total(), workload.ttlDeletes(), bytes());
            bill = workload.daily().values().stream().anyMatch(this::isEndless) ? oneRound.endless() : oneRound;
        }

        Extent bytes() {
            return stored.values().stream().map(CollectionEstimate::stored).reduce(Extent.ZERO, Extent::plus);
        }

        /** Whether these set off a trigger that never stops. The workload has only its first round. */
        boolean isEndless(List<Charge> charges) {
            return Lists.any(loops, hop -> Lists.any(charges, hop::isRunBy));
        }

        private CollectionEstimate estimate(CollectionDef collection) {
            Storage storage = schema().markers()
                    .filter(markers -> markers.path().equals(collection.path()))
                    .map(markers -> Storage.of(
                            policy(), values(), Map.of(markers.path(), workload.kept(markers)), indexes()::file))
                    .orElse(context.get().storage());
            Extent all = storage.population().inAll(collection.path());
            Extent perParent = storage.population().perParent(collection);
            IndexLoad load = storage.indexLoads(edition()).of(collection);
            Extent bytes = storage.bytes(collection, edition());
            Usage daily = Usage.sum(workload.on(collection.path()), Charge::typical);
            Cost cost = pricing().of(daily, bytes).endlessIf(isEndless(workload.on(collection.path())));
            return new CollectionEstimate(
                    collection, all, perParent, storage.sizes().document(collection), load, daily, bytes, cost);
        }
    }

    /** An empty scenario is the model's own variables. */
    public static Analysis of(Model model, String scenario) {
        return of(new Policy(new Schema(model)), scenario);
    }

    /** For a model that is resolved already. */
    public static Analysis of(Policy policy, String scenario) {
        return new Analysis(
                new AccessJudge(policy), scenario, new Values(policy.schema().model(), scenario), Map.of());
    }

    /** The same model under another scenario, which does not change who may do what. */
    public Analysis under(String other) {
        return new Analysis(judge, other, new Values(model, other), Map.of());
    }

    /** The same calls a day on a later day's data. {@code grown} has the documents of the collections that writes fill. */
    public Analysis after(int days, Map<PathTemplate, Extent> grown) {
        return new Analysis(judge, scenario, values().after(days), grown);
    }

    public Model model() {
        return model;
    }

    public String scenario() {
        return scenario;
    }

    public Edition edition() {
        return model.database().edition();
    }

    public Schema schema() {
        return policy().schema();
    }

    public Catalog catalog() {
        return schema().catalog();
    }

    public Links links() {
        return schema().links();
    }

    public Values values() {
        return values;
    }

    public Storage storage() {
        return context.get().storage();
    }

    /** The model's collections in its order, then its shards, claims and markers. One with a faulty path has no figures. */
    public List<CollectionEstimate> collections() {
        return List.copyOf(traffic.get().stored.values());
    }

    public Optional<CollectionEstimate> collection(PathTemplate path) {
        return Optional.ofNullable(traffic.get().stored.get(path));
    }

    public List<PatternEstimate> patterns() {
        return workload().patterns();
    }

    /** The dearest first. */
    public List<PatternEstimate> patternsByCost() {
        return Lists.sorted(
                patterns(), Comparator.comparingDouble(pattern -> -pricing().monthlyUsd(pattern.daily())));
    }

    public Optional<PatternEstimate> pattern(String name) {
        return Lists.first(patterns(), pattern -> pattern.pattern().name().equals(name));
    }

    /** The patterns that read or write a collection, also through rules and derived writes. */
    public List<PatternEstimate> patternsTouching(PathTemplate path) {
        Predicate<Charge> here = charge -> charge.collection().equals(path) && charge.trigger() == null;
        Predicate<StepEstimate> touches = step -> step.collections().contains(path) || Lists.any(step.charges(), here);
        return Lists.filter(patterns(), pattern -> Lists.any(pattern.steps(), touches));
    }

    public Cost cost(PatternEstimate pattern) {
        return pricing()
                .of(pattern)
                .endlessIf(pattern.perDay() > 0 && traffic.get().isEndless(pattern.charges()));
    }

    public Workload workload() {
        return traffic.get().workload;
    }

    public Usage daily() {
        return workload().total();
    }

    public Peaks peaks() {
        return traffic.get().peaks;
    }

    public Reach reach() {
        return new Reach(context.get());
    }

    public IndexPlan indexes() {
        return indexes.get();
    }

    public Pricing pricing() {
        return pricing.get();
    }

    /** The bytes of all documents and index entries. */
    public Extent stored() {
        return traffic.get().bytes();
    }

    public Bill bill() {
        return traffic.get().bill;
    }

    public Policy policy() {
        return judge.policy();
    }

    /** Also judges a pattern that the model does not have yet. */
    public AccessJudge judge() {
        return judge;
    }

    /** What the grants deny or leave open. */
    public List<Finding> accessFindings() {
        return judge.findings();
    }

    /** The sizes of documents on a later day. */
    public Sizes sizesAfter(int days) {
        Values then = values().after(days);
        return new Sizes(policy(), then, new Population(schema(), then));
    }
}
