package dev.firedraft.ui.ship;

import static dev.firedraft.ui.form.Views.label;

import atlantafx.base.theme.Styles;
import dev.firedraft.live.deploy.Build;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.live.deploy.PlanStep;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.ArrayList;
import java.util.List;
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
        plan.warnings().forEach(warning -> rows.add(Notice.warning(warning).box()));
        List<Node> changes = new ArrayList<>();
        for (PlanStep change : plan.changes()) {
            int at = changes.size();
            changes.add(change(
                    change,
                    plan.waits(change),
                    at < steps.size() ? steps.get(at).status() : null));
        }
        rows.addAll(section("CHANGES, IN THIS ORDER", changes));
        List<Node> kept = Lists.map(plan.kept(), each -> row(label(StringUtils.capitalize(each), "wrap")));
        rows.addAll(section("LIVE BUT NOT IN THE MODEL, AND KEPT", kept));
        return rows;
    }

    private static List<Node> section(String name, List<Node> rows) {
        return rows.isEmpty() ? rows : Lists.insert(rows, 0, label(name, "section-name"));
    }

    private static Node change(PlanStep change, boolean waits, Outcome.@Nullable Status status) {
        VBox words = new VBox(label(change.describe(), "wrap"));
        if (waits && (status == null || !status.isDone())) {
            words.getChildren().add(Nodes.remark("Waits until the new indexes are ready."));
        }
        change.cautions().forEach(caution -> words.getChildren().add(label(caution, "caution", "wrap")));
        if (status == null) {
            return change.takesAway() ? row(words, chip("Caution", Styles.WARNING)) : row(words);
        }
        String tone = switch (status) {
            case APPLIED, ALREADY_SO -> Styles.SUCCESS;
            case UNKNOWN -> Styles.WARNING;
            case NOT_APPLIED -> Styles.DANGER;
        };
        return row(words, chip(status.words(), tone));
    }

    private static Node build(Build build) {
        Label name = label(build.name(), "wrap");
        return switch (build.state()) {
            case READY -> row(name, chip("Ready", Styles.SUCCESS));
            case FAILED ->
                row(new VBox(name, label(build.progress(), "caution", "wrap")), chip("Failed", Styles.DANGER));
            case BUILDING -> {
                ProgressBar bar = Views.firm(new ProgressBar(build.fraction().orElse(0)));
                bar.setAccessibleText(build.name());
                yield row(name, Nodes.firmLabel(build.progress(), "muted"), bar);
            }
        };
    }

    private static Label chip(String text, String tone) {
        return Nodes.firmLabel(text, "chip", tone);
    }

    private static Node row(Region words, Node... beside) {
        HBox row = Nodes.hbox("plan-row", Views.grow(words));
        row.getChildren().addAll(beside);
        return row;
    }
}
