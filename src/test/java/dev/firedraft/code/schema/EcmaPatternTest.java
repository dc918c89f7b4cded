package dev.firedraft.code.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.model.Constraint;
import dev.firedraft.model.Format;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import dev.firedraft.testing.NodeProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EcmaPatternTest {
    private static final List<Constraint.Matches> PATTERNS = Lists.map(
            Lists.concat(
                    Lists.map(List.of(Format.values()), Format::pattern),
                    List.of(
                            "a|b",
                            "^a+$",
                            "\\Aa.\\z",
                            "a\\$",
                            "(?P<x>a)(?:b)?",
                            "[]a]+",
                            "[^]a]",
                            "[a-]",
                            "[\\w-.]+",
                            "[a&&b]",
                            "[[a]",
                            "a{,2}",
                            "a{1,2}?",
                            "a}]",
                            "\\Qa.\\E+",
                            "\\-\\_\\@?",
                            "\\s",
                            "\\S",
                            "[\\sa]",
                            "\\pL+",
                            "\\p{Hangul}",
                            "\\P{^Lu}",
                            "[\\PL]",
                            "\\x{1F600}",
                            "\\x61\\142?",
                            "\\v|\\t",
                            "[[:punct:][:space:]]",
                            "\\ba\\b",
                            "\\d\\D?")),
            Constraint.Matches::new);
    private static final List<String> TEXTS = List.of(
            "",
            "a",
            "b",
            "A",
            "ab",
            "aa",
            "a.",
            "a..",
            "a\r",
            "a$",
            "]",
            "[",
            "-",
            "&",
            "-_",
            "a{,2}",
            "a}]",
            " ",
            "\t",
            "\013",
            "\u00a0",
            "한",
            "😀",
            "1",
            "a@b.org",
            "http://a",
            "a/b");

    @Test
    void takesWhatRe2TakesInJava() {
        for (Constraint.Matches pattern : PATTERNS) {
            Pattern rewritten = Pattern.compile(EcmaPattern.of(pattern).orElseThrow());
            assertThat(Lists.filter(TEXTS, rewritten.asMatchPredicate()))
                    .as("%s as %s", pattern, rewritten)
                    .isNotEmpty()
                    .isEqualTo(Lists.filter(TEXTS, pattern::accepts));
        }
    }

    @Test
    @Tag(NodeProject.TAG)
    void takesWhatRe2TakesInJavaScript(@TempDir Path folder) throws IOException, InterruptedException {
        NodeProject project = NodeProject.in(folder);
        project.write(
                "match.js",
                "for (const p of %s) console.log(%s.map((t) => new RegExp(p, 'u').test(t)).join());"
                        .formatted(
                                JsonLayout.line(Json.array(
                                        PATTERNS,
                                        pattern ->
                                                Json.of(EcmaPattern.of(pattern).orElseThrow()))),
                                JsonLayout.line(Json.array(TEXTS, Json::of))));

        assertThat(project.node("match.js", Map.of()).lines())
                .containsExactlyElementsOf(Lists.map(
                        PATTERNS, pattern -> Lists.join(TEXTS, text -> String.valueOf(pattern.accepts(text)), ",")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(?i)a", "(?s:.)", "[[:^alpha:]]", "[\\Sa]", "^*a", "\\p{Any}", "(a"})
    void whatCannotBeSaidIsNotGuessed(String pattern) {
        assertThat(EcmaPattern.of(new Constraint.Matches(pattern))).isEmpty();
    }
}
