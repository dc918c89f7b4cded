package dev.firedraft.ui.compare;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.firedraft.diff.Comparison;
import dev.firedraft.diff.ComparisonTable;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.form.PathLines;
import dev.firedraft.ui.form.Views;
import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** A comparison as one table for each thing that differs. */
public final class ComparisonView extends VBox {
    /** More than a person reads, and few enough to lay out at once. */
    private static final int ROWS_SHOWN = 150;

    private static final List<Integer> COLUMN_PERCENT = List.of(32, 26, 28, 14);

    static final String STYLESHEET =
            requireNonNull(ComparisonView.class.getResource("compare.css")).toExternalForm();

    public ComparisonView(Comparison comparison) {
        this(comparison, comparison.sections());
    }

    private ComparisonView(Comparison comparison, List<ComparisonTable> sections) {
        this(
                sections.isEmpty() ? "No difference in structure, cost, indexes or access." : comparison.headline(),
                sections,
                "Before",
                "After");
    }
    /** {@code before} and {@code after} head the two columns. */
    public ComparisonView(String headline, List<ComparisonTable> sections, String before, String after) {
        getStylesheets().addAll(STYLESHEET);
        getStyleClass().add("comparison");
        getChildren().add(Views.label(headline, "headline", "wrap"));
        sections.forEach(section -> getChildren().add(table(section, before, after)));
    }

    private static Node table(ComparisonTable section, String before, String after) {
        GridPane grid = Views.styled(new GridPane(), "section-table");
        for (int percent : COLUMN_PERCENT) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            grid.getColumnConstraints().add(column);
        }
        grid.getColumnConstraints().get(3).setHalignment(HPos.RIGHT);
        grid.addRow(
                0,
                Views.label(section.title(), "section-title"),
                Views.label(before, "muted"),
                Views.label(after, "muted"));
        for (ComparisonTable.Row row :
                section.rows().subList(0, Math.min(ROWS_SHOWN, section.rows().size()))) {
            grid.add(new Separator(), 0, grid.getRowCount(), 4, 1);
            grid.addRow(
                    grid.getRowCount(),
                    Views.label(PathLines.of(row.name()), "wrap"),
                    Views.label(PathLines.of(row.before()), "wrap", "muted"),
                    Views.label(PathLines.of(row.after()), "wrap"),
                    change(row));
        }
        if (section.rows().size() > ROWS_SHOWN) {
            grid.add(
                    Views.label(
                            "And " + Figures.number(section.rows().size() - ROWS_SHOWN)
                                    + " more, which firedraft diff lists.",
                            "muted"),
                    0,
                    grid.getRowCount(),
                    4,
                    1);
        }
        return grid;
    }

    private static Node change(ComparisonTable.Row row) {
        Label chip = Views.firm(Views.label(row.change(), "chip"));
        chip.setVisible(!row.change().isEmpty());
        if (row.trend() != ComparisonTable.Trend.NEITHER) {
            chip.getStyleClass().add(row.trend() == ComparisonTable.Trend.BETTER ? Styles.SUCCESS : Styles.WARNING);
        }
        return chip;
    }
}
