package dev.firedraft.ui.command;

import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Something that the user can ask for. It holds no control: menus, the toolbar and Go to Anything are made from it. */
public final class Command implements Entry {
    /** Where on the toolbar, from left to right. */
    public enum Spot {
        ADD,
        HISTORY,
        SHIP,
        MAIN
    }

    /** A toolbar button; with an empty label it is only its icon. Commands that share one are its menu. */
    public record Tool(Spot spot, String label, @Nullable Ikon icon) {}

    private final String name;
    private final Runnable action;
    private ObservableValue<String> title;
    private List<KeyCombination> keys = List.of();
    private ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);
    private @Nullable ObservableValue<Boolean> checked;
    private Predicate<Selection> subject = selection -> false;
    private @Nullable Tool tool;

    public Command(String name, Runnable action) {
        this.name = name;
        this.action = action;
        title = new SimpleStringProperty(name);
    }

    /** Such as {@code Shortcut+S}. All of them work, and menus show the first. */
    public Command keys(String... combinations) {
        keys = Stream.of(combinations).map(KeyCombination::valueOf).toList();
        return this;
    }

    /** One more condition that must hold for the command to run. */
    public Command when(ObservableValue<Boolean> condition) {
        enabled = enabled.flatMap(soFar -> condition.map(holds -> soFar && holds));
        return this;
    }

    /** What menus say in place of the name, where that changes: {@code Undo Rename}. */
    public Command titled(ObservableValue<String> changing) {
        title = changing;
        return this;
    }

    public Command ticked(ObservableValue<Boolean> state) {
        checked = state;
        return this;
    }

    /** Puts it in the context menu of these selections. */
    public Command about(Predicate<Selection> selections) {
        subject = selections;
        return this;
    }

    public Command onToolbar(Spot spot, String label, @Nullable Ikon icon) {
        tool = new Tool(spot, label, icon);
        return this;
    }

    /** Does nothing while the command is disabled. */
    public void run() {
        if (enabled.getValue()) {
            action.run();
        }
    }

    public String name() {
        return name;
    }

    public ObservableValue<String> title() {
        return title;
    }

    public List<KeyCombination> shortcuts() {
        return keys;
    }

    /** {@code Ctrl+S}, as this platform writes it; empty for none. */
    public String shortcutText() {
        return keys.isEmpty() ? "" : keys.get(0).getDisplayText();
    }

    public ObservableValue<Boolean> enabled() {
        return enabled;
    }

    public Optional<ObservableValue<Boolean>> tick() {
        return Optional.ofNullable(checked);
    }

    public boolean isAbout(Selection selection) {
        return subject.test(selection);
    }

    public Optional<Tool> tool() {
        return Optional.ofNullable(tool);
    }
}
