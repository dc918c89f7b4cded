package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.model.Model;
import dev.firedraft.testing.HandWritten;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import org.junit.jupiter.api.Test;

@NeedsEmulator
class WrittenRulesTest {
    private static final String NOTES = """
    'collections': [{'path': 'notes/{note}', 'count': 100, 'fields': [{'name': 'stars', 'type': 'integer'}, {'name': 'author', 'type': 'string'}]},
      {'path': 'plans/{user}', 'count': 100, 'fields': [{'name': 'tier', 'type': 'string'}]}],
    'patterns': [{'name': 'Write', 'steps': [{'create': 'notes/{note}'}]}, {'name': 'Read', 'steps': [{'get': 'notes/{note}'}]}]""";
    private static final String RULES = """
    match /notes/{id} {
      allow create: if request.resource.data.author == request.auth.uid && request.resource.data.stars == 7777;
      allow get: if get(/databases/$(database)/documents/plans/$(request.auth.uid)).data.tier == 'platinum';
    }""";

    @Test
    void patternsRunWithDataThatSatisfiesTheRulesAndEachRowHasAVerdict() {
        Report report = Verified.report(HandWritten.kept(NOTES, RULES), null);

        assertThat(report.checks())
                .allSatisfy(row -> assertThat(row.outcome()).as(row.describe()).isEqualTo(TestResult.Outcome.PASSED));
        assertThat(report.checks())
                .extracting(TestResult::kind)
                .contains(TestResult.Kind.PATTERN, TestResult.Kind.ALLOWED, TestResult.Kind.REFUSED);
    }

    @Test
    void rulesThatAllowMoreThanTheModelsFileFail() {
        Report report = Verified.report(
                HandWritten.kept(NOTES, RULES),
                HandWritten.file(RULES.replace("== 'platinum'", "== 'platinum' || request.auth != null")));

        assertThat(report.verdict()).isEqualTo(Report.Verdict.FAILED);
    }

    @Test
    void anEscalationIsShownOnTheEmulator() {
        Report report = Verified.report(
                HandWritten.kept(
                        "'collections': [{'path': 'people/{person}', 'validate': false}]", HandWritten.TENANTS),
                null);

        assertThat(report.checks())
                .filteredOn(row -> row.outcome() != TestResult.Outcome.PASSED)
                .singleElement()
                .satisfies(row -> assertThat(row.detail()).contains("They allowed step 1", "the get of bills/"));
    }

    @Test
    void theExampleOfAWideningIsRefusedBeforeAndAllowedAfter() throws Exception {
        Model wider = HandWritten.kept(NOTES, RULES.replace("== 'platinum'", "in ['platinum', 'gold']"));
        Report report = new Verification(wider, null, HandWritten.kept(NOTES, RULES))
                .on(TestEmulator.address(), Verification.Progress.NONE);

        assertThat(report.checks())
                .filteredOn(row -> row.title().startsWith("Newly allowed"))
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.title()).contains("gets notes/", "gold");
                    assertThat(row.detail()).isEqualTo("The earlier rules refused it, and these allowed it.");
                });
    }
}
