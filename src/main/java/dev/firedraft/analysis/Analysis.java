package dev.firedraft.analysis;

import dev.firedraft.analysis.access.AccessJudge;
import dev.firedraft.analysis.access.policy.Policy;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.cost.Pricing;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.index.IndexDerivation;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Context;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.analysis.workload.Reach;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.analysis.workload.Workload;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Catalog;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.link.Links;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All that follows from a model under one scenario. Immutable, and safe to share between threads. */
public final class Analysis {
    private final Model model;
    private final String scenario;
    private final Context context;
    private final IndexPlan indexes;
    private final Workload workload;
    private final Pricing pricing;
    private final Bill bill;
    private final Peaks peaks;
    private final Map<PathTemplate, CollectionEstimate> stored = new LinkedHashMap<>();
    private final AccessJudge judge;

    private Analysis(Model model, String scenario, Supplier<AccessJudge> judging) {
        this.model = model;
        this.scenario = scenario;
        Catalog catalog = new Catalog(model);
        Links links = new Links(catalog);
        Values values = new Values(model, scenario);
        QueryShapes shapes = new QueryShapes(catalog, new Values(model, ""));
        indexes = IndexDerivation.of(model, catalog, links, shapes);
        context = new Context(
                edition(), catalog, links, values, Storage.of(catalog, links, values, indexes::file), shapes);
        judge = judging.get();
        workload = Workload.of(model, context, judge::judge);

        pricing = new Pricing(model, values, edition());
        context.storage()
                .catalog()
                .collections()
                .forEach(collection -> stored.put(collection.path(), estimate(collection)));
        bill = pricing.bill(workload.total(), workload.ttlDeletes(), storedBytes());
        peaks = Peaks.of(model, context, workload);
    }

    /** An empty scenario is the model's own variables. */
    public static Analysis of(Model model, String scenario) {
        return of(model, scenario, () -> new AccessJudge(model));
    }

    /** For a caller that makes the model's judge on another thread. It is asked for once the indexes are known. */
    public static Analysis of(Model model, String scenario, Supplier<AccessJudge> judge) {
        return new Analysis(model, scenario, judge);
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

    public Catalog catalog() {
        return context.catalog();
    }

    public Links links() {
        return context.links();
    }

    public Values values() {
        return context.values();
    }

    public Storage storage() {
        return context.storage();
    }

    /** The model's collections in its order, then the shards of its counters. One with a faulty path has no figures. */
    public List<CollectionEstimate> collections() {
        return List.copyOf(stored.values());
    }

    public Optional<CollectionEstimate> collection(PathTemplate path) {
        return Optional.ofNullable(stored.get(path));
    }

    public List<PatternEstimate> patterns() {
        return workload.patterns();
    }

    /** The dearest first. */
    public List<PatternEstimate> patternsByCost() {
        return patterns().stream()
                .sorted(Comparator.comparingDouble(pattern -> -pricing.monthlyUsd(pattern.daily())))
                .toList();
    }

    public Optional<PatternEstimate> pattern(String name) {
        return Lists.first(patterns(), pattern -> pattern.pattern().name().equals(name));
    }

    /** The patterns that read or write a collection, also through rules and derived writes. */
    public List<PatternEstimate> patternsTouching(PathTemplate path) {
        return Lists.filter(
                patterns(),
                pattern -> Lists.any(
                        pattern.steps(),
                        step -> step.collections().contains(path)
                                || Lists.any(
                                        step.charges(),
                                        charge -> charge.collection().equals(path) && charge.trigger() == null)));
    }

    public Cost cost(PatternEstimate pattern) {
        return pricing.of(pattern);
    }

    public Workload workload() {
        return workload;
    }

    public Usage daily() {
        return workload.total();
    }

    public Peaks peaks() {
        return peaks;
    }

    public Reach reach() {
        return new Reach(context);
    }

    public IndexPlan indexes() {
        return indexes;
    }

    public Pricing pricing() {
        return pricing;
    }

    public double storedBytes() {
        return stored.values().stream()
                .mapToDouble(CollectionEstimate::storedBytes)
                .sum();
    }

    /** On the model's own edition. */
    public Bill bill() {
        return bill;
    }

    public Bill bill(Edition on) {
        return on == edition()
                ? bill
                : new Pricing(model, values(), on)
                        .bill(daily(), workload.ttlDeletes(), storage().bytes(on));
    }

    public Policy policy() {
        return judge.policy();
    }

    /** Also judges a pattern that the model does not have yet. */
    public AccessJudge judge() {
        return judge;
    }

    /** What a reader must know before setting one edition's bill against the other's. */
    public List<String> billNotes() {
        List<String> notes = new ArrayList<>();
        Stream.of(Edition.values())
                .flatMap(on -> bill(on).caveats().stream())
                .distinct()
                .forEach(caveat -> notes.add(Bill.PROVISIONAL + " " + caveat));
        List<String> scans = indexes.scansOnEnterprise();
        if (!scans.isEmpty()) {
            notes.add("Enterprise has no automatic indexes, so its figure includes a scan for " + scans.get(0)
                    + (scans.size() > 1 ? " and " + (scans.size() - 1) + " more" : "")
                    + ". On an Enterprise model, the findings offer the indexes that avoid scans.");
        }
        return List.copyOf(notes);
    }

    /** What the grants deny or leave open. */
    public List<Finding> accessFindings() {
        return judge.findings();
    }

    private CollectionEstimate estimate(CollectionDef collection) {
        Storage storage = context.storage();
        Population population = storage.population();
        DocumentSize size = storage.sizes().document(collection);
        IndexLoad load = storage.indexLoads(edition()).of(collection);
        double documents = population.documents(collection);
        double bytes = documents * (size.bytes().typical() + load.bytes().typical());
        Usage daily = Usage.sum(workload.on(collection.path()), Charge::typical);
        return new CollectionEstimate(
                collection,
                documents,
                population.perParent(collection),
                population.isAssumed(collection),
                size,
                load,
                daily,
                bytes,
                pricing.of(daily, bytes));
    }
}
