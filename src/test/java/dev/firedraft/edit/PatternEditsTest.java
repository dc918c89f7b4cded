package dev.firedraft.edit;

import static dev.firedraft.edit.Forum.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatternEditsTest {
    private static final AccessPattern LATEST = PatternEdits.require(MODEL, "Latest posts");
    private static final AccessPattern COMMENT = PatternEdits.require(MODEL, "Comment");

    @Test
    void renamesFollowIntoWaiversStepsAndFormulas() {
        String text = ModelFiles.text(MODEL);

        assertThat(ModelFiles.text(PatternEdits.rename(MODEL, "Latest posts", "Newest posts")))
                .isEqualTo(text.replace("Latest posts", "Newest posts"));
        assertThat(ModelFiles.text(PatternEdits.update(
                        MODEL, "Latest posts", pattern -> StepEdits.renameId(pattern, 0, "newest"))))
                .isEqualTo(text.replace("latest", "newest"));
        assertThat(ModelFiles.text(VariableEdits.rename(MODEL, "people", "humans")))
                .isEqualTo(text.replace("people", "humans"));
    }

    @Test
    void anExponentIsNotAVariable() {
        assertThat(VariableEdits.remove(MODEL, "e5").variables()).hasSize(2);
        assertThatThrownBy(() -> VariableEdits.remove(MODEL, "dau")).hasMessageContaining("still uses dau");
    }

    @Test
    void aStepPassesThroughABatchAndBack() {
        Step effect = new Step.Effect("notify", Step.Common.NONE);
        AccessPattern pattern = StepEdits.add(COMMENT, effect);
        List<String> places = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            pattern = StepEdits.move(pattern, pattern.allSteps().indexOf(effect), false);
            int position = pattern.allSteps().indexOf(effect);
            places.add(position + (StepEdits.groupOf(pattern, position).isPresent() ? " inside" : " outside"));
        }
        for (int i = 0; i < 4; i++) {
            pattern = StepEdits.move(pattern, pattern.allSteps().indexOf(effect), true);
        }

        assertThat(places).containsExactly("3 inside", "2 inside", "1 inside", "0 outside");
        assertThat(pattern).isEqualTo(StepEdits.add(COMMENT, effect));
    }

    @Test
    void aStepStaysAfterTheOneThatItUses() {
        assertThatThrownBy(() -> StepEdits.move(LATEST, 1, false)).hasMessageContaining("cannot come before");
        assertThatThrownBy(() -> StepEdits.remove(LATEST, 0)).hasMessageContaining("uses the result");
    }

    @Test
    void wrapsOnceAndUnwraps() {
        AccessPattern wrapped = StepEdits.wrap(LATEST, 2, Step.AtomicKind.TRANSACTION);

        assertThat(StepEdits.unwrap(wrapped, 2)).isEqualTo(LATEST);
        assertThatThrownBy(() -> StepEdits.wrap(wrapped, 3, Step.AtomicKind.BATCH))
                .isInstanceOf(EditRefused.class);
    }

    @Test
    void aStepGetsAnIdWhenALaterOneUsesIt() {
        Step later = new Step.Effect("notify", Step.Common.NONE.withForEach(StepEdits.idFor(LATEST, 1)));

        assertThat(StepEdits.nameUsedSteps(StepEdits.add(LATEST, later)).steps())
                .extracting(step -> step.common().id())
                .containsExactly("latest", "user", "", "");
    }

    @Test
    void aDuplicateFollowsItsOriginalUnderAFreeName() {
        assertThat(PatternEdits.duplicate(MODEL, "Comment").model().patterns())
                .extracting(AccessPattern::name)
                .containsExactly("Latest posts", "Comment", "Comment 2", "Audit");
    }
}
