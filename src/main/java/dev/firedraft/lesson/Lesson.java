package dev.firedraft.lesson;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.lesson.brief.Brief;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.util.List;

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
        List<Finding> faults = Lists.filter(
                review.findings(),
                finding ->
                        (finding.severity() == Severity.ERROR && counts(finding, review)) || isNewOpenWrite(finding));
        Mark sameApp = Mark.unless(SAME_APP, brief.shortfalls(review.analysis()));
        Mark sound =
                Mark.unless(SOUND, Lists.union(Lists.map(faults, Finding::title), brief.exposures(review.analysis())));
        return Lists.concat(Lists.map(goals, goal -> goal.judge(review)), List.of(sameApp, sound));
    }

    /** A lesson is about one thing. It does not ask for a budget that fits every check, nor for tighter rules than its own solution has. */
    private boolean counts(Finding error, Review design) {
        return !error.type().leavesRulesOpen()
                || design.rules().fatal().contains(error)
                || (error.type() != FindingType.RULES_BUDGET
                        && Lists.none(
                                Analysis.of(solution, "").accessFindings(), other -> other.type() == error.type()));
    }

    private boolean isNewOpenWrite(Finding finding) {
        return finding.type() == FindingType.OPEN_WRITE
                && !brief.start().accessFindings().contains(finding);
    }
}
