package dev.firedraft.review;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * For each open finding of one rule, the first fix that lets nobody read more, applied one after another.
 *
 * @param left the findings of that rule that are still open
 * @param reasons for those of them that have fixes, why none was made
 */
public record FixAll(Model model, List<Applied> applied, List<Finding> left, Map<Finding, String> reasons) {
    /**
     * One fix.
     *
     * @param part the model as it then was, or only the collections and patterns that the fix concerns
     * @param outcome what became of that part
     */
    public record Applied(Finding finding, String title, Model part, Refactoring.Outcome outcome) {}

    /** Beyond this share of a model, a part saves no time. */
    private static final double LARGEST_PART = 0.25;

    public static FixAll of(Review start, FindingType rule) {
        return of(start, rule, LARGEST_PART);
    }

    /** With a largest part of 0, each fix comes from a fresh review of the whole model. */
    static FixAll of(Review start, FindingType rule, double largestPart) {
        Review review = start;
        List<Applied> applied = new ArrayList<>();
        Set<FixRound.Offer> tried = new HashSet<>();
        Map<Finding, String> refusals = new HashMap<>();
        int most = 4 * open(start, rule).size();
        boolean inParts = largestPart > 0;
        while (applied.size() < most) {
            FixRound round = new FixRound(review, rule, tried);
            Optional<Model> fixed = inParts
                    ? round.inParts(largestPart, most - applied.size()).or(round::oneOnWhole)
                    : round.oneOnWhole();
            refusals.putAll(round.refusals());
            if (fixed.isEmpty()) {
                break;
            }
            Review next = Review.of(fixed.get(), start.analysis().scenario());
            if (inParts
                    && CheckedRefactoring.newError(review.analysis(), next.analysis())
                            .isPresent()) {
                // A part cannot show every fault. On the whole model, the fix that is to blame is refused.
                inParts = false;
            } else {
                applied.addAll(round.applied());
                tried.addAll(round.tried());
                review = next;
            }
        }
        return new FixAll(review.model(), List.copyOf(applied), open(review, rule), reasons(review, rule, refusals));
    }

    private static Map<Finding, String> reasons(Review review, FindingType rule, Map<Finding, String> refusals) {
        Usages usages = new Usages(review.analysis());
        Map<Finding, String> reasons = new HashMap<>();
        for (Finding finding : open(review, rule)) {
            String widening = Lists.first(review.fixesFor(finding), fix -> !fix.isAutomatic(usages))
                    .map(fix -> "“" + fix.title() + "” would "
                            + (fix.widensReading(usages)
                                    ? "let people read a value who cannot now"
                                    : "decide who may do what")
                            + ". To choose that, apply it in the window.")
                    .orElse("");
            String reason = (refusals.getOrDefault(finding, "") + " " + widening).strip();
            if (!reason.isEmpty()) {
                reasons.put(finding, reason);
            }
        }
        return Map.copyOf(reasons);
    }

    static List<Finding> open(Review review, FindingType rule) {
        return Lists.filter(review.findings(), finding -> finding.type() == rule);
    }
}
