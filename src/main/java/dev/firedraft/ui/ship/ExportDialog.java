package dev.firedraft.ui.ship;

import dev.firedraft.export.repo.ExportPlan;
import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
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
        bench.session().openingsProperty().addListener((property, before, now) -> lastFolder = null);
    }

    public void start() {
        Shipment.prepare(
                bench,
                "exported",
                shipment -> bench.choosers()
                        .folder(CHOOSE, lastFolder == null ? bench.nearbyFolder() : lastFolder)
                        .ifPresent(folder -> show(new ExportViewModel(shipment, folder, bench.disk()))));
    }

    private void show(ExportViewModel export) {
        Modal modal = bench.dialogs().modal("Export rules and indexes");
        Label folder = Views.grow(Views.label(""));
        folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        export.folder.subscribe(chosen -> {
            lastFolder = chosen;
            folder.setText(chosen.toString());
        });
        Command change = new Command(
                "Change Folder…",
                () -> bench.choosers().folder(CHOOSE, lastFolder).ifPresent(export.folder::set));
        FlowPane files = Views.styled(new FlowPane(), "planned-files");
        CheckBox prune = choice("Remove the index entries that the model does not need", export.prune);
        CheckBox force = choice("Replace what was written by hand", export.force);
        modal.add(
                Views.styled(
                        new HBox(new FontIcon(Feather.FOLDER), folder, CommandControls.button(change)), "modal-line"),
                files,
                Notice.list(export.notices),
                prune,
                force);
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
        Button write = modal.button(
                "Export",
                Question.Role.PRIMARY,
                () -> export.export(result -> {
                    modal.close();
                    bench.session().say(result);
                }));
        write.disableProperty().bind(export.canExport.not());
        // Cancel has the keyboard only because there is no plan yet when the dialog opens.
        write.disabledProperty().subscribe((before, disabled) -> {
            if (!disabled && cancel.equals(cancel.getScene().getFocusOwner())) {
                write.requestFocus();
            }
        });
        modal.show();
    }

    private static CheckBox choice(String text, BooleanProperty chosen) {
        CheckBox box = new CheckBox(text);
        box.selectedProperty().bindBidirectional(chosen);
        return box;
    }

    private static Node chip(PlannedFile file) {
        if (!file.changes()) {
            return Views.label(file.name() + " · unchanged", "chip");
        }
        return file.oldText() == null
                ? Views.label(file.name() + " · new", "chip", "success")
                : Views.label(file.name() + " · changed", "chip", "accent");
    }
}
