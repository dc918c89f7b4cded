package dev.firedraft.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.Parts;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.files.FileProblem;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variable;
import dev.firedraft.model.Waiver;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BuiltInLessonsTest {
    static Stream<Named<Lesson>> lessons() {
        return Lessons.ALL.stream().map(lesson -> Named.of(lesson.id(), lesson));
    }

    @Test
    void thereAreThirteenAndEachIsWhole() throws FileProblem {
        assertThat(LessonFiles.open(Path.of("src/main/resources/dev/firedraft/lessons")))
                .hasSize(13)
                .allSatisfy(lesson -> {
                    assertThat(lesson.hints()).hasSizeGreaterThan(1);
                    assertThat(lesson.takeaway()).isNotBlank();
                });
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void theStartMissesAGoalOfItsOwnAndTheSolutionMeetsThemAll(Lesson lesson) {
        assertThat(lesson.judge(lesson.start()).subList(0, lesson.goals().size()))
                .anyMatch(mark -> !mark.met());
        assertThat(Lessons.missed(lesson, lesson.solution())).isEmpty();
        assertThat(Review.of(lesson.solution(), "").findings())
                .allMatch(finding -> finding.severity() == Severity.NOTE);
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void noPatternCanBeDeletedEmptiedOrMadeRarer(Lesson lesson) {
        Model solution = lesson.solution();
        for (AccessPattern pattern : solution.patterns()) {
            String name = pattern.name();
            assertThat(Lessons.missed(lesson, PatternEdits.remove(solution, name)))
                    .contains("needs an access pattern called " + name);
            assertThat(Lessons.missed(lesson, PatternEdits.update(solution, name, old -> old.withSteps(List.of()))))
                    .contains(name + " no longer");
            assertThat(Lessons.missed(
                            lesson, PatternEdits.update(solution, name, old -> old.withPerDay(new Amount("0.5")))))
                    .contains("times a day, not 0.5");
        }
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void noStepCanBeLeftOutOrRunLessOften(Lesson lesson) {
        for (AccessPattern pattern : lesson.solution().patterns()) {
            for (int at = 0; at < pattern.allSteps().size(); at++) {
                Step step = pattern.allSteps().get(at);
                Step rarer = step.withCommon(step.common().withTimes(new Amount("0.1")));
                for (AccessPattern less : step instanceof Step.Effect
                        ? List.of(StepEdits.remove(pattern, at))
                        : List.of(StepEdits.remove(pattern, at), StepEdits.replace(pattern, at, rarer))) {
                    assertThat(Lessons.missed(
                                    lesson, PatternEdits.update(lesson.solution(), pattern.name(), old -> less)))
                            .as("%s", less)
                            .contains(Lesson.SAME_APP);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void noVariableCanBeLowered(Lesson lesson) {
        Model solution = lesson.solution();
        for (int at = 0; at < solution.variables().size(); at++) {
            Variable variable = solution.variables().get(at);
            Variable half =
                    new Variable(variable.name(), new Amount(variable.value().text() + " / 2"));
            assertThat(Lessons.missed(lesson, solution.withVariables(Lists.replace(solution.variables(), at, half))))
                    .as(variable.name())
                    .contains(Lesson.SAME_APP);
        }
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void shorterPagesAndWaiversDoNotPass(Lesson lesson) {
        Model shorter = Parts.patterns(
                lesson.start(),
                pattern -> Parts.steps(
                        pattern, step -> step instanceof Step.Query query ? query.withLimit(Amount.of(1)) : step));
        Model waived = shorter.withWaivers(
                Lists.map(List.of(FindingType.values()), type -> new Waiver(type.id(), Place.MODEL, "No")));

        assertThat(Lessons.missed(lesson, waived)).isNotEmpty().isEqualTo(Lessons.missed(lesson, shorter));
    }
}
