package dev.firedraft.importer.sql.text;

import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** SQL's names as Firestore's users spell them. */
public final class Spelling {
    private static final Pattern BREAK = Pattern.compile(
            "[^\\p{L}\\p{M}\\p{Nd}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");
    private static final Set<String> UNCOUNTED = Set.of(StringUtils.split(
            "staff inventory data metadata media history info stock equipment feedback people children news"
                    + " series"));
    private static final int LONGEST = 100;

    private Spelling() {}
    /** In lower case, and at least one: {@code invoice, line} for {@code InvoiceLine} and {@code INVOICE_LINE}. */
    public static List<String> words(String name) {
        List<String> words = BREAK.splitAsStream(StringUtils.left(name, LONGEST))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        return words.isEmpty() ? List.of("unnamed") : words;
    }
    /** The words for one row of a table: {@code order, item} for {@code order_items}. */
    public static List<String> rowWords(String table) {
        return Lists.map(words(table), word -> UNCOUNTED.contains(word) ? word : Words.singular(word));
    }

    public static String last(List<String> words) {
        return words.get(words.size() - 1);
    }

    public static String camel(String name) {
        return camel(words(name));
    }

    public static String camel(List<String> words) {
        return words.get(0)
                + words.stream().skip(1).map(StringUtils::capitalize).collect(joining());
    }
    /** The same words, with the last in the plural. */
    public static List<String> plural(List<String> words) {
        return Lists.replace(words, words.size() - 1, plural(last(words)));
    }

    private static String plural(String word) {
        if (UNCOUNTED.contains(word) || !Words.singular(word).equals(word) || !word.matches(".*[a-z]")) {
            return word;
        }
        if (word.equals("person") || word.equals("child")) {
            return word.equals("person") ? "people" : "children";
        }
        if (word.matches(".*[^aeiou]y")) {
            return word.substring(0, word.length() - 1) + "ies";
        }
        return word + (word.matches(".*(s|x|ch|sh)") ? "es" : "s");
    }
    /** {@code line} for {@code invoice, line} after {@code invoice}; all of them if they start otherwise. */
    public static List<String> after(List<String> start, List<String> words) {
        return words.size() > start.size() && words.subList(0, start.size()).equals(start)
                ? words.subList(start.size(), words.size())
                : words;
    }
}
