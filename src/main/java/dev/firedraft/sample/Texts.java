package dev.firedraft.sample;

import com.google.common.base.CharMatcher;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Makes up ASCII text that looks like what a field's name promises. */
final class Texts {
    private static final Pattern BLANK = Pattern.compile("\\{([a-z]+)}|[#^%]");
    private static final int TRIES = 8;
    /** Whatever its name says, a field that is typically this long is filled up with sentences. */
    private static final int LONG = 200;

    private final RandomValues random;
    private final Map<FieldName, Vocabulary.Kind> kinds = new HashMap<>();

    Texts(RandomValues random) {
        this.random = random;
    }

    /** Of about so many bytes or, for something with a length of its own such as a name, of at most {@code most}. */
    String of(FieldName name, int bytes, int most) {
        Vocabulary.Kind kind = kinds.computeIfAbsent(name, Vocabulary.BUNDLED::kindOf);
        Supplier<String> any = () -> filled(random.pick(kind.texts()), name, bytes);
        String first = Stream.generate(any)
                .limit(TRIES)
                .filter(one -> one.length() <= most)
                .findFirst()
                .orElseGet(any);
        StringBuilder text = new StringBuilder(first);
        if (kind.prose() || (bytes >= LONG && first.length() < bytes)) {
            addSentences(
                    text,
                    kind.prose() ? kind : Vocabulary.BUNDLED.kindOf(new FieldName(List.of(), "text", "text")),
                    name,
                    bytes);
        }
        return text.length() <= most ? text.toString() : cut(text.toString(), most);
    }

    /** A sentence comes again only when all others have been used. */
    private void addSentences(StringBuilder text, Vocabulary.Kind kind, FieldName name, int bytes) {
        for (int round = 0; ; round++) {
            for (String template : random.shuffled(kind.texts())) {
                String sentence = filled(template, name, bytes);
                if (text.length() + sentence.length() / 2 >= bytes) {
                    return;
                }
                if (round > 0 || text.indexOf(sentence) < 0) {
                    text.append(' ').append(sentence);
                }
            }
        }
    }

    /** After a sentence where there is one, and else after a word. */
    private static String cut(String text, int most) {
        int sentence = text.lastIndexOf(". ", most - 1) + 1;
        int word = text.lastIndexOf(' ', most);
        return text.substring(0, sentence > 0 ? sentence : word > 0 ? word : most);
    }

    private String filled(String template, FieldName name, int bytes) {
        String text = CharMatcher.inRange(' ', '~').retainFrom(expanded(template, name));
        return text.contains("*") ? text.replace("*", random.id(Math.max(1, bytes - text.length() + 1))) : text;
    }

    /** A name in another script would leave nothing behind. */
    private static String inAscii(String name) {
        String plain = StringUtils.stripAccents(name);
        return StringUtils.isAsciiPrintable(plain) ? plain : "item";
    }

    private String expanded(String template, FieldName name) {
        return BLANK.matcher(template)
                .replaceAll(blank -> Matcher.quoteReplacement(
                        switch (blank.group()) {
                            case "#" -> Integer.toString(random.below(10));
                            case "^" -> Character.toString('A' + random.below(26));
                            case "%" -> random.id(1);
                            case "{collection}" ->
                                inAscii(Lists.last(name.holders()).orElse(""));
                            case "{subject}" ->
                                StringUtils.capitalize(inAscii(name.subject()).replace('_', ' '));
                            case "{field}" ->
                                StringUtils.capitalize(
                                        inAscii(Words.singular(name.own())).replace('_', ' '));
                            default ->
                                expanded(
                                        random.pick(Objects.requireNonNull(
                                                Vocabulary.BUNDLED.words().get(blank.group(1)))),
                                        name);
                        }));
    }
}
