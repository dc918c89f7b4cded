package dev.firedraft.ui.estimates;

import static dev.firedraft.ui.estimates.EstimateViews.bar;
import static dev.firedraft.ui.nodes.Nodes.append;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Selection;
import java.util.Comparator;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;

/** One document's bytes, field by field, against 1 MiB. */
final class SizeCard {
    private static final int SHOWN = 12;

    private SizeCard() {}

    static Node of(Analysis analysis, CollectionEstimate collection, Consumer<Selection> select) {
        DocumentSize size = collection.size();
        PathTemplate path = collection.path();
        Extent bytes = size.bytes();
        Node chooser = Nodes.menuButton(
                CostCards.name(path),
                "The collection whose document is shown",
                () -> Lists.map(analysis.catalog().collections(), other -> choice(other.path(), path, select)));
        Node gauge = bar(
                "The largest, against 1 MiB", Figures.bytes(bytes.max()), bytes.max() / Limits.DOCUMENT_BYTES, null);
        gauge.getStyleClass().add(bytes.max() > Limits.DOCUMENT_BYTES ? "over" : "within");
        VBox card = EstimateViews.card(
                "A document's bytes", "typical – largest", EstimateViews.withFigure(chooser, bytes.asBytes()), gauge);
        size.parts().stream()
                .sorted(Comparator.comparingDouble(part -> -part.bytes().typical()))
                .limit(SHOWN)
                .forEach(part -> {
                    Runnable choose = () -> select.accept(new Selection.OfField(path, FieldPath.of(part.field())));
                    double share = part.bytes().typical() / bytes.typical();
                    append(card, bar(part.field(), part.bytes().asBytes(), share, choose));
                });
        Extent fixed = size.name().plus(StorageSize.DOCUMENT_OVERHEAD);
        append(card, bar("Its name, and 32 bytes", fixed.asBytes(), fixed.typical() / bytes.typical(), null));
        IndexLoad load = collection.indexLoad();
        String cut = size.parts().size() > SHOWN ? "These are its " + SHOWN + " largest fields. " : "";
        String entries = load.entries().asNumber() + " of " + Figures.number(Limits.INDEX_ENTRIES_PER_DOCUMENT);
        String room = load.bytes().asBytes() + " of " + Figures.bytes(Limits.INDEX_BYTES_PER_DOCUMENT);
        append(card, Nodes.remark(cut + "Index entries: " + entries + " allowed, in " + room + "."));
        return card;
    }

    private static MenuItem choice(PathTemplate path, PathTemplate shown, Consumer<Selection> select) {
        return Menus.ticked(CostCards.name(path), path.equals(shown), () -> select.accept(Selection.of(path)));
    }
}
