package dev.firedraft.ui.window;

import dev.firedraft.diagram.geometry.Alignment;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.command.Submenu;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.inspector.InspectorPane;
import dev.firedraft.ui.outline.OutlineViewModel;
import dev.firedraft.ui.patterns.PatternActions;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.settings.Desktop;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TextInputControl;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;

/** The Edit and Model menus. */
record EditCommands(Workbench bench, Session session, Typing typing, Workspace workspace) {
    static final String SETTINGS = "Model Settings";
    static final String RENAME = "Rename";

    void register() {
        history();
        clipboard();
        selection();
        model();
    }

    private void history() {
        boolean windows = Desktop.current() == Desktop.WINDOWS;
        Command undo = step(
                "Undo", session.undoLabelProperty(), box -> box.undoableProperty(), box -> box.undo(), session::undo);
        undo.keys("Shortcut+Z").onToolbar(Command.Spot.HISTORY, "", Feather.CORNER_UP_LEFT);
        Command redo = step(
                "Redo", session.redoLabelProperty(), box -> box.redoableProperty(), box -> box.redo(), session::redo);
        redo.keys(windows ? "Shortcut+Y" : "Shortcut+Shift+Z", windows ? "Shortcut+Shift+Z" : "Shortcut+Y")
                .onToolbar(Command.Spot.HISTORY, "", Feather.CORNER_UP_RIGHT);
    }

    private Command step(
            String verb,
            ObservableValue<String> label,
            Function<TextInputControl, ObservableValue<Boolean>> possibleInBox,
            Consumer<TextInputControl> inBox,
            Runnable inModel) {
        ObservableValue<Boolean> boxFirst =
                typing.boxWithOwnHistory().flatMap(possibleInBox).orElse(false);
        ObservableValue<String> what = boxFirst.flatMap(first -> label.map(edit -> first ? "Typing" : edit));
        return bench.add(Section.HISTORY, verb, () -> {
                    if (boxFirst.getValue()) {
                        inBox.accept(typing.boxWithOwnHistory().getValue());
                    } else {
                        typing.after(inModel).run();
                    }
                })
                .titled(what.map(edit -> (verb + " " + edit).strip()))
                .when(what.map(edit -> !edit.isEmpty()));
    }

    private void clipboard() {
        Predicate<Selection> drawn =
                selection -> !(selection instanceof Selection.Nothing || selection instanceof Selection.OfPattern);
        ObservableValue<Boolean> copyable =
                typing.isInText().flatMap(inText -> selected(selection -> inText || drawn.test(selection)));
        textFirst("Cut", TextInputControl::cut, code -> {}, inBackground(Tools::cut))
                .keys("Shortcut+X")
                .when(copyable)
                .about(drawn);
        textFirst(
                        "Copy",
                        TextInputControl::copy,
                        CodeArea::copy,
                        inBackground(tools -> tools.clipping().copy()))
                .keys("Shortcut+C")
                .when(copyable)
                .about(drawn);
        textFirst(
                        "Paste",
                        TextInputControl::paste,
                        code -> {},
                        onDiagram(tools -> tools.clipping().paste()))
                .keys("Shortcut+V")
                .about(selection -> !(selection instanceof Selection.OfPattern));
        textFirst("Select All", TextInputControl::selectAll, CodeArea::selectAll, this::selectCards)
                .keys("Shortcut+A");
    }

    private Command textFirst(
            String name, Consumer<TextInputControl> inBox, Consumer<CodeArea> inCode, Runnable otherwise) {
        return bench.add(Section.CLIPBOARD, name, () -> {
            Node focused = typing.focused();
            if (focused instanceof TextInputControl box) {
                inBox.accept(box);
            } else if (focused instanceof CodeArea code) {
                inCode.accept(code);
            } else {
                otherwise.run();
            }
        });
    }

