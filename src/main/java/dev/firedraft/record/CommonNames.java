package dev.firedraft.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.firedraft.support.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Words that most designs have. They give nothing away, so they stay names even where an id or a value is spelled the same. */
final class CommonNames {
    private static final Set<String> WORDS = read();

    private CommonNames() {}

    /** Also in the plural, and as the end of a word in camel case: {@code posts}, {@code formationYear}. */
    static boolean has(String word) {
        if (word.length() <= 1) {
            return true;
        }
        String[] parts = StringUtils.splitByCharacterTypeCamelCase(word);
        boolean compound = parts.length > 1 && StringUtils.isAlpha(word) && Character.isLowerCase(word.charAt(0));
        return compound
                ? isListed(parts[parts.length - 1])
                : Stream.of(word.split("_")).allMatch(CommonNames::isListed);
    }

    private static boolean isListed(String word) {
        String plain = word.toLowerCase(Locale.ROOT);
        return WORDS.contains(plain) || WORDS.contains(Words.singular(plain));
    }

    private static Set<String> read() {
        try {
            return Set.of(StringUtils.split(
                    Resources.toString(Resources.getResource(CommonNames.class, "common-names.txt"), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
