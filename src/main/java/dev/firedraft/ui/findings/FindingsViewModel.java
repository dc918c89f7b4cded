package dev.firedraft.ui.findings;

import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.model.Waiver;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.fixes.Attempt;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The open findings from the worst down and, on request, the waived ones last; between them, those of other scenarios. */
public final class FindingsViewModel {
    /**
     * A finding, and the waiver that covers it, if one does.
     *
     * @param usdMore what its first fix does to the monthly bill; null until that is known
     * @param scenario the other scenario in which it arises; null for the chosen one
     */
    record Item(
            Finding finding,
            @Nullable Waiver waiver,
            @Nullable Double usdMore,
            @Nullable String scenario) {}

    /** What a finding's commands open. */
    interface Prompts {
        void offerFixes(Finding finding, int first);

        void explain(Finding finding);

        void askForReason(Finding finding);
    }

    /** A price takes an analysis of the whole model, so the larger it is, the fewer findings get one unasked. */
    private static final int COLLECTIONS_ANALYSED_FOR_PRICES = 600;

    private final Session session;
    private final OtherScenarios others;
    private final Consumer<Selection> goTo;
    private final BooleanProperty showWaived = new SimpleBooleanProperty();

    private final ObjectProperty<Map<Finding, Double>> prices = new SimpleObjectProperty<>(Map.of());
    private final LatestOnly<Map<Finding, Double>> pricing = new LatestOnly<>(prices::set);

    public FindingsViewModel(Session session, OtherScenarios others, Consumer<Selection> goTo) {
        this.session = session;
        this.others = others;
        this.goTo = goTo;
    }

    Session session() {
        return session;
    }

    BooleanProperty showWaivedProperty() {
        return showWaived;
    }

    ObservableValue<Map<Finding, Double>> prices() {
        return prices;
    }

    ObservableValue<OtherScenarios.State> otherScenarios() {
        return others.state();
    }

    void price(Review review) {
        pricing.submit(() -> {
            Map<Finding, Double> found = new HashMap<>();
            review.findings().stream()
                    .filter(finding -> !review.fixesFor(finding).isEmpty())
                    .limit(1
                            + COLLECTIONS_ANALYSED_FOR_PRICES
                                    / (1 + review.model().collections().size()))
                    .forEach(finding -> {
                        if (Attempt.of(review.fixesFor(finding).get(0), review.analysis())
                                instanceof Attempt.Possible fix) {
                            found.put(finding, fix.preview().comparison().usdMore());
                        }
                    });
            return found;
        });
    }

    List<Item> items() {
        Review review = session.review();
        return Stream.of(
                        review.findings().stream()
                                .map(finding ->
                                        new Item(finding, null, prices.get().get(finding), null)),
                        others.state().getValue().found().stream()
                                .flatMap(other -> other.findings().stream()
                                        .map(finding -> new Item(finding, null, null, other.scenario()))),
                        review.waived().stream()
                                .filter(waived -> showWaived.get())
                                .map(waived -> new Item(waived.finding(), waived.waiver(), null, null)))
                .flatMap(items -> items)
                .toList();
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
        goTo.accept(Selection.of(item.finding().place()));
    }

    /** A finding's menu. The first is its button too. */
    List<Command> commandsFor(Item item, Prompts prompts) {
        Finding finding = item.finding();
        Waiver waiver = item.waiver();
        List<Command> commands = new ArrayList<>();
        String scenario = item.scenario();
        if (scenario != null) {
            commands.add(new Command("Switch to " + OtherScenarios.labelOf(scenario), () -> others.switchTo(scenario)));
        } else if (waiver == null) {
            for (Refactoring fix : session.review().fixesFor(finding)) {
                int index = commands.size();
                commands.add(new Command(fix.title() + "…", () -> prompts.offerFixes(finding, index)));
            }
            commands.add(new Command("Waive…", () -> prompts.askForReason(finding)));
        } else {
            commands.add(new Command("Reopen", () -> reopen(waiver)));
        }
        commands.add(new Command("Why This Matters", () -> prompts.explain(finding)));
        return commands;
    }

    void waive(Finding finding, String reason) {
        session.edit(
                "Waive a finding",
                model -> model.withWaivers(
                        Lists.append(model.waivers(), new Waiver(finding.rule(), finding.place(), reason.strip()))));
    }

    private void reopen(Waiver waiver) {
        session.edit(
                "Reopen a finding",
                model -> model.withWaivers(model.waivers().stream()
                        .filter(other -> !other.equals(waiver))
                        .toList()));
    }
}
