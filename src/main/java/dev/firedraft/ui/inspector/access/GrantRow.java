package dev.firedraft.ui.inspector.access;

import javafx.geometry.Orientation;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** A grant's words beside its ticks or, where they do not fit there on one line, above them at full width. */
final class GrantRow extends Pane {
    /** Between words and the ticks under them, for the ring that shows the focus. */
    private static final double GAP = 3;

    private final Region words;
    private final Region ticks;

    GrantRow(Region words, Region ticks) {
        super(words, ticks);
        this.words = words;
        this.ticks = ticks;
        words.setPrefWidth(USE_COMPUTED_SIZE);
        getStyleClass().add("grant-row");
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computeMinWidth(double height) {
        return 0;
    }

    @Override
    protected double computePrefWidth(double height) {
        return ticks.prefWidth(-1);
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    @Override
    protected double computePrefHeight(double width) {
        double height = fitsBeside(width)
                ? Math.max(words.prefHeight(-1), ticks.prefHeight(-1))
                : words.prefHeight(width) + GAP + ticks.prefHeight(-1);
        return snappedTopInset() + height;
    }

    @Override
    protected void layoutChildren() {
        double top = snappedTopInset();
        double height = getHeight() - top;
        double ticksWidth = snapSizeX(ticks.prefWidth(-1));
        boolean beside = fitsBeside(getWidth());
        double above = beside ? 0 : snapSizeY(words.prefHeight(getWidth()));
        double gap = beside ? 0 : GAP;
        words.resizeRelocate(0, top, getWidth() - (beside ? ticksWidth : 0), beside ? height : above);
        ticks.resizeRelocate(getWidth() - ticksWidth, top + above + gap, ticksWidth, height - above - gap);
    }

    private boolean fitsBeside(double width) {
        return width < 0 || snapSizeX(words.prefWidth(-1)) + snapSizeX(ticks.prefWidth(-1)) <= width;
    }
}
