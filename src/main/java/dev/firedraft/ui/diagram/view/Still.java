package dev.firedraft.ui.diagram.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.diagram.paint.Picture;
import dev.firedraft.diagram.paint.Svg;
import dev.firedraft.model.Model;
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

/** The diagram at one moment, to be made into a file off the UI thread. */
public record Still(Model model, Diagram shown, Look look) {
    private static final double SHARP = 2;
    private static final double MOST_PIXELS = 48_000_000;
    private static final double LONGEST_SIDE = 30_000;
    // A canvas is a texture, and graphics cards limit their size.
    private static final int PIECE = 1_024;

    public byte[] svg() {
        return Svg.of(finished(), look).getBytes(UTF_8);
    }

    private Diagram finished() {
        return shown.cards().isEmpty() ? Diagram.of(model) : shown.settled();
    }

    /**
     * At twice its size on screen, or as large as stays within what image viewers open. Only the UI thread can
     * rasterise, so it is given one piece at a time and must not be kept waiting for this.
     */
    public byte[] png() {
        Picture picture = new Picture(finished(), look);
        Box page = picture.page();
        double byArea = Math.sqrt(MOST_PIXELS / page.width() / page.height());
        double zoom = Math.min(SHARP, Math.min(byArea, LONGEST_SIDE / Math.max(page.width(), page.height())));
        int width = (int) Math.ceil(page.width() * zoom);
        int height = (int) Math.ceil(page.height() * zoom);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Viewport whole = new Viewport(zoom, Point.ORIGIN).showing(page.corner(), Point.ORIGIN);
        Canvas canvas = new Canvas(PIECE, PIECE);
        WritableImage piece = new WritableImage(PIECE, PIECE);
        int[] pixels = new int[PIECE * PIECE];
        for (int y = 0; y < height; y += PIECE) {
            for (int x = 0; x < width; x += PIECE) {
                Viewport view = whole.panned(new Point(-x, -y));
                Runnable paint = () -> {
                    Box area = view.toDiagram(new Box(0, 0, PIECE, PIECE).grown(1));
                    picture.paint(new CanvasSurface(canvas, view), area, zoom);
                    canvas.snapshot(null, piece);
                };
                CompletableFuture.runAsync(paint, Platform::runLater).join();
                piece.getPixelReader()
                        .getPixels(0, 0, PIECE, PIECE, PixelFormat.getIntArgbInstance(), pixels, 0, PIECE);
                image.setRGB(x, y, Math.min(PIECE, width - x), Math.min(PIECE, height - y), pixels, 0, PIECE);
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
