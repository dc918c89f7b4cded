package dev.firedraft.ui.command;

import java.util.function.Function;

/** What a menu holds: a command, or a submenu of them. */
public sealed interface Entry permits Command, Submenu {
    default <R> R match(Function<Command, R> ifCommand, Function<Submenu, R> ifSubmenu) {
        return this instanceof Command command ? ifCommand.apply(command) : ifSubmenu.apply((Submenu) this);
    }
}
