package dev.firedraft.support;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Makes a text that an RE2 expression is likely to match. */
public final class RegexExamples {
    /** What the generator lacks of RE2, in words that it has. Its result is held against the expression itself. */
    private static final Map<String, String> SPELLED_OUT = Map.of(
            "[:alpha:]",
            "A-Za-z",
            "[:alnum:]",
            "A-Za-z0-9",
            "[:digit:]",
            "0-9",
            "[:lower:]",
            "a-z",
            "[:upper:]",
            "A-Z",
            "[:xdigit:]",
            "0-9a-f",
            "[:word:]",
            "A-Za-z0-9_",
            "[:space:]",
            " ",
            "[:cntrl:]",
            "\\t",
            "[:punct:]",
            "!?");

    private RegexExamples() {}

    /** Empty where the expression is beyond the generator. An open repetition is taken up to {@code repeats} times. */
    public static Optional<String> of(String expression, int seed, int repeats) {
        String pattern = expression
                .replaceAll("\\(\\?[imsU]+\\)|\\\\[Az]", "")
                .replaceAll("\\(\\?([imsU]+:|P<\\w+>)", "(")
                .replaceAll("\\\\p([A-Z])", "\\\\p{$1}");
        for (Map.Entry<String, String> name : SPELLED_OUT.entrySet()) {
            pattern = pattern.replace(name.getKey(), name.getValue());
        }
        RgxGenProperties options = new RgxGenProperties();
        RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(options, repeats);
        try {
            return Optional.of(RgxGen.parse(options, pattern).generate(new Random(seed)));
        } catch (RuntimeException beyondTheGenerator) {
            return Optional.empty();
        }
    }
}
