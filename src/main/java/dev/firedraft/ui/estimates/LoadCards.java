package dev.firedraft.ui.estimates;

import static dev.firedraft.ui.estimates.EstimateViews.worked;
import static dev.firedraft.ui.nodes.Nodes.append;
import static dev.firedraft.ui.nodes.Nodes.remark;

import atlantafx.base.theme.Styles;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.cost.Pricing;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.chart.Curves;
import dev.firedraft.ui.form.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** What the workload asks beyond money: triggers to write, peaks to withstand, and room to grow. */
final class LoadCards {
    private static final int SHOWN = 5;
    private static final int TRIGGERS_SHOWN = 30;

    private LoadCards() {}

    static Optional<Node> derived(Analysis analysis) {
        List<Node> rows = new ArrayList<>();
        analysis.patternsByCost().stream()
                .flatMap(pattern -> amplification(pattern).stream())
                .limit(SHOWN)
                .forEach(rows::add);
        for (Charge charge : Lists.take(
                Lists.filter(analysis.workload().expiry(), each -> each.cause() == Charge.Cause.TTL), SHOWN)) {
            String deletes = charge.typical().compact(Metric.DELETES) + " a day";
            rows.add(worked("TTL in " + charge.collection().collectionId(), deletes, charge.describe()));
        }
        return card("Derived writes", "for each write, typical – worst", rows);
    }

    private static Optional<Node> amplification(PatternEstimate pattern) {
        return pattern.writeAmplification().filter(factor -> factor.max() > 1).map(factor -> {
            List<Charge> writes = Lists.filter(pattern.charges(), charge -> charge.change() != Charge.Change.NONE);
            return worked(
                    pattern.pattern().name(), "× " + factor.asNumber(), Lists.join(writes, Charge::describe, "\n"));
        });
    }

    static Optional<Node> triggers(Analysis analysis) {
        List<Trigger> triggers = analysis.workload().triggers();
        List<Node> rows = new ArrayList<>();
        for (Trigger trigger : Lists.take(triggers, TRIGGERS_SHOWN)) {
            String name =
                    trigger.source().collectionId() + " → " + trigger.target().collectionId();
            rows.add(worked(name, trigger.runsPerDay().times(Bill.DAYS).shown(Figures::compact), trigger.describe()));
        }
        if (!rows.isEmpty()) {
            String more =
                    triggers.size() > TRIGGERS_SHOWN ? "firedraft estimate lists all " + triggers.size() + ". " : "";
            rows.add(remark(more + Trigger.DELIVERY_NOTE));
        }
        return card("Triggers to write", "runs a month", rows);
    }

    static Optional<Node> peaks(Analysis analysis, Runnable editAssumptions) {
        Peaks peaks = analysis.peaks();
        List<Node> rows = new ArrayList<>();
        Lists.take(peaks.documents(), SHOWN)
                .forEach(peak -> rows.add(worked(
                        peak.describe(), peak.guesses().mark(Figures.number(peak.perSecond())), peak.arithmetic())));
        Lists.take(peaks.sequential(), SHOWN)
                .forEach(peak -> rows.add(worked(
                        peak.describe(), peak.guesses().mark(Figures.number(peak.perSecond())), peak.arithmetic())));
        if (!rows.isEmpty()) {
            rows.add(Views.link("Set the peak factor and the skew", editAssumptions));
        }
        return card("At peak", "writes a second", rows);
    }

    static Node growth(Projections sheet) {
        VBox card = EstimateViews.card(
                "Storage, month by month", sheet.analysis().stored().asBytes() + " today");
        if (Growth.grows(sheet.months())) {
            Curves chart = new Curves(
                    month -> Figures.number(month) + " mo", gibibytes -> Figures.bytes(gibibytes * Pricing.GIB));
            chart.show(List.of(new Curves.Curve("Stored", Lists.map(sheet.months(), LoadCards::point))));
            Growth.Month last = sheet.months().get(sheet.months().size() - 1);
            String then = last.stored().asBytes() + ", at " + last.storage().shown() + " a month.";
            append(card, chart, remark("After " + last.number() + " months: " + then));
        } else if (Double.isFinite(sheet.inAYear().total())) {
            String why = "the patterns create no more than they delete, and no count or length states its growth.";
            append(card, remark("Nothing grows: " + why));
        }
        for (Projections.Filling filling : Lists.take(sheet.filling(), SHOWN)) {
            String what = "A typical document of " + CostCards.name(filling.collection());
            String when = filling.days() == 0
                    ? " is over 1 MiB."
                    : " passes 1 MiB in " + Growth.describe(filling.days()) + ".";
            append(card, Views.label(what + when, "wrap", Styles.DANGER));
        }
        return card;
    }

    private static Optional<Node> card(String title, String remark, List<Node> rows) {
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(EstimateViews.card(title, remark, rows.toArray(Node[]::new)));
    }

    private static Curves.Point point(Growth.Month month) {
        return new Curves.Point(month.number(), month.stored().typical() / Pricing.GIB, month.number() == 0);
    }
}
