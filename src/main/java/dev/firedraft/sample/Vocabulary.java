package dev.firedraft.sample;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The texts that suit each kind of name, from {@code vocabulary.json}. In a text, {@code #} stands for a digit,
 * {@code ^} for a capital, {@code %} for a letter or digit, and {@code *} for as many of those as fill the field. A word in braces is one from the list of
 * that name.
 *
 * @param kinds of which the first that matches applies, and the last to all other names
 */
record Vocabulary(List<Kind> kinds, Map<String, List<String>> words) {
    static final Vocabulary BUNDLED = read();

    /** @param prose whether its texts are sentences, of which a field takes as many as its size asks for */
    record Kind(Pattern names, boolean prose, List<String> texts) {}

    Kind kindOf(FieldName name) {
        return Lists.first(kinds, kind -> name.has(kind.names())).orElse(kinds.get(kinds.size() - 1));
    }

    private static Vocabulary read() {
        JsonNode file;
        try {
            file = Json.parseOrMissing(Resources.toString(
                    Resources.getResource(Vocabulary.class, "vocabulary.json"), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Vocabulary(
                file.path("kinds")
                        .valueStream()
                        .map(kind -> new Kind(
                                FieldName.ending(kind.path("names").asText()),
                                kind.path("prose").asBoolean(),
                                texts(kind.path("texts"))))
                        .toList(),
                file.path("words")
                        .propertyStream()
                        .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, list -> texts(list.getValue()))));
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
