package dev.firedraft.ui.window;

import dev.firedraft.ui.workbench.Workbench;
import dev.firedraft.ui.diagram.DiagramPane;
import dev.firedraft.ui.dialog.FileChoosers;
import java.util.function.Supplier;

/** Saves the diagram as an image. */
final class Pictures {
    private final Workbench bench;
    private final Supplier<DiagramPane> diagram;

    Pictures(Workbench bench, Supplier<DiagramPane> diagram) {
        this.bench = bench;
        this.diagram = diagram;
    }

    void savePng() {
        bench.saveDerived(
                "diagram",
                new FileChoosers.Kind("PNG image", ".png"),
                diagram.get().still()::png);
    }

    void saveSvg() {
        bench.saveDerived(
                "diagram",
                new FileChoosers.Kind("SVG image", ".svg"),
                diagram.get().still()::svg);
    }
}
