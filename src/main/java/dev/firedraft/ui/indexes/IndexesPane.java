package dev.firedraft.ui.indexes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.IndexEntry;
import dev.firedraft.analysis.projection.MergeOffer;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.importer.repo.IndexPatterns;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** Each index with its reason and size, or the file that an export would write. */
public final class IndexesPane extends BorderPane {
    private record Offered(Model original, Optional<MergeOffer> offer) {}

    private final Session session;
    private final ListView<IndexEntry> list = new ListView<>();
    private final CodeView code = new CodeView(CodeView.Language.JSON);
    private final Label summary = Views.grow(Nodes.remark(""));
    private final VBox top = new VBox();
    private final LatestOnly<Offered> offers = new LatestOnly<>(this::showOffer);

    public IndexesPane(Session session) {
        this.session = session;
        Nodes.style(this, "indexes", "indexes.css");
        list.setAccessibleText("Indexes");
        list.setCellFactory(view -> new IndexCell(
                name -> session.select(new Selection.OfPattern(name).within(session.model())),
                index -> IndexPatterns.isPossible(session.review().analysis().catalog(), index),
                this::makePattern));
        list.setPlaceholder(Views.styled(
                Nodes.remark(
                        "No query needs an index of its own yet. One that filters on one field and sorts by another will be listed here."),
                "index-empty"));
        code.setAccessibleText("Index file");
        ToggleButton asFile = Views.firm(new ToggleButton("Show the File"));
        asFile.selectedProperty().subscribe(file -> setCenter(file ? code : list));
        Command copy = new Command("Copy the index file", () -> {
            code.copyAll();
            session.say("Copied the index file.");
        });
        Label title = Nodes.firmLabel("firestore.indexes.json", "pane-title");
        Nodes.append(top, Nodes.hbox("pane-bar", title, summary, asFile, CommandControls.button(copy, "Copy")));
        setTop(top);
        setMinSize(0, 0);
        Reviews.whileShowing(session, this, review -> show(review.analysis()));
    }

    @Override
    public void requestFocus() {
        getCenter().requestFocus();
    }

    private void show(Analysis analysis) {
        IndexSet file = analysis.indexes().file();
        list.getItems().setAll(IndexEntry.allOf(analysis));
        code.setText(IndexFileText.of(file));
        summary.setText(Figures.count(file.indexes().size(), "composite") + ", "
                + Figures.count(file.overrides().size(), "field override"));
        offers.submit(() -> new Offered(analysis.model(), MergeOffer.of(analysis)));
    }

    private void makePattern(CompositeIndex index) {
        Model original = session.model();
        if (IndexPatterns.isPossible(new Catalog(original), index)) {
            new LatestOnly<PatternEdits.Added>(added -> {
                        session.replace("Make a pattern", original, added.model());
                        session.select(new Selection.OfPattern(added.name()).within(session.model()));
                    })
                    .submit(() -> IndexPatterns.add(original, index));
        }
    }

    private void showOffer(Offered offered) {
        top.getChildren().remove(1, top.getChildren().size());
        offered.offer().ifPresent(offer -> {
            VBox words = new VBox(
                    Views.label(offer.summary(), "pane-title", "wrap"), Views.label(MergeOffer.TRADE_OFF, "wrap"));
            Runnable use = () -> session.replace("Merge indexes", offered.original(), offer.model());
            Nodes.append(
                    top,
                    Nodes.hbox("merge-offer", Views.grow(words), CommandControls.button("Use the Smaller Set", use)));
        });
    }
}
