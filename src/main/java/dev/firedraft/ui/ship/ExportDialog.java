package dev.firedraft.ui.ship;

import static dev.firedraft.ui.form.Views.label;

import dev.firedraft.export.repo.ExportPlan;
import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Asks for a folder, and shows what an export would change there before it writes anything. */
public final class ExportDialog {
    private static final String CHOOSE = "Export into a Firebase project's folder";

    private final Workbench bench;
    private @Nullable Path lastFolder;

    public ExportDialog(Workbench bench) {
        this.bench = bench;
        bench.session().onOpen(() -> lastFolder = null);
    }

    public void start() {
        Shipment.prepare(
                bench,
                Shipment.Destination.FOLDER,
                shipment -> bench.choosers()
                        .folder(CHOOSE, lastFolder == null ? bench.nearbyFolder() : lastFolder)
                        .ifPresent(folder -> show(shipment, folder)));
    }

    private void show(Shipment shipment, Path first) {
        ExportViewModel export = new ExportViewModel(shipment, first, bench.disk());
        Modal modal = bench.modal("Export rules and indexes");
        Label folder = Views.grow(label(""));
        folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        export.folder.subscribe(chosen -> {
            lastFolder = chosen;
            folder.setText(chosen.toString());
        });
        Runnable change = () -> bench.choosers().folder(CHOOSE, lastFolder).ifPresent(export.folder::set);
        FlowPane files = Views.styled(new FlowPane(), "planned-files");
        CheckBox prune = Nodes.checkBox("Remove the index entries that the model does not need", export.prune);
        CheckBox force = Nodes.checkBox("Replace what was written by hand", export.force);
        modal.add(Nodes.hbox(
                "modal-line", new FontIcon(Feather.FOLDER), folder, CommandControls.button("Change Folder…", change)));
        // A rules file that the team keeps is never written, which leaves nothing to choose.
        if (shipment.review().model().keptRules() == null) {
            modal.add(PartChoice.row(shipment, export.parts));
        }
        modal.add(files, Notice.list(export.notices), prune, force);
        CodeView difference = Views.styled(modal.addCode(CodeView.Language.DIFF, "What the export changes"), "tall");
        export.planned.subscribe(planned -> {
            Optional<ExportPlan> plan = planned.map(ExportViewModel.Planned::plan);
            files.getChildren().setAll(Lists.map(plan.map(ExportPlan::files).orElse(List.of()), ExportDialog::chip));
            Views.show(
                    prune,
                    plan.filter(made -> !made.kept().isEmpty() || !made.pruned().isEmpty())
                            .isPresent());
            Views.show(force, plan.filter(made -> !made.needsForce().isEmpty()).isPresent());
            difference.setText(planned.map(ExportViewModel.Planned::difference).orElse(""));
            difference.setVisible(plan.filter(ExportPlan::drifts).isPresent());
        });
        Button cancel = modal.dismissal("Cancel");
        Runnable writeFiles = () -> export.export(result -> {
            modal.close();
            bench.say(result);
        });
        Button write = modal.button("Export", Question.Role.PRIMARY, writeFiles);
        write.disableProperty().bind(export.canExport.not());
        // Cancel has the keyboard only because there is no plan yet when the dialog opens.
        write.disabledProperty().subscribe((before, disabled) -> {
            if (!disabled && cancel.equals(cancel.getScene().getFocusOwner())) {
                write.requestFocus();
            }
        });
        modal.show();
    }

    private static Node chip(PlannedFile file) {
        if (!file.changes()) {
            return label(file.name() + " · unchanged", "chip");
        }
        return file.oldText() == null
                ? label(file.name() + " · new", "chip", "success")
                : label(file.name() + " · changed", "chip", "accent");
    }
}
