package dev.firedraft.ui.findings;

import dev.firedraft.finding.Severity;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.apache.commons.lang3.StringUtils;

/** What the scenarios that are not chosen would add to the findings, worked out after each review has been shown. */
public final class OtherScenarios {
    /** Longer than the gap between keystrokes, so that this work does not take the processor from their reviews. */
    private static final Duration PAUSE = Duration.millis(300);

    private static final int NAME_SHOWN = 10;

    /** @param complete false while the latest review is still to be checked; {@code found} is then of an earlier one */
    record State(List<ScenarioFindings> found, boolean complete) {}

    private record Answer(Review review, List<ScenarioFindings> found) {}

    private final Session session;
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(new State(List.of(), false));
    private volatile Review latest;
    private final LatestOnly<Answer> work = new LatestOnly<>(this::receive);
    private final PauseTransition pause = new PauseTransition(PAUSE);

    public OtherScenarios(Session session) {
        this.session = session;
        latest = session.review();
        pause.setOnFinished(event -> {
            Review review = session.review();
            work.submit(() -> new Answer(review, ScenarioFindings.beyond(review, () -> isLatest(review))));
        });
        session.reviewProperty().subscribe(this::follow);
    }

    /** The errors and warnings that the worst of them adds, as {@code +3 in 100x}; empty for none. */
    public ObservableValue<String> worstCount() {
        return state.map(now -> worst(now)
                .map(some -> "+" + Figures.number((double) count(some, Severity.WARNING)) + " in "
                        + StringUtils.abbreviate(labelOf(some.scenario()), "…", NAME_SHOWN))
                .orElse(""));
    }

    public void switchToWorst() {
        worst(state.get()).map(ScenarioFindings::scenario).ifPresent(this::switchTo);
    }

    /** An answer can outlast its scenario by a moment. */
    void switchTo(String scenario) {
        if (scenario.isEmpty() || session.model().scenario(scenario).isPresent()) {
            session.scenarioProperty().set(scenario);
        }
    }

    /** As menus and buttons name it. */
    public static String labelOf(String scenario) {
        return scenario.isEmpty() ? "Base" : scenario;
    }

    ObservableValue<State> state() {
        return state;
    }

    private void follow(Review review) {
        Review before = latest;
        latest = review;
        boolean alone = ScenarioFindings.otherScenarios(review).isEmpty();
        // After an edit the earlier answer stays on show, so that the list does not flicker as one types.
        boolean edited = !session.openingProperty().get()
                && before.analysis().scenario().equals(review.analysis().scenario());
        state.set(new State(edited && !alone ? state.get().found() : List.of(), alone));
        pause.stop();
        if (!alone) {
            pause.play();
        }
    }

    private void receive(Answer answer) {
        if (isLatest(answer.review())) {
            state.set(new State(answer.found(), true));
        }
    }

    private boolean isLatest(Review review) {
        return review.equals(latest);
    }

    private static Optional<ScenarioFindings> worst(State state) {
        return state.found().stream()
                .filter(some -> count(some, Severity.WARNING) > 0)
                .max(Comparator.<ScenarioFindings>comparingLong(some -> count(some, Severity.ERROR))
                        .thenComparingLong(some -> count(some, Severity.WARNING)));
    }

    private static long count(ScenarioFindings some, Severity least) {
        return some.findings().stream()
                .filter(finding -> finding.severity().isAtLeast(least))
                .count();
    }
}
