package dev.firedraft.checks.cost;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Place;
import dev.firedraft.support.Figures;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A bill above the model's budget. */
public final class OverBudget implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        double budget = analysis.values().of(analysis.model().budget()).orElse(Double.POSITIVE_INFINITY);
        Bill bill = analysis.bill();
        if (bill.total() <= budget) {
            return List.of();
        }
        Bill.Line largest = Collections.max(bill.lines(), Comparator.comparingDouble(Bill.Line::usd));
        return List.of(Advice.of(FindingType.OVER_BUDGET.at(
                Place.MODEL,
                "The bill of " + bill.shownTotal() + " a month is over the budget of " + Figures.usd(budget),
                "The largest part is " + largest.kind().label().toLowerCase(Locale.ROOT) + ", at "
                        + bill.shown(largest.kind()) + ".")));
    }
}
