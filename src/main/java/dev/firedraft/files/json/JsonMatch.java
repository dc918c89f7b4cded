package dev.firedraft.files.json;

import static java.util.Objects.requireNonNull;

import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a changed tree each part of the earlier tree has become. The surest signs count first: the same key,
 * value or name; then mostly the same content, as after a rename; then the same value or name under another parent;
 * and last the same place between the same neighbours.
 */
final class JsonMatch {
    /** How many unmatched neighbours on either side a part is compared with, which keeps the work linear. */
    private static final int REACH = 25;

    private record Pair(JsonPart before, JsonPart after) {}

    private record Likeness(Pair pair, double share, int distance) {}

    private final Map<JsonPart, JsonPart> successors = new HashMap<>();
    private final Map<JsonPart, JsonPart> predecessors = new HashMap<>();

    /** Matched groups that both have children left over. */
    private final Deque<Pair> unsettled = new ArrayDeque<>();

    JsonMatch(List<JsonPart> before, List<JsonPart> after) {
        match(before.get(0), after.get(0));
        List<JsonPart> objects = Lists.filter(before, JsonPart::isObject);
        List<JsonPart> laterObjects = Lists.filter(after, JsonPart::isObject);
        matchBy(objects, laterObjects, part -> Optional.of(part.fingerprint));
        matchBy(objects, laterObjects, JsonPart::name);
        while (!unsettled.isEmpty()) {
            matchByPlace(unsettled.remove());
        }
    }

    /** Null for a part that is gone. */
    @Nullable
    JsonPart successor(JsonPart before) {
        return successors.get(before);
    }

    /** Whether its successor is first of all another part's, as when {@code get} and {@code list} become one key. */
    boolean wasJoined(JsonPart before) {
        return !before.equals(predecessors.get(successors.get(before)));
    }

    private void match(JsonPart before, JsonPart after) {
        successors.put(before, after);
        predecessors.put(after, before);
        if (before.isObject() != after.isObject() || before.children.isEmpty()) {
            return;
        }
        if (before.isObject()) {
            matchBy(before.children, after.children, part -> Optional.of(part.item.label()));
        } else {
            matchEnds(before.children, after.children);
            matchBy(before.children, after.children, part -> Optional.of(part.fingerprint));
            matchBy(before.children, after.children, JsonPart::name);
        }
        List<JsonPart> lost = lost(before.children);
        List<JsonPart> fresh = fresh(after.children);
        if (!lost.isEmpty() && !fresh.isEmpty()) {
            matchByContent(lost, fresh);
            if (before.isObject()) {
                join(lost, fresh);
            }
            unsettled.add(new Pair(before, after));
        }
    }

    /** What two lists start and end with, so that equal elements keep their order. */
    private void matchEnds(List<JsonPart> before, List<JsonPart> after) {
        int shorter = Math.min(before.size(), after.size());
        int start = 0;
        while (start < shorter && matchIfEqual(before.get(start), after.get(start))) {
            start++;
        }
        int end = 1;
        while (end <= shorter - start && matchIfEqual(before.get(before.size() - end), after.get(after.size() - end))) {
            end++;
        }
    }

    private boolean matchIfEqual(JsonPart before, JsonPart after) {
        boolean equal = before.fingerprint == after.fingerprint && isFree(before, after);
        if (equal) {
            match(before, after);
        }
        return equal;
    }

    private void matchBy(List<JsonPart> before, List<JsonPart> after, Function<JsonPart, Optional<?>> sign) {
        Map<Object, Deque<JsonPart>> bySign = new HashMap<>();
        for (JsonPart part : fresh(after)) {
            sign.apply(part)
                    .ifPresent(found -> bySign.computeIfAbsent(found, key -> new ArrayDeque<>(1))
                            .add(part));
        }
        for (JsonPart part : lost(before)) {
            Deque<JsonPart> alike = sign.apply(part).map(bySign::get).orElse(null);
            // A match takes the parts within it too.
            while (alike != null && !alike.isEmpty() && !successors.containsKey(part)) {
                JsonPart candidate = alike.remove();
                if (isFree(part, candidate)) {
                    match(part, candidate);
                }
            }
        }
    }

    private void matchByContent(List<JsonPart> lost, List<JsonPart> fresh) {
        List<Set<Long>> freshFacts = Lists.map(fresh, JsonPart::facts);
        List<Likeness> alike = new ArrayList<>();
        for (int i = 0; i < lost.size(); i++) {
            Set<Long> facts = lost.get(i).facts();
            for (int j = Math.max(0, i - REACH); j < Math.min(fresh.size(), i + REACH + 1); j++) {
                Set<Long> others = freshFacts.get(j);
                double share = 2.0 * facts.stream().filter(others::contains).count() / (facts.size() + others.size());
                if (share > 0.5) {
                    alike.add(new Likeness(new Pair(lost.get(i), fresh.get(j)), share, Math.abs(i - j)));
                }
            }
        }
        alike.sort(Comparator.comparingDouble(Likeness::share).reversed().thenComparingInt(Likeness::distance));
        for (Likeness best : alike) {
            if (isFree(best.pair().before(), best.pair().after())) {
                match(best.pair().before(), best.pair().after());
            }
        }
    }

    /** Members with one value that a single new key now stands for. */
    private void join(List<JsonPart> lost, List<JsonPart> fresh) {
        Map<Long, JsonPart> byValue = new HashMap<>();
        fresh.forEach(part -> byValue.putIfAbsent(part.fingerprint, part));
        for (JsonPart part : lost(lost)) {
            JsonPart same = byValue.get(part.fingerprint);
            if (same != null) {
                successors.put(part, same);
            }
        }
    }

    /** What follows the same neighbour, or starts the group, unless the group has only grown or shrunk there. */
    private void matchByPlace(Pair groups) {
        Map<JsonPart, List<JsonPart>> lost = runs(groups.before(), successors::containsKey, successors::get);
        runs(groups.after(), predecessors::containsKey, part -> part).forEach((neighbour, fresh) -> {
            List<JsonPart> gone = lost.getOrDefault(neighbour, List.of());
            for (int i = 0; gone.size() == fresh.size() && i < gone.size(); i++) {
                match(gone.get(i), fresh.get(i));
            }
        });
    }

    /** The unmatched children, under the part of the changed tree that they follow, or else that holds them. */
    private static Map<JsonPart, List<JsonPart>> runs(
            JsonPart group, Predicate<JsonPart> matched, Function<JsonPart, @Nullable JsonPart> inChanged) {
        Map<JsonPart, List<JsonPart>> runs = new LinkedHashMap<>();
        JsonPart neighbour = group;
        for (JsonPart child : group.children) {
            if (matched.test(child)) {
                neighbour = child;
            } else {
                runs.computeIfAbsent(requireNonNull(inChanged.apply(neighbour)), key -> new ArrayList<>())
                        .add(child);
            }
        }
        return runs;
    }

    private boolean isFree(JsonPart before, JsonPart after) {
        return !successors.containsKey(before) && !predecessors.containsKey(after);
    }

    private List<JsonPart> lost(List<JsonPart> parts) {
        return Lists.filter(parts, part -> !successors.containsKey(part));
    }

    private List<JsonPart> fresh(List<JsonPart> parts) {
        return Lists.filter(parts, part -> !predecessors.containsKey(part));
    }
}
