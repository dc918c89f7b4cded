package dev.firedraft.importer.repo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Imported;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the text, an import gives a model that can be saved, or one message that names the file. */
class DamagedRulesTest {
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|&&|\\|\\||[=!]=|.");
    private static final List<String> SPLINTERS = List.of(
            "{",
            "}",
            "(",
            ")",
            "[",
            "]",
            "'",
            "\"",
            "/*",
            "//",
            "/",
            "/$(",
            "/{x=**}",
            "\\",
            "\0",
            "😀",
            ";",
            "&&",
            "||",
            "!",
            "?",
            "''",
            "'a/b'",
            "'$uid'",
            "'{x}'",
            "'__name__'",
            "[]",
            "null",
            "99999999999999999999",
            "database",
            "request",
            "match",
            "function",
            "<<<<<<< HEAD\n");

    @Test
    void damageGivesAModelOrAMessage() throws FileProblem {
        List<String> originals = List.of(
                Repos.text("club.rules"),
                Repos.text("overlapping.rules"),
                Repos.text("first-version.rules"),
                RulesGenerator.generate(Repos.guarded()).text());
        int runs = Integer.getInteger("firedraft.damages", Cases.of(250));
        int refused = 0;
        for (int seed = 0; seed < runs; seed++) {
            Dice dice = new Dice(seed);
            String text = damaged(dice, dice.pick(originals));
            Imported imported;
            try {
                imported = Repos.imported(text);
            } catch (FileProblem problem) {
                assertThat(problem.getMessage())
                        .as("seed %d", seed)
                        .startsWith("firestore.rules")
                        .doesNotContain("Exception", "cannot show");
                refused++;
                continue;
            } catch (RuntimeException fault) {
                throw new AssertionError("Seed " + seed, fault);
            }
            assertThat(Repos.saved(imported)).as("seed %d", seed).isEqualTo(imported.model());
        }
        assertThat(refused).isBetween(runs / 10, runs * 19 / 20);
    }

    /** Half of the damage swaps a word or a string for another, which often still parses and so reaches the later stages. */
    private static String damaged(Dice dice, String original) {
        List<String> tokens = new ArrayList<>(
                TOKEN.matcher(original).results().map(MatchResult::group).toList());
        List<Integer> words = IntStream.range(0, tokens.size())
                .filter(at -> tokens.get(at).matches("\\w+"))
                .boxed()
                .toList();
        for (int left = dice.below(3); left >= 0; left--) {
            int at = dice.below(tokens.size());
            switch (dice.below(8)) {
                case 0 -> tokens.set(at, "");
                case 1 -> tokens.set(at, dice.pick(SPLINTERS));
                case 2 ->
                    Collections.fill(
                            tokens.subList(
                                    at, dice.oneIn(4) ? tokens.size() : Math.min(tokens.size(), at + dice.below(20))),
                            "");
                case 3 -> tokens.set(dice.pick(words), dice.oneIn(2) ? dice.pick(SPLINTERS) : dice.name());
                default -> tokens.set(dice.pick(words), tokens.get(dice.pick(words)));
            }
        }
        return String.join("", tokens);
    }

    static Stream<Arguments> faults() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(at -> "function f" + at + "() { return f" + (at + 1) + "() == f" + (at + 1) + "(); }\n")
                .collect(joining());
        return Stream.of(
                Arguments.of("", "line 1"),
                Arguments.of("service firebase.storage { match /b/{b}/o { allow read; } }", "not for cloud.firestore"),
                Arguments.of(Repos.wrapped("match /a/{b} { allow read, write if true; }"), "line 4, column 34"),
                Arguments.of(Repos.wrapped("match /a/{b} { allow reed; }"), "\"reed\" is none of"),
                Arguments.of(Repos.wrapped("/* match"), "never closed"),
                Arguments.of(allowing("(".repeat(50_000)), "nested deeper"),
                Arguments.of(allowing("!".repeat(50_000) + "true"), "nested deeper"),
                Arguments.of(allowing("a" + ".b".repeat(50_000)), "nested deeper"),
                Arguments.of(Repos.wrapped("match /a/{b} {".repeat(5_000)), "nested deeper"),
                Arguments.of(
                        Repos.wrapped("function f() { return f(); } match /a/{b} { allow get: if f(); }"),
                        "call themselves"),
                Arguments.of(Repos.wrapped(doubling + "match /a/{b} { allow get: if f0(); }"), "50,000 terms"),
                Arguments.of(
                        Repos.wrapped(IntStream.range(0, 1_001)
                                .mapToObj(at -> "match /c" + at + "/{id} { allow get; }\n")
                                .collect(joining())),
                        "more than 1,000 collections"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void aFaultIsNamed(String rules, String message) {
        assertThatThrownBy(() -> Repos.imported(rules))
                .isInstanceOf(FileProblem.class)
                .hasMessageContaining(message);
    }

    @Test
    void aConditionTooLargeToCompareIsKept() throws FileProblem {
        String condition =
                IntStream.range(0, 1_500).mapToObj(at -> "b != " + at).collect(joining(" && "));
        assertThat(Repos.imported(allowing("request.auth.uid == b && " + condition))
                        .model()
                        .customRules())
                .contains(condition);
    }

    private static String allowing(String condition) {
        return Repos.wrapped("match /a/{b} { allow get: if " + condition + "; }");
    }
}
