package dev.firedraft.ui.estimates;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Selection;
import java.util.Comparator;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;

/** One document's bytes, field by field, against 1 MiB. */
final class SizeCard {
    private static final int SHOWN = 12;

    private SizeCard() {}

    static Node of(Analysis analysis, CollectionEstimate collection, Consumer<Selection> select) {
        DocumentSize size = collection.size();
        PathTemplate path = collection.path();
        MenuButton chooser = Menus.button(
                "The collection whose document is shown",
                () -> Lists.map(
                        analysis.catalog().collections(),
                        other -> Menus.ticked(
                                CostCards.name(other.path()),
                                other.path().equals(path),
                                () -> select.accept(Selection.of(other.path())))));
        chooser.setText(CostCards.name(path));
        Node gauge = EstimateViews.bar(
                "The largest, against 1 MiB",
                Figures.bytes(size.bytes().max()),
                size.bytes().max() / Limits.DOCUMENT_BYTES,
                null);
        gauge.getStyleClass().add(size.bytes().max() > Limits.DOCUMENT_BYTES ? "over" : "within");
        VBox card = EstimateViews.card(
                "A document's bytes",
                "typical – largest",
                Views.line(
                        chooser,
                        Views.gap(),
                        Views.firm(Views.label(size.bytes().asBytes(), "figure"))),
                gauge);
        size.parts().stream()
                .sorted(Comparator.comparingDouble(part -> -part.bytes().typical()))
                .limit(SHOWN)
                .forEach(part -> card.getChildren()
                        .add(EstimateViews.bar(
                                part.field(),
                                part.bytes().asBytes(),
                                part.bytes().typical() / size.bytes().typical(),
                                () -> select.accept(new Selection.OfField(path, FieldPath.of(part.field()))))));
        Extent fixed = size.name().plus(StorageSize.DOCUMENT_OVERHEAD);
        IndexLoad load = collection.indexLoad();
        card.getChildren()
                .addAll(
                        EstimateViews.bar(
                                "Its name, and 32 bytes",
                                fixed.asBytes(),
                                fixed.typical() / size.bytes().typical(),
                                null),
                        EstimateViews.remark(
                                (size.parts().size() > SHOWN ? "These are its " + SHOWN + " largest fields. " : "")
                                        + "Index entries: " + load.entries().asNumber() + " of "
                                        + Figures.number(Limits.INDEX_ENTRIES_PER_DOCUMENT)
                                        + " allowed, in " + load.bytes().asBytes() + " of "
                                        + Figures.bytes(Limits.INDEX_BYTES_PER_DOCUMENT) + "."));
        return card;
    }
}
