package dev.firedraft.advice.workload.fix.feed;

import dev.firedraft.advice.rewrite.Grants;
import dev.firedraft.advice.rewrite.KeptIndexes;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Readers;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.edit.CollectionEdits;
import dev.firedraft.model.edit.EditRefused;
import dev.firedraft.model.link.Link;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Does away with a fanned-out feed: its readers look up whom they follow, and query the source for those. */
public record PullFeed(Link.Feed feed) implements Move {
    @Override
    public String title() {
        return "Drop " + feedId() + ", and pull from " + sourceId();
    }

    @Override
    public void check(Survey survey) {
        CollectionDef holder = feed.holder();
        survey.requireNotInCustomRules(feedId());
        Move.require(
                survey.catalog().children(holder).isEmpty()
                        && survey.links().to(holder, Link.class).isEmpty()
                        && survey.lookups(holder).isEmpty(),
                "Other collections depend on " + feedId() + ".");
        for (Visit visit : survey.visits(holder)) {
            Move.require(
                    visit.step() instanceof Step.Query
                            && !visit.isGroupQuery()
                            && holder.path().depth() == 2,
                    visit.who() + " does more than query one reader's " + feedId() + ".");
            Step.Query query = Visits.query(visit);
            Move.require(
                    query.offset() == null
                            && query.where().stream()
                                    .allMatch(clause -> clause instanceof Clause.Compare filter
                                            && !filter.operator().takesList()),
                    visit.who() + " has a list, an or or an offset, which leaves no room for the list of authors.");
            for (FieldPath field : needed(visit)) {
                Move.require(
                        field.isDocumentName() || feed.source().field(field).isPresent(),
                        sourceId() + " has no " + field + ", which " + visit.who() + " needs.");
            }
            Move.require(
                    Readers.isOpenTo(
                            feed.source(), Operation.LIST, visit.pattern().actor()),
                    visit.who() + " may not list " + sourceId() + ".");
            following(survey, visit, "following");
        }
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Remarks remarks = new Remarks();
        remarks.note("Each reader now reads whom they follow, and then one query for every " + Disjunctions.LIMIT
                + " of them. Delete the trigger and the stored " + feedId() + ".");
        if (feed.fanOut().includeSelf()) {
            remarks.note("Add the reader's own id to the list, since the feed held their own " + sourceId() + " too.");
        }
        boolean atRoot = feed.source().path().depth() == 1;
        if (!atRoot) {
            Grants.announceListing(
                    survey, feed.source(), feed.source().access().of(Operation.LIST), sourceId(), remarks);
        }
        Model model = Steps.splice(survey.model(), survey, feed.holder(), pattern -> {
            UnaryOperator<String> ids = Steps.ids(pattern);
            return (visit, once, inCommit) -> {
                if (!(once instanceof Step.Query query)
                        || !visit.estimate()
                                .collections()
                                .contains(feed.holder().path())) {
                    return Optional.empty();
                }
                String id = ids.apply("following");
                Clause authors = new Clause.Compare(author(), Operator.IN, new Value.StepResult(id, link().field()));
                Step pull = query.withPath(PathTemplate.parse(sourceId()))
                        .withScope(atRoot ? QueryScope.COLLECTION : QueryScope.COLLECTION_GROUP)
                        .withWhere(Lists.insert(query.where(), 0, authors))
                        .withChunkSize((long) Disjunctions.LIMIT)
                        .withUses(query.aggregate().isEmpty() ? shown(query) : List.of())
                        .withCommon(query.common().withBindings(Map.of()));
                return Optional.of(Steps.Splice.of(List.of(following(survey, visit, id), pull)));
            };
        });
        return remarks.on(KeptIndexes.without(
                CollectionEdits.remove(model, feed.holder().path()), survey, feed.holder(), field -> true, remarks));
    }

    /** The audience's query the other way round: the authors of one reader. */
    private Step following(Survey survey, Visit visit, String id) {
        List<CollectionDef> read = survey.catalog().queriedBy(feed.fanOut().audience());
        Move.require(read.size() == 1, "The audience is not one collection.");
        CollectionDef relation = read.get(0);
        PathTemplate path = relation.path();
        String recipient = feed.fanOut().recipient();
        Value reader = Steps.idAt(visit.step(), 1);
        List<FieldPath> uses = List.of(link().field());
        Actor actor = visit.pattern().actor();
        Step step;
        if (PathTemplate.isWildcard(recipient)) {
            Move.require(
                    path.segments().indexOf(recipient) == 1 && path.depth() <= 2,
                    "No query gives the authors that one reader follows.");
            step = (path.depth() == 1
                            ? Step.Get.of(path).withUses(uses)
                            : Step.Query.of(path.collection()).withUses(uses))
                    .withCommon(Steps.binding(Map.of(), recipient, reader).withId(id));
        } else {
            Move.require(path.depth() == 1, "No query gives the authors that one reader follows.");
            step = Step.Query.of(path.collection())
                    .withUses(uses)
                    .withWhere(List.of(new Clause.Compare(FieldPath.parse(recipient), Operator.EQUAL, reader)))
                    .withCommon(Step.Common.NONE.withId(id));
        }
        Operation how = step instanceof Step.Get ? Operation.GET : Operation.LIST;
        Move.require(
                Readers.isOpenTo(relation, how, actor)
                        || (reader instanceof Value.Caller
                                && relation.access().of(how).contains(new Grant.Owner(recipient))),
                visit.who() + " may not read whom the user follows in " + path.collectionId() + ".");
        return step;
    }

    /** The audience's one filter, which compares a field of the relation with the source's author. */
    private Clause.Compare link() {
        List<Clause> where = feed.fanOut().audience().where();
        if (where.size() == 1
                && where.get(0) instanceof Clause.Compare filter
                && (filter.operator() == Operator.EQUAL || filter.operator() == Operator.ARRAY_CONTAINS)
                && filter.value() instanceof Value.Parameter author
                && feed.source().field(FieldPath.of(author.name())).isPresent()) {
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

    private List<FieldPath> needed(Visit visit) {
        Step.Query query = Visits.query(visit);
        return Stream.of(
                        shown(query).stream(),
                        Steps.queried(query).stream(),
                        visit.dependents().flatMap(later -> later.takes(visit).stream()))
                .flatMap(fields -> fields)
                .toList();
    }

    private String feedId() {
        return feed.holder().path().collectionId();
    }

    private String sourceId() {
        return feed.source().path().collectionId();
    }
}
