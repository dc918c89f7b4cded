package dev.firedraft.verify.pattern;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.sample.Relations;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The clients who may stand for a pattern's actor. */
public record Actors(Oracle oracle, Dataset seed) {
    /** Every sample user with the likeliest token, and then with each other one that the actor may have. */
    public List<Client> of(Actor actor) {
        List<Client> tokens = actor.match(
                plain -> plain == Actor.Plain.USER
                        ? withAccounts(Client.user(""))
                        : List.of(new Client("", plain != Actor.Plain.ANONYMOUS, Map.of())),
                with -> Lists.flatMap(withComparedClaims(new Client("", true, with.claims())), this::withAccounts),
                role -> Lists.flatMap(inRole(role.role()), this::withAccounts));
        return Lists.flatMap(
                Lists.distinct(tokens),
                token -> Lists.map(
                        oracle.generator().users(), uid -> new Client(uid, token.signedIn(), token.claims())));
    }

    /** The sample data, in which the client has its role as far as that does not depend on the document in hand. */
    public Dataset dataFor(Actor actor, Client client) {
        List<Way> ways = actor instanceof Actor.InRole role ? oracle.ways().ofRole(role.role()) : List.of();
        Document nowhere = Document.empty(DocumentPath.in(List.of("nowhere"), "any"));
        CollectionDef none = CollectionDef.at(nowhere.path().template());
        HeldGrants held = new HeldGrants(oracle.schema(), client, seed);
        return Lists.first(
                        ways,
                        way -> Lists.all(
                                way.demands(), demand -> !demand.isOfToken() || held.holds(demand, none, nowhere)))
                .map(way ->
                        new GrantShaper(oracle.generator(), client).passingLookups(none, nowhere, way.demands(), seed))
                .orElse(seed);
    }

    private List<Client> inRole(String role) {
        List<Client> tokens =
                Lists.map(oracle.ways().ofRole(role), way -> Client.user("").meeting(way.demands(), this::sampleValue));
        return tokens.isEmpty() ? List.of(Client.user("")) : tokens;
    }

    /** A stated claim that a grant compares with a document, such as a tenant's id, stands for one that the sample data has. */
    private List<Client> withComparedClaims(Client stated) {
        return List.of(
                stated,
                stated.meeting(
                        Lists.filter(
                                demands(),
                                demand -> !demand.negated()
                                        && demand.operand().isPresent()
                                        && demand.test() instanceof Grant.Claim claim
                                        && stated.claims().containsKey(claim.name())),
                        this::sampleValue));
    }

    /** An actor says nothing of their account unless their claims do, so it may be any that a grant asks for. */
    private List<Client> withAccounts(Client client) {
        List<Demand> accounts = Lists.filter(
                demands(),
                demand -> demand.test() instanceof Grant.Account
                        && !client.claims().containsKey("email"));
        List<Client> clients = Lists.insert(
                Lists.map(accounts, account -> client.meeting(List.of(account), this::sampleValue)), 0, client);
        return oracle.written().hasRules() ? Lists.append(clients, client.withPasswordAccount()) : clients;
    }

    private List<Demand> demands() {
        return Lists.distinct(Lists.flatMap(oracle.schema().catalog().collections(), this::demandsOf));
    }

    private List<Demand> demandsOf(CollectionDef collection) {
        return Lists.flatMap(oracle.ways().allOf(collection), Way::demands);
    }

    /** What some sample document has where a grant compares it with this claim. */
    private Optional<Datum> sampleValue(Demand claim) {
        return Lists.firstFound(
                oracle.schema().catalog().collections(),
                collection -> Lists.firstFound(
                        demandsOf(collection),
                        demand -> demand.test() instanceof Grant.Claim one
                                        && claim.test() instanceof Grant.Claim other
                                        && one.name().equals(other.name())
                                ? demand.operand()
                                        .flatMap(operand -> Lists.firstFound(
                                                seed.matching(collection.path()),
                                                document -> Relations.valueOf(operand, collection, document)))
                                : Optional.empty()));
    }
}
