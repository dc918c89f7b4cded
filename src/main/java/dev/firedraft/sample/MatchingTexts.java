package dev.firedraft.sample;

import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.Format;
import dev.firedraft.support.RegexExamples;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a string that has a field's {@code pattern} and {@code format}. */
record MatchingTexts(RandomValues random) {
    private static final int TRIES = 60;

    /** Empty where none was found that also keeps to the field's size. */
    Optional<Datum> of(Field field, int bytes) {
        return IntStream.range(0, TRIES)
                .boxed()
                .flatMap(attempt -> Stream.concat(
                        field.constraint(Format.class).map(format -> inFormat(format, bytes, attempt)).stream(),
                        field
                                .constraint(Constraint.Matches.class)
                                .flatMap(pattern -> RegexExamples.of(
                                        pattern.pattern(),
                                        random.below(Integer.MAX_VALUE),
                                        Math.max(1, attempt % 2 == 0 ? bytes : bytes / (1 + attempt))))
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
}
