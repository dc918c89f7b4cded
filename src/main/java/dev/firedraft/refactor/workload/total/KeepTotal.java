package dev.firedraft.refactor.workload.total;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.CompoundTests;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Stores a count or a sum, and reads that in place of the documents.
 *
 * @param summary in a document of its own, which a trigger keeps; else in the document that the others belong to
 */
public record KeepTotal(Totalling total, boolean summary) implements CheckedRefactoring {
    @Override
    public String title() {
        return summary ? "Keep a summary document by a trigger" : "Keep a counter";
    }

    @Override
    public void check(Usages usages) {
        Totalling.Scope scope = scope(usages);
        Actor actor = total.ref().actor();
        if (summary) {
            require(
                    actor.isServer() || Lists.any(summaryGrants(usages, scope), grant -> Grants.mayAdmit(grant, actor)),
                    "The grants of " + sourceId() + " cannot be asked of a summary.");
        } else {
            CollectionDef owner = scope.owner();
            require(
                    owner != null && isReadable(usages, owner, scope),
                    "The pattern cannot read a document that they belong to.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Totalling.Scope scope = scope(usages);
        Notes notes = new Notes();
        CollectionDef holder = summary ? summaryDocument(usages, scope) : requireNonNull(scope.owner());
        Derived.Keeper keeper = keeper(usages);
        PathTemplate source = total.source().path();
        List<FieldPath> uses = new ArrayList<>();
        List<Derived.Source> sums = Lists.map(total.summed(), field -> new Derived.Sum(source, field));
        for (Derived.Source wanted : Lists.insert(sums, 0, new Derived.Count(source))) {
            Predicate<Field> keepsIt = field -> field.derived() != null
                    && field.derived().source().equals(wanted)
                    && Objects.equals(field.derived().via(), scope.via());
            List<PlacedField> existing = PlacedField.matching(holder, keepsIt);
            if (!existing.isEmpty()) {
                uses.add(existing.get(0).path());
            } else {
                Field counter = counter(holder, new Derived(wanted, keeper, scope.via(), null));
                holder = holder.withFields(Lists.append(holder.fields(), counter));
                uses.add(FieldPath.of(counter.name()));
                announce(holder, counter.name(), keeper, notes);
                if (widensReading(usages)) {
                    notes.exposure("Whoever can read " + (summary ? holder.path() : holder.collectionId())
                            + " now sees " + counter.name() + ", a total of " + sourceId() + ".");
                }
            }
        }
        Model model = CollectionEdits.put(usages.model(), holder);
        Step.Query query = total.query();
        Step get = new Step.Get(holder.path(), false, query.listen(), List.copyOf(uses), query.common());
        return notes.on(total.ref().replace(model, get.withBindings(scope.bindings())));
    }

    public Derived.Keeper keeper(Usages usages) {
        return !summary && clientsCanKeep(scope(usages)) ? Derived.Keeper.CLIENT : Derived.Keeper.TRIGGER;
    }

    /** A summary that has only the query's own grants shows nobody more. */
    @Override
    public boolean widensReading(Usages usages) {
        Totalling.Scope scope = scope(usages);
        CollectionDef holder = summary ? summaryDocument(usages, scope) : requireNonNull(scope.owner());
        List<Grant> counting = summaryGrants(usages, scope);
        boolean sameGrants = Lists.all(
                Grants.of(holder, Operation.GET, Operation.LIST),
                grant -> counting.contains(Grants.map(grant, test -> Grants.askedOf(holder.path(), test))));
        return !sameGrants && !Readers.alreadySee(usages, holder, total.source(), Operation.LIST);
    }

    private Field counter(CollectionDef holder, Derived derived) {
        FieldPath summed = derived.summed().orElse(null);
        String name = Names.unique(
                summed == null ? Words.singular(sourceId()) + "Count" : summed.last() + "Sum",
                taken -> holder.hasField(taken));
        FieldType type = summed == null
                ? FieldType.INTEGER
                : total.source().field(summed).orElseThrow().type();
        return Field.of(name, type).withDerived(derived);
    }

    private void announce(CollectionDef holder, String counter, Derived.Keeper keeper, Notes notes) {
        String id = holder.collectionId();
        notes.note("Work out the totals of the stored " + sourceId() + " once, before the app relies on them.");
        if (keeper == Derived.Keeper.CLIENT) {
            notes.note("The app moves " + counter + " in the same commit as it creates or deletes a document of "
                    + sourceId() + ".");
            notes.gain("Whoever may create or delete in " + sourceId() + " now moves " + id + "." + counter
                    + " by one as they do so.");
        } else {
            notes.note("Generate and deploy the trigger that keeps the totals. They lag behind " + sourceId()
                    + " by a moment. " + Trigger.DELIVERY_NOTE);
        }
    }

    /** Rules can tie a counter's move to the counted document only where its id is the caller's. */
    private boolean clientsCanKeep(Totalling.Scope scope) {
        Grant ownId = Grant.Owner.ofId(total.source().path());
        List<Grant> writers = Grants.of(total.source(), Operation.CREATE, Operation.DELETE);
        return total.summed().isEmpty()
                && scope.via() == null
                && !writers.isEmpty()
                && Lists.all(writers, grant -> Grants.tests(grant).contains(ownId));
    }

    private CollectionDef summaryDocument(Usages usages, Totalling.Scope scope) {
        CollectionDef owner = scope.owner();
        return usages.linksTo(total.source(), Link.Counter.class).stream()
                .filter(counter -> Objects.equals(counter.derived().via(), scope.via()))
                .map(Link::holder)
                .filter(holder -> holder.path().isSingleDocument()
                        && usages.catalog().parent(holder).equals(Optional.ofNullable(owner)))
                .filter(holder -> Readers.isOpenTo(
                        usages, holder, Operation.GET, total.ref().actor()))
                .filter(holder -> owner == null
                        || holder.path().wildcards().equals(owner.path().wildcards()))
                .findFirst()
                .orElseGet(() -> newSummary(usages, scope));
    }

    private CollectionDef newSummary(Usages usages, Totalling.Scope scope) {
        CollectionDef owner = scope.owner();
        String id = usages.freeId("summaries", sourceId() + "Summaries");
        PathTemplate path = owner == null
                ? new PathTemplate(List.of(id, sourceId()))
                : owner.path().child(id, sourceId());
        return CollectionDef.at(path)
                .withDescription("Totals of " + sourceId() + ", kept by a trigger.")
                .withAccess(Access.SERVERS_ONLY.with(Operation.GET, summaryGrants(usages, scope)));
    }

    /** Those who could run the query: its list grants, where the summary's path can answer what they ask. */
    private List<Grant> summaryGrants(Usages usages, Totalling.Scope scope) {
        CollectionDef owner = scope.owner();
        FieldOrWildcard via = scope.via();
        PathTemplate there = owner == null ? new PathTemplate(List.of()) : owner.path();
        Predicate<FieldOrWildcard> isKnown = wildcard -> {
            int at = wildcard.positionIn(there);
            return at >= 0
                    && at == wildcard.positionIn(total.source().path())
                    && (via == null || at < there.segments().size() - 1);
        };
        Predicate<PathTemplate> isReachable =
                document -> Lists.all(document.wildcards(), name -> isKnown.test(new FieldOrWildcard.Wildcard(name)));
        Predicate<Grant> carries = test -> CompoundTests.isPortable(usages.model(), test)
                && total.source().path().wildcards().stream()
                        .map(FieldOrWildcard.Wildcard::new)
                        .allMatch(wildcard ->
                                isKnown.test(wildcard) || !Wildcards.isNeeded(usages.model(), test, wildcard, null));
        Predicate<Grant> answerable = test -> CompoundTests.isCompound(test)
                ? carries.test(test)
                : Grants.isAboutCallerAlone(test)
                        || (test instanceof Grant.Owner byId
                                && (byId.holder().equals(via) || isKnown.test(byId.holder())))
                        || test.lookup().filter(isReachable).isPresent();
        UnaryOperator<Grant> onSummary =
                test -> via != null && test.equals(new Grant.Owner(via)) ? Grant.Owner.ofId(there) : test;
        List<Grant> listing =
                Lists.filter(total.source().access().of(Operation.LIST), grant -> Grants.allTests(grant, answerable));
        return Lists.map(listing, grant -> Grants.map(grant, onSummary));
    }

    /** By a grant that is open to the actor, or that asks no more than the query had to prove. */
    private boolean isReadable(Usages usages, CollectionDef owner, Totalling.Scope scope) {
        Actor actor = total.ref().actor();
        List<Grant> proved = summaryGrants(usages, scope);
        List<Grant> getting = Lists.map(
                owner.access().of(Operation.GET),
                grant -> Grants.map(grant, test -> Grants.askedOf(owner.path(), test)));
        return Readers.isOpenTo(usages, owner, Operation.GET, actor)
                || proved.stream()
                        .anyMatch(grant ->
                                Grants.mayAdmit(grant, actor) && Grants.isWithin(grant, getting, owner.path()));
    }

    private Totalling.Scope scope(Usages usages) {
        return total.scope(usages.catalog())
                .orElseThrow(() -> new EditRefused("No stored total can follow the query's filters or its limit."));
    }

    private String sourceId() {
        return total.source().collectionId();
    }
}
