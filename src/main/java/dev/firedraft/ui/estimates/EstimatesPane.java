package dev.firedraft.ui.estimates;

import static dev.firedraft.ui.estimates.EstimateViews.tile;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.ui.chart.CostCurve;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The bill and who causes it, as cards in one column or two. */
public final class EstimatesPane extends ScrollPane {
    /** The width, in multiples of the font's size, from which two columns fit. */
    private static final int TWO_COLUMNS = 50;

    private final Session session;
    private final LatestOnly<Projections> sheets = new LatestOnly<>(this::show);
    private final ObjectProperty<Edition> explained = new SimpleObjectProperty<>();
    private final ObjectProperty<Map<String, Bill>> bills = new SimpleObjectProperty<>(Map.of());
    private final BooleanProperty allGuesses = new SimpleBooleanProperty();
    private final HBox tiles = Nodes.hbox("estimate-row");
    private final HBox columns = Nodes.hbox("estimate-row");
    private final VBox left = Views.grow(Nodes.vbox("estimate-column"));
    private final VBox right = Views.grow(Nodes.vbox("estimate-column"));
    private final CostCurve curve = Views.styled(new CostCurve(), "estimate-card");
    private final Label ruler = new Label();
    private @Nullable Projections sheet;
    private @Nullable PathTemplate chosen;
    private boolean wide = true;

    public EstimatesPane(Session session) {
        this.session = session;
        getStylesheets().add(Views.STYLESHEET);
        Nodes.style(this, "estimates", "estimates.css");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        Views.show(ruler, false);
        setContent(Views.styled(
                new VBox(tiles, ScenarioGrid.of(session, bills), columns, ruler), "estimate-page", "form"));
        explained.set(session.model().database().edition());
        explained.addListener((property, before, edition) -> layOut());
        allGuesses.addListener((property, before, all) -> layOut());
        session.selectionProperty().addListener((property, before, selection) -> {
            if (!selection.collections().isEmpty()) {
                chosen = selection.collections().get(0);
                layOut();
            }
        });
        widthProperty().addListener((property, before, width) -> {
            if (wide != width.doubleValue() > TWO_COLUMNS * ruler.getFont().getSize()) {
                wide = !wide;
                layOut();
            }
        });
        Reviews.whileShowing(session, this, review -> sheets.submit(() -> Projections.of(review.analysis())));
    }

    private void show(Projections made) {
        Analysis analysis = made.analysis();
        Edition before = sheet == null ? analysis.edition() : sheet.analysis().edition();
        sheet = made;
        if (before != analysis.edition()) {
            explained.set(analysis.edition());
        }
        bills.set(made.byScenario());
        Usage daily = analysis.daily();
        tiles.getChildren()
                .setAll(
                        tile(analysis.bill().shownTotal(), "a month"),
                        tile(made.inAYear().shownTotal(), "in a year"),
                        tile(daily.compact(Metric.READS), "reads a day"),
                        tile(daily.compact(Metric.WRITES), "writes a day"),
                        tile(analysis.stored().asBytes(), "stored"));

        curve.show(
                analysis,
                List.of(new CostCurve.Figure("The bill", there -> there.bill().total())));
        layOut();
    }

    private void layOut() {
        if (sheet == null) {
            return;
        }
        Analysis analysis = sheet.analysis();
        Optional<CollectionEstimate> collection = Optional.ofNullable(chosen)
                .flatMap(analysis::collection)
                .or(() -> analysis.collections().stream()
                        .max(Comparator.comparingDouble(
                                estimate -> estimate.size().bytes().max())));
        Runnable showModel = () -> session.select(Selection.nothing());
        List<Node> first = new ArrayList<>(List.of(CostCards.patterns(analysis, session::select), curve));
        List<Node> second = new ArrayList<>(List.of(BillCard.overTime(sheet, showModel)));
        if (!sheet.guesses().isEmpty()) {
            second.add(CostCards.guesses(
                    sheet.guesses(), allGuesses, place -> session.select(place.within(session.model()))));
        }
        collection.ifPresent(shown -> {
            first.add(SizeCard.of(analysis, shown, session::select));
            second.add(CostCards.collections(analysis, shown, session::select));
        });
        first.add(LoadCards.growth(sheet));
        LoadCards.triggers(analysis).ifPresent(first::add);
        first.add(BillCard.byEdition(sheet.editions(), explained));
        LoadCards.derived(analysis).ifPresent(second::add);
        LoadCards.peaks(analysis, showModel).ifPresent(second::add);
        if (!wide) {
            first.add(1, second.remove(0));
            first.addAll(second);
        }
        double scrolled = getVvalue();
        Focus.keepIn(columns, () -> {
            right.getChildren().setAll(wide ? second : List.of());
            left.getChildren().setAll(first);
            columns.getChildren().setAll(wide ? List.of(left, right) : List.of(left));
        });
        setVvalue(scrolled);
    }
}
