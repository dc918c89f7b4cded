package dev.firedraft.edit;

import dev.firedraft.model.Variable;
import dev.firedraft.support.Words;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Names for new things. */
public final class Names {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_]+(.?)");

    private Names() {}

    /** The name itself if it is free, or else with the first number from 2 up that makes it so. */
    public static String unique(String name, Predicate<String> taken) {
        return unique(name, "", taken);
    }

    public static String unique(String name, String beforeNumber, Predicate<String> taken) {
        String candidate = name;
        for (int number = 2; taken.test(candidate); number++) {
            candidate = name + beforeNumber + number;
        }
        return candidate;
    }

    /** {@code postId} for {@code posts}. */
    public static String idOf(String collectionId) {
        String word = WORD_BREAK
                .matcher(collectionId)
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
        return (Variable.NAME.matcher(word).matches() ? Words.singular(word) : "doc") + "Id";
    }

    static void requireIdentifier(String name, String what) {
        EditRefused.require(
                Variable.NAME.matcher(name).matches(),
                what + " has only letters, digits and underscores, and starts with a letter.");
    }

    static void requireFree(String name, String what, Predicate<String> taken) {
        EditRefused.require(!name.isBlank(), "The " + what + " needs a name.");
        EditRefused.require(!taken.test(name), "Another " + what + " is already called " + name + ".");
    }
}
