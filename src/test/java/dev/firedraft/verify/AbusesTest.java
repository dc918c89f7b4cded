package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Waiver;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A write that the rules allow, and then what they refused before it. */
@NeedsEmulator
class AbusesTest {
    private static final String CLUBS = """
            'collections': [{'path': 'clubs/{club}', 'fields': [{'name': 'people', 'type': 'array'}, {'name': 'board', 'type': 'array'}],
              'access': {'read': {'member': 'people'}, 'create': {'member': 'board'}, 'update': {'member': '%s'}}},
              {'path': 'clubs/{club}/minutes/{id}', 'access': {'read': {'document': 'clubs/{club}', 'member': 'board'}}}]""";
    private static final String PROFILES = """
            'collections': [{'path': 'profiles/{user}', 'id': 'uid', 'access': {'write': {'owner': '{user}'}}, 'fields': [%s]}%s]""";

    @Test
    void aMemberWhoJoinsTheBoardFailsWithBothSteps() {
        assertThat(failures(Verified.report(Models.of(CLUBS.formatted("people")), null)))
                .singleElement()
                .satisfies(check -> {
                    assertThat(check.title())
                            .isEqualTo("A user (in people) changes board, and then gets clubs/{club}/minutes/{id}");
                    assertThat(check.detail()).contains("step 1, the update of clubs/", "step 2, the get of clubs/");
                });
    }

    @Test
    void aUserWhoWritesTheirOwnRankFails() {
        Model model = Models.of(
                PROFILES.formatted(
                        "{'name': 'rank', 'type': 'string', 'enum': ['guest', 'chief']}",
                        ", {'path': 'vault/{id}', 'access': {'get': {'document': 'profiles/$uid', 'field': 'rank', 'equals': 'chief'}}}"));
        assertThat(failures(Verified.report(model, null)))
                .extracting(TestResult::title)
                .containsExactlyInAnyOrder(
                        "A user (owner by {user}) changes rank, and then gets vault/{id}",
                        "A user (owner by {user}) creates a document with its own choice of rank, and then gets vault/{id}");
    }

    @Test
    void aUserWhoShedsAMarkFails() {
        Model model = Models.of(
                PROFILES.formatted("{'name': 'muted', 'type': 'boolean', 'optional': true, 'serverOnly': true}", ""));
        assertThat(failures(Verified.report(model, null)))
                .extracting(TestResult::title)
                .containsExactly(
                        "A user (owner by {user}) deletes its document, and then creates it again without muted");
    }

    @Test
    void aWaivedEscalationIsTriedAndPasses() {
        Model model = Models.of(CLUBS.formatted("people"))
                .withWaivers(List.of(new Waiver("privilege-escalation", Place.MODEL, "All are equal.")));
        assertTriedAndPasses(model, "changes board, and then");
    }

    @Test
    void joiningIsTriedAndPasses() {
        assertTriedAndPasses(Models.of("""
                'collections': [{'path': 'rooms/{id}', 'fields': [{'name': 'people', 'type': 'array'}],
                  'access': {'get': {'member': 'people'}, 'update': {'signedIn': true, 'fields': ['people']}}}]"""), "A stranger changes people, and then gets");
    }

    @Test
    void rulesThatStopTheFirstStepAreNoAbuse() {
        Report report = Verified.report(
                Models.of(CLUBS.formatted("people")),
                RulesGenerator.generate(Models.of(CLUBS.formatted("board"))).text());
        assertThat(report.checks())
                .filteredOn(check -> check.title().contains("changes board, and then"))
                .extracting(TestResult::outcome)
                .containsExactly(TestResult.Outcome.PASSED);
    }

    private static void assertTriedAndPasses(Model model, String title) {
        Report report = Verified.report(model, null);
        assertThat(failures(report)).isEmpty();
        assertThat(report.with(TestResult.Outcome.PASSED))
                .anyMatch(check -> check.title().contains(title));
    }

    private static List<TestResult> failures(Report report) {
        return report.with(TestResult.Outcome.FAILED);
    }
}
