package dev.firedraft.ui.form;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a value is typed.
 *
 * @param parse throws {@link EditRefused} for text that stands for no value
 */
public record Codec<T>(Function<T, String> format, Function<String, T> parse) {
    public static final Codec<String> TEXT = new Codec<>(text -> text, text -> text);
    public static final Codec<String> NAME = new Codec<>(text -> text, String::strip);
    public static final Codec<Amount> AMOUNT =
            new Codec<>(Amount::text, text -> new Amount(required(text, "Enter a number or a formula.")));
    public static final Codec<PathTemplate> PATH =
            new Codec<>(PathTemplate::toString, text -> PathTemplate.parse(required(text, "Enter a path.")));
    public static final Codec<Long> WHOLE = new Codec<>(String::valueOf, text -> {
        if (!text.strip().matches("\\d{1,15}")) {
            throw new EditRefused("Enter a whole number, without a formula or commas.");
        }
        return Long.valueOf(text.strip());
    });

    /** An empty box is no value. */
    public Codec<Optional<T>> orNothing() {
        return new Codec<>(
                value -> value.map(format).orElse(""),
                text -> text.isBlank() ? Optional.empty() : Optional.of(parse.apply(text)));
    }

    private static String required(String text, String plea) {
        if (text.isBlank()) {
            throw new EditRefused(plea);
        }
        return text.strip();
    }
}
