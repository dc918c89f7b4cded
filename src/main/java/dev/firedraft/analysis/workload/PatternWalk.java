package dev.firedraft.analysis.workload;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Formula;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.Charge.Cause;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Cascade;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through one pattern's steps in order, counting what each costs for one call. */
final class PatternWalk {
    /**
     * What surrounds a step.
     *
     * @param lookedUp the documents that rules have read for the group's commit; each is billed once
     */
    private record Group(Step.@Nullable Atomic atomic, Extent runs, Set<String> lookedUp) {
        boolean isTransaction() {
            return atomic != null && atomic.kind() == Step.AtomicKind.TRANSACTION;
        }
    }

    private record Earlier(StepEstimate estimate, Group group) {}

    private final Context context;

    private final Listeners listeners;
    private final AccessPattern pattern;
    private final List<StepAccess> access;
    private final Place place;
    private final boolean byClient;
    private final @Nullable Cascade cascade;
    private final List<StepEstimate> steps = new ArrayList<>();
    private final Map<String, Earlier> byId = new HashMap<>();

    private PatternWalk(Context context, Listeners listeners, AccessPattern pattern, List<StepAccess> access) {
        this.context = context;

        this.listeners = listeners;
        this.pattern = pattern;
        this.access = access;
        place = Place.of(pattern);
        byClient = !pattern.actor().isServer();
        cascade = context.schema().cascade(pattern).orElse(null);
    }

    static PatternEstimate of(Context context, Listeners listeners, AccessPattern pattern, List<StepAccess> access) {
        PatternWalk walk = new PatternWalk(context, listeners, pattern, access);
        Group top = new Group(null, Extent.ONE, Set.of());
        pattern.steps().forEach(step -> walk.count(step, top));
        String calls = Figures.count(Defaults.CALLS_PER_DAY, "call") + " a day";
        Extent assumed = Extent.guessed(Defaults.CALLS_PER_DAY, walk.place, Guess.Input.PER_DAY, calls);
        return new PatternEstimate(pattern, context.values().of(pattern.perDay(), assumed), List.copyOf(walk.steps));
    }

    private void count(Step step, Group group) {
        Extent runs = runs(step, group);
        List<CollectionDef> touched = context.catalog().touchedBy(step);
        List<Charge> once = new ArrayList<>();
        Extent results = Extent.ONE;
        QueryPlan plan = null;
        StepAccess verdict = access.get(steps.size());
        Extent decisions = Extent.ONE;
        Extent idDecisions = Extent.ZERO;
        if (step instanceof Step.Query query && !touched.isEmpty()) {
            QueryMeter meter =
                    new QueryMeter(context, query, touched, new QuerySource(place, list -> lengthOf(list, query)));
            plan = meter.plan();
            verdict = verdict.forQuery(plan.shape());
            results = meter.results();
            once.addAll(meter.charges(byClient));
            once.addAll(shardReads(touched, query.uses(), results, group, verdict));
            Extent changes = listeners.changes(query, touched, meter, place);
            once.addAll(ReadCharges.listening(
                    context.values(), query.listen(), changes, once, meter.documentBytes(), byClient));
            decisions = ReadCharges.decisions(context.values(), query.listen(), changes, meter.chunks());
            idDecisions = ReadCharges.decisions(context.values(), query.listen(), changes, meter.idsNamed());
        } else if (step instanceof Step.Get get && !touched.isEmpty()) {
            PathTemplate path = touched.get(0).path();
            Extent bytes = context.bytes(touched.get(0));
            results = get.expectMissing() ? Extent.ZERO : Extent.ONE;
            once.add(Meter.fetching(Extent.ONE, bytes.times(results), byClient)
                    .charge(Cause.STEP, path, "1 from " + path.collectionId()));
            once.addAll(shardReads(touched, get.uses(), results, group, verdict));
            Extent changes = listeners.changes(get, touched.get(0), place);
            once.addAll(ReadCharges.listening(context.values(), get.listen(), changes, once, bytes, byClient));
            decisions = ReadCharges.decisions(context.values(), get.listen(), changes, Extent.ONE);
        } else if (step instanceof Step.Write write && !touched.isEmpty()) {
            once.addAll(writing(DocumentChange.of(touched.get(0), write), write, group));
        }
        if (cascade != null && !touched.isEmpty()) {
            once.addAll(new GuardCharges(context).cascading(cascade, step, touched.get(0), results));
        }
        List<Charge> charges = new ArrayList<>(Lists.map(once, charge -> charge.repeated(runs)));
        if (cascade != null && steps.isEmpty()) {
            charges.add(0, Trigger.of(cascade).run(Cause.STEP));
        }
        if (byClient && !touched.isEmpty()) {
            CollectionDef guarded = touched.get(0);
            for (PathTemplate document : verdict.lookups()) {
                Extent times = lookupTimes(document, step, runs, group).times(decisions);
                lookup(document, guarded, times, verdict).ifPresent(charges::add);
            }
            for (PathTemplate document : verdict.perId().lookups()) {
                lookup(document, guarded, runs.times(idDecisions), verdict).ifPresent(charges::add);
            }
            if (step instanceof Step.Write write
                    && verdict.verdict() != StepAccess.Verdict.DENIED
                    && verdict.verdict() != StepAccess.Verdict.NOT_APPLICABLE) {
                // Whichever grant lets it through, the rules compare every element.
                StepAccess anyGrant = verdict.withLookupsAssumed(false);
                TiedCharges.elementLookups(context, guarded, write)
                        .forEach((source, elements) -> lookup(source, guarded, runs.times(elements), anyGrant)
                                .ifPresent(charges::add));
            }
        }

        StepEstimate estimate = new StepEstimate(
                step, Lists.map(touched, CollectionDef::path), runs, results, List.copyOf(charges), plan, verdict);
        steps.add(estimate);
        if (!step.common().id().isEmpty()) {
            byId.put(step.common().id(), new Earlier(estimate, group));
        }
        if (step instanceof Step.Atomic atomic) {
            Group inner = new Group(atomic, runs, new HashSet<>());
            atomic.steps().forEach(each -> count(each, inner));
        }
    }

