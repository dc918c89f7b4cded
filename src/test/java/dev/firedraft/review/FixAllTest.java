package dev.firedraft.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.bench.LargeModels;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.FiledComments;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Fixing parts of a model gives the same model, notes and comments as fixing the whole, one finding at a time. */
class FixAllTest {
    @Test
    void randomModelsComeOutTheSame() throws FileProblem {
        int inParts = 0;
        for (long seed = 0; seed < 60; seed++) {
            inParts += compare(RandomModels.of(seed), Double.POSITIVE_INFINITY, "seed " + seed);
        }
        assertThat(inParts).isGreaterThan(10);
    }

    @Test
    void collectionsThatAllReferToUsersAreFixedApart() throws FileProblem {
        assertThat(compare(LargeModels.withWatchers(LargeModels.of(12, 6, 36)), 0.75, "generated"))
                .isGreaterThan(15);
    }

    @Test
    void aFixWithinOnePatternLeavesOutTheOtherUsersOfItsCollection() throws FileProblem {
        Model model = LargeModels.withOffsets(LargeModels.of(24, 6, 24));

        FixAll fixed = FixAll.of(Review.of(model, ""), FindingType.OFFSET_PAGING);

        // Its own pattern, and the last one, which is in every part.
        assertThat(fixed.applied())
                .hasSize(24)
                .allSatisfy(fix -> assertThat(fix.part().patterns()).hasSizeLessThanOrEqualTo(2));
        assertThat(compare(model, 0.75, "offsets")).isGreaterThanOrEqualTo(24);
    }

    /** Returns how many fixes were made on less than the whole. */
    private static int compare(Model model, double largestPart, String name) throws FileProblem {
        AtomicInteger number = new AtomicInteger();
        String text = Pattern.compile("(?m)$")
                .matcher(ModelFiles.text(model))
                .replaceAll(end -> " // " + number.incrementAndGet());
        LoadedModel loaded = ModelFiles.parse(name, text.getBytes(UTF_8));
        Review review = Review.of(loaded.model(), "");
        int inParts = 0;
        List<Finding> fixable = Lists.filter(
                review.findings(), finding -> !review.fixesFor(finding).isEmpty());
        for (FindingType rule : Lists.distinct(Lists.map(fixable, Finding::type))) {
            FixAll whole = FixAll.of(review, rule, 0);
            Comments expected = loaded.comments();
            for (FixAll.Applied fix : whole.applied()) {
                expected = ModelFiles.follow(expected, fix.part(), fix.outcome().model());
            }
            FixAll parts = FixAll.of(review, rule, largestPart);
            FiledComments comments = new FiledComments(loaded.comments(), loaded.model());
            parts.applied()
                    .forEach(fix -> comments.follow(fix.part(), fix.outcome().model()));

            assertThat(said(parts)).as("%s, %s", name, rule).isEqualTo(said(whole));
            assertThat(ModelFiles.text(parts.model(), comments.on(parts.model())))
                    .as("%s, %s", name, rule)
                    .isEqualTo(ModelFiles.text(whole.model(), expected));
            int size = Neighbourhoods.pieces(model).size();
            inParts += Lists.filter(
                            parts.applied(),
                            fix -> Neighbourhoods.pieces(fix.part()).size() < size)
                    .size();
        }
        return inParts;
    }

    private static List<Object> said(FixAll fixed) {
        return Lists.concat(
                Lists.map(
                        fixed.applied(),
                        fix -> List.of(
                                fix.finding(),
                                fix.title(),
                                fix.outcome().notes(),
                                fix.outcome().accessNotes())),
                fixed.left());
    }
}
