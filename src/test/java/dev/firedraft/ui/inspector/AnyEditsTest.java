package dev.firedraft.ui.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Forum;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.files.model.Samples;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.ui.session.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Control;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextInputControl;
import javafx.stage.Popup;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Works whatever controls the inspector offers, at random. */
class AnyEditsTest extends Inspecting {
    private static final int ACTIONS = 120;
    private static final List<String> TEXTS = List.of(
            "",
            "7",
            "dau * 2",
            "x +",
            "title",
            "users",
            "posts/{postId}",
            "$uid",
            "a, b",
            "한글",
            "m.n: map[]",
            "{k}",
            "/");

    @ParameterizedTest
    @CsvSource({"1, false", "2, false", "3, false", "4, true", "5, true"})
    void anyRunOfEditsCanBeSavedAndUndoneToTheSameFile(long seed, boolean withRoles) throws FileProblem {
        now(() -> session.open(withRoles ? Clinic.MODEL : Forum.MODEL));
        Random random = new Random(seed);
        String original = ModelFiles.text(session.model());
        Set<String> files = new HashSet<>();
        for (int action = 0; action < ACTIONS; action++) {
            if (action % 15 == 0) {
                select(any(selections(), random));
                review();
                openSections();
            }
            List<Control> usable = controls().stream()
                    .filter(control -> control.isFocusTraversable() && !control.isDisabled())
                    .toList();
            assertThat(usable).allMatch(control -> control.getAccessibleText() != null, "has an accessible name");
            work(any(usable, random), random);
            String file = ModelFiles.text(session.model());
            if (files.add(file)) {
                assertThat(ModelFiles.text(
                                ModelFiles.parse("edited", file.getBytes(UTF_8)).model()))
                        .isEqualTo(file);
            }
        }
        now(pane::requestFocus);
        while (!session.undoLabelProperty().get().isEmpty()) {
            now(session::undo);
        }

        assertThat(files).hasSizeGreaterThan(ACTIONS / 8);
        assertThat(ModelFiles.text(session.model())).isEqualTo(original);
    }

    @Test
    void nothingSticksOutOfThePaneInAnySample() {
        for (Samples.Sample sample : Samples.all()) {
            now(() -> session.open(sample.model()));
            review();
            for (Selection selection : selections()) {
                if (!(selection instanceof Selection.OfField field)
                        || CollectionEdits.require(sample.model(), field.collection())
                                .has(
                                        field.field(),
                                        found -> found.constraint(Lifecycle.class)
                                                .isPresent())) {
                    select(selection);
                    // A box learns its width from its font, which it has only after a first pass.
                    controls();
                    assertThat(controls())
                            .as(sample.id() + " " + selection)
                            .allMatch(control -> control.localToScene(control.getLayoutBounds())
                                            .getMaxX()
                                    <= pane.getViewportBounds().getWidth() + 1);
                }
            }
        }
    }

    private List<Selection> selections() {
        Model model = session.model();
        List<Selection> all = new ArrayList<>(List.of(Selection.nothing()));
        for (CollectionDef collection : model.collections()) {
            all.add(Selection.of(collection.path()));
            PlacedField.allOf(collection).stream()
                    .filter(placed -> placed.field().type() != FieldType.STRING
                            || placed.field().copyOf() != null
                            || !placed.field().allowed().isEmpty())
                    .forEach(placed -> all.add(new Selection.OfField(collection.path(), placed.path())));
        }
        model.patterns().forEach(pattern -> all.add(new Selection.OfPattern(pattern.name())));
        return all;
    }

    private void openSections() {
        controls().stream()
                .filter(control -> "Collapsed".equals(control.getAccessibleHelp()))
                .forEach(heading -> now(((Button) heading)::fire));
    }

    private void work(Control control, Random random) {
        now(control::requestFocus);
        if (control.getScene() == null) {
            return;
        }
        if (control instanceof MenuButton menu) {
            now(any(itemsOf(menu), random)::fire);
        } else if (control instanceof ButtonBase button) {
            now(button::fire);
        } else if (control instanceof TextInputControl box) {
            String text = any(TEXTS, random);
            now(() -> box.setText(text));
            now(() -> control.fireEvent(new ActionEvent()));
        }
        now(() -> List.copyOf(Window.getWindows()).stream()
                .filter(Popup.class::isInstance)
                .forEach(Window::hide));
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
