package dev.firedraft.ui.outline;

import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Reviews;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The way into Go to Anything, over the list of collections and access patterns. */
public final class OutlinePane extends VBox {
    private final OutlineViewModel outline;
    private final Commands commands;
    private final ListView<OutlineRow> list = new ListView<>();
    private boolean following;

    public OutlinePane(OutlineViewModel outline, Commands commands, Command goToAnything) {
        this.outline = outline;
        this.commands = commands;
        Nodes.style(this, "outline", "outline.css");
        list.setAccessibleText("Outline");
        list.setCellFactory(view -> new OutlineCell(outline, this::activate));
        list.getSelectionModel().selectedItemProperty().addListener((property, before, row) -> {
            if (!following && row != null) {
                outline.select(row);
            }
        });
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        CommandControls.addContextMenu(list, () -> CommandControls.itemsAbout(commands, outline.session.selection()));
        setVgrow(list, Priority.ALWAYS);
        getChildren().addAll(search(goToAnything), list);

        outline.rows.subscribe(rows -> follow(() -> list.getItems().setAll(rows)));
        outline.session.selectionProperty().subscribe(() -> follow(() -> {}));
        Reviews.whileShowing(outline.session, this, review -> outline.refresh());
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private static Node search(Command goToAnything) {
        Button button = Views.styled(CommandControls.button(goToAnything, "Go to anything"), "go-to");
        button.setMinWidth(0);
        button.setMaxWidth(Double.MAX_VALUE);
        Label keys = Views.label(goToAnything.shortcutText(), "muted");
        keys.setMouseTransparent(true);
        StackPane.setAlignment(keys, Pos.CENTER_RIGHT);
        return Views.styled(new StackPane(button, keys), "search");
    }

    /** Makes a change to the list, and then gives it the session's selection without sending that back. */
    private void follow(Runnable change) {
        MultipleSelectionModel<OutlineRow> selection = list.getSelectionModel();
        OutlineRow before = selection.getSelectedItem();
        int wasAt = selection.getSelectedIndex();
        following = true;
        try {
            change.run();
            // The keyboard passes over headings, which select nothing.
            int index = outline.selectedRow()
                    .or(() -> Optional.ofNullable(before).filter(row -> !(row instanceof OutlineRow.Part)))
                    .map(list.getItems()::indexOf)
                    .orElse(-1);
            if (index < 0) {
                selection.clearSelection();
            } else {
                selection.select(index);
            }
            if (index >= 0 && index != wasAt && list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                flow.scrollTo(index);
            }
        } finally {
            following = false;
        }
    }

    private void pressed(KeyEvent event) {
        OutlineRow row = list.getSelectionModel().getSelectedItem();
        if (row == null) {
            return;
        }
        if (event.getCode() == KeyCode.ENTER) {
            activate(row);
            event.consume();
        } else if (row instanceof OutlineRow.Part part
                && (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT)) {
            outline.setOpen(part, event.getCode() == KeyCode.RIGHT);
            event.consume();
        }
    }

    private void activate(OutlineRow row) {
        if (row instanceof OutlineRow.Part part) {
            outline.goTo(part);
        } else if (row instanceof OutlineRow.Invitation invitation) {
            commands.named(invitation.command()).run();
        }
    }
}
