package dev.firedraft.ui.command;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Every command of a window, by its place in the menus. */
public final class Commands {
    private final Map<Section, List<Entry>> sections = new EnumMap<>(Section.class);

    public Command add(Section section, String name, Runnable action) {
        return add(section, new Command(name, action));
    }

    public <T extends Entry> T add(Section section, T entry) {
        sections.computeIfAbsent(section, first -> new ArrayList<>()).add(entry);
        return entry;
    }

    /** In the menus' order. */
    public Map<Section, List<Entry>> bySection() {
        return Collections.unmodifiableMap(sections);
    }

    /** Without those in submenus. */
    public List<Command> all() {
        return Lists.flatMap(List.copyOf(sections.keySet()), this::in);
    }

    public List<Command> in(Section section) {
        return sections.getOrDefault(section, List.of()).stream()
                .filter(Command.class::isInstance)
                .map(Command.class::cast)
                .toList();
    }

    public Command named(String name) {
        return Lists.first(all(), command -> command.name().equals(name))
                .orElseThrow(() -> new IllegalArgumentException("No command is called " + name));
    }
}
