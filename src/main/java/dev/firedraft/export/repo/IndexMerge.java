package dev.firedraft.export.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.files.json.JsonDraft;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Adds the entries that a model needs to an existing index file, and changes nothing else in its text. */
record IndexMerge(Edition edition, boolean prune, ExportNotes notes) {

    PlannedFile merge(RepoFile file, IndexSet needed) {
        String old = file.content().orElse(null);
        Lists.first(needed.indexes(), index -> index.options().unique())
                .ifPresent(index -> notes.warn("The Firebase CLI refuses a file with a unique index, such as "
                        + index.describe() + ". `firedraft deploy` creates it."));
        if (old == null) {
            return file.becoming(IndexFileText.of(needed));
        }
        IndexSet existing;
        try {
            existing = IndexFiles.parse(file.name(), old.getBytes(UTF_8));
        } catch (FileProblem problem) {
            notes.requireForce(problem.getMessage() + " A forced export replaces the whole file.");
            return file.becoming(IndexFileText.of(needed));
        }
        JsonDraft draft = JsonDraft.of(old);
        // The Firebase CLI refuses a file without "indexes", but does not ask for "fieldOverrides".
        mergeIndexes(draft.openList("indexes"), existing.indexes(), needed.indexes());
        if (!existing.overrides().isEmpty() || !needed.overrides().isEmpty()) {
            mergeOverrides(draft.openList("fieldOverrides"), existing.overrides(), needed.overrides());
        }
        String merged = draft.text();
        if ((prune && hasUnneededIndex(existing, needed)) || exemptsAnIndexedField(existing, needed)) {
            notes.warn("`firebase deploy` removes indexes without waiting for their replacements to be built, so live"
                    + " queries can fail meanwhile. `firedraft deploy"
                    + (prune ? " --prune" : "") + "` waits.");
        }
        if (JsonDraft.countComments(merged) < JsonDraft.countComments(old)) {
            notes.requireForce(
                    file.name() + " has comments on entries that pruning removes. A forced export removes them too.");
        }
        return file.becoming(merged);
    }

    /** An exemption or a TTL policy that is pruned takes no index away. */
    private boolean hasUnneededIndex(IndexSet existing, IndexSet needed) {
        Set<CompositeIndex> wanted = serving(needed.indexes());
        Map<GroupField, List<FieldOverride.Single>> singles = needed.overrides().stream()
                .collect(toMap(GroupField::of, FieldOverride::indexes, (first, second) -> first));
        return Lists.any(existing.indexes(), index -> !wanted.contains(index.meaning(edition)))
                || Lists.any(
                        existing.overrides(),
                        override -> !singles.getOrDefault(GroupField.of(override), FieldOverride.AUTOMATIC)
                                .containsAll(override.indexes()));
    }

    private Set<CompositeIndex> meanings(List<CompositeIndex> indexes) {
        return new HashSet<>(Lists.map(indexes, index -> index.meaning(edition)));
    }

    private Set<CompositeIndex> serving(List<CompositeIndex> needed) {
        return Set.copyOf(Lists.flatMap(needed, index -> index.servedBy(edition)));
    }

    /** Whether a field loses its automatic indexes just as it gets a composite one. */
    private boolean exemptsAnIndexedField(IndexSet existing, IndexSet needed) {
        Set<GroupField> overridden =
                existing.overrides().stream().map(GroupField::of).collect(toSet());
        Set<CompositeIndex> present = meanings(existing.indexes());
        Set<GroupField> gaining = needed.indexes().stream()
                .filter(index -> !present.contains(index.meaning(edition)))
                .flatMap(index -> GroupField.allOf(index).stream())
                .collect(toSet());
        return Lists.any(
                needed.overrides(),
                override -> gaining.contains(GroupField.of(override))
                        && !overridden.contains(GroupField.of(override))
                        && exempts(override));
    }

    private boolean exempts(FieldOverride override) {
        return edition == Edition.STANDARD && !override.indexes().containsAll(FieldOverride.AUTOMATIC);
    }

    private void mergeIndexes(JsonDraft list, List<CompositeIndex> existing, List<CompositeIndex> needed) {
        Set<CompositeIndex> wanted = serving(needed);
        List<CompositeIndex> staying =
                keepOrPrune(list, existing, index -> wanted.contains(index.meaning(edition)), CompositeIndex::describe);
        Set<CompositeIndex> present = meanings(staying);
        for (CompositeIndex index : needed) {
            if (Lists.none(index.servedBy(edition), present::contains)) {
                present.add(index.meaning(edition));
                list.insert(place(staying, index, CompositeIndex.FILE_ORDER), IndexFileText.json(index));
            }
        }
    }

