package dev.firedraft.ui.estimates;

import static dev.firedraft.ui.form.Views.label;

import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.firestore.Edition;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Separator;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Two bills side by side, by kind, with the arithmetic of one of them. */
final class BillCard {
    private BillCard() {}

    static Node overTime(Projections sheet, Runnable enterPrices) {
        Bill today = sheet.analysis().bill();
        GridPane grid = grid(label("Today", "muted"), label("In a year", "muted"), today, sheet.inAYear(), today);
        VBox card = EstimateViews.card("The bill", "30 days, after the free tier", grid);
        today.caveats().forEach(caveat -> Nodes.append(card, Nodes.remark(Bill.PROVISIONAL + " " + caveat)));
        String settings = today.caveats().isEmpty() ? "Location, backups, prices and budget" : "Enter prices";
        Nodes.append(card, Views.link(settings, enterPrices));
        return card;
    }

    static Node byEdition(Editions editions, ObjectProperty<Edition> explained) {
        GridPane grid = grid(
                heading(Edition.STANDARD, "Standard", explained),
                heading(Edition.ENTERPRISE, "Enterprise", explained),
                editions.standard().bill(),
                editions.enterprise().bill(),
                editions.on(explained.get()).bill());
        grid.add(label("Arithmetic of", "muted"), 0, 0);
        VBox card = EstimateViews.card("The two editions", "a month in " + editions.location(), grid);
        editions.notes().forEach(note -> card.getChildren().add(Nodes.remark(note)));
        return card;
    }

    private static GridPane grid(Node leftHeading, Node rightHeading, Bill left, Bill right, Bill explained) {
        GridPane grid = Views.styled(new GridPane(), "bill");
        ColumnConstraints names = new ColumnConstraints();
        names.setHgrow(Priority.ALWAYS);
        grid.getColumnConstraints().addAll(names, amounts(), amounts());
        grid.add(leftHeading, 1, 0);
        grid.add(rightHeading, 2, 0);
        for (Bill.Kind kind : Bill.kindsOf(left, right)) {
            addRow(grid, "bill-kind", kind.label(), left.shown(kind), right.shown(kind));
            explained
                    .line(kind)
                    .ifPresent(line -> grid.add(EstimateViews.working(line.arithmetic()), 0, grid.getRowCount(), 3, 1));
        }
        grid.add(new Separator(), 0, grid.getRowCount(), 3, 1);
        addRow(grid, "figure", "Total", left.shownTotal(), right.shownTotal());
        return grid;
    }

    private static void addRow(GridPane grid, String style, String name, String left, String right) {
        grid.addRow(grid.getRowCount(), label(name, style), label(left, style), label(right, style));
    }

    private static Node heading(Edition edition, String name, ObjectProperty<Edition> explained) {
        Button button = Views.styled(new Button(name), "edition");
        button.pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), explained.get() == edition);
        button.setAccessibleText("Show the arithmetic of the " + name + " edition");
        button.setOnAction(event -> explained.set(edition));
        return button;
    }

    private static ColumnConstraints amounts() {
        ColumnConstraints column = new ColumnConstraints();
        column.setHalignment(HPos.RIGHT);
        column.setMinWidth(Region.USE_PREF_SIZE);
        return column;
    }
}