    /** Not from the inspector, where the next letters are meant for a box and would be the diagram's keys. */
    private void selectCards() {
        if (Stream.iterate(typing.focused(), Objects::nonNull, Node::getParent)
                .noneMatch(InspectorPane.class::isInstance)) {
            onDiagram(Tools::selectAll).run();
        }
    }

    private void selection() {
        ofSelection(
                        RENAME,
                        name -> workspace.editInInspector("Pattern name"),
                        onDiagram(tools -> tools.naming().rename()))
                .keys("F2");
        ofSelection(
                        "Duplicate",
                        name -> PatternActions.duplicate(session, name),
                        onDiagram(tools -> tools.clipping().duplicate()))
                .keys("Shortcut+D");
        ofSelection(
                        "Delete",
                        name -> PatternActions.delete(session, name),
                        inBackground(tools -> tools.deletion().deleteSelection()))
                .keys(Desktop.current() == Desktop.MAC ? "Backspace" : "Delete");
    }

    private Command ofSelection(String name, Consumer<String> ofPattern, Runnable otherwise) {
        Predicate<Selection> something = selection -> !(selection instanceof Selection.Nothing);
        return bench.add(Section.SELECTION, name, typing.after(() -> {
                    if (session.selection() instanceof Selection.OfPattern pattern) {
                        ofPattern.accept(pattern.name());
                    } else {
                        otherwise.run();
                    }
                }))
                .when(selected(something))
                .about(something);
    }

    private void model() {
        Predicate<Selection> oneCollection =
                selection -> selection.collections().size() == 1;
        bench.add(
                        Section.ADD,
                        OutlineViewModel.ADD_COLLECTION,
                        onDiagram(tools -> tools.naming().addCollection()))
                .keys("Shortcut+Shift+C")
                .about(selection -> !(selection instanceof Selection.OfPattern))
                .onToolbar(Command.Spot.ADD, "+ Collection", null);
        bench.add(
                        Section.ADD,
                        "Add Subcollection",
                        onDiagram(tools -> tools.naming().addSubcollection()))
                .when(selected(oneCollection))
                .about(oneCollection);
        bench.add(Section.ADD, OutlineViewModel.ADD_PATTERN, typing.after(() -> {
                    PatternActions.add(session);
                    workspace.editInInspector("Pattern name");
                }))
                .keys("Shortcut+Shift+A")
                .about(selection -> selection.collections().isEmpty())
                .onToolbar(Command.Spot.ADD, "+ Access pattern", null);
        bench.add(Section.ADD, "Add Note", onDiagram(tools -> tools.naming().addNote()));

        bench.add(
                        Section.ARRANGE,
                        "Arrange the Diagram",
                        onDiagram(tools -> tools.arranger().arrange()))
                .keys("Shortcut+L");
        ObservableValue<Boolean> several =
                selected(selection -> selection.collections().size() > 1);
        Function<Alignment, Command> align = kind ->
                new Command(kind.label(), onDiagram(tools -> tools.cards().align(kind))).when(several);
        bench.commands()
                .add(Section.ARRANGE, new Submenu("Align", () -> Lists.map(List.of(Alignment.values()), align)));

        Supplier<List<Command>> scenarios = () -> bench.file().openProperty().get() ? workspace.scenarios() : List.of();
        bench.commands().add(Section.DESIGN, new Submenu("Scenario", scenarios));
        bench.add(Section.DESIGN, SETTINGS, () -> {
            session.select(Selection.nothing());
            workspace.editInInspector("Model name");
        });
    }

    private ObservableValue<Boolean> selected(Predicate<Selection> test) {
        return session.selectionProperty().map(test::test);
    }

    private Runnable onDiagram(Consumer<Tools> action) {
        return () -> workspace.showDiagram().perform(action);
    }

    /** Without bringing the diagram's tab to the front. */
    private Runnable inBackground(Consumer<Tools> action) {
        return () -> workspace.diagram().perform(action);
    }
}
