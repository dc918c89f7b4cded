package dev.firedraft.bench;

import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Placement;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Words;
import dev.firedraft.ui.diagram.DiagramPane;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.PickResult;
import javafx.scene.input.ZoomEvent;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;

/**
 * Compares the cost of a pan or drag frame on 500 collections with that on 5, in a real window with the software
 * renderer. A frame's cost is the processor time of the UI thread and the render thread together, so neither a busy
 * machine nor the screen's refresh rate hides it. The two models take turns. Exits with 1 if any ratio is above 2.
 */
public final class DiagramBenchmark {
    private static final int WIDTH = 1400;
    private static final int HEIGHT = 900;
    private static final int FRAMES = 60;
    private static final int ROUNDS = 5;
    private static final double[] ZOOMS = {2, 1, 0.5, 0.43, 0.3, 0.13, 0.05, 0.025};
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private enum Gesture {
        PAN,
        DRAG,
        /** A drag of the card that a third of all collections refer to. */
        DRAG_HUB
    }

    private record Subject(Session session, DiagramPane pane) {
        Bounds card(boolean hub) {
            List<CollectionDef> all = session.model().collections();
            return pane.boundsOf(Place.of(all.get(hub ? 0 : all.size() / 2).path()))
                    .orElseThrow();
        }

        void mouse(EventType<MouseEvent> type, MouseButton button, double x, double y) {
            Node sheet = pane.lookup(".diagram-sheet");
            Event.fireEvent(
                    sheet,
                    new MouseEvent(
                            type,
                            x,
                            y,
                            x,
                            y,
                            button,
                            1,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            new PickResult(sheet, x, y)));
        }

        /** With the card's header in the middle of the window. */
        void look(double zoom, boolean hub) {
            pane.camera().zoomTo(1);
            Node sheet = pane.lookup(".diagram-sheet");
            Event.fireEvent(
                    sheet,
                    new ZoomEvent(
                            ZoomEvent.ZOOM,
                            0,
                            0,
                            0,
                            0,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            zoom,
                            zoom,
                            new PickResult(sheet, 0, 0)));
            Bounds card = card(hub);
            mouse(MouseEvent.MOUSE_PRESSED, MouseButton.MIDDLE, card.getCenterX(), card.getMinY() + 20 * zoom);
            mouse(MouseEvent.MOUSE_DRAGGED, MouseButton.MIDDLE, WIDTH / 2.0, HEIGHT / 2.0);
            mouse(MouseEvent.MOUSE_RELEASED, MouseButton.MIDDLE, WIDTH / 2.0, HEIGHT / 2.0);
        }
    }

