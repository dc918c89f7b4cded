package dev.firedraft.firestore.index;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.nullsFirst;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.index.IndexMode.Plain;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The order in which the Firebase CLI writes an index file, so that its export and ours can be compared line by line. */
final class FileOrder {
    /** The CLI sorts names by Unicode's collation, in which these come first; the JDK's collator orders them otherwise. */
    private static final String BEFORE_LETTERS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789";

    private static final List<Plain> PLAIN_MODES = List.of(Plain.ASCENDING, Plain.DESCENDING, Plain.CONTAINS);
    private static final List<String> DENSITIES = List.of("DENSITY_UNSPECIFIED", "SPARSE_ALL", "SPARSE_ANY", "DENSE");
    private static final Comparator<String> NAMES = (a, b) -> a.equals(b) ? 0 : compareDifferent(a, b);
    private static final Comparator<FieldPath> PATHS =
            (a, b) -> a.equals(b) ? 0 : NAMES.compare(a.canonical(), b.canonical());
    private static final Comparator<IndexField> FIELDS = Comparator.comparing(IndexField::path, PATHS)
            .thenComparingLong(field -> rank(field.mode()))
            .thenComparing(field -> field.mode() instanceof IndexMode.Search search ? search.json() : "");

    static final Comparator<CompositeIndex> INDEXES = Comparator.comparing(CompositeIndex::collectionGroup, NAMES)
            .thenComparing(CompositeIndex::scope, Comparator.reverseOrder())
            .thenComparing(index -> index.fields().toArray(IndexField[]::new), (a, b) -> Arrays.compare(a, b, FIELDS))
            .thenComparing(index -> index.options().apiScope(), unsetFirst())
            .thenComparing(index -> index.options().density(), nullsFirst(comparingInt(DENSITIES::indexOf)))
            .thenComparing(index -> index.options().multikey(), unsetFirst())
            .thenComparing(index -> index.options().unique());

    static final Comparator<FieldOverride> OVERRIDES = Comparator.comparing(FieldOverride::collectionGroup, NAMES)
            .thenComparing(override -> Boolean.TRUE.equals(override.ttl()))
            .thenComparing(FieldOverride::field, PATHS);

    private FileOrder() {}

    private static <T extends Comparable<T>> Comparator<T> unsetFirst() {
        return nullsFirst(Comparator.<T>naturalOrder());
    }

    private static long rank(IndexMode mode) {
        return mode.match(
                plain -> Long.MIN_VALUE + PLAIN_MODES.indexOf(plain),
                IndexMode.Vector::dimension,
                search -> Long.MAX_VALUE);
    }

    /** By letter, then by accent, then lower case first. */
    private static int compareDifferent(String a, String b) {
        int byLetter = Arrays.compare(letters(a), letters(b));
        if (byLetter != 0) {
            return byLetter;
        }
        int byAccent = a.toLowerCase(Locale.ROOT).compareTo(b.toLowerCase(Locale.ROOT));
        return byAccent != 0 ? byAccent : b.compareTo(a);
    }

    private static int[] letters(String name) {
        // Loading the normaliser's tables is a good part of a short run, and ASCII needs none.
        String decomposed =
                StorageSize.utf8(name) == name.length() ? name : Normalizer.normalize(name, Normalizer.Form.NFD);
        return decomposed
                .codePoints()
                .filter(letter -> Character.getType(letter) != Character.NON_SPACING_MARK)
                .map(letter -> {
                    int rank = BEFORE_LETTERS.indexOf(letter);
                    return rank >= 0 ? rank - BEFORE_LETTERS.length() : Character.toLowerCase(letter);
                })
                .toArray();
    }
}
