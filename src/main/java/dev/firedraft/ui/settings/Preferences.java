package dev.firedraft.ui.settings;

import dev.firedraft.emulator.EmulatorAddress;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that is remembered.
 *
 * @param panels by name
 * @param recent the latest first
 * @param emulatorJar empty to look where Google's tools put it
 * @param lessonsDone their ids
 * @param lessonFolder the last one opened; empty for none
 */
@RecordBuilder
public record Preferences(
        boolean dark,
        double zoom,
        Frame frame,
        Map<String, Panel> panels,
        List<Path> recent,
        String emulatorJar,
        String emulatorAddress,
        String emulatorProject,
        List<String> lessonsDone,
        String lessonFolder)
        implements PreferencesBuilder.With {
    public static final double MOST_ZOOM = 2;
    static final int MOST_RECENT = 10;
    static final Preferences DEFAULT = new Preferences(
            false,
            1,
            new Frame(0, 0, 0, 0, false),
            Map.of(),
            List.of(),
            "",
            EmulatorAddress.DEFAULT.toString(),
            "demo-firedraft",
            List.of(),
            "");

    /** The window's place on the screen; it has no width before the first run. */
    public record Frame(double x, double y, double width, double height, boolean maximized) {}

    /** A panel at the window's edge, and its width or height at a zoom of 1. */
    public record Panel(double size, boolean shown) {}

    public Preferences {
        zoom = Math.max(1, Math.min(zoom, MOST_ZOOM));
    }

    public Preferences withOpened(Path file) {
        return withRecent(Stream.concat(Stream.of(file), recent.stream())
                .distinct()
                .limit(MOST_RECENT)
                .toList());
    }

    public Preferences withPanel(String name, Panel panel) {
        Map<String, Panel> changed = new TreeMap<>(panels);
        changed.put(name, panel);
        return withPanels(changed);
    }

    /** What {@code EmulatorLocator} takes as its setting. */
    public Optional<Path> emulatorJarPath() {
        return emulatorJar.isBlank() ? Optional.empty() : Optional.of(Path.of(emulatorJar));
    }
}
