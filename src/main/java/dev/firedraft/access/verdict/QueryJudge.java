package dev.firedraft.access.verdict;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Overlap;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rules are not filters: a query passes only if each of its branches proves a grant for all that it could return. */
final class QueryJudge {
    private final Policy policy;
    private final Actor actor;
    private final Bindings bindings;

    QueryJudge(Policy policy, Actor actor, Bindings bindings) {
        this.policy = policy;
        this.actor = actor;
        this.bindings = bindings;
    }

    /** @param known whether the model has any document in the queried collection */
    Ruling judge(Step.Query query, boolean known) {
        String id = query.path().collectionId();
        return requests(query).stream()
                .map(request -> query.scope() == QueryScope.COLLECTION_GROUP
                        ? inGroup(id, request)
                        : inCollection(request, known).or(() -> inGroup(id, request)))
                .reduce(Ruling.NOT_APPLICABLE, Ruling::and);
    }

    /** One for each branch. */
    List<RulesRequest> requests(Step.Query query) {
        Address collection = bindings.of(query.path().collection(), query);
        return Lists.map(Clause.branches(query.sent().where(), this::alternatives), branch -> {
            // A branch that names its documents is judged on what is stored in them, as a get is.
            Optional<Address.Id> named = Lists.first(
                            branch,
                            filter -> filter.field().isDocumentName()
                                    && filter.operator().isEquality())
                    .map(filter -> Address.Id.of(filter.value()));
            Subject subject =
                    named.isPresent() ? new Subject.Stored(List.of(), branch, true) : new Subject.Filtered(branch);
            return new RulesRequest(
                    policy,
                    actor,
                    Operation.LIST,
                    collection.child(named.orElse(Address.ANY)),
                    subject,
                    Set.of(),
                    List.of(),
                    query);
        });
    }

    private Ruling inGroup(String id, RulesRequest request) {
        return policy.group(id)
                .map(group -> group.demands().stream()
                        .map(permits -> request.tryEach(permits, "the group " + id))
                        .reduce(Ruling::and)
                        .orElseGet(() -> Ruling.denied(Operation.LIST, group.obstacle())))
                .orElse(Ruling.NOT_APPLICABLE);
    }

    private Ruling inCollection(RulesRequest request, boolean known) {
        Address address = request.address();
        Guard guard = policy.guardAt(address.path()).orElse(null);
        if (guard == null) {
            return known
                    ? Ruling.denied(
                            Operation.LIST,
                            "The model has only fixed documents in "
                                    + address.path().collection()
                                    + ", and a query could return others. Get each by its id, or add a collection with a wildcard there.")
                    : Ruling.NOT_APPLICABLE;
        }
        Ruling ruling =
                request.tryEach(guard.permits(Operation.LIST), guard.path().toString());
        for (Overlap overlap : guard.overlaps()) {
            List<Permit> listing = overlap.listing();
            if (listing != null && ruling.verdict() != StepAccess.Verdict.DENIED && couldReturn(address, overlap)) {
                ruling = ruling.and(request.tryEach(listing, overlap.path() + " (which this query could return)"));
            }
        }
        return ruling;
    }

    private static boolean couldReturn(Address address, Overlap overlap) {
        return Lists.all(
                overlap.positions(),
                at -> address.ids().get(at).equals(Address.ANY)
                        || address.ids()
                                .get(at)
                                .equals(new Address.Id(
                                        Address.Kind.LITERAL,
                                        overlap.path().segments().get(at))));
    }

    private List<Clause.Compare> alternatives(Clause.Compare filter) {
        return Lists.map(
                filter.choices(), one -> new Clause.Compare(one.field(), one.operator(), bindings.known(one.value())));
    }
}
