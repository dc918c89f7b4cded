package dev.firedraft.access.verdict;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides without an emulator what the rules make of each step. What a step states is judged; what it leaves unsaid is
 * taken as an honest client would do it.
 */
public final class AccessJudge {

    private final Model model;
    private final Catalog catalog;
    private final Policy policy;
    /** The bill and the findings both ask for every pattern. */
    private final Map<AccessPattern, List<Ruling>> ruled = Collections.synchronizedMap(new IdentityHashMap<>());

    private @Nullable List<Finding> findings;

    public AccessJudge(Policy policy) {
        this.policy = policy;
        model = policy.schema().model();
        catalog = policy.schema().catalog();
    }

    public Policy policy() {
        return policy;
    }

    /** One for each of {@code pattern.allSteps()}, in order. */
    public List<StepAccess> judge(AccessPattern pattern) {
        return Lists.map(rulings(pattern), Ruling::access);
    }

    /** As {@link #judge}, with the operation and the grant by which each step gets through. */
    public List<Ruling> rulings(AccessPattern pattern) {
        return ruled.computeIfAbsent(pattern, this::ruleOnEach);
    }

    /** The positions in {@code pattern.allSteps()} of the gets whose document the pattern goes on to create. */
    public Set<Integer> mayFindNothing(AccessPattern pattern) {
        return AbsentGets.in(pattern, policy);
    }

    private List<Ruling> ruleOnEach(AccessPattern pattern) {
        if (pattern.actor().isServer()) {
            return Collections.nCopies(pattern.allSteps().size(), Ruling.NOT_APPLICABLE);
        }
        List<Ruling> rulings = new ArrayList<>();
        Bindings bindings = policy.schema().bindings(pattern);
        Set<Integer> absent = mayFindNothing(pattern);
        for (Step outer : pattern.steps()) {
            List<Step> steps = outer.withInner();
            WriteJudge commit = new WriteJudge(policy, pattern.actor(), bindings, steps);
            Set<PathTemplate> read = new HashSet<>();
            for (Step step : steps) {
                boolean mayFindNothing = absent.contains(rulings.size());
                Ruling written = policy.hasWrittenStatements()
                        ? new WrittenJudge(policy, pattern.actor(), bindings).judge(step, mayFindNothing)
                        : Ruling.NOT_APPLICABLE;
                Ruling ruling = written;
                if (policy.customRules().wholeFile().isEmpty()) {
                    Ruling granted = rule(step, pattern.actor(), bindings, commit);
                    ruling = (step instanceof Step.Get get && mayFindNothing
                                    ? granted.and(beforeItExists(get, pattern.actor(), bindings))
                                    : granted)
                            .beside(written);
                }
                if (step instanceof Step.Write
                        && read.addAll(ruling.access().lookups())
                        && read.size() > Limits.RULE_LOOKUPS_PER_COMMIT) {
                    ruling = ruling.and(Ruling.denied(
                            Operation.UPDATE,
                            "The rules of this commit read " + read.size() + " documents, and Firestore allows "
                                    + Limits.RULE_LOOKUPS_PER_COMMIT + ". Split it."));
                }
                StepAccess access = ruling.access();
                List<StepAccess> shards = onShards(step, pattern.actor(), bindings);
                rulings.add(ruling.withAccess(new StepAccess(
                        access.verdict(),
                        access.reason(),
                        Lists.map(access.lookups(), lookup -> bindings.inOwnWords(lookup, step)),
                        access.lookupsAssumed() || Lists.any(shards, StepAccess::lookupsAssumed),
                        access.perId(),
                        Lists.flatMap(shards, StepAccess::lookups))));
            }
        }
        return List.copyOf(rulings);
    }

    /** What the grants deny or leave open. */
    public synchronized List<Finding> findings() {
        if (findings == null) {
            findings = find();
        }
        return findings;
    }

