package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

public class ScenarioFindingsTest {
    /** A billion reads a day cost $18,000 a month, a thousand are free, and two million characters fit no document. */
    public static final String GROWING = """
            'variables': {'visits': 1000, 'letters': 100}, 'budget': 50,
            'scenarios': {'Quiet': {'visits': 10}, 'Viral': {'visits': 1000000000}, 'Wordy': {'letters': 2000000}},
            'collections': [{'path': 'pages/{id}', 'count': 10, 'access': {'get': 'anyone'},
              'fields': [{'name': 'text', 'type': 'string', 'size': {'typical': 50, 'max': 'letters'}, 'indexed': false}]}],
            'patterns': [{'name': 'Read', 'perDay': 'visits', 'steps': [{'get': 'pages/{id}'}]}]""";

    private static List<String> beyond(String members, String scenario) {
        return Lists.flatMap(
                ScenarioFindings.beyond(Review.of(Models.of(members), scenario)),
                other -> Lists.map(other.findings(), finding -> other.scenario() + " " + finding.rule()));
    }

    @Test
    void namesEachScenarioThatAddsAFinding() {
        assertThat(beyond(GROWING, "")).containsExactly("Viral over-budget", "Wordy document-too-large");
    }

    @Test
    void theBaseIsOneOfTheOthers() {
        assertThat(beyond(GROWING.replace("'visits': 1000,", "'visits': 900000000,"), "Quiet"))
                .contains(" over-budget");
    }

    @Test
    void aFindingThatDiffersOnlyInItsFiguresIsNotRepeated() {
        assertThat(beyond(GROWING.replace("'visits': 1000,", "'visits': 900000000,"), ""))
                .containsExactly("Wordy document-too-large");
    }

    @Test
    void aFindingThatGetsMoreSevereIsNamed() {
        String rising = """
                'variables': {'n': 1000}, 'scenarios': {'Busy': {'n': 1000000000}},
                'collections': [{'path': 'logs/{id}', 'id': 'sequential'}],
                'patterns': [{'name': 'Log', 'actor': 'server', 'perDay': 'n', 'steps': [{'create': 'logs/{id}'}]}]""";

        assertThat(beyond(rising, "")).contains("Busy sequential-hotspot");
        assertThat(beyond(rising, "Busy")).isEmpty();
    }

    @Test
    void aWaiverHoldsInEveryScenario() {
        assertThat(beyond(GROWING + ", 'waivers': [{'rule': 'over-budget', 'reason': 'We hope so'}]", ""))
                .containsExactly("Wordy document-too-large");
    }

    @Test
    void workThatIsNoLongerWantedStops() {
        AtomicInteger asked = new AtomicInteger();

        assertThat(ScenarioFindings.beyond(Review.of(Models.of(GROWING), ""), () -> asked.incrementAndGet() <= 2))
                .extracting(ScenarioFindings::scenario)
                .containsExactly("Viral");
    }

    @Test
    void sharingTheRulesChangesNoFinding() {
        for (long seed = 0; seed < 100; seed++) {
            Review base = Review.of(RandomModels.of(seed), "");
            for (String scenario : ScenarioFindings.otherScenarios(base)) {
                assertThat(base.under(scenario).findings())
                        .as("seed %d", seed)
                        .isEqualTo(Review.of(base.model(), scenario).findings());
            }
        }
    }
}