    private Extent runs(Step step, Group group) {
        double times = context.values().of(step.common().times()).orElse(1);
        String loop = step.common().forEach();
        Earlier earlier = byId.get(loop);
        Step.Atomic atomic = group.atomic();
        if (earlier == null || (atomic != null && atomic.common().forEach().equals(loop))) {
            return group.runs().times(times);
        }
        Extent results =
                earlier.estimate().runs().times(earlier.estimate().results()).times(times);
        // The runs of an earlier step in the same group already count the group's own.
        return atomic != null && atomic.equals(earlier.group().atomic()) ? results : results.times(group.runs());
    }

    /** A transaction reads a document to change it, not to show its totals, unless it says otherwise. */
    private List<Charge> shardReads(
            List<CollectionDef> read, List<FieldPath> uses, Extent documents, Group group, StepAccess verdict) {
        if (group.isTransaction() && uses.isEmpty()) {
            return List.of();
        }
        List<Charge> charges = new ArrayList<>(ReadCharges.shards(context.storage(), read, uses, documents, byClient));
        verdict.shardLookups()
                .forEach(document ->
                        lookup(document, read.get(0), documents, verdict).ifPresent(charges::add));
        return charges;
    }

    private List<Charge> writing(DocumentChange typed, Step.Write write, Group group) {
        CollectionDef collection = typed.collection();
        List<Charge> charges = new ArrayList<>();
        int ownerDepth = Ownership.depth(context.policy(), pattern, write, collection);
        List<FieldPath> inDocument = new ArrayList<>(TiedCharges.withCopies(typed, byClient));
        for (Shards shards : Shards.allOf(collection)) {
            if (inDocument.remove(shards.counter())) {
                charges.add(DerivedCharges.toShard(shards)
                        .ownedFrom(ownerDepth)
                        .charge(context.storage(), Cause.SHARDS, Extent.ONE, "1 shard of " + shards.counter()));
            }
        }
        if (charges.isEmpty() || !inDocument.isEmpty()) {
            DocumentChange change = new DocumentChange(collection, typed.change(), List.copyOf(inDocument), ownerDepth);
            String arithmetic =
                    "1 " + Words.of(write.kind()) + " in " + collection.path().collectionId();
            Charge own = change.charge(context.storage(), Cause.STEP, Extent.ONE, arithmetic);
            charges.add(0, own.withValues(write.values()));
            charges.addAll(TiedCharges.claims(
                    context,
                    change,
                    unique -> !(byClient && unique.field().serverOnly())
                            && !Charge.stated(write.values(), unique.path()).equals(Optional.of(new Value.Null()))));
            charges.addAll(DerivedCharges.of(context, change, counting -> writesItself(counting, group)));
        }
        return charges;
    }

