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
import dev.firedraft.firestore.FieldPath;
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
final class IndexMerge {
    private final Edition edition;
    private final boolean prune;
    private final ExportNotes notes;

    /** A field has one override, so this is what identifies it. */
    private record Key(String collectionGroup, FieldPath field) {
        static Key of(FieldOverride override) {
            return new Key(override.collectionGroup(), override.field());
        }

        String describe() {
            return collectionGroup + "." + field;
        }
    }

    IndexMerge(Edition edition, boolean prune, ExportNotes notes) {
        this.edition = edition;
        this.prune = prune;
        this.notes = notes;
    }

    PlannedFile merge(RepoFile file, IndexSet needed) {
        String old = file.content().orElse(null);
        needed.indexes().stream()
                .filter(index -> index.options().unique())
                .findFirst()
                .ifPresent(index -> notes.warnings()
                        .add("The Firebase CLI refuses a file with a unique index, such as " + index.describe()
                                + ". `firedraft deploy` creates it."));
        if (old == null) {
            return file.becoming(IndexFileText.of(needed));
        }
        IndexSet existing;
        try {
            existing = IndexFiles.parse(file.name(), old.getBytes(UTF_8));
        } catch (FileProblem problem) {
            notes.needsForce().add(problem.getMessage() + " A forced export replaces the whole file.");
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
            notes.warnings()
                    .add("`firebase deploy` removes indexes without waiting for their replacements to be built, so live"
                            + " queries can fail meanwhile. `firedraft deploy"
                            + (prune ? " --prune" : "") + "` waits.");
        }
        if (JsonDraft.countComments(merged) < JsonDraft.countComments(old)) {
            notes.needsForce()
                    .add(file.name()
                            + " has comments on entries that pruning removes. A forced export removes them too.");
        }
        return file.becoming(merged);
    }

    /** An exemption or a TTL policy that is pruned takes no index away. */
    private boolean hasUnneededIndex(IndexSet existing, IndexSet needed) {
        Set<CompositeIndex> wanted = serving(needed.indexes());
        Map<Key, List<FieldOverride.Single>> singles =
                needed.overrides().stream().collect(toMap(Key::of, FieldOverride::indexes, (first, second) -> first));
        return Lists.any(existing.indexes(), index -> !wanted.contains(index.meaning(edition)))
                || Lists.any(
                        existing.overrides(),
                        override -> !singles.getOrDefault(Key.of(override), FieldOverride.AUTOMATIC)
                                .containsAll(override.indexes()));
    }

    private Set<CompositeIndex> serving(List<CompositeIndex> needed) {
        return needed.stream()
                .flatMap(index -> index.servedBy(edition).stream())
                .collect(toSet());
    }

    /** Whether a field loses its automatic indexes just as it gets a composite one. */
    private boolean exemptsAnIndexedField(IndexSet existing, IndexSet needed) {
        Set<Key> overridden = existing.overrides().stream().map(Key::of).collect(toSet());
        Set<CompositeIndex> present =
                existing.indexes().stream().map(index -> index.meaning(edition)).collect(toSet());
        Set<Key> gaining = needed.indexes().stream()
                .filter(index -> !present.contains(index.meaning(edition)))
                .flatMap(index -> index.fields().stream().map(part -> new Key(index.collectionGroup(), part.path())))
                .collect(toSet());
        return edition == Edition.STANDARD
                && Lists.any(
                        needed.overrides(),
                        override -> gaining.contains(Key.of(override))
                                && !overridden.contains(Key.of(override))
                                && !override.indexes().containsAll(FieldOverride.AUTOMATIC));
    }

