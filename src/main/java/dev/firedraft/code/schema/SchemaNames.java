package dev.firedraft.code.schema;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Digest;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Names each collection's file: {@code posts.comments.schema.json}. A name is short, ASCII and in lower case, so that every
 * file system and locale takes it and tells it from the others.
 */
final class SchemaNames {
    private static final int LONGEST = 80;
    private static final int DIGEST_LENGTH = 12;
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]*");
    /** Windows takes these for devices, whatever follows the dot. */
    private static final Pattern DEVICE = Pattern.compile("^(con|prn|aux|nul|com\\d|lpt\\d)(?=\\.|$)");

    private final Map<String, Long> uses;

    SchemaNames(List<PathTemplate> paths) {
        uses = paths.stream().collect(Collectors.groupingBy(SchemaNames::stem, Collectors.counting()));
    }

    /** Where the stem does not tell the path, a digest does, so that a name never depends on the collections' order. */
    String of(PathTemplate path) {
        String stem = stem(path);
        boolean tells = uses.getOrDefault(stem, 0L) == 1
                && stem.length() < LONGEST
                && Lists.all(ids(path), PLAIN.asMatchPredicate());
        return stem
                + (tells
                        ? ""
                        : "_"
                                + Digest.of(Json.quote(path.shape()).getBytes(StandardCharsets.UTF_8))
                                        .substring(0, DIGEST_LENGTH))
                + ".schema.json";
    }

    private static String stem(PathTemplate path) {
        String words = Lists.join(ids(path), SchemaNames::word, ".");
        return StringUtils.left(DEVICE.matcher(words).replaceFirst("$1-collection"), LONGEST);
    }

    private static List<String> ids(PathTemplate path) {
        return Lists.filter(path.segments(), segment -> !PathTemplate.isWildcard(segment));
    }

    private static String word(String id) {
        String word = StringUtils.strip(id.replaceAll("(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+", "-"), "-");
        return word.isEmpty() ? "collection" : word.toLowerCase(Locale.ROOT);
    }
}
