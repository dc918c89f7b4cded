package dev.firedraft.ui.diagram.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.diagram.paint.Svg;
import dev.firedraft.model.Model;

/** The diagram at one moment, to be made into a file off the UI thread. */
public final class Still {
    private final Model model;
    private final Diagram shown;
    private final Look look;

    public Still(Model model, Diagram shown, Look look) {
        this.model = model;
        this.shown = shown;
        this.look = look;
    }

    /** Only the UI thread can rasterise, so it is given one piece at a time and must not be kept waiting for this. */
    public byte[] png() {
        return Png.of(finished(), look);
    }

    public byte[] svg() {
        return Svg.of(finished(), look).getBytes(UTF_8);
    }

    private Diagram finished() {
        return shown.cards().isEmpty() ? Diagram.of(model) : shown.settled();
    }
}
