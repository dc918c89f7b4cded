package dev.firedraft.refactor.workload.feed;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Does away with a fanned-out feed: its readers look up whom they follow, and query the source for those. */
public record PullFeed(Link.Feed feed) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Drop " + feedId() + ", and pull from " + sourceId();
    }

    @Override
    public void check(Usages usages) {
        CollectionDef holder = feed.holder();
        usages.requireNotInCustomRules(feedId());
        require(
                usages.catalog().children(holder).isEmpty()
                        && usages.linksTo(holder, Link.class).isEmpty()
                        && usages.lookups(holder).isEmpty(),
                "Other collections depend on " + feedId() + ".");
        for (StepRef ref : usages.steps(holder)) {
            require(
                    ref.step() instanceof Step.Query
                            && !ref.isGroupQuery()
                            && holder.path().depth() == 2,
                    ref.who() + " does more than query one reader's " + feedId() + ".");
            Step.Query query = ref.query();
            require(
                    query.offset() == null && Steps.hasRoomForList(query),
                    ref.who() + " has a list, an or or an offset, which leaves no room for the list of authors.");
            for (FieldPath field : needed(ref)) {
                require(
                        field.isDocumentName() || feed.source().has(field),
                        sourceId() + " has no " + field + ", which " + ref.who() + " needs.");
            }
            require(
                    Readers.isOpenTo(usages, feed.source(), Operation.LIST, ref.actor()),
                    ref.who() + " may not list " + sourceId() + ".");
            following(usages, ref, "following");
        }
    }

    @Override
    public boolean widensReading(Usages usages) {
        return Grants.exposesByListing(
                usages, feed.source(), feed.source().access().of(Operation.LIST));
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        notes.note("Each reader now reads whom they follow, and then one query for every " + Disjunctions.LIMIT
                + " of them. Delete the trigger and the stored " + feedId() + ".");
        if (feed.fanOut().includeSelf()) {
            notes.note("Add the reader's own id to the list, since the feed held their own " + sourceId() + " too.");
        }
        boolean atRoot = feed.source().path().depth() == 1;
        if (!atRoot) {
            Grants.announceListing(usages, feed.source(), feed.source().access().of(Operation.LIST), sourceId(), notes);
        }
        Model model = Steps.splice(usages.model(), usages, feed.holder(), pattern -> {
            UnaryOperator<String> ids = Steps.ids(pattern);
            return (ref, once, inCommit) -> {
                if (!(once instanceof Step.Query query) || !ref.touches(feed.holder())) {
                    return Optional.empty();
                }
                String id = ids.apply("following");
                Clause authors = new Clause.Compare(author(), Operator.IN, new Value.StepResult(id, link().field()));
                Step pull = query.withPath(PathTemplate.parse(sourceId()))
                        .withScope(atRoot ? QueryScope.COLLECTION : QueryScope.COLLECTION_GROUP)
                        .withWhere(Lists.insert(query.where(), 0, authors))
                        .withChunkSize((long) Disjunctions.LIMIT)
                        .withUses(query.aggregate().isEmpty() ? shown(query) : List.of())
                        .withBindings(Map.of());
                return Optional.of(Steps.Splice.of(List.of(following(usages, ref, id), pull)));
            };
        });
        return notes.on(KeptIndexes.without(
                CollectionEdits.remove(model, feed.holder().path()), usages, feed.holder(), field -> true, notes));
    }

    /** The audience's query the other way round: the authors of one reader. */
    private Step following(Usages usages, StepRef ref, String id) {
        List<CollectionDef> read = usages.catalog().queriedBy(feed.fanOut().audience());
        require(read.size() == 1, "The audience is not one collection.");
        CollectionDef relation = read.get(0);
        PathTemplate path = relation.path();
        FieldOrWildcard recipient = feed.fanOut().recipient();
        Value reader = Steps.idAt(ref.step(), 1);
        List<FieldPath> uses = List.of(link().field());
        Actor actor = ref.actor();
        Step step;
        if (recipient.field().isEmpty()) {
            require(
                    recipient.positionIn(path) == 1 && path.depth() <= 2,
                    "No query gives the authors that one reader follows.");
            step = (path.depth() == 1
                            ? Step.Get.of(path).withUses(uses)
                            : Step.Query.of(path.collection()).withUses(uses))
                    .withBindings(Steps.bind(Map.of(), path, 1, reader));
        } else {
            require(path.depth() == 1, "No query gives the authors that one reader follows.");
            step = Step.Query.of(path.collection())
                    .withUses(uses)
                    .withWhere(List.of(new Clause.Compare(recipient.field().get(), Operator.EQUAL, reader)));
        }
        Operation how = step instanceof Step.Get ? Operation.GET : Operation.LIST;
        require(
                Readers.isOpenTo(usages, relation, how, actor)
                        || (reader instanceof Value.Caller
                                && relation.access().of(how).contains(new Grant.Owner(recipient))),
                ref.who() + " may not read whom the user follows in " + path.collectionId() + ".");
        return step.withId(id);
    }

    /** The audience's one filter, which compares a field of the relation with the source's author. */
    private Clause.Compare link() {
        List<Clause> where = feed.fanOut().audience().where();
        if (where.size() == 1
                && where.get(0) instanceof Clause.Compare filter
                && (filter.operator() == Operator.EQUAL || filter.operator() == Operator.ARRAY_CONTAINS)
                && filter.value() instanceof Value.Parameter author
                && feed.source().hasField(author.name())) {
            return filter;
        }
        throw new EditRefused(
                "The audience is not found by one field of " + sourceId() + ", so it cannot be turned round.");
    }

    private FieldPath author() {
        return FieldPath.of(((Value.Parameter) link().value()).name());
    }

    private List<FieldPath> shown(Step.Query query) {
        return query.uses().isEmpty()
                ? Lists.map(feed.holder().allFields(), field -> FieldPath.of(field.name()))
                : query.uses();
    }

    private List<FieldPath> needed(StepRef ref) {
        Step.Query query = ref.query();
        return Lists.concat(shown(query), Lists.concat(Steps.queried(query), ref.passedOn()));
    }

    private String feedId() {
        return feed.holder().collectionId();
    }

    private String sourceId() {
        return feed.source().collectionId();
    }
}
