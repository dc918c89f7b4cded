package dev.firedraft.refactor;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.WideMatch;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Who uses each collection. Each table is built in one pass at its first use, so a check that finds nothing pays nothing. */
public final class Usages {

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    /**
     * A test, in a grant of {@code guarded}, that looks at another document.
     *
     * @param fixed whether it is in a compound test or a transition, where no refactoring rewrites it
     */
    public record Lookup(CollectionDef guarded, PathTemplate document, Grant test, boolean fixed) {}

    private final Analysis analysis;
    private @Nullable Map<PathTemplate, List<StepRef>> steps;
    private @Nullable Map<PathTemplate, List<Lookup>> lookups;
    private @Nullable Map<PathTemplate, List<Link.Copy>> elementCopies;
    private @Nullable Set<String> customWords;

    public Usages(Analysis analysis) {
        this.analysis = analysis;
    }

    public Analysis analysis() {
        return analysis;
    }

    public Model model() {
        return analysis.model();
    }

    public Catalog catalog() {
        return analysis.catalog();
    }

    public Sizes sizes() {
        return analysis.storage().sizes();
    }

    public Links links() {
        return analysis.links();
    }

    public CollectionDef collection(PathTemplate path) {
        return catalog()
                .document(path)
                .filter(found -> found.path().equals(path))
                .orElseThrow(() -> new EditRefused("The model has no collection " + path + "."));
    }

    /** The steps that name a collection, in the model's order. */
    public List<StepRef> steps(CollectionDef collection) {
        if (steps == null) {
            steps = index(StepRef.in(analysis).toList(), StepRef::collections);
        }
        return steps.getOrDefault(collection.path(), List.of());
    }

    public List<Step.Write> writes(CollectionDef collection) {
        return Lists.ofType(Lists.map(steps(collection), StepRef::step), Step.Write.class);
    }

    public List<Step.Query> queries(CollectionDef collection) {
        return Lists.ofType(Lists.map(steps(collection), StepRef::step), Step.Query.class);
    }

    /** Changes the steps that name a collection, in a model whose paths are still the analysed ones. */
    public Model changeSteps(Model model, CollectionDef collection, UnaryOperator<Step> change) {
        return Parts.steps(model, (pattern, step) -> touches(step, collection) ? change.apply(step) : step);
    }

    public boolean touches(Step step, CollectionDef collection) {
        return catalog().touchedBy(step).contains(collection);
    }

    /** The links of one kind that point at, copy, count or fan out a collection. */
    public <T extends Link> List<T> linksTo(CollectionDef collection, Class<T> kind) {
        return links().to(collection, kind);
    }

    public List<Lookup> lookups(CollectionDef collection) {
        if (lookups == null) {
            List<Lookup> all = Lists.flatMap(catalog().collections(), this::lookupsBy);
            lookups = index(
                    all,
                    lookup -> catalog()
                            .document(lookup.document())
                            .map(found -> List.of(found.path()))
                            .orElse(List.of()));
        }
        return lookups.getOrDefault(collection.path(), List.of());
    }

    private List<Lookup> lookupsBy(CollectionDef guarded) {
        List<Grant> fixed = Grants.singleTests(model(), CompoundTests.of(guarded));
        return Lists.found(
                Grants.testsOf(model(), guarded),
                test -> test.lookup().map(document -> new Lookup(guarded, document, test, fixed.contains(test))));
    }
    /** The fields that roles, compound tests, {@code sets} and life cycles name, in this collection or in a look-up of it. */
    public List<FieldPath> fixedFields(CollectionDef collection) {
        List<FieldPath> asked = Lists.found(
                lookups(collection),
                lookup -> lookup.fixed() && lookup.test() instanceof Grant.OnDocument other
                        ? other.test().testedField()
                        : Optional.empty());
        return Lists.union(CompoundTests.fieldsOf(model(), collection), asked);
    }
    /** Refuses to take away fields that one of those names, or that an element elsewhere copies. */
    public void requireMovable(CollectionDef collection, Predicate<FieldPath> moved) {
        Lists.first(fixedFields(collection), moved).ifPresent(field -> {
            throw new EditRefused("A role, a life cycle, or a grant with any, not, with, sameAs, absent or sets names "
                    + field + " of " + collection.collectionId() + ".");
        });
        requireNotCopiedIntoElements(collection, moved);
    }

    public void requireNotCopiedIntoElements(CollectionDef source, Predicate<FieldPath> moved) {
        if (elementCopies == null) {
            List<Link.Copy> all = Lists.flatMap(
                    catalog().collections(),
                    holder -> Lists.found(
                            ElementCopy.allOf(holder),
                            copy -> links().sourceOf(holder, copy.copyOf())
                                    .map(from ->
                                            new Link.Copy(holder, copy.array().path(), copy.copyOf(), from))));
            elementCopies = index(all, copy -> List.of(copy.source().path()));
        }
        for (Link.Copy copy : elementCopies.getOrDefault(source.path(), List.of())) {
            require(
                    !moved.test(copy.copyOf().field()),
                    "The elements of " + copy.holder().collectionId() + "." + copy.field() + " copy "
                            + copy.copyOf().field() + " from " + source.collectionId() + ".");
        }
    }
    /** Values are unique among the documents of one collection under one parent, so to regroup those would change what that means. */
    public void requireNoUnique(CollectionDef collection, Predicate<FieldPath> moved) {
        for (Claims claims : Claims.allOf(collection)) {
            require(
                    !moved.test(claims.unique().path()),
                    claims.unique().path() + " is unique among the " + collection.collectionId() + " as they lie now.");
        }
    }
    /** The feeds that find their recipients in a collection. */
    public List<CollectionDef> feedsAddressedBy(CollectionDef collection) {
        return Lists.filter(
                catalog().collections(),
                feed -> feed.fanOut() != null && touches(feed.fanOut().audience(), collection));
    }

