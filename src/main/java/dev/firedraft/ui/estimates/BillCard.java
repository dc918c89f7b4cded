package dev.firedraft.ui.estimates;

import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.firestore.Edition;
import dev.firedraft.ui.form.Views;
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

/** The bill by kind, with both editions side by side and the arithmetic of the one that is chosen. */
final class BillCard {
    private BillCard() {}

    static Node of(Projections sheet, ObjectProperty<Edition> explained, Runnable enterPrices) {
        GridPane grid = Views.styled(new GridPane(), "bill");
        ColumnConstraints names = new ColumnConstraints();
        names.setHgrow(Priority.ALWAYS);
        grid.getColumnConstraints().addAll(names, amounts(), amounts());
        grid.addRow(
                0,
                Views.label("Arithmetic of", "muted"),
                heading(Edition.STANDARD, "Standard", explained),
                heading(Edition.ENTERPRISE, "Enterprise", explained));
        Bill shown = explained.get() == Edition.STANDARD ? sheet.standard() : sheet.enterprise();
        for (Bill.Kind kind : Bill.Kind.values()) {
            if (sheet.standard().line(kind).isPresent()
                    || sheet.enterprise().line(kind).isPresent()) {
                grid.addRow(
                        grid.getRowCount(),
                        Views.label(kind.label(), "bill-kind"),
                        Views.label(sheet.standard().shown(kind), "bill-kind"),
                        Views.label(sheet.enterprise().shown(kind), "bill-kind"));
                shown.line(kind)
                        .ifPresent(line ->
                                grid.add(EstimateViews.working(line.arithmetic()), 0, grid.getRowCount(), 3, 1));
            }
        }
        grid.add(new Separator(), 0, grid.getRowCount(), 3, 1);
        grid.addRow(
                grid.getRowCount(),
                Views.label("Total", "figure"),
                Views.label(sheet.standard().shownTotal(), "figure"),
                Views.label(sheet.enterprise().shownTotal(), "figure"));
        VBox card = EstimateViews.card("The bill", "30 days, after the free tier", grid);
        sheet.notes().forEach(note -> card.getChildren().add(EstimateViews.remark(note)));
        boolean priced = sheet.standard().caveats().isEmpty()
                && sheet.enterprise().caveats().isEmpty();
        card.getChildren().add(Views.link(priced ? "Location, prices and budget" : "Enter prices", enterPrices));
        return card;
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
