package dev.firedraft.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RulesTokensTest {
    private static final Pattern TOKEN = Pattern.compile("(?<comment>//[^\\r\\n]*+|/\\*(?s:.*?)\\*/)"
            + "|'(?:[^'\\\\\\r\\n]++|\\\\.)*+'|\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\""
            + "|\\d++\\.\\d++|\\w++|&&|\\|\\||[=!<>]=|/\\*|\\S");

    @Test
    void cutsAnyTextAsTheLanguagesTokenPatternDoes() {
        int[] alphabet = "ab_19. \t\r\n/*'\"\\&|=!<>(한😀".codePoints().toArray();
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            int[] points = random.ints(random.nextInt(14), 0, alphabet.length)
                    .map(at -> alphabet[at])
                    .toArray();
            String text = new String(points, 0, points.length);
            assertThat(RulesTokens.of(text)).as(text).isEqualTo(byPattern(text));
        }
    }

    private static List<RulesSource.Token> byPattern(String text) {
        List<RulesSource.Token> tokens = new ArrayList<>();
        Matcher matcher = TOKEN.matcher(text);
        while (matcher.find()) {
            if (matcher.group("comment") == null) {
                tokens.add(new RulesSource.Token(matcher.group(), matcher.start()));
            }
            if (matcher.group().equals("/*")) {
                break;
            }
        }
        return tokens;
    }
}