    /** A step that names the counter, or writes the source's own parent in the same commit, carries the increment. */
    private boolean writesItself(DerivedWrite.Counting counting, Group group) {
        Step.Atomic atomic = group.atomic();
        boolean rides = counting.derived().via() == null && counting.derived().shards() == null;
        List<FieldPath> counters = Lists.map(counting.counters(), Link.Counter::field);
        return Lists.ofType(pattern.allSteps(), Step.Write.class).stream()
                .filter(other -> context.catalog().touchedBy(other).contains(counting.holder()))
                .anyMatch(other -> Lists.any(counters, other.namedFields()::contains)
                        || (rides && atomic != null && atomic.steps().contains(other)));
    }

    /** Once for each request, and all the writes of a group are one request. */
    private Extent lookupTimes(PathTemplate document, Step step, Extent runs, Group group) {
        if (group.atomic() == null || !(step instanceof Step.Write write)) {
            return runs;
        }
        Map<String, Value> bindings = step.common().bindings();
        boolean repeated = runs.typical() != group.runs().typical()
                || runs.max() != group.runs().max();
        Predicate<String> varies = name -> bindings.get(name) instanceof Value.StepResult
                || write.path().lastSegment().equals("{" + name + "}");
        String bound = document.filled(name -> Optional.ofNullable(bindings.get(name))
                        .flatMap(Value::notation)
                        .orElse("{" + name + "}"))
                .toString();
        if (!group.lookedUp().add(bound)) {
            return Extent.ZERO;
        }
        return repeated && Lists.any(document.wildcards(), varies) ? runs : group.runs();
    }

    private Optional<Charge> lookup(PathTemplate document, CollectionDef guarded, Extent times, StepAccess verdict) {
        Guesses caller = verdict.lookupsAssumed()
                ? Guesses.of(place, Guess.Input.CALLER, "its caller passes only the last grant")
                : Guesses.NONE;
        Optional<CollectionDef> found = context.storage().catalog().document(document);
        Extent bytes = found.map(context::bytes).orElse(Extent.ZERO);
        String arithmetic = "1 look-up by rules in " + document.collectionId();
        Charge once = Meter.fetching(Extent.ONE, bytes, false)
                .charge(Cause.RULES, found.orElse(guarded).path(), arithmetic);
        return Optional.of(once.repeated(times.restingOn(caller)))
                .filter(any -> times.typical() > 0 || times.max() > 0);
    }

    private Extent lengthOf(Value list, Step.Query query) {
        String values = Defaults.LENGTH + " values in " + list.notation().orElse("a list");
        Extent assumed = Extent.guessed(Defaults.LENGTH, place, Guess.Input.PARAMS, values);
        if (list instanceof Value.ListOf literal) {
            return Extent.exactly(literal.values().size());
        }
        if (list instanceof Value.Parameter parameter) {
            return Lists.first(pattern.params(), declared -> declared.name().equals(parameter.name()))
                    .map(declared -> context.values().of(declared.length(), assumed))
                    .orElse(assumed);
        }
        if (!(list instanceof Value.StepResult result)) {
            return Extent.ONE;
        }
        Earlier earlier = byId.get(result.stepId());
        if (earlier == null) {
            return assumed;
        }
        StepEstimate source = earlier.estimate();
        List<CollectionDef> read = context.catalog().touchedBy(source.step());
        Extent each = Lists.firstFound(read, one -> context.arrayLength(one, result.field()))
                .orElse(Extent.ONE);
        if (query.common().forEach().equals(result.stepId())) {
            return each;
        }
        // A step that runs several times splits the list between its runs.
        double chunks = Math.max(1, context.values().of(query.common().times()).orElse(1));
        return each.times(source.results()).times(source.runs()).map(length -> Formula.ceil(length / chunks));
    }
}