    private DiagramBenchmark() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.setProperty("prism.order", "sw");
        System.setProperty("javafx.animation.fullspeed", "true");
        Platform.startup(() -> {});
        Appearance appearance = new Appearance();
        List<Subject> subjects = List.of(
                subject(LargeModels.of(5, 20, 15), appearance), subject(LargeModels.of(500, 20, 1500), appearance));
        Scene scene = onUiThread(() -> {
            appearance.install();
            Stage stage = new Stage();
            stage.setScene(new Scene(new Pane(), WIDTH, HEIGHT));
            // Some X11 window managers open a window at its least size.
            stage.setMinWidth(WIDTH);
            stage.setMinHeight(HEIGHT);
            stage.show();
            return stage.getScene();
        });
        System.out.println(
                "| Gesture | Zoom | 5 collections, ms | 500 collections, ms | Ratio |\n|---|--:|--:|--:|--:|");
        double worst = 0;
        for (Gesture gesture : Gesture.values()) {
            for (double zoom : ZOOMS) {
                double[][] costs = new double[2][ROUNDS];
                // The first round is overwritten, having warmed the compiler and the glyph cache up.
                for (int round = -1; round < ROUNDS; round++) {
                    for (int i = 0; i < 2; i++) {
                        costs[i][Math.max(0, round)] = meanFrame(scene, subjects.get(i), gesture, zoom);
                    }
                }
                double ratio = median(costs[1]) / median(costs[0]);
                worst = Math.max(worst, ratio);
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %s | %.1f | %.1f | %.2f |%n",
                        Words.of(gesture),
                        zoom,
                        median(costs[0]),
                        median(costs[1]),
                        ratio);
            }
        }
        System.out.printf(Locale.ROOT, "%nThe window was %.0f by %.0f.", scene.getWidth(), scene.getHeight());
        for (Subject subject : subjects) {
            System.out.printf(
                    Locale.ROOT,
                    "%nAdding a field to one of %d collections holds the UI thread for %.1f ms.",
                    subject.session.model().collections().size(),
                    medianEdit(subject));
        }
        System.out.println();
        System.exit(worst > 2 ? 1 : 0);
    }

    private static Subject subject(Model unplaced, Appearance appearance) throws InterruptedException {
        Model model = Placement.pinned(unplaced, Diagram.of(unplaced));
        Subject subject = onUiThread(() -> {
            Session session = new Session(model);
            DiagramPane pane = new DiagramPane(session, appearance);
            appearance.style(pane);
            return new Subject(session, pane);
        });
        while (onUiThread(subject.pane::isBusy)) {
            Thread.sleep(50);
        }
        return subject;
    }

    /** The pointer goes round a circle, 26 pixels a frame. The frame that lifts a card is counted too. */
    private static double meanFrame(Scene scene, Subject subject, Gesture gesture, double zoom) {
        MouseButton button = gesture == Gesture.PAN ? MouseButton.MIDDLE : MouseButton.PRIMARY;
        frames(4, frame -> {
            if (frame == 0) {
                scene.setRoot(subject.pane);
            } else if (frame == 1) {
                subject.look(zoom, gesture == Gesture.DRAG_HUB);
                subject.mouse(MouseEvent.MOUSE_PRESSED, button, WIDTH / 2.0, HEIGHT / 2.0);
            }
        });
        long before = processorNanos();
        frames(FRAMES, frame -> {
            double angle = 2 * Math.PI * (frame + 1) / FRAMES;
            subject.mouse(
                    MouseEvent.MOUSE_DRAGGED,
                    button,
                    WIDTH / 2.0 + 250 * (Math.cos(angle) - 1),
                    HEIGHT / 2.0 + 250 * Math.sin(angle));
        });
        double millis = (processorNanos() - before) / 1e6 / FRAMES;
        frames(1, frame -> subject.mouse(MouseEvent.MOUSE_RELEASED, button, WIDTH / 2.0, HEIGHT / 2.0));
        return millis;
    }

    private static double medianEdit(Subject subject) {
        PathTemplate path = subject.session.model().collections().get(2).path();
        return median(IntStream.range(0, 41)
                .mapToDouble(i -> onUiThread(() -> {
                    long before = THREADS.getCurrentThreadCpuTime();
                    subject.session.edit(
                            "Add field",
                            model -> FieldEdits.add(model, FieldRef.top(path), Field.of("added", FieldType.STRING)));
                    long nanos = THREADS.getCurrentThreadCpuTime() - before;
                    subject.session.undo();
                    return nanos / 1e6;
                }))
                .toArray());
    }

    private static void frames(int count, IntConsumer step) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        Platform.runLater(() -> new AnimationTimer() {
            private int frame;

            @Override
            public void handle(long now) {
                if (frame == count) {
                    stop();
                    done.complete(true);
                } else {
                    step.accept(frame++);
                }
            }
        }.start());
        done.join();
    }

    private static long processorNanos() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("QuantumRenderer")
                        || thread.getName().startsWith("JavaFX Application"))
                .mapToLong(thread -> THREADS.getThreadCpuTime(thread.getId()))
                .sum();
    }

    private static <T> T onUiThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
