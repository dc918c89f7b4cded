package dev.firedraft.refactor;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Who uses each collection. Each table is built in one pass at its first use, so a rule that finds nothing pays nothing. */
public final class Usages {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    /** A test, in a grant of {@code guarded}, that looks at another document. */
    public record Lookup(CollectionDef guarded, PathTemplate document, Grant test) {}

    private final Analysis analysis;
    private @Nullable Map<PathTemplate, List<StepRef>> visits;
    private @Nullable Map<PathTemplate, List<Lookup>> lookups;
    private @Nullable Map<PathTemplate, List<CollectionDef>> feeds;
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
    public List<StepRef> visits(CollectionDef collection) {
        if (visits == null) {
            visits = new HashMap<>();
            for (PatternEstimate pattern : analysis.patterns()) {
                for (int at = 0; at < pattern.steps().size(); at++) {
                    for (PathTemplate path : pattern.steps().get(at).collections()) {
                        visits.computeIfAbsent(path, key -> new ArrayList<>()).add(new StepRef(pattern, at));
                    }
                }
            }
        }
        return visits.getOrDefault(collection.path(), List.of());
    }

    public List<Lookup> lookups(CollectionDef collection) {
        if (lookups == null) {
            lookups = new HashMap<>();
            for (CollectionDef guarded : catalog().collections()) {
                for (Grant test : Grants.testsOf(guarded)) {
                    PathTemplate document = test.lookup().orElse(null);
                    CollectionDef found = document == null
                            ? null
                            : catalog().document(document).orElse(null);
                    if (document != null && found != null) {
                        lookups.computeIfAbsent(found.path(), key -> new ArrayList<>())
                                .add(new Lookup(guarded, document, test));
                    }
                }
            }
        }
        return lookups.getOrDefault(collection.path(), List.of());
    }

    /** The feeds that find their recipients in a collection. */
    public List<CollectionDef> feedsAddressedBy(CollectionDef collection) {
        if (feeds == null) {
            feeds = new HashMap<>();
            for (CollectionDef feed : catalog().collections()) {
                FanOut fanOut = feed.fanOut();
                for (CollectionDef read :
                        fanOut == null ? List.<CollectionDef>of() : catalog().queriedBy(fanOut.audience())) {
                    feeds.computeIfAbsent(read.path(), key -> new ArrayList<>()).add(feed);
                }
            }
        }
        return feeds.getOrDefault(collection.path(), List.of());
    }

    /** The tests of fields that grants make of these documents: their own, and those of other collections. */
    public List<Grant> fieldTests(CollectionDef collection) {
        return Stream.concat(
                        Grants.testsOf(collection).stream(),
                        lookups(collection).stream()
                                .flatMap(lookup -> lookup.test() instanceof Grant.OnDocument asked
                                        ? Stream.of(asked.test())
                                        : Stream.empty()))
                .filter(test -> test.testedField().isPresent())
                .toList();
    }

    /** Rules written by hand cannot be rewritten, so what they name stays where it is. */
    public void requireNotInCustomRules(String name) {
        if (customWords == null) {
            Stream<String> expressions = catalog().collections().stream()
                    .flatMap(collection -> Grants.testsOf(collection).stream())
                    .flatMap(test ->
                            test instanceof Grant.Custom custom ? Stream.of(custom.expression()) : Stream.empty());
            customWords = Stream.concat(Stream.of(model().customRules()), expressions)
                    .flatMap(text -> WORD.matcher(text).results().map(MatchResult::group))
                    .collect(toSet());
        }
        CheckedRefactoring.require(!customWords.contains(name), "A rule written by hand names " + name + ".");
    }

    /** A fixed document inside a collection of many is declared apart, and a step on that collection may mean either. */
    public void requireNoOverlap(CollectionDef collection) {
        PathTemplate path = collection.path();
        for (CollectionDef other : catalog().group(path.collectionId())) {
            CheckedRefactoring.require(
                    other.path().equals(path)
                            || other.path().depth() != path.depth()
                            || !(path.isPrefixOf(other.path()) || other.path().isPrefixOf(path)),
                    path + " shares its collection with " + other.path() + ".");
        }
    }

    /** A collection and all that lies under it. */
    public List<CollectionDef> subtree(CollectionDef top) {
        return Stream.concat(Stream.of(top), catalog().children(top).stream().flatMap(child -> subtree(child).stream()))
                .toList();
    }

    /** Whether a client can already list it without naming a parent. */
    public boolean isListedWhole(CollectionDef collection) {
        return collection.path().depth() == 1
                || Lists.any(visits(collection), ref -> ref.isClient() && ref.isGroupQuery());
    }

    /** An id that no collection has, since rules and indexes for a group would take in every namesake. */
    public String freeId(String wanted, String otherwise) {
        Predicate<String> taken = id ->
                !catalog().group(id).isEmpty() || PathTemplate.parse(id).fault().isPresent();
        UnaryOperator<String> usable = id -> StringUtils.truncate(id.replaceAll("[/{}.]|^_+", ""), 100);
        return taken.test(usable.apply(wanted)) ? Names.unique(usable.apply(otherwise), taken) : usable.apply(wanted);
    }
}
