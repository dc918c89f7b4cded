package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableDoubleValue;

/** Which part of the diagram is in the window. */
public final class Camera {
    private static final double[] STEPS = {0.02, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 3, 4};
    private static final double MARGIN = 28;
    private static final double CONTROLS = 52;
    private static final double READABLE = 0.7;

    private final Supplier<Diagram> diagram;
    private final ObservableDoubleValue presentation;
    private final ReadOnlyObjectWrapper<Viewport> viewport = new ReadOnlyObjectWrapper<>(Viewport.START);
    private Box window = new Box(0, 0, 1000, 640);
    private Box minimap = new Box(0, 0, 0, 0);
    // Until the view is touched, it is fitted again whenever the window changes size, as it does while it opens.
    private boolean fitted;

    /** At a presentation zoom of 1.5, what is called 100 % is that much larger. */
    public Camera(Supplier<Diagram> diagram, ObservableDoubleValue presentation) {
        this.diagram = diagram;
        this.presentation = presentation;
        presentation.addListener((property, before, now) -> {
            if (fitted) {
                fit();
            } else {
                zoomBy(now.doubleValue() / before.doubleValue(), window.centre());
            }
        });
    }

    public Viewport viewport() {
        return viewport.get();
    }

    public ReadOnlyObjectProperty<Viewport> viewportProperty() {
        return viewport.getReadOnlyProperty();
    }

    public double zoom() {
        return viewport().zoom();
    }

    public double statedZoom() {
        return zoom() / presentation.get();
    }

    public Box window() {
        return window;
    }

    /** The part of the diagram that is in the window. */
    public Box visible() {
        return viewport().toDiagram(window);
    }

    double aspect() {
        return window.width() / window.height();
    }

    /** {@code covered} is the part of the window that the minimap hides. */
    public void resize(double width, double height, Box covered) {
        Box resized = new Box(0, 0, width, height);
        if (width > 0 && height > 0 && !(resized.equals(window) && covered.equals(minimap))) {
            window = resized;
            minimap = covered;
            if (fitted) {
                fit();
            }
        }
    }

    /** From now on the view stays where it is when the window changes size. */
    public void hold() {
        fitted = false;
    }

    public void fit() {
        move(diagram.get().bounds().map(this::fitting).orElse(new Viewport(presentation.get(), Point.ORIGIN)));
        fitted = true;
    }

    public void pan(Point pixels) {
        move(viewport().panned(pixels));
    }

    void centreOn(Point point) {
        move(viewport().showing(point, window.centre()));
    }

    public void zoomBy(double factor, Point fixed) {
        move(viewport().zoomedAt(fixed, zoom() * factor));
    }

    public void zoomIn() {
        double now = statedZoom();
        zoomTo(Arrays.stream(STEPS).filter(step -> step > now * 1.02).min().orElse(now));
    }

    public void zoomOut() {
        double now = statedZoom();
        zoomTo(Arrays.stream(STEPS).filter(step -> step < now / 1.02).max().orElse(now));
    }

    public void zoomTo(double stated) {
        move(viewport().zoomedAt(window.centre(), stated * presentation.get()));
    }

    /** Pans no further than it takes to bring a box into the window. */
    public void reveal(Box box) {
        Box shown = viewport().toWindow(box);
        if (!window.contains(shown.corner()) || !window.contains(new Point(shown.right(), shown.bottom()))) {
            Viewport near = shown.overlaps(window) ? viewport() : viewport().showing(box.centre(), window.centre());
            move(near.revealing(box, clear()));
        }
    }

    /** Also brings it out from under the buttons along the top and the bottom. */
    public void revealClearly(Box box) {
        reveal(box);
        Box shown = viewport().toWindow(box);
        if (shown.y() < clear().y() || shown.bottom() > clear().bottom()) {
            move(viewport().revealing(box, clear()));
        }
    }

    /** Also zooms out, if the box is too large for the window. */
    public void revealWhole(Box box) {
        Viewport whole = Viewport.fitting(box, clear(), zoom());
        if (whole.zoom() < zoom()) {
            move(whole);
        } else {
            reveal(box);
        }
    }

    /** Also zooms in, if its text is too small to read, and brings it out from under the minimap. */
    public void revealReadably(Box box) {
        if (zoom() < READABLE) {
            move(new Viewport(presentation.get(), Point.ORIGIN).showing(box.centre(), window.centre()));
        }
        revealClearly(box);
        if (viewport().toWindow(box).overlaps(minimap)) {
            Box clear = clear();
            move(viewport().revealing(box, Box.between(clear.corner(), new Point(minimap.x(), clear.bottom()))));
        }
    }

    /** If a card would lie under the minimap, the diagram goes beside it or above it, whichever leaves it larger. */
    private Viewport fitting(Box all) {
        Box clear = clear();
        Viewport whole = Viewport.fitting(all, clear, presentation.get());
        if (diagram.get().boxes().values().stream().map(whole::toWindow).noneMatch(minimap::overlaps)) {
            return whole;
        }
        return Stream.of(new Point(minimap.x(), clear.bottom()), new Point(clear.right(), minimap.y()))
                .map(corner -> Viewport.fitting(all, Box.between(clear.corner(), corner), presentation.get()))
                .max(Comparator.comparingDouble(Viewport::zoom))
                .orElse(whole);
    }

    /** The window without its margins, and without the strips along the top and the bottom where the buttons are. */
    private Box clear() {
        double strip = CONTROLS * presentation.get();
        return new Box(
                MARGIN, strip, Math.max(1, window.width() - 2 * MARGIN), Math.max(1, window.height() - 2 * strip));
    }

    private void move(Viewport moved) {
        fitted = false;
        if (!moved.equals(viewport())) {
            viewport.set(moved);
        }
    }
}
