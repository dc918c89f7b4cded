package dev.firedraft.ui.ship;

import static dev.firedraft.ui.form.Views.label;

import dev.firedraft.code.Target;
import dev.firedraft.code.folder.FileChange;
import dev.firedraft.review.Part;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Asks for a folder, and shows what an export would change there before it writes anything. */
public final class ExportDialog {
    private static final int MOST_CHIPS = 8;

    private final Workbench bench;
    /** By the dialog's heading, since each kind of export has a folder of its own. */
    private final Map<String, Path> lastFolders = new HashMap<>();

    public ExportDialog(Workbench bench) {
        this.bench = bench;
        bench.session().onOpen(lastFolders::clear);
    }

    public void rulesAndIndexes() {
        Shipment.prepare(bench, Shipment.Destination.FOLDER, shipment -> {
            ObjectProperty<Set<Part>> parts = new SimpleObjectProperty<>(shipment.parts());
            // A rules file that the team keeps is never written, which leaves nothing to choose.
            List<Node> choices = shipment.review().model().keptRules() == null
                    ? List.of(PartChoice.row(shipment, parts))
                    : List.of();
            start(
                    "Export rules and indexes",
                    "Export into a Firebase project's folder",
                    parts.map(chosen -> new RulesPreview(shipment.with(chosen))),
                    choices);
        });
    }

    public void code(Target target) {
        start(
                "Export for " + target.label(),
                "Choose a folder for the generated files",
                new SimpleObjectProperty<>(new CodePreview(target, bench.model())),
                List.of());
    }

    private void start(String heading, String prompt, ObservableValue<Preview.Maker> maker, List<Node> choices) {
        Supplier<Optional<Path>> choose =
                () -> bench.choosers().folder(prompt, lastFolders.getOrDefault(heading, bench.nearbyFolder()));
        choose.get()
                .ifPresent(first -> show(heading, new ExportViewModel(maker, first, bench.disk()), choose, choices));
    }

    private void show(String heading, ExportViewModel export, Supplier<Optional<Path>> choose, List<Node> choices) {
        Modal modal = bench.modal(heading);
        Label folder = Views.grow(label(""));
        folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        export.folder.subscribe(chosen -> {
            lastFolders.put(heading, chosen);
            folder.setText(chosen.toString());
        });
        Runnable change = () -> choose.get().ifPresent(export.folder::set);
        FlowPane files = Views.styled(new FlowPane(), "planned-files");
        CheckBox prune = Nodes.checkBox("Remove the index entries that the model does not need", export.prune);
        CheckBox force = Nodes.checkBox("Replace what was written by hand", export.force);
        modal.add(Nodes.hbox(
                "modal-line", new FontIcon(Feather.FOLDER), folder, CommandControls.button("Change Folder…", change)));
        choices.forEach(modal::add);
        modal.add(files, Notice.list(export.notices), prune, force);
        CodeView difference = Views.styled(modal.addCode(CodeView.Language.DIFF, "What the export changes"), "tall");
        export.planned.subscribe(planned -> {
            files.getChildren().setAll(chips(planned.map(Preview::files).orElse(List.of())));
            Views.show(prune, planned.filter(Preview::offersPrune).isPresent());
            Views.show(force, planned.filter(Preview::offersForce).isPresent());
            difference.setText(planned.map(Preview::difference).orElse(""));
            difference.setVisible(planned.filter(Preview::drifts).isPresent());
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

    /** Of many files, the first that change and a count of the rest, so that the difference keeps its room. */
    private static List<Node> chips(List<Preview.File> files) {
        if (files.size() <= MOST_CHIPS) {
            return Lists.map(files, file -> chip(file.name(), file.kind()));
        }
        List<Preview.File> named =
                Lists.take(Lists.filter(files, file -> file.kind() != FileChange.Kind.UNCHANGED), MOST_CHIPS - 2);
        List<Node> chips = new ArrayList<>(Lists.map(named, file -> chip(file.name(), file.kind())));
        for (FileChange.Kind kind : FileChange.Kind.values()) {
            int rest = Lists.filter(files, file -> file.kind() == kind && !named.contains(file))
                    .size();
            if (rest > 0) {
                chips.add(chip(Figures.count(rest, named.isEmpty() ? "file" : "more file"), kind));
            }
        }
        return chips;
    }

    private static Node chip(String name, FileChange.Kind kind) {
        String text = name + " · " + Words.of(kind);
        return switch (kind) {
            case NEW -> label(text, "chip", "success");
            case CHANGED -> label(text, "chip", "accent");
            case UNCHANGED -> label(text, "chip");
            case REMOVED -> label(text, "chip", "danger");
        };
    }
}
