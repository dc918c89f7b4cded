package dev.firedraft.support;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How the model file, the command line and the window spell an enum's constants. */
public final class Words {
    private static final Pattern WORD_BREAK = Pattern.compile("_(.)");

    private static final Map<Enum<?>, String> SPELT = new ConcurrentHashMap<>();

    private Words() {}

    /** {@code arrayUnion} for {@code ARRAY_UNION}. */
    public static String of(Enum<?> constant) {
        return SPELT.computeIfAbsent(constant, Words::spell);
    }

    /** The known word that a mistyped one was meant to be, if one is near. */
    public static Optional<String> nearest(String written, List<String> known) {
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, Math.max(2, written.length() / 2)));
        String lower = written.strip().toLowerCase(Locale.ROOT);
        ToIntFunction<String> edits = word -> distance.apply(lower, word.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(word -> edits.applyAsInt(word) >= 0 && edits.applyAsInt(word) < word.length())
                .min(Comparator.comparingInt(edits));
    }

    private static String spell(Enum<?> constant) {
        return WORD_BREAK
                .matcher(constant.name().toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }

    /** Of the last word of a name, in English. A word that is no plural stays as it is. */
    public static String singular(String plural) {
        return Singulars.of(plural);
    }
}
