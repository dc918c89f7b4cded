package dev.firedraft.lesson;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.lesson.brief.Brief;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import java.util.List;
import java.util.stream.Stream;

/**
 * One lesson.
 *
 * @param id what progress is remembered by
 * @param text Markdown, without its title
 * @param takeaway Markdown to show once the goals are met; may be empty
 */
public record Lesson(
        String id,
        String title,
        String text,
        List<Goal> goals,
        List<String> hints,
        String takeaway,
        Brief brief,
        Model solution) {
    public static final String SAME_APP = "The app does all that it did, at the same scale";
    public static final String SOUND = "The model has no errors, and opens nothing to strangers";

    public Model start() {
        return brief.start().model();
    }

    /** The lesson's own goals, and then the two that every lesson has. Waivers and scenarios play no part. */
    public List<Mark> judge(Model design) {
        Review review = Review.of(brief.withHonestResults(design).withWaivers(List.of()), "");
        Stream<String> faults = review.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR || isNewOpenWrite(finding))
                .map(Finding::title);
        return Stream.concat(
                        goals.stream().map(goal -> goal.judge(review)),
                        Stream.of(
                                Mark.unless(SAME_APP, brief.shortfalls(review.analysis())),
                                Mark.unless(
                                        SOUND,
                                        Stream.concat(faults, brief.exposures(review.analysis()).stream())
                                                .distinct()
                                                .toList())))
                .toList();
    }

    private boolean isNewOpenWrite(Finding finding) {
        return finding.type() == FindingType.OPEN_WRITE
                && !brief.start().accessFindings().contains(finding);
    }
}