    private void mergeOverrides(JsonDraft list, List<FieldOverride> existing, List<FieldOverride> needed) {
        Map<GroupField, FieldOverride> wanted =
                needed.stream().collect(toMap(GroupField::of, override -> override, (first, second) -> first));
        List<FieldOverride> staying = keepOrPrune(
                list,
                existing,
                override -> wanted.containsKey(GroupField.of(override)),
                override -> "the override of " + GroupField.of(override));
        List<String> exempt = new ArrayList<>();
        for (int i = 0; i < staying.size(); i++) {
            FieldOverride override = staying.get(i);
            FieldOverride replacement = wanted.get(GroupField.of(override));
            if (replacement != null) {
                update(list.open(i), override, replacement);
            } else if (exempts(override)) {
                exempt.add(GroupField.of(override).toString());
            }
            if (!prune && override.expires() && (replacement == null || !replacement.expires())) {
                warnOfKeptTtl(override, needed);
            }
        }
        if (!exempt.isEmpty()) {
            notes.warn("Kept overrides take automatic indexes away from " + String.join(", ", exempt)
                    + ", so a query there can fail. Prune them, or put them in the model.");
        }
        Set<GroupField> present = staying.stream().map(GroupField::of).collect(toCollection(HashSet::new));
        for (FieldOverride override : needed) {
            if (present.add(GroupField.of(override))) {
                list.insert(place(staying, override, FieldOverride.FILE_ORDER), IndexFileText.json(override));
            }
        }
    }

    /** An override is a set of indexes and a TTL policy, and each of those is added, kept or pruned by itself. */
    private void update(JsonDraft entry, FieldOverride existing, FieldOverride needed) {
        String field = GroupField.of(existing).toString();
        JsonDraft list = entry.open("indexes");
        List<FieldOverride.Single> staying =
                keepOrPrune(list, existing.indexes(), needed.indexes()::contains, single -> describe(existing, single));
        needed.indexes().stream()
                .filter(single -> !staying.contains(single))
                .forEach(single -> list.insert(list.size(), IndexFileText.json(single)));
        if (needed.expires() && !existing.expires()) {
            entry.put("ttl", Json.of(true));
        } else if (existing.expires() && !needed.expires()) {
            unneeded().add("the TTL policy on " + field);
            if (prune) {
                // Without the key a deployment would leave the policy in force.
                entry.put("ttl", Json.of(false));
            }
        }
    }

    private void warnOfKeptTtl(FieldOverride kept, List<FieldOverride> needed) {
        boolean clashes = Lists.any(
                needed, other -> other.expires() && other.collectionGroup().equals(kept.collectionGroup()));
        notes.warn("The kept TTL policy on " + GroupField.of(kept)
                + " deletes documents, and the model does not have it."
                + (clashes
                        ? " Firestore allows one for each collection group, and will refuse the model's beside it."
                        : ""));
    }

    /** Notes the entries that are not needed, removes them when pruning, and returns those that stay. */
    private <T> List<T> keepOrPrune(
            JsonDraft list, List<T> existing, Predicate<T> isNeeded, Function<T, String> describe) {
        List<T> staying = new ArrayList<>();
        for (T entry : existing) {
            boolean needed = isNeeded.test(entry);
            if (!needed) {
                unneeded().add(describe.apply(entry));
            }
            if (needed || !prune) {
                staying.add(entry);
            } else {
                list.remove(staying.size());
            }
        }
        return staying;
    }

    private List<String> unneeded() {
        return prune ? notes.pruned() : notes.kept();
    }

    /** Adds an entry after the last one that does not sort after it, so a sorted file stays sorted. Returns where. */
    private static <T> int place(List<T> entries, T entry, Comparator<T> order) {
        int index = entries.size();
        while (index > 0 && order.compare(entries.get(index - 1), entry) > 0) {
            index--;
        }
        entries.add(index, entry);
        return index;
    }

    private static String describe(FieldOverride override, FieldOverride.Single single) {
        List<IndexField> fields = List.of(new IndexField(override.field(), single.mode()));
        return new CompositeIndex(override.collectionGroup(), single.scope(), fields).describe();
    }
}
