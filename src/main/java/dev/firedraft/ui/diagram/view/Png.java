package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.diagram.paint.Painter;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javax.imageio.ImageIO;

/** A diagram as a PNG file's bytes. */
final class Png {
    private static final double SHARP = 2;
    private static final double MOST_PIXELS = 48_000_000;
    private static final double LONGEST_SIDE = 30_000;
    // A canvas is a texture, and graphics cards limit their size.
    private static final int PIECE = 1_024;

    private Png() {}

    /** At twice its size on screen, or as large as stays within what image viewers open. */
    static byte[] of(Diagram diagram, Look look) {
        Box page = Painter.page(diagram);
        double zoom = Math.min(
                SHARP,
                Math.min(
                        Math.sqrt(MOST_PIXELS / page.width() / page.height()),
                        LONGEST_SIDE / Math.max(page.width(), page.height())));
        BufferedImage image = new BufferedImage(
                (int) Math.ceil(page.width() * zoom),
                (int) Math.ceil(page.height() * zoom),
                BufferedImage.TYPE_INT_RGB);
        Viewport whole = new Viewport(zoom, Point.ORIGIN).showing(page.corner(), Point.ORIGIN);
        Canvas canvas = new Canvas(PIECE, PIECE);
        WritableImage piece = new WritableImage(PIECE, PIECE);
        int[] pixels = new int[PIECE * PIECE];
        for (int y = 0; y < image.getHeight(); y += PIECE) {
            for (int x = 0; x < image.getWidth(); x += PIECE) {
                Viewport view = whole.panned(new Point(-x, -y));
                Runnable paint = () -> {
                    new Painter(
                                    new CanvasSurface(canvas, view),
                                    look,
                                    view.toDiagram(new Box(0, 0, PIECE, PIECE).grown(1)),
                                    zoom)
                            .paper()
                            .paint(diagram);
                    canvas.snapshot(null, piece);
                };
                CompletableFuture.runAsync(paint, Platform::runLater).join();
                piece.getPixelReader()
                        .getPixels(0, 0, PIECE, PIECE, PixelFormat.getIntArgbInstance(), pixels, 0, PIECE);
                image.setRGB(
                        x,
                        y,
                        Math.min(PIECE, image.getWidth() - x),
                        Math.min(PIECE, image.getHeight() - y),
                        pixels,
                        0,
                        PIECE);
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }
}
