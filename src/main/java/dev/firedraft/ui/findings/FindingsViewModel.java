package dev.firedraft.ui.findings;

import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.model.Waiver;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.fixes.Offer;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The open findings from the worst down and, on request, the waived ones last; between them, those of other scenarios. */
public final class FindingsViewModel {
    /**
     * A finding, and the waiver that covers it, if one does.
     *
     * @param tried its fixes that can be made; null until they are known
     * @param scenario the other scenario in which it arises; null for the chosen one
     */
    record Item(
            Finding finding,
            @Nullable Waiver waiver,
            @Nullable Tried tried,
            @Nullable String scenario) {}

    /** @param usdMore what the first of these fixes does to the monthly bill */
    record Tried(List<String> titles, double usdMore) {}

    /** Trying a fix takes an analysis of the whole model, so the larger it is, the fewer findings have theirs tried unasked. */
    private static final int COLLECTIONS_ANALYSED_FOR_PRICES = 600;

    final Session session;
    final OtherScenarios others;
    private final Consumer<Finding> goTo;
    final BooleanProperty showWaived = new SimpleBooleanProperty();

    final ObjectProperty<Map<Finding, Tried>> prices = new SimpleObjectProperty<>(Map.of());
    private final LatestOnly<Map<Finding, Tried>> pricing = new LatestOnly<>(prices::set);

    public FindingsViewModel(Session session, OtherScenarios others, Consumer<Finding> goTo) {
        this.session = session;
        this.others = others;
        this.goTo = goTo;
    }

    void price(Review review) {
        int most = 1
                + COLLECTIONS_ANALYSED_FOR_PRICES
                        / (1 + review.model().collections().size());
        pricing.submit(() -> {
            Map<Finding, Tried> found = new HashMap<>();
            int left = most;
            for (Finding finding : review.findings()) {
                List<Refactoring> fixes = review.fixesFor(finding);
                if (left > 0 && !fixes.isEmpty()) {
                    left -= fixes.size();
                    List<Offer> offers = Offer.among(fixes, review.analysis()).toList();
                    found.put(
                            finding,
                            new Tried(
                                    Lists.map(offers, Offer::title),
                                    offers.isEmpty() ? 0 : offers.get(0).usdMore()));
                }
            }
            return found;
        });
    }

    List<Item> items() {
        Review review = session.review();
        List<Item> items = new ArrayList<>();
        review.findings()
                .forEach(finding ->
                        items.add(new Item(finding, null, prices.get().get(finding), null)));
        for (ScenarioFindings other : others.state().getValue().found()) {
            other.findings().forEach(finding -> items.add(new Item(finding, null, null, other.scenario())));
        }
        if (showWaived.get()) {
            review.waived().forEach(waived -> items.add(new Item(waived.finding(), waived.waiver(), null, null)));
        }
        return items;
    }

    /** What the pane says when it has no findings. */
    String nextStep() {
        Model model = session.review().model();
        if (model.collections().isEmpty()) {
            return "Nothing to check yet. Add a collection, and any fault in it will be listed here.";
        }
        if (!others.state().getValue().complete()) {
            return "No findings in this scenario. Checking the others…";
        }
        return model.patterns().isEmpty()
                ? "No findings. Add an access pattern for each screen to check its cost, its indexes and the rules."
                : "No findings. The rules and indexes are ready to export.";
    }

    void goTo(Item item) {
        goTo.accept(item.finding());
    }
}
