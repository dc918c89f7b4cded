package dev.firedraft.verify.probe;

import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A group's match also covers collections that the model lacks. These list one, as no pattern does. */
record GroupProbes(Oracle oracle, Dataset seed) {
    private static final String UID = "stranger";

    /** One branch of a client's query of a group, with the filters that rules can demand. */
    private record Need(String id, Actor actor, List<Criterion.Compare> filters) {
        boolean admits(Client client, List<Criterion.Compare> asked) {
            boolean caller = actor.match(
                    plain -> plain == Actor.Plain.ANONYMOUS || client.signedIn(),
                    token -> client.signedIn()
                            && token.claims().values().stream()
                                    .noneMatch(claim -> claim instanceof Value.Bool || claim instanceof Value.Text),
                    role -> client.signedIn());
            return caller
                    && Lists.all(
                            filters,
                            filter -> Lists.any(asked, one -> one.field().equals(filter.field())));
        }
    }

    Stream<Probe> all() {
        List<Need> needs = Lists.flatMap(
                Lists.filter(
                        oracle.schema().model().patterns(),
                        pattern -> !pattern.actor().isServer()),
                pattern -> Lists.flatMap(
                        Lists.filter(
                                Lists.ofType(pattern.allSteps(), Step.Query.class),
                                query -> query.scope() == QueryScope.COLLECTION_GROUP),
                        query -> needs(pattern.actor(), query)));
        List<Probe> probes = new ArrayList<>();
        for (Need need : needs) {
            DocumentPath path = DocumentPath.in(List.of(InvalidDocuments.EXTRA, "any", need.id()), "any");
            for (Client client : List.of(new Client(UID, false, Map.of()), Client.user(UID))) {
                Fixture fixture = new Fixture(
                        oracle,
                        CollectionDef.at(path.template()),
                        Way.STRANGER,
                        client.signedIn() ? "A stranger" : "A signed-out caller",
                        client,
                        Document.empty(path),
                        seed);
                for (List<Criterion.Compare> filters : List.of(List.<Criterion.Compare>of(), need.filters())) {
                    if (Lists.none(needs, other -> other.id().equals(need.id()) && other.admits(client, filters))) {
                        probes.add(fixture.probe(
                                "lists " + need.id() + " outside the model"
                                        + (filters.isEmpty() ? "" : " with a pattern's filters"),
                                new Request.Find(Search.of(path.collection(), List.copyOf(filters)))));
                    }
                }
            }
        }
        return probes.stream();
    }

    private List<Need> needs(Actor actor, Step.Query query) {
        List<CollectionDef> members = oracle.schema().catalog().queriedBy(query);
        return Lists.map(
                Clause.branches(query.where(), Clause.Compare::choices),
                branch -> new Need(
                        query.path().collectionId(), actor, Lists.found(branch, filter -> demanded(filter, members))));
    }

    private static Optional<Criterion.Compare> demanded(Clause.Compare filter, List<CollectionDef> members) {
        boolean known = !filter.value().isUnknown();
        boolean provable = filter.operator() == Operator.EQUAL
                ? known || filter.field().parent().isEmpty()
                : filter.operator() == Operator.ARRAY_CONTAINS && known;
        return Lists.firstFound(members, member -> member.field(filter.field()))
                .filter(field -> provable && CallerKey.in(filter.field()).isEmpty())
                .flatMap(field -> Datums.of(filter.value(), any -> Optional.of(new Datum.Text(UID)))
                        .map(value -> new Criterion.Compare(
                                filter.field(), filter.operator(), Operands.suited(value, field))));
    }
}