    /** The tests of fields that grants make of these documents: their own, and those of other collections. */
    public List<Grant> fieldTests(CollectionDef collection) {
        List<Grant.OnDocument> asked =
                Lists.ofType(Lists.map(lookups(collection), Lookup::test), Grant.OnDocument.class);
        List<Grant> all = Lists.concat(Grants.testsOf(model(), collection), Lists.map(asked, Grant.OnDocument::test));
        return Lists.filter(all, test -> test.testedField().isPresent());
    }

    public boolean isTestedForPresence(CollectionDef collection, FieldPath field) {
        return Lists.any(
                fieldTests(collection),
                test -> test instanceof Grant.FieldMatch match
                        && match.field().equals(field)
                        && match.test() instanceof Match.Absent);
    }
    /** The fields that those tests read. */
    public List<FieldPath> testedFields(CollectionDef collection) {
        return Lists.found(fieldTests(collection), Grant::testedField);
    }

    /** Rules written by hand cannot be rewritten, so what they name stays where it is. */
    public void requireNotInCustomRules(String name) {
        if (customWords == null) {
            List<Grant> tests =
                    Lists.flatMap(catalog().collections(), collection -> Grants.testsOf(model(), collection));
            String grants = Lists.join(Lists.ofType(tests, Grant.Custom.class), Grant.Custom::expression, " ");
            customWords = WORD.matcher(analysis().policy().customRules().text() + " " + grants + " " + matchedNames())
                    .results()
                    .map(MatchResult::group)
                    .collect(toSet());
        }
        require(!customWords.contains(name), "A rule written by hand names " + name + ".");
    }

    /** A collection that leaves or enters the reach of a match changes hands, and no refactoring rewrites what a {@code with} reads elsewhere. */
    private String matchedNames() {
        List<Grant> all = Roles.partsOf(
                model(),
                Lists.flatMap(
                        Lists.concat(catalog().collections(), Lists.map(model().matches(), WideMatch::asCollection)),
                        Roles::statedBy));
        return Lists.join(
                        model().matches(),
                        match -> match.path() + " "
                                + Lists.join(
                                        Roles.partsOf(model(), Roles.statedBy(match.asCollection())),
                                        GrantWords::of,
                                        " "),
                        " ")
                + " "
                + Lists.join(
                        Lists.ofType(all, Grant.With.class),
                        with -> with.sources().isEmpty() ? "" : GrantWords.of(with),
                        " ");
    }

    /** A fixed document inside a collection of many is declared apart, and a step on that collection may mean either. */
    public void requireNoOverlap(CollectionDef collection) {
        PathTemplate path = collection.path();
        for (CollectionDef other : catalog().group(path.collectionId())) {
            require(
                    other.path().equals(path)
                            || other.path().depth() != path.depth()
                            || !(path.isPrefixOf(other.path()) || other.path().isPrefixOf(path)),
                    path + " shares its collection with " + other.path() + ".");
        }
    }

    /** Refuses a field that a query, a grant, a copy, a sum or a feed depends on. */
    public void requireOnlyShown(CollectionDef holder, FieldPath field) {
        requireNotInCustomRules(field.last());
        for (StepRef ref : steps(holder)) {
            require(
                    !(ref.step() instanceof Step.Query query) || Lists.none(Steps.queried(query), field::overlaps),
                    ref.who() + " filters, sorts or aggregates by " + field + ".");
        }
        require(Lists.none(testedFields(holder), field::overlaps), "A grant tests " + field + ".");
        requireMovable(holder, field::overlaps);
        requireNoUnique(holder, field::overlaps);
        for (Link link : linksTo(holder, Link.class)) {
            boolean takesIt = link.match(
                    reference -> false,
                    copy -> field.overlaps(copy.copyOf().field()),
                    counter ->
                            counter.derived().summed().filter(field::overlaps).isPresent(),
                    feed -> feed.holder().has(field));
            require(!takesIt, link.holder().collectionId() + " copies or sums " + field + ".");
        }
    }

    /** A collection and all that lies under it. */
    public List<CollectionDef> subtree(CollectionDef top) {
        return Lists.insert(Lists.flatMap(catalog().children(top), this::subtree), 0, top);
    }

    /** Whether a client can already list it without naming a parent. */
    public boolean isListedWhole(CollectionDef collection) {
        return collection.path().depth() == 1
                || Lists.any(steps(collection), ref -> ref.isClient() && ref.isGroupQuery());
    }

    /** An id that no collection has, since rules and indexes for a group would take in every namesake. */
    public String freeId(String wanted, String otherwise) {
        Predicate<String> taken = id ->
                !catalog().group(id).isEmpty() || PathTemplate.parse(id).fault().isPresent();
        UnaryOperator<String> usable = id -> StringUtils.truncate(id.replaceAll("[/{}.]|^_+", ""), 100);
        return taken.test(usable.apply(wanted)) ? Names.unique(usable.apply(otherwise), taken) : usable.apply(wanted);
    }

    private static <T> Map<PathTemplate, List<T>> index(List<T> items, Function<T, List<PathTemplate>> paths) {
        Map<PathTemplate, List<T>> index = new HashMap<>();
        for (T item : items) {
            paths.apply(item)
                    .forEach(path -> index.computeIfAbsent(path, key -> new ArrayList<>())
                            .add(item));
        }
        return index;
    }
}
