package dev.firedraft.review;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The first fix of each open finding of one rule, applied one after another.
 *
 * @param left the findings of that rule that are still open
 */
public record FixAll(Model model, List<Applied> applied, List<Finding> left) {
    public record Applied(Finding finding, String title, Refactoring.Outcome outcome) {}

    public static FixAll of(Review start, FindingType rule) {
        Review review = start;
        List<Applied> applied = new ArrayList<>();
        // A fix can move or uncover other findings, so each comes from a fresh review. None is tried twice.
        Set<List<Object>> tried = new HashSet<>();
        int most = 4 * open(start, rule).size();
        while (applied.size() < most) {
            Optional<Applied> next = next(review, rule, tried);
            if (next.isEmpty()) {
                break;
            }
            applied.add(next.get());
            review = Review.of(next.get().outcome().model(), start.analysis().scenario());
        }
        return new FixAll(review.model(), List.copyOf(applied), open(review, rule));
    }

    private static Optional<Applied> next(Review review, FindingType rule, Set<List<Object>> tried) {
        return open(review, rule).stream()
                .flatMap(finding -> review.fixesFor(finding).stream()
                        .limit(1)
                        .filter(fix -> tried.add(List.of(finding, fix.title())))
                        .flatMap(fix -> attempt(finding, fix, review.analysis()).stream()))
                .findFirst();
    }

    private static Optional<Applied> attempt(Finding finding, Refactoring fix, Analysis analysis) {
        try {
            return Optional.of(new Applied(finding, fix.title(), fix.apply(analysis)));
        } catch (EditRefused refused) {
            return Optional.empty();
        }
    }

    private static List<Finding> open(Review review, FindingType rule) {
        return Lists.filter(review.findings(), finding -> finding.type() == rule);
    }
}
