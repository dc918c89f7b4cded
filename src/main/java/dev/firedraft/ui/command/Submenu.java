package dev.firedraft.ui.command;

import java.util.List;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Commands that are listed afresh each time they are shown, such as the recent files.
 *
 * @param arrival tells of commands that come while the menu is open
 */
public record Submenu(
        String name,
        Supplier<List<Command>> commands,
        @Nullable ObservableValue<?> arrival) implements Entry {
    public Submenu(String name, Supplier<List<Command>> commands) {
        this(name, commands, null);
    }
}
