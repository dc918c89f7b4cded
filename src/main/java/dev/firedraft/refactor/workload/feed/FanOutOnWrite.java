package dev.firedraft.refactor.workload.feed;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.edit.CollectionEdits;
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
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a pull feed, which asks for the documents of a list of authors, into one that a trigger writes for each reader.
 *
 * @param filter the query's {@code in}, on a field that references {@code users}
 */
public record FanOutOnWrite(StepRef ref, CollectionDef source, Clause.Compare filter, CollectionDef users)
        implements CheckedRefactoring {
    private static final long CHUNK = 500;

    public static Optional<FanOutOnWrite> of(Analysis analysis, StepRef ref) {
        if (!(ref.step() instanceof Step.Query query) || ref.collections().size() != 1) {
            return Optional.empty();
        }
        CollectionDef source = ref.collection(analysis);
        List<Clause.Compare> lists = Lists.filter(Steps.filters(query), filter -> filter.operator() == Operator.IN);
        return Lists.firstFound(
                lists,
                filter -> source.field(filter.field())
                        .map(Field::references)
                        .flatMap(analysis.catalog()::document)
                        .filter(users -> users.id() instanceof IdScheme.Uid
                                && users.path().depth() == 1)
                        .map(users -> new FanOutOnWrite(ref, source, filter, users)));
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
        Step.Query query = ref.query();
        Following following = following(usages.analysis());
        require(following.relation().has(following.followed()), "The list comes from a field that is not there.");
        require(ref.actor() != Actor.Plain.ANONYMOUS, "A visitor who is not signed in has no feed.");
        require(
                source.path().depth() == 1 || ref.isGroupQuery(),
                "It reads under one parent, and a feed would mix them all.");
        require(
                query.nearest() == null
                        && query.near() == null
                        && query.common().forEach().isEmpty(),
                "It is not one plain query.");
        require(source.variants() == null, "Its documents have several shapes.");
        require(Lists.none(carried(), Field::isSharded), "It shows a sharded counter, whose total is in no document.");
        require(filter.field().segments().size() == 1, "The author is inside a map.");
    }

    @Override
    public boolean widensReading(Usages usages) {
        return !Readers.isOpenTo(usages, source, Operation.LIST, Actor.Plain.USER);
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Analysis analysis = usages.analysis();
        Following following = following(analysis);
        CollectionDef feed = feed(usages, following);
        String id = source.collectionId();
        Notes notes = new Notes();
        notes.note("Generate and deploy the trigger that copies each document of " + id + " to the "
                + feed.collectionId() + " of about " + Figures.count(recipients(analysis), "follower") + ", "
                + CHUNK + " in a commit. " + Trigger.DELIVERY_NOTE);
        notes.note("A new follower sees only later " + id
                + ", and a former one keeps the old, unless you fill and clear feeds then too. That is not counted.");
        if (Lists.any(carried(), field -> field.derived() != null)) {
            notes.note(
                    "The feed carries a counter, so each move of it rewrites every copy. Leave it out of uses first, if the screen can do without.");
        }
        if (widensReading(usages)) {
            notes.exposure("Every follower of an author can read that author's " + id + " in " + feed.collectionId()
                    + ", whatever the grants of " + id + " say.");
        }
        String follows = following.relation().collectionId();
        Optional<CollectionDef> relation =
                usages.model().collection(following.relation().path());
        if (relation.isEmpty()) {
            notes.note("The model did not say who follows whom, so " + follows
                    + " is new. Add the patterns that write it.");
            notes.gain("A signed-in user can create, read and delete their own " + follows + ".");
        } else if (!relation.get().equals(following.relation())) {
            notes.note("Store each id of " + follows + " in " + following.followed()
                    + " too, by which the trigger finds followers.");
        }
        Model model = CollectionEdits.put(usages.model(), following.relation());
        return notes.on(ref.replacePattern(CollectionEdits.put(model, feed), reading(feed)));
    }

    private CollectionDef feed(Usages usages, Following following) {
        Analysis analysis = usages.analysis();
        String id = usages.freeId("feed", source.collectionId() + "Feed");
        List<Grant> reader = List.of(Grant.Owner.ofId(users.path()));
        Amount perAuthor = AmountArithmetic.quotient(
                AmountArithmetic.typical(AmountArithmetic.inAll(analysis, source.path())),
                AmountArithmetic.typicalPerParent(analysis, users));
        Set<FanOut.Event> events = Lists.all(carried(), Field::immutable)
                ? Set.of(FanOut.Event.CREATE, FanOut.Event.DELETE)
                : Set.of(FanOut.Event.values());
        Step.Query audience = following.audience(filter.field().first());
        Spread count = Spread.NONE
                .withTypical(AmountArithmetic.product(AmountArithmetic.of(recipients(analysis)), perAuthor))
                .withWorst(new Spread.Unbounded());
        return CollectionDef.at(Steps.documentIn(users.path().child(id), Names.idOf(source.collectionId())))
                .withDescription("A copy of each of the " + source.collectionId() + " of those whom this user follows.")
                .withCount(count)
                .withId(new IdScheme.References(source.path()))
                .withFields(Lists.map(carried(), Readers::replica))
                .withAccess(new Access(Map.of(Operation.GET, reader, Operation.LIST, reader)))
                .withFanOut(new FanOut(source.path(), audience, following.recipient(), false, events, CHUNK));
    }

    private AccessPattern reading(CollectionDef feed) {
        Step.Query query = ref.query();
        Step onFeed = Steps.without(query, filter)
                .withPath(feed.path().collection())
                .withScope(QueryScope.COLLECTION)
                .withChunkSize(null)
                .withBindings(Steps.bind(Map.of(), users.path(), ref.isClient() ? new Value.Caller() : null))
                .withTimes(null);
        AccessPattern pattern = ref.patternWith(onFeed);
        if (filter.value() instanceof Value.StepResult list) {
            StepRef read = ref.named(list.stepId()).orElseThrow();
            List<FieldPath> uses = read.uses();
            boolean onlyForList =
                    uses.isEmpty() ? read.step() instanceof Step.Query : uses.equals(List.of(list.field()));
            return onlyForList && read.dependents().size() == 1 ? StepEdits.remove(pattern, read.position()) : pattern;
        }
        Set<String> passed = PatternEdits.parametersOf(pattern.withParams(List.of()));
        return pattern.withParams(Lists.filter(pattern.params(), param -> passed.contains(param.name())));
    }

    /** The fields that the pattern shows, takes, filters or sorts by. */
    private List<Field> carried() {
        Step.Query query = ref.query();
        List<FieldPath> named = Lists.concat(query.uses(), Lists.concat(Steps.queried(query), ref.passedOn()));
        List<String> names = Lists.map(named, FieldPath::first);
        boolean showsAll = query.uses().isEmpty() && query.aggregate().isEmpty();
        return Lists.filter(source.fields(), field -> showsAll || names.contains(field.name()));
    }

    private Following following(Analysis analysis) {
        return Following.of(analysis, ref, filter.value(), users)
                .orElseThrow(() -> new EditRefused("The model does not show who follows whom."));
    }
}
