package dev.firedraft.ui.estimates;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.cost.Pricing;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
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
                .filter(pattern -> pattern.writeAmplification()
                        .filter(factor -> factor.max() > 1)
                        .isPresent())
                .limit(SHOWN)
                .forEach(pattern -> rows.add(EstimateViews.worked(
                        pattern.pattern().name(),
                        "× " + pattern.writeAmplification().orElseThrow().asNumber(),
                        pattern.charges().stream()
                                .filter(charge -> charge.change() != Charge.Change.NONE)
                                .map(Charge::describe)
                                .collect(joining("\n")))));
        analysis.workload().expiry().stream()
                .filter(charge -> charge.cause() == Charge.Cause.TTL)
                .limit(SHOWN)
                .forEach(charge -> rows.add(EstimateViews.worked(
                        "TTL in " + charge.collection().collectionId(),
                        charge.typical().compact(Metric.DELETES) + " a day",
                        charge.describe())));
        return card("Derived writes", "for each write, typical – worst", rows);
    }

    static Optional<Node> triggers(Analysis analysis) {
        List<Trigger> triggers = analysis.workload().triggers();
        List<Node> rows = new ArrayList<>();
        triggers.stream()
                .limit(TRIGGERS_SHOWN)
                .forEach(trigger -> rows.add(EstimateViews.worked(
                        trigger.source().collectionId() + " → "
                                + trigger.target().collectionId(),
                        trigger.runsPerDay().times(Bill.DAYS).shown(Figures::compact),
                        trigger.describe())));
        if (!rows.isEmpty()) {
            rows.add(EstimateViews.remark(
                    (triggers.size() > TRIGGERS_SHOWN ? "firedraft estimate lists all " + triggers.size() + ". " : "")
                            + Trigger.DELIVERY_NOTE));
        }
        return card("Triggers to write", "runs a month", rows);
    }

    static Optional<Node> peaks(Analysis analysis, Runnable editAssumptions) {
        Peaks peaks = analysis.peaks();
        List<Node> rows = new ArrayList<>();
        peaks.documents().stream()
                .limit(SHOWN)
                .forEach(peak -> rows.add(EstimateViews.worked(
                        peak.describe(), peak.guesses().mark(Figures.number(peak.perSecond())), peak.arithmetic())));
        peaks.sequential().stream()
                .limit(SHOWN)
                .forEach(peak -> rows.add(EstimateViews.worked(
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
            chart.show(List.of(new Curves.Curve(
                    "Stored",
                    Lists.map(
                            sheet.months(),
                            month -> new Curves.Point(
                                    month.number(), month.stored().typical() / Pricing.GIB, month.number() == 0)))));
            Growth.Month last = sheet.months().get(sheet.months().size() - 1);
            card.getChildren()
                    .addAll(
                            chart,
                            EstimateViews.remark("After " + last.number() + " months: "
                                    + last.stored().asBytes() + ", at "
                                    + last.storage().shown() + " a month."));
        } else if (Double.isFinite(sheet.inAYear().total())) {
            card.getChildren()
                    .add(
                            EstimateViews.remark(
                                    "Nothing grows: the patterns create no more than they delete, and no count or length states its growth."));
        }
        sheet.filling().stream()
                .limit(SHOWN)
                .forEach(filling -> card.getChildren()
                        .add(Views.label(
                                "A typical document of " + CostCards.name(filling.collection())
                                        + (filling.days() == 0
                                                ? " is over 1 MiB."
                                                : " passes 1 MiB in " + Growth.describe(filling.days()) + "."),
                                "wrap",
                                Styles.DANGER)));
        return card;
    }

    private static Optional<Node> card(String title, String remark, List<Node> rows) {
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(EstimateViews.card(title, remark, rows.toArray(Node[]::new)));
    }
}
