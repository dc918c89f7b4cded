package dev.firedraft.ui.window;

import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.findings.OtherScenarios;
import dev.firedraft.ui.session.Session;
import java.util.List;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** The figures on the toolbar. */
final class ToolbarViewModel {

    private final Session session;

    ToolbarViewModel(Session session) {
        this.session = session;
    }

    ObservableValue<String> name() {
        return session.modelProperty().map(Model::name);
    }

    ObservableValue<String> scenario() {
        return session.scenarioProperty().map(OtherScenarios::labelOf);
    }

    List<Command> scenarios() {
        return Lists.map(
                Lists.insert(Lists.map(session.model().scenarios(), Scenario::name), 0, ""),
                name -> new Command(
                                OtherScenarios.labelOf(name),
                                () -> session.scenarioProperty().set(name))
                        .ticked(new SimpleBooleanProperty(
                                session.scenarioProperty().get().equals(name))));
    }

    ObservableValue<Bill> bill() {
        return session.reviewProperty().map(review -> review.analysis().bill());
    }

    static String explain(Bill bill) {
        int guesses = bill.guesses().list().size();
        return (bill.caveats().isEmpty()
                        ? "The bill for 30 days, after the free tier."
                        : "This total is provisional.\n" + String.join("\n", bill.caveats()))
                + (guesses == 0
                        ? ""
                        : "\nIt rests on " + (guesses == 1 ? "a guess" : Figures.number(guesses) + " guesses")
                                + ". Click to see what to state.");
    }

    /** {@code 2 warnings}; empty for none. */
    ObservableValue<String> count(Severity severity) {
        return session.reviewProperty()
                .map(review -> review.count(severity))
                .map(count -> count == 0 ? "" : Figures.count(count.doubleValue(), Words.of(severity)));
    }

    ObservableValue<Boolean> hasErrorsAndWarnings() {
        return session.reviewProperty()
                .map(review -> review.count(Severity.ERROR) > 0 && review.count(Severity.WARNING) > 0);
    }

    /** Whether the figures are still those of an earlier model. */
    ObservableValue<Boolean> isStale() {
        return session.reviewProperty()
                .flatMap(review -> session.modelProperty().map(model -> !model.equals(review.model())));
    }
}
