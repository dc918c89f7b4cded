package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Relations;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether a client holds a grant, in one state of the database. */
public record HeldGrants(DocumentSchema schema, Client client, Dataset data) {
    /** Stands for an id that a query leaves open. No client has it and no document is under it. */
    static final String ANY_ID = "(any)";

    /** Stands for the value of a field of which a query says only what it is not. */
    static Datum anyBut(List<Datum> values) {
        return new Datum.MapOf(Map.of(ANY_ID, new Datum.ListOf(values)));
    }

    /** Any one is enough. */
    Expectation any(List<Way> ways, CollectionDef collection, Operation operation, Document document) {
        List<Way> held = Lists.filter(
                ways,
                way -> Lists.all(
                        way.demands(),
                        demand -> holds(demand, collection, document)
                                && (operation != Operation.LIST || isShown(demand, collection, document))));
        if (held.isEmpty()) {
            return Expectation.refused(
                    Place.of(collection.path()), "no grant to " + Words.of(operation) + " lets this caller do so");
        }
        return Lists.all(held, Way::isCustom) ? Expectation.CUSTOM : Expectation.ALLOWED;
    }

    /** Whether a write has what a way {@code sets}. */
    boolean writes(Way way, CollectionDef collection, Document old, Document next) {
        boolean namesCaller = Lists.any(
                way.sets(),
                set -> !set.value().isLiteral() || CallerKey.in(set.field()).isPresent());
        return (client.signedIn() || !namesCaller)
                && Lists.all(
                        way.edits(collection, client),
                        edit -> edit.applyTo(old)
                                .get(edit.field())
                                .orElse(Datum.Special.NULL)
                                .sameAs(next.get(edit.field()).orElse(Datum.Special.NULL)));
    }

    /** A custom grant may hold for anybody. Where the guarded document lacks what a test needs of it, neither that nor its opposite holds. */
    public boolean holds(Demand demand, CollectionDef collection, Document guarded) {
        Optional<Datum> operand = demand.operand().flatMap(other -> Relations.valueOf(other, collection, guarded));
        Optional<DocumentPath> path = pathOf(demand, collection, guarded);
        if ((demand.needsCaller() && !client.signedIn())
                || path.isEmpty()
                || operand.isPresent() != demand.operand().isPresent()) {
            return false;
        }
        Document subject = demand.document() == null ? guarded : data.find(path.get());
        CollectionDef holder = demand.document() == null
                ? collection
                : schema.collectionOf(path.get()).orElse(null);
        return demand.isCustom()
                || (holder != null
                        && demand.negated() != (subject != null && passes(demand, holder, subject, operand)));
    }

    /** The document that a demand is asked of. */
    public Optional<DocumentPath> pathOf(Demand demand, CollectionDef collection, Document guarded) {
        PathTemplate other = demand.document();
        return other == null
                ? Optional.of(guarded.path())
                : client.resolve(
                        other,
                        name -> Relations.valueOf(
                                demand.bound().getOrDefault(name, new FieldOrWildcard.Wildcard(name)),
                                collection,
                                guarded));
    }

    /** The values that a test names. */
    List<Datum> wanted(Demand demand, CollectionDef holder) {
        List<Value> values = demand.match()
                .map(test -> test.<List<Value>>match(
                        equals -> List.of(equals.value()),
                        Match.In::values,
                        contains -> List.of(contains.value()),
                        absent -> List.of(),
                        same -> List.of(),
                        differs -> List.of(differs.value()),
                        includes -> List.of()))
                .orElse(List.of());
        return Lists.found(
                values,
                value -> client.valueOf(value, demand.test().testedField().flatMap(holder::field)));
    }

    private boolean passes(Demand demand, CollectionDef holder, Document subject, Optional<Datum> operand) {
        Grant test = demand.test();
        Datum uid = new Datum.Text(client.uid());
        if (test instanceof Grant.Owner owner) {
            return Relations.valueOf(owner.holder().withField(client::resolve), holder, subject)
                    .equals(Optional.of(uid));
        }
        if (test instanceof Grant.Account account) {
            return client.hasAccount(account);
        }
        Optional<Datum> found = test instanceof Grant.Claim claim
                ? client.claim(claim.name())
                : test.testedField().map(client::resolve).flatMap(subject::get);
        if (test instanceof Grant.Member) {
            Datum no = new Datum.Bool(false);
            return found.filter(list -> list.arrayElements().contains(uid)
                            || !list.mapEntries().getOrDefault(client.uid(), no).equals(no))
                    .isPresent();
        }
        Match match = demand.match().orElse(null);
        if (match == null) {
            return test instanceof Grant.Exists || client.signedIn();
        }
        List<Datum> wanted = wanted(demand, holder);
        return found.filter(value -> match.match(
                        equals -> Lists.any(wanted, value::sameAs),
                        in -> Lists.any(wanted, value::sameAs),
                        contains -> Lists.any(value.arrayElements(), element -> Lists.any(wanted, element::sameAs)),
                        present -> true,
                        same -> operand.filter(value::sameAs).isPresent(),
                        differs -> Lists.none(wanted, value::sameAs),
                        includes -> operand.filter(element -> Lists.any(value.arrayElements(), element::sameAs))
                                .isPresent()))
                .isPresent();
    }

    /** What a query leaves open may be anything, so it shows no negation. */
    private boolean isShown(Demand demand, CollectionDef collection, Document least) {
        if (!demand.negated()) {
            return true;
        }
        List<FieldOrWildcard> inputs = Lists.concat(
                demand.operand().stream().toList(),
                demand.test() instanceof Grant.Owner owner && demand.document() == null
                        ? List.of(owner.holder())
                        : List.of());
        if (Lists.any(
                        inputs,
                        input ->
                                Relations.valueOf(input, collection, least).equals(Optional.of(new Datum.Text(ANY_ID))))
                || (demand.document() != null
                        && pathOf(demand, collection, least)
                                .filter(path -> path.segments().contains(ANY_ID))
                                .isPresent())) {
            return false;
        }
        return demand.ownField()
                .map(client::resolve)
                .map(field -> least.get(field)
                        .filter(value -> !(value instanceof Datum.ListOf)
                                && !(demand.test() instanceof Grant.Member)
                                && excludes(value, demand, collection))
                        .isPresent())
                .orElse(true);
    }

    private boolean excludes(Datum known, Demand demand, CollectionDef collection) {
        Datum others = known.mapEntries().get(ANY_ID);
        List<Datum> denied = demand.test() instanceof Grant.Owner
                ? List.of(new Datum.Text(client.uid()))
                : wanted(demand, collection);
        return others == null
                || (!denied.isEmpty() && Lists.all(denied, value -> Lists.any(others.elements(), value::sameAs)));
    }
}
