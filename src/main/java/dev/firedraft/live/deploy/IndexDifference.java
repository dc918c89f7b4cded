package dev.firedraft.live.deploy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.live.api.BuildState;
import dev.firedraft.live.api.LiveIndex;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Plans the changes of composite indexes. */
final class IndexDifference {
    private IndexDifference() {}

    static void plan(
            List<LiveIndex> live, List<CompositeIndex> needed, Edition edition, boolean prune, PlanDraft draft) {
        Map<CompositeIndex, LiveIndex> present = byMeaning(live, edition);
        Set<CompositeIndex> planned = new HashSet<>();
        Set<CompositeIndex> wanted = new HashSet<>();
        for (CompositeIndex index : needed) {
            if (!planned.add(meaning(index, edition))) {
                continue;
            }
            wanted.addAll(meaning(index, edition).servedBy(edition));
            LiveIndex match = match(present, index, edition).orElse(null);
            if (match == null) {
                create(index, edition, draft);
            } else if (match.state() == BuildState.FAILED && prune) {
                draft.changes.add(new PlanStep.DeleteIndex(match, true));
                // What failed as a unique index is not quietly built as a plain one.
                CompositeIndex.Options options = index.options().withUnique(match.unique());
                create(
                        new CompositeIndex(index.collectionGroup(), index.scope(), index.fields(), options),
                        edition,
                        draft);
            } else if (match.state() == BuildState.FAILED) {
                draft.warnings.add("The build of the " + match.describe()
                        + " failed, so it serves no query. Pruning deletes it and builds it again.");
            }
        }
        for (LiveIndex other : live) {
            CompositeIndex index = other.index();
            if (index == null) {
                draft.warnings.add(
                        "The " + other.describe() + " is of a kind that Firedraft does not know, and is left alone.");
            } else if (!wanted.contains(meaning(index, edition))) {
                if (prune) {
                    draft.addAfterBuilds(new PlanStep.DeleteIndex(other, false));
                } else {
                    draft.kept.add("the " + other.describe());
                }
            }
        }
    }

    private static void create(CompositeIndex index, Edition edition, PlanDraft draft) {
        draft.checkGroup(index.collectionGroup());
        index.refusal(edition)
                .ifPresent(why -> draft.block(
                        "Firestore would refuse the index " + index.describe() + ". " + why,
                        DeployPlan.Remedy.CHANGE_THE_MODEL));
        draft.changes.add(new PlanStep.CreateIndex(index));
    }

    /** Of two that mean the same, the one that is further along. */
    static Map<CompositeIndex, LiveIndex> byMeaning(List<LiveIndex> live, Edition edition) {
        Map<CompositeIndex, LiveIndex> found = new HashMap<>();
        for (LiveIndex one : live) {
            if (one.index() != null) {
                found.merge(
                        meaning(one.index(), edition),
                        one,
                        BinaryOperator.minBy(Comparator.comparing(LiveIndex::state)));
            }
        }
        return found;
    }

    /** Of the live indexes that do this one's work, the one that is furthest along. */
    static Optional<LiveIndex> match(Map<CompositeIndex, LiveIndex> live, CompositeIndex index, Edition edition) {
        return meaning(index, edition).servedBy(edition).stream()
                .flatMap(meaning -> Stream.ofNullable(live.get(meaning)))
                .min(Comparator.comparing(LiveIndex::state));
    }

    private static CompositeIndex meaning(CompositeIndex index, Edition edition) {
        List<IndexField> fields = Lists.map(
                index.fields(),
                field -> field.mode() instanceof IndexMode.Search search
                        ? new IndexField(
                                field.path(), new IndexMode.Search(canonical(Json.parseOrMissing(search.json()))))
                        : field);
        return new CompositeIndex(index.collectionGroup(), index.scope(), fields, index.options()).meaning(edition);
    }

    /** The API gives search settings back in its own order, and without those that are false. */
    private static String canonical(JsonNode node) {
        if (node.isObject()) {
            return node.propertyStream()
                    .filter(member -> !member.getValue().equals(BooleanNode.FALSE))
                    .map(member -> Json.quote(member.getKey()) + ":" + canonical(member.getValue()))
                    .sorted()
                    .collect(joining(",", "{", "}"));
        }
        return node.isArray()
                ? node.valueStream().map(IndexDifference::canonical).collect(joining(",", "[", "]"))
                : node.toString();
    }
}
