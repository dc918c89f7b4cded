package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a field is called, in lower-case words: {@code restaurants/dishes.price_cents}.
 *
 * @param holders the ids of its collections and the names of the maps and arrays round it, outermost first
 */
record FieldName(List<String> holders, String own, String whole) {
    private static final Pattern BREAK = Pattern.compile("[^\\p{L}\\p{Nd}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})");

    static FieldName of(CollectionDef collection, FieldPath at) {
        List<String> path = collection.path().segments();
        List<String> ids = IntStream.range(0, path.size())
                .filter(i -> i % 2 == 0)
                .mapToObj(i -> words(path.get(i)))
                .toList();
        List<String> names =
                Lists.map(Lists.filter(at.segments(), name -> !name.equals(CallerKey.TEXT)), FieldName::words);
        List<String> all = Lists.concat(ids, names);
        return new FieldName(
                all.subList(0, all.size() - 1),
                all.get(all.size() - 1),
                String.join("/", ids) + "." + String.join(".", names));
    }

    static String words(String name) {
        return BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    /** Finds names that end in these whole words, or in their plural. */
    static Pattern ending(String words) {
        return Pattern.compile("(^|[/._])(" + words + ")s?$");
    }

    boolean has(Pattern ending) {
        return ending.matcher(whole).find();
    }

    /** What it is about: {@code berth} for {@code berths.name} and for {@code bookings.berth_name}. */
    String subject() {
        int last = own.lastIndexOf('_');
        return last > 0
                ? own.substring(0, last)
                : Words.singular(Lists.last(holders).orElse(own));
    }
}
