package dev.firedraft.rules.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.rules.condition.RuleStatements;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The offline answer, where there is one, is the emulator's. Each condition is also tried negated, which tells false from a failure. */
@NeedsEmulator
class EvaluatorOnEmulatorTest {
    private static final int CONDITIONS = 60;
    private static final int ATTEMPTS = 3;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("firedraft.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onGeneratedRules(long seed) throws Exception {
        RandomConditions random = new RandomConditions(seed);
        List<String> conditions = Stream.generate(random::condition)
                .limit(CONDITIONS)
                .flatMap(one -> Stream.of(one, "!(" + one + ")"))
                .toList();
        Dataset users = Dataset.EMPTY.with(new Document(DocumentPath.in(List.of("users"), "ann"), random.fields()));
        List<String> wrong = new ArrayList<>();
        Map<Decision.Answer, Integer> answers = new EnumMap<>(Decision.Answer.class);
        try (OnEmulator emulator = new OnEmulator()) {
            RuleStatements rules = emulator.load(OnEmulator.file(RandomConditions.FUNCTIONS
                    + IntStream.range(0, conditions.size())
                            .mapToObj(at ->
                                    "match /c" + at + "/{id} { allow read, write: if " + conditions.get(at) + "; }")
                            .collect(Collectors.joining("\n"))));
            for (int at = 0; at < conditions.size() * ATTEMPTS; at++) {
                Attempt attempt = random.attempt("c" + at / ATTEMPTS, users);
                Decision.Answer answer = Decision.of(rules, attempt).answer();
                answers.merge(answer, 1, Integer::sum);
                if (answer != Decision.Answer.UNKNOWN
                        && emulator.allows(attempt) != (answer == Decision.Answer.ALLOWED)) {
                    wrong.add(answer + " " + attempt.operation() + ": " + conditions.get(at / ATTEMPTS) + "  FOR "
                            + AttemptWords.of(attempt));
                }
            }
        }
        assertThat(wrong).isEmpty();
        assertThat(answers.get(Decision.Answer.ALLOWED)).isGreaterThan(CONDITIONS);
        assertThat(answers.getOrDefault(Decision.Answer.UNKNOWN, 0)).isLessThan(CONDITIONS * ATTEMPTS / 3);
    }
}
