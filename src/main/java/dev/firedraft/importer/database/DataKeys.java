package dev.firedraft.importer.database;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells names that a programmer chose from ids and other data that stand in a name's place. */
public final class DataKeys {
    private static final Pattern GENERATED = Pattern.compile(
            "(?=.*\\d.*\\p{Alpha}|(?:.*\\p{Upper}){6})[\\w-]{16,}|.*@.*|[\\d\\p{Punct}\\sTZ]+|.*\\d{4}.*",
            Pattern.DOTALL);
    private static final int LONGEST_NAME = 64;

    private DataKeys() {}

    public static boolean looksLikeData(String key) {
        return key.length() > LONGEST_NAME || GENERATED.matcher(key).matches();
    }

    /** The keys of several maps at one place: data if any looks it, or if most occur in few of the maps. */
    static boolean areData(List<Set<String>> keysOfEach) {
        Map<String, Long> occurrences =
                keysOfEach.stream().flatMap(Set::stream).collect(groupingBy(key -> key, counting()));
        long filled = keysOfEach.stream().filter(keys -> !keys.isEmpty()).count();
        long rare = occurrences.values().stream()
                .filter(times -> times * 3 <= filled)
                .count();
        return occurrences.keySet().stream().anyMatch(DataKeys::looksLikeData)
                || (rare >= 3 && rare * 4 >= 3L * occurrences.size());
    }
}
