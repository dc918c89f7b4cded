package dev.firedraft.diagram.paint;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.paint.Colours.Role;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.support.Figures;

/** A diagram as it is exported: under the model's name, and over a legend. */
public final class Picture {
    private static final double MARGIN = 36;
    private static final double LEAST_WIDTH = 480;
    private static final TextStyle TITLE = new TextStyle(20, true, false);

    private final Diagram diagram;
    private final Look look;
    private final Box heading;
    private final Legend legend;
    private final Box page;

    public Picture(Diagram diagram, Look look) {
        this.diagram = diagram;
        this.look = look;
        Box drawn = diagram.bounds().orElse(Card.BLANK);
        double width = Math.max(LEAST_WIDTH, drawn.width());
        heading = new Box(drawn.x(), drawn.y() - 74, width, 46);
        legend = new Legend(diagram, look, new Box(drawn.x(), drawn.bottom() + MARGIN, width, 0));
        page = heading.union(legend.bounds().orElse(drawn)).grown(MARGIN);
    }

    /** All of it, with a margin. */
    public Box page() {
        return page;
    }

    /** Draws the part that lies in an area. */
    public void paint(Surface surface, Box area, double zoom) {
        new Painter(surface, look, area, zoom).paper().paint(diagram);
        Analysis analysis = look.readings().analysis();
        surface.write(
                analysis.model().name(), heading.withHeight(28), Surface.Anchor.START, TITLE, look.ink(Role.TEXT));
        String about = "Cloud Firestore · " + Figures.count(diagram.cards().size(), "collection")
                + (analysis.scenario().isEmpty() ? "" : " · in the scenario " + analysis.scenario());
        surface.write(
                about,
                new Box(heading.x(), heading.y() + 28, heading.width(), 18),
                Surface.Anchor.START,
                TextStyle.BODY,
                look.ink(Role.MUTED));
        legend.bounds()
                .ifPresent(box ->
                        surface.fill(new Box(heading.x(), box.y() - 10, heading.width(), 1), 0, look.ink(Role.BORDER)));
        legend.paint(surface);
    }
}
