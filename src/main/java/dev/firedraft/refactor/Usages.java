package dev.firedraft.refactor;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /** A test, in a grant of {@code guarded}, that looks at another document. */
    public record Lookup(CollectionDef guarded, PathTemplate document, Grant test) {}

    private final Analysis analysis;
    private @Nullable Map<PathTemplate, List<StepRef>> steps;
    private @Nullable Map<PathTemplate, List<Lookup>> lookups;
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
            List<Lookup> all = Lists.flatMap(
                    catalog().collections(),
                    guarded -> Lists.found(
                            Grants.testsOf(guarded),
                            test -> test.lookup().map(document -> new Lookup(guarded, document, test))));
            lookups = index(
                    all,
                    lookup -> catalog()
                            .document(lookup.document())
                            .map(found -> List.of(found.path()))
                            .orElse(List.of()));
        }
        return lookups.getOrDefault(collection.path(), List.of());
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
        List<Grant> all = Lists.concat(Grants.testsOf(collection), Lists.map(asked, Grant.OnDocument::test));
        return Lists.filter(all, test -> test.testedField().isPresent());
    }

    /** The fields that those tests read. */
    public List<FieldPath> testedFields(CollectionDef collection) {
        return Lists.found(fieldTests(collection), Grant::testedField);
    }

    /** Rules written by hand cannot be rewritten, so what they name stays where it is. */
    public void requireNotInCustomRules(String name) {
        if (customWords == null) {
            List<Grant> tests = Lists.flatMap(catalog().collections(), Grants::testsOf);
            String grants = Lists.join(Lists.ofType(tests, Grant.Custom.class), Grant.Custom::expression, " ");
            customWords = WORD.matcher(model().customRules() + " " + grants)
                    .results()
                    .map(MatchResult::group)
                    .collect(toSet());
        }
        require(!customWords.contains(name), "A rule written by hand names " + name + ".");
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
