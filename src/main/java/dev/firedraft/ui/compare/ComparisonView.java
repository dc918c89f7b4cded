package dev.firedraft.ui.compare;

import static dev.firedraft.ui.form.Views.label;

import atlantafx.base.theme.Styles;
import dev.firedraft.diff.Comparison;
import dev.firedraft.diff.ComparisonTable;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.PathLines;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** A comparison as one table for each thing that differs. */
public final class ComparisonView extends VBox {
    /** More than a person reads, and few enough to lay out at once. */
    private static final int ROWS_SHOWN = 150;

    private static final List<Integer> COLUMN_PERCENT = List.of(32, 26, 28, 14);

    private static final String SAME = "No difference in structure, cost, indexes or access.";
    static final String STYLESHEET = Nodes.sheet(ComparisonView.class, "compare.css");

    public ComparisonView(Comparison comparison) {
        this(comparison, comparison.sections());
    }

    private ComparisonView(Comparison comparison, List<ComparisonTable> sections) {
        this(sections.isEmpty() ? SAME : comparison.headline(), sections, "Before", "After");
    }

    /** {@code before} and {@code after} head the two columns. */
    public ComparisonView(String headline, List<ComparisonTable> sections, String before, String after) {
        getStylesheets().addAll(STYLESHEET);
        getStyleClass().add("comparison");
        getChildren().add(label(headline, "headline", "wrap"));
        sections.forEach(section -> getChildren().add(table(section, before, after)));
    }

    private static Node table(ComparisonTable section, String before, String after) {
        GridPane grid = Views.styled(new GridPane(), "section-table");
        COLUMN_PERCENT.forEach(percent -> Nodes.addColumn(grid, percent));
        grid.getColumnConstraints().get(3).setHalignment(HPos.RIGHT);
        grid.addRow(0, label(section.title(), "section-title"), label(before, "muted"), label(after, "muted"));
        for (ComparisonTable.Row row : Lists.take(section.rows(), ROWS_SHOWN)) {
            grid.add(new Separator(), 0, grid.getRowCount(), 4, 1);
            grid.addRow(
                    grid.getRowCount(),
                    label(PathLines.of(row.name()), "wrap"),
                    label(PathLines.of(row.before()), "wrap", "muted"),
                    label(PathLines.of(row.after()), "wrap"),
                    change(row));
        }
        int more = section.rows().size() - ROWS_SHOWN;
        if (more > 0) {
            String rest = "And " + Figures.number(more) + " more, which firedraft diff lists.";
            grid.add(label(rest, "muted"), 0, grid.getRowCount(), 4, 1);
        }
        return grid;
    }

    private static Node change(ComparisonTable.Row row) {
        Label chip = Nodes.firmLabel(row.change(), "chip");
        chip.setVisible(!row.change().isEmpty());
        if (row.trend() != ComparisonTable.Trend.NEITHER) {
            chip.getStyleClass().add(row.trend() == ComparisonTable.Trend.BETTER ? Styles.SUCCESS : Styles.WARNING);
        }
        return chip;
    }
}
