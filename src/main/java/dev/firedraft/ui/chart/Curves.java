package dev.firedraft.ui.chart;

import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.nodes.Nodes;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import javafx.css.PseudoClass;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import javafx.util.converter.NumberStringConverter;

/** A line chart whose axes are written as the rest of the window writes figures. */
public final class Curves extends LineChart<Number, Number> {
    private static final int TICKS = 4;

    /** {@code marked} gets a dot: the value that the model has now. */
    public record Point(double x, double y, boolean marked) {}

    public record Curve(String name, List<Point> points) {}

    private final DoubleFunction<String> xText;
    private final DoubleFunction<String> yText;

    public Curves(DoubleFunction<String> xText, DoubleFunction<String> yText) {
        super(axis(xText), axis(yText));
        this.xText = xText;
        this.yText = yText;

        Nodes.style(this, "curves", "chart.css");
        setAnimated(false);
        setVerticalGridLinesVisible(false);
        setVerticalZeroLineVisible(false);
        setHorizontalZeroLineVisible(false);
    }

    public void show(List<Curve> curves) {
        List<Point> all = Lists.flatMap(curves, Curve::points);
        double widest = all.stream().mapToDouble(Point::x).max().orElse(1);
        NumberAxis across = (NumberAxis) getXAxis();
        span(across, widest);
        across.setUpperBound(Math.max(widest, Double.MIN_NORMAL));
        span((NumberAxis) getYAxis(), all.stream().mapToDouble(Point::y).max().orElse(1));
        getData().setAll(Lists.map(curves, this::series));
        setLegendVisible(curves.size() > 1);
        setAccessibleText(Lists.join(
                curves, curve -> curve.name() + ": " + Lists.join(curve.points(), this::describe, ", "), ". "));
    }

    /** {@code $360}, {@code $1.2 k}, {@code $0.25}: short enough for an axis. */
    public static String dollars(double usd) {
        return usd >= 0.1 && usd < 10 ? Figures.usd(usd) : "$" + Figures.compact(usd);
    }

    private Series<Number, Number> series(Curve curve) {
        Series<Number, Number> series = new Series<>();
        series.setName(curve.name());
        for (Point point : curve.points()) {
            StackPane dot = new StackPane();
            dot.pseudoClassStateChanged(PseudoClass.getPseudoClass("marked"), point.marked());
            Tooltip.install(dot, new Tooltip(describe(point)));
            Data<Number, Number> data = new Data<>(point.x(), point.y());
            data.setNode(dot);
            series.getData().add(data);
        }
        return series;
    }

    private String describe(Point point) {
        return yText.apply(point.y()) + " at " + xText.apply(point.x());
    }

    /** From zero to a round number, in a few round steps. */
    private static void span(NumberAxis axis, double largest) {
        double rough = (largest > 0 && Double.isFinite(largest) ? largest : 1) / TICKS;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = DoubleStream.of(1, 2, 2.5, 5, 10)
                .map(digit -> digit * power)
                .filter(size -> size >= rough)
                .findFirst()
                .orElse(rough);
        axis.setTickUnit(step);
        axis.setUpperBound(Math.ceil(rough * TICKS / step) * step);
    }

    private static NumberAxis axis(DoubleFunction<String> text) {
        NumberAxis axis = new NumberAxis(0, 1, 1);
        axis.setMinorTickVisible(false);
        axis.setTickMarkVisible(false);
        // Not a DefaultFormatter, whose labels the axis would measure as plain numbers.
        axis.setTickLabelFormatter(new NumberStringConverter() {
            @Override
            public String toString(Number value) {
                return text.apply(value.doubleValue());
            }
        });
        return axis;
    }
}
