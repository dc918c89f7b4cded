package dev.firedraft.sample;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.Format;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a string that has a field's {@code pattern} and {@code format}. */
record MatchingTexts(RandomValues random) {
    private static final int TRIES = 60;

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

    /** Empty where none was found that also keeps to the field's size. */
    Optional<Datum> of(Field field, int bytes) {
        return IntStream.range(0, TRIES)
                .boxed()
                .flatMap(attempt -> Stream.concat(
                        field.constraint(Format.class).map(format -> inFormat(format, bytes, attempt)).stream(),
                        field
                                .constraint(Constraint.Matches.class)
                                .flatMap(pattern -> generated(
                                        pattern, Math.max(1, attempt % 2 == 0 ? bytes : bytes / (1 + attempt))))
                                .stream()
                                .flatMap(text -> Stream.of(text.substring(0, Math.min(bytes, text.length())), text))))
                .<Datum>map(Datum.Text::new)
                .filter(text -> Conformance.fits(field, text))
                .findFirst();
    }

    private String inFormat(Format format, int bytes, int attempt) {
        boolean roomy = attempt % 2 == 0;
        return switch (format) {
            case EMAIL -> filled("", roomy ? "@example.com" : "@a.test", Math.min(bytes, 70));
            case URL -> filled(roomy ? "https://example.com/" : "http://a.test/", "", Math.min(bytes, 2_000));
            case GEOHASH -> filled("", "", Math.min(bytes, 22)).replaceAll("[ailo]", "u");
            case UID, ID -> random.id(Math.max(1, Math.min(bytes, 128)));
        };
    }

    private String filled(String start, String end, int bytes) {
        return start
                + random.id(Math.max(1, bytes - start.length() - end.length())).toLowerCase(Locale.ROOT)
                + end;
    }

    private Optional<String> generated(Constraint.Matches matches, int repeats) {
        String pattern = matches.pattern()
                .replaceAll("\\(\\?[imsU]+\\)|\\\\[Az]", "")
                .replaceAll("\\(\\?([imsU]+:|P<\\w+>)", "(")
                .replaceAll("\\\\p([A-Z])", "\\\\p{$1}");
        for (Map.Entry<String, String> name : SPELLED_OUT.entrySet()) {
            pattern = pattern.replace(name.getKey(), name.getValue());
        }
        RgxGenProperties options = new RgxGenProperties();
        RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(options, repeats);
        try {
            return Optional.of(RgxGen.parse(options, pattern).generate(new Random(random.below(Integer.MAX_VALUE))));
        } catch (RuntimeException beyondTheGenerator) {
            // The sample's gaps then say that no value was made.
            return Optional.empty();
        }
    }
}
