package dev.firedraft.ui.ship;

import atlantafx.base.theme.Styles;
import dev.firedraft.live.deploy.Build;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.live.deploy.PlanStep;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.form.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The lines of a plan: its builds, changes and warnings, and what it leaves alone. */
final class PlanRows {
    private PlanRows() {}

    static List<Node> builds(List<Build> builds) {
        return section("BUILDS", Lists.map(builds, PlanRows::build));
    }

    static List<Node> changes(LivePlan planned, List<Outcome.Step> steps) {
        DeployPlan plan = planned.plan();
        List<Node> rows = new ArrayList<>();
        if (planned.goal() instanceof LiveGoal.Deploy deploy) {
            rows.addAll(Lists.map(deploy.shipment().doubts(), Notice::box));
        }
        plan.warnings().forEach(warning -> rows.add(new Notice(Notice.Tone.WARNING, warning).box()));
        rows.addAll(section(
                "CHANGES, IN THIS ORDER",
                IntStream.range(0, plan.changes().size())
                        .mapToObj(i -> change(
                                plan.changes().get(i),
                                plan.waits(plan.changes().get(i)),
                                i < steps.size() ? steps.get(i).status() : null))
                        .toList()));
        rows.addAll(section(
                "LIVE BUT NOT IN THE MODEL, AND KEPT",
                Lists.map(plan.kept(), kept -> row(Views.label(StringUtils.capitalize(kept), "wrap")))));
        return rows;
    }

    private static List<Node> section(String name, List<Node> rows) {
        return rows.isEmpty() ? rows : Lists.insert(rows, 0, Views.label(name, "section-name"));
    }

    private static Node change(PlanStep change, boolean waits, Outcome.@Nullable Status status) {
        VBox words = new VBox(Views.label(change.describe(), "wrap"));
        if (waits && (status == null || !status.isDone())) {
            words.getChildren().add(Views.label("Waits until the new indexes are ready.", "muted", "wrap"));
        }
        change.cautions().forEach(caution -> words.getChildren().add(Views.label(caution, "caution", "wrap")));
        if (status == null) {
            return change.takesAway() ? row(words, chip("Caution", Styles.WARNING)) : row(words);
        }
        return row(
                words,
                chip(
                        status.words(),
                        switch (status) {
                            case APPLIED, ALREADY_SO -> Styles.SUCCESS;
                            case UNKNOWN -> Styles.WARNING;
                            case NOT_APPLIED -> Styles.DANGER;
                        }));
    }

    private static Node build(Build build) {
        Label name = Views.label(build.name(), "wrap");
        return switch (build.state()) {
            case READY -> row(name, chip("Ready", Styles.SUCCESS));
            case FAILED ->
                row(new VBox(name, Views.label(build.progress(), "caution", "wrap")), chip("Failed", Styles.DANGER));
            case BUILDING -> {
                ProgressBar bar = Views.firm(new ProgressBar(build.fraction().orElse(0)));
                bar.setAccessibleText(build.name());
                yield row(name, Views.firm(Views.label(build.progress(), "muted")), bar);
            }
        };
    }

    private static Label chip(String text, String tone) {
        return Views.firm(Views.label(text, "chip", tone));
    }

    private static Node row(Region words, Node... beside) {
        HBox row = Views.styled(new HBox(Views.grow(words)), "plan-row");
        row.getChildren().addAll(beside);
        return row;
    }
}