    private void mergeIndexes(JsonDraft list, List<CompositeIndex> existing, List<CompositeIndex> needed) {
        Set<CompositeIndex> wanted = serving(needed);
        List<CompositeIndex> staying =
                sift(list, existing, index -> wanted.contains(index.meaning(edition)), CompositeIndex::describe);
        Set<CompositeIndex> present =
                staying.stream().map(index -> index.meaning(edition)).collect(toCollection(HashSet::new));
        for (CompositeIndex index : needed) {
            if (Lists.none(index.servedBy(edition), present::contains)) {
                present.add(index.meaning(edition));
                list.insert(place(staying, index, CompositeIndex.FILE_ORDER), IndexFileText.json(index));
            }
        }
    }

    private void mergeOverrides(JsonDraft list, List<FieldOverride> existing, List<FieldOverride> needed) {
        Map<Key, FieldOverride> wanted =
                needed.stream().collect(toMap(Key::of, override -> override, (first, second) -> first));
        List<FieldOverride> staying = sift(
                list,
                existing,
                override -> wanted.containsKey(Key.of(override)),
                override -> "the override of " + Key.of(override).describe());
        List<String> exempt = new ArrayList<>();
        for (int i = 0; i < staying.size(); i++) {
            FieldOverride override = staying.get(i);
            FieldOverride replacement = wanted.get(Key.of(override));
            if (replacement != null) {
                update(list.open(i), override, replacement);
            } else if (edition == Edition.STANDARD && !override.indexes().containsAll(FieldOverride.AUTOMATIC)) {
                exempt.add(Key.of(override).describe());
            }
            if (!prune && hasTtl(override) && (replacement == null || !hasTtl(replacement))) {
                warnOfKeptTtl(override, needed);
            }
        }
        if (!exempt.isEmpty()) {
            notes.warnings()
                    .add("Kept overrides take automatic indexes away from " + String.join(", ", exempt)
                            + ", so a query there can fail. Prune them, or put them in the model.");
        }
        Set<Key> present = staying.stream().map(Key::of).collect(toCollection(HashSet::new));
        for (FieldOverride override : needed) {
            if (present.add(Key.of(override))) {
                list.insert(place(staying, override, FieldOverride.FILE_ORDER), IndexFileText.json(override));
            }
        }
    }

    /** An override is a set of indexes and a TTL policy, and each of those is added, kept or pruned by itself. */
    private void update(JsonDraft entry, FieldOverride existing, FieldOverride needed) {
        String field = Key.of(existing).describe();
        JsonDraft list = entry.open("indexes");
        List<FieldOverride.Single> staying =
                sift(list, existing.indexes(), needed.indexes()::contains, single -> describe(existing, single));
        needed.indexes().stream()
                .filter(single -> !staying.contains(single))
                .forEach(single -> list.insert(list.size(), IndexFileText.json(single)));
        if (hasTtl(needed) && !hasTtl(existing)) {
            entry.put("ttl", Json.of(true));
        } else if (hasTtl(existing) && !hasTtl(needed)) {
            unneeded().add("the TTL policy on " + field);
            if (prune) {
                // Without the key a deployment would leave the policy in force.
                entry.put("ttl", Json.of(false));
            }
        }
    }

    private void warnOfKeptTtl(FieldOverride kept, List<FieldOverride> needed) {
        boolean clashes = needed.stream()
                .anyMatch(other -> hasTtl(other) && other.collectionGroup().equals(kept.collectionGroup()));
        notes.warnings()
                .add("The kept TTL policy on " + Key.of(kept).describe()
                        + " deletes documents, and the model does not have it."
                        + (clashes
                                ? " Firestore allows one for each collection group, and will refuse the model's beside it."
                                : ""));
    }

    /** Notes the entries that are not needed, removes them when pruning, and returns those that stay. */
    private <T> List<T> sift(JsonDraft list, List<T> existing, Predicate<T> isNeeded, Function<T, String> describe) {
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

    private static boolean hasTtl(FieldOverride override) {
        return Boolean.TRUE.equals(override.ttl());
    }

    private static String describe(FieldOverride override, FieldOverride.Single single) {
        return new CompositeIndex(
                        override.collectionGroup(),
                        single.scope(),
                        List.of(new IndexField(override.field(), single.mode())))
                .describe();
    }
}
