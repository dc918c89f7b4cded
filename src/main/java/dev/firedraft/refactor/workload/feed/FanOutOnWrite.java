package dev.firedraft.refactor.workload.feed;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a pull feed, which asks for the documents of a list of authors, into one that a trigger writes for each reader.
 *
 * @param filter the query's {@code in}, on a field that references {@code users}
 */
public record FanOutOnWrite(StepRef ref, CollectionDef source, Clause.Compare filter, CollectionDef users)
        implements CheckedRefactoring {
    private static final long CHUNK = 500;

    public static Optional<FanOutOnWrite> of(Analysis analysis, StepRef ref) {
        if (!(ref.step() instanceof Step.Query query)
                || ref.estimate().collections().size() != 1) {
            return Optional.empty();
        }
        CollectionDef source = StepRefs.collection(analysis, ref);
        return query.where().stream()
                .flatMap(clause -> clause instanceof Clause.Compare filter && filter.operator() == Operator.IN
                        ? Stream.of(filter)
                        : Stream.empty())
                .flatMap(filter -> source
                        .field(filter.field())
                        .map(Field::references)
                        .flatMap(analysis.catalog()::document)
                        .filter(users -> users.id() instanceof IdScheme.Uid
                                && users.path().depth() == 1)
                        .map(users -> new FanOutOnWrite(ref, source, filter, users))
                        .stream())
                .findFirst();
    }

    @Override
    public String title() {
        return "Fan out on write, to a feed for each reader";
    }

    /** The followers of a typical author. */
    public double recipients(Analysis analysis) {
        Following following = following(analysis);
        Population population = analysis.storage().population();
        if (analysis.collection(following.relation().path()).isEmpty()) {
            return population.perParent(following.relation()).typical() / Math.max(1, population.documents(users));
        }
        Field followed = following.relation().field(following.followed()).orElseThrow();
        return population.pointingAtOne(following.relation(), followed, users).typical();
    }

    /** A typical document, without the fields that a feed leaves behind. */
    public double copyBytes(Analysis analysis) {
        DocumentSize whole = analysis.storage().sizes().document(source);
        List<Field> carried = carried();
        return whole.bytes().typical()
                - whole.parts().stream()
                        .filter(part -> Field.find(source.fields(), part.field())
                                .filter(field -> !carried.contains(field))
                                .isPresent())
                        .mapToDouble(part -> part.bytes().typical())
                        .sum();
    }

    @Override
    public void check(Usages usages) {
        Step.Query query = StepRefs.query(ref);
        Following following = following(usages.analysis());
        CheckedRefactoring.require(
                following.relation().field(following.followed()).isPresent(),
                "The list comes from a field that is not there.");
        CheckedRefactoring.require(
                ref.pattern().actor() != Actor.Plain.ANONYMOUS, "A visitor who is not signed in has no feed.");
        CheckedRefactoring.require(
                source.path().depth() == 1 || ref.isGroupQuery(),
                "It reads under one parent, and a feed would mix them all.");
        CheckedRefactoring.require(
                query.nearest() == null && query.common().forEach().isEmpty(), "It is not one plain query.");
        CheckedRefactoring.require(source.variants() == null, "Its documents have several shapes.");
        CheckedRefactoring.require(
                carried().stream().noneMatch(Field::isSharded),
                "It shows a sharded counter, whose total is in no document.");
        CheckedRefactoring.require(filter.field().segments().size() == 1, "The author is inside a map.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Analysis analysis = usages.analysis();
        Following following = following(analysis);
        CollectionDef feed = feed(usages, following);
        String id = source.path().collectionId();
        Notes notes = new Notes();
        notes.note("Write the trigger that copies each document of " + id + " to the "
                + feed.path().collectionId() + " of about " + Figures.count(recipients(analysis), "follower") + ", "
                + CHUNK + " in a commit. " + Trigger.DELIVERY_NOTE);
        notes.note("A new follower sees only later " + id
                + ", and a former one keeps the old, unless you fill and clear feeds then too. That is not counted.");
        if (carried().stream().anyMatch(field -> field.derived() != null)) {
            notes.note(
                    "The feed carries a counter, so each move of it rewrites every copy. Leave it out of uses first, if the screen can do without.");
        }
        if (!Readers.isOpenTo(source, Operation.LIST, Actor.Plain.USER)) {
            notes.gain("Every follower of an author can read that author's " + id + " in "
                    + feed.path().collectionId() + ", whatever the grants of " + id + " say.");
        }
        Optional<CollectionDef> relation =
                usages.model().collection(following.relation().path());
        if (relation.isEmpty()) {
            notes.note("The model did not say who follows whom, so "
                    + following.relation().path().collectionId() + " is new. Add the patterns that write it.");
            notes.gain("A signed-in user can create, read and delete their own "
                    + following.relation().path().collectionId() + ".");
        } else if (!relation.get().equals(following.relation())) {
            notes.note("Store each id of " + following.relation().path().collectionId() + " in " + following.followed()
                    + " too, by which the trigger finds followers.");
        }
        Model model = following.addedTo(usages.model());
        return notes.on(
                StepRefs.rewrite(model.withCollections(Lists.append(model.collections(), feed)), ref, reading(feed)));
    }

    private CollectionDef feed(Usages usages, Following following) {
        Analysis analysis = usages.analysis();
        String id = usages.freeId("feed", source.path().collectionId() + "Feed");
        List<Grant> reader = List.of(Grant.Owner.ofId(users.path()));
        Amount perAuthor = AmountArithmetic.quotient(
                AmountArithmetic.typical(AmountArithmetic.inAll(analysis, source.path())),
                AmountArithmetic.typical(AmountArithmetic.perParent(analysis, users)));
        Set<FanOut.Event> events = carried().stream().allMatch(Field::immutable)
                ? Set.of(FanOut.Event.CREATE, FanOut.Event.DELETE)
                : Set.of(FanOut.Event.values());
        return CollectionDef.at(users.path()
                        .child(
                                id,
                                Steps.wildcard(
                                        users.path(), Names.idOf(source.path().collectionId()))))
                .withDescription(
                        "A copy of each of the " + source.path().collectionId() + " of those whom this user follows.")
                .withCount(Spread.NONE
                        .withTypical(AmountArithmetic.product(AmountArithmetic.of(recipients(analysis)), perAuthor))
                        .withWorst(new Spread.Unbounded()))
                .withId(new IdScheme.References(source.path()))
                .withFields(Lists.map(carried(), Readers::replica))
                .withAccess(new Access(Map.of(Operation.GET, reader, Operation.LIST, reader)))
                .withFanOut(new FanOut(
                        source.path(),
                        following.audience(filter.field().first()),
                        following.recipient(),
                        false,
                        events,
                        CHUNK));
    }

    private AccessPattern reading(CollectionDef feed) {
        Step.Query query = StepRefs.query(ref);
        Map<String, Value> reader = Steps.binding(
                        Map.of(), users.path().lastSegment(), ref.isClient() ? new Value.Caller() : null)
                .bindings();
        Step onFeed = query.withPath(feed.path().collection())
                .withScope(QueryScope.COLLECTION)
                .withWhere(query.where().stream()
                        .filter(clause -> !clause.equals(filter))
                        .toList())
                .withChunkSize(null)
                .withCommon(query.common().withBindings(reader).withTimes(null));
        AccessPattern pattern = StepEdits.replace(ref.pattern(), ref.position(), onFeed);
        if (filter.value() instanceof Value.StepResult list) {
            StepRef read = ref.named(list.stepId()).orElseThrow();
            List<FieldPath> uses = Steps.uses(read.step());
            boolean onlyForList =
                    uses.isEmpty() ? read.step() instanceof Step.Query : uses.equals(List.of(list.field()));
            return onlyForList && read.dependents().count() == 1 ? StepEdits.remove(pattern, read.position()) : pattern;
        }
        Set<String> passed = PatternEdits.parametersOf(pattern.withParams(List.of()));
        return pattern.withParams(pattern.params().stream()
                .filter(param -> passed.contains(param.name()))
                .toList());
    }

    /** The fields that the pattern shows, takes, filters or sorts by. */
    private List<Field> carried() {
        Step.Query query = StepRefs.query(ref);
        Set<String> names = Stream.of(
                        query.uses().stream(),
                        Steps.queried(query).stream(),
                        ref.dependents().flatMap(later -> later.takes(ref).stream()))
                .flatMap(fields -> fields)
                .map(FieldPath::first)
                .collect(toSet());
        return source.fields().stream()
                .filter(field ->
                        (query.uses().isEmpty() && query.aggregate().isEmpty()) || names.contains(field.name()))
                .toList();
    }

    private Following following(Analysis analysis) {
        return Following.of(analysis, ref, filter.value(), users)
                .orElseThrow(() -> new EditRefused("The model does not show who follows whom."));
    }
}
