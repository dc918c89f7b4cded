package dev.firedraft.lesson;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.support.Figures;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A figure of a whole design. */
public enum DesignFigure {
    BILL("The bill is at most %s a month"),
    LARGEST_DOCUMENT("No document can grow past %s"),
    BUSIEST_DOCUMENT("No document takes more than %s a second"),
    INDEX_ENTRIES("No typical document has more than %s"),
    STORAGE("Documents and indexes take at most %s");

    private final String goal;

    DesignFigure(String goal) {
        this.goal = goal;
    }

    double of(Analysis analysis) {
        return switch (this) {
            case BILL -> analysis.bill().total();
            case LARGEST_DOCUMENT ->
                most(
                        analysis.collections(),
                        collection -> collection.size().bytes().max());
            case BUSIEST_DOCUMENT -> most(analysis.peaks().documents(), Peaks.OnDocument::perSecond);
            case INDEX_ENTRIES ->
                most(
                        analysis.collections(),
                        collection -> collection.indexLoad().entries().typical());
            case STORAGE -> analysis.stored().typical();
        };
    }

    String show(double value) {
        if (!Double.isFinite(value)) {
            return "without bound";
        }
        return switch (this) {
            case BILL -> Figures.usd(value);
            case LARGEST_DOCUMENT, STORAGE -> Figures.bytes(value);
            case BUSIEST_DOCUMENT -> Figures.count(value, "write");
            case INDEX_ENTRIES -> Figures.count(value, "index entry");
        };
    }

    String goal(double most) {
        return goal.formatted(show(most));
    }

    private static <T> double most(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).max().orElse(0);
    }
}