    private List<Finding> find() {
        Set<Finding> findings = new LinkedHashSet<>(policy.findings());
        findings.addAll(Lists.map(Escalations.in(policy), Escalation::finding));
        for (Guard guard : policy.guards()) {
            if (guard.isListed() && policy.customRules().wholeFile().isEmpty()) {
                findings.addAll(OpenWrites.of(guard, policy.memberLists(guard)));
                findings.addAll(SelfGrants.of(guard, policy));
                findings.addAll(Lists.map(UnguardedStart.in(guard, policy), UnguardedStart::finding));
            }
        }
        for (AccessPattern pattern : model.patterns()) {
            List<Step> steps = pattern.allSteps();
            List<StepAccess> verdicts = judge(pattern);
            for (int at = 0; at < steps.size(); at++) {
                if (verdicts.get(at).verdict() == StepAccess.Verdict.DENIED) {
                    findings.add(denied(pattern, steps.get(at), verdicts.get(at).reason()));
                }
            }
        }
        return List.copyOf(findings);
    }

    /** The finding for a step that the rules refuse. */
    public Finding denied(AccessPattern pattern, Step step, String reason) {
        PathTemplate collection = catalog.touchedBy(step).stream()
                .findFirst()
                .map(CollectionDef::path)
                .orElse(null);
        String kind = step instanceof Step.Query ? "query" : step instanceof Step.Get ? "get" : "write";
        return FindingType.DENIED_BY_RULES.at(
                new Place(collection, null, pattern.name()),
                "The rules refuse a " + kind + " of “" + pattern.name() + "”",
                reason);
    }

    private Ruling rule(Step step, Actor actor, Bindings bindings, WriteJudge commit) {
        return step.match(
                get -> rule(
                        get,
                        actor,
                        bindings,
                        get.expectMissing()
                                ? new Subject.Missing()
                                : new Subject.Stored(List.of(), bindings.filtersOn(get), false)),
                query -> new QueryJudge(policy, actor, bindings)
                        .judge(query, !catalog.queriedBy(query).isEmpty()),
                commit::judge,
                atomic -> Ruling.NOT_APPLICABLE,
                effect -> Ruling.NOT_APPLICABLE);
    }

    private Ruling rule(Step.Get get, Actor actor, Bindings bindings, Subject subject) {
        Address address = bindings.document(get);
        return policy.guardAt(address.path())
                .map(guard -> new RulesRequest(policy, actor, Operation.GET, address, subject)
                        .tryEach(guard.permits(Operation.GET), guard.path().toString()))
                .orElse(Ruling.NOT_APPLICABLE);
    }

    private Ruling beforeItExists(Step.Get get, Actor actor, Bindings bindings) {
        Ruling ruling = rule(get, actor, bindings, new Subject.Missing());
        return ruling.verdict() != StepAccess.Verdict.DENIED
                ? ruling
                : ruling.withAccess(ruling.access()
                        .withReason("A later step creates " + get.path() + ", so it may not exist yet, and a missing"
                                + " document fails every grant that tests one of its fields. Make its id the caller's"
                                + " uid and grant get by that id, or add the get grant {\"all\": [\"signedIn\","
                                + " {\"custom\": \"" + RulesRequest.IS_MISSING + "\"}]}, which shows any user which ids"
                                + " are free. If it always exists, make the later step an update."));
    }

    /** A read that does not say which fields it uses is taken to need every total. */
    private List<StepAccess> onShards(Step step, Actor actor, Bindings bindings) {
        if (!(step instanceof Step.Read read)) {
            return List.of();
        }
        List<FieldPath> uses = read.uses();
        List<Shards> all = Lists.flatMap(catalog.touchedBy(step), Shards::allOf);
        return all.isEmpty()
                ? List.of()
                : all.stream()
                        .filter(shards -> uses.isEmpty() || Lists.any(uses, shards.counter()::startsWith))
                        .flatMap(shards -> policy.guardAt(shards.path()).stream())
                        .map(guard -> new RulesRequest(
                                        policy,
                                        actor,
                                        Operation.LIST,
                                        bindings.of(guard.path(), step),
                                        Subject.Stored.ANY)
                                .tryEach(
                                        guard.permits(Operation.LIST),
                                        guard.path().toString())
                                .access())
                        .toList();
    }
}
