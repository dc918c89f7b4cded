package dev.firedraft.verify;

import static dev.firedraft.verify.result.TestResult.Outcome.FAILED;
import static dev.firedraft.verify.result.TestResult.Outcome.NOT_CHECKED;
import static dev.firedraft.verify.result.TestResult.Outcome.PASSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.generate.rules.Designs;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A pattern passes only where its steps have run, and its writes have changed their documents. */
@NeedsEmulator
class EarnedPassTest {
    private static List<TestResult> patterns(Report report) {
        return Lists.filter(report.checks(), check -> check.kind() == TestResult.Kind.PATTERN);
    }

    private static String rules(String match) {
        return "rules_version = '2'; service cloud.firestore { match /databases/{db}/documents { " + match + " } }";
    }

    @Test
    void everyFieldThatAnUpdateNamesGetsAnotherValue() {
        Model model = Designs.of("""
{'path': 'a/only', 'validate': false, 'access': {'update': 'signedIn'}, 'fields': [{'name': 'on', 'type': 'boolean'},
  {'name': 'tags', 'type': 'array', 'items': {'type': 'string', 'enum': ['x']}, 'length': {'typical': 1, 'limit': 1}}]}""", """
{'name': 'On', 'steps': [{'update': 'a/only', 'values': {'on': true}}]},
{'name': 'Off', 'steps': [{'set': 'a/only', 'merge': true, 'values': {'on': false}}]},
{'name': 'Add', 'steps': [{'update': 'a/only', 'values': {'tags': {'arrayUnion': ['x']}}}]},
{'name': 'Take', 'steps': [{'update': 'a/only', 'values': {'tags': {'arrayRemove': ['y']}}}]},
{'name': 'Unlisted', 'steps': [{'update': 'a/only', 'fields': ['extra']}]}""");
        String onlyChanges = "match /a/only { allow write: if request.resource.data != resource.data; }";

        assertThat(patterns(Verified.report(model, rules(onlyChanges))))
                .hasSize(5)
                .allMatch(check -> check.outcome() == PASSED);
    }

    @Test
    void aClaimOfAnOwnerFieldFailsWithTheEmulatorsReason() {
        Report report = Verified.report(Designs.of("""
{'path': 'orders/{id}', 'fields': [{'name': 'courier', 'type': 'string', 'optional': true}, {'name': 'note', 'type': 'string'}],
 'access': {'get': 'signedIn', 'list': {'owner': 'courier'}, 'update': [{'owner': 'courier'}, {'claim': 'courier'}]}}""", """
{'name': 'Claim', 'actor': {'claims': {'courier': true}}, 'steps': [{'update': 'orders/{id}', 'values': {'courier': '$uid'}}]},
{'name': 'Read and claim', 'actor': {'claims': {'courier': true}}, 'steps': [{'transaction': [
  {'get': 'orders/{id}'}, {'update': 'orders/{id}', 'values': {'courier': '$uid', 'note': 'on my way'}}]}]},
{'name': 'Own', 'steps': [{'update': 'orders/{id}', 'values': {'courier': '$uid', 'note': 'late'}}]},
{'name': 'Found', 'actor': {'claims': {'courier': true}}, 'steps': [{'id': 'q', 'query': 'orders', 'where': [['courier', '==', '$uid']]},
  {'update': 'orders/{id}', 'forEach': 'q', 'values': {'courier': '$uid', 'note': 'late'}}]}"""), null);

        assertThat(patterns(report)).extracting(TestResult::outcome).containsExactly(FAILED, FAILED, PASSED, PASSED);
        assertThat(patterns(report).get(0).detail())
                .contains("No client can change courier", "The emulator says: ", "for 'update' @ L");
        assertThat(patterns(report).get(2).detail())
                .isEqualTo("Step 1 ran on a document that already had its value for courier.");
    }

    @Test
    void theDeliveryAppsCourierClaimsAnOrderByTheGrantThatNamesTheField() {
        Report report = Verified.report(Models.resource("faults/delivery"), null);

        assertThat(patterns(report))
                .filteredOn(check -> check.subject().equals("Courier claims order"))
                .singleElement()
                .satisfies(check -> {
                    assertThat(check.outcome()).isEqualTo(PASSED);
                    assertThat(check.detail()).doesNotContain("already had");
                });
    }

    @Test
    void aGetBeforeItsDocumentIsCreatedFindsNothing() {
        String carts =
                "{'path': 'carts/{id}', 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'note', 'type': 'string'}],"
                        + " 'access': {'get': %s, 'write': {'owner': 'by'}}}";
        String patterns = """
{'name': 'Get or create', 'steps': [{'transaction': [{'get': 'carts/{id}'}, {'create': 'carts/{id}'}]}]},
{'name': 'Upsert', 'steps': [{'transaction': [{'get': 'carts/{id}'}, {'set': 'carts/{id}'}]}]},
{'name': 'By a server', 'actor': 'server', 'steps': [{'get': 'carts/{id}'}, {'create': 'carts/{id}'}]}""";
        Model open = Designs.of(
                carts.formatted("[{'owner': 'by'}, {'all': ['signedIn', {'custom': 'resource == null'}]}]"), patterns);

        assertThat(patterns(Verified.report(Designs.of(carts.formatted("{'owner': 'by'}"), patterns), null)))
                .extracting(TestResult::outcome)
                .containsExactly(FAILED, FAILED, PASSED);
        Verified.assertPasses(open);
        assertThat(patterns(Verified.report(open, rules("match /carts/{id} { allow get, create: if true; }"))))
                .as("with rules that refuse an upsert's second call")
                .extracting(TestResult::outcome)
                .containsExactly(PASSED, FAILED, PASSED);
    }

    @Test
    void aQueryByIdsPassesUpToTheLimitOfItsRules() {
        String byIds = "{'name': '%1$s %2$d', 'params': {'ids': {'length': %2$d}},"
                + " 'steps': [{'query': '%1$s', 'where': [['__name__', 'in', '$ids']]}]}";
        Report report = Verified.report(
                Designs.of(
                        """
{'path': 'films/{film}', 'access': {'read': {'exists': 'films/{film}/viewers/$uid'}}}, {'path': 'films/{film}/viewers/{user}', 'id': 'uid'},
{'path': 'films/{film}/notes/{id}', 'count': 2, 'fields': [{'name': 'by', 'type': 'string'}], 'access': {'read': {'owner': 'by'}}}""",
                        String.join(
                                ", ",
                                byIds.formatted("films", 8),
                                byIds.formatted("films", 10),
                                byIds.formatted("films", 11),
                                byIds.formatted("films/{film}/notes", 20),
                                byIds.formatted("films/{film}/notes", 21))),
                null);

        assertThat(patterns(report))
                .extracting(TestResult::outcome)
                .containsExactly(PASSED, PASSED, FAILED, PASSED, FAILED);
        assertThat(patterns(report).get(2).detail())
                .contains("Ask for at most 10", "Function: [exists], Argument: [/databases/(default)/documents/films/")
                .containsOnlyOnce("evaluation error");
    }

    @Test
    void eachCustomGrantIsTriedBeforeAPatternFails() {
        String move =
                "{'all': [{'field': 'state', 'equals': '%s'}, {'custom': 'request.resource.data.state == string(%s)'}]}";
        Report report = Verified.report(
                Designs.of(
                        "{'path': 'jobs/{id}', 'count': 1, 'fields': [{'name': 'state', 'type': 'string'}], 'access': {'update': ["
                                + String.join(", ", move.formatted(1, 2), move.formatted(2, 3), move.formatted(3, 4))
                                + "]}}",
                        "{'name': 'Last', 'steps': [{'update': 'jobs/{id}', 'values': {'state': '4'}}]},"
                                + " {'name': 'None', 'steps': [{'update': 'jobs/{id}', 'values': {'state': '5'}}]}"),
                null);

        assertThat(patterns(report)).extracting(TestResult::outcome).containsExactly(PASSED, FAILED);
    }

    @Test
    void aPatternWithAStepThatDidNotRunKeepsTheRunFromPassing() {
        Report report = Verified.report(
                Designs.of(
                        "{'path': 'a/{id}', 'access': {'get': 'anyone'}}",
                        "{'name': 'Half', 'steps': [{'get': 'a/{id}'}, {'get': 'elsewhere/{id}'}]}"),
                null);

        assertThat(patterns(report)).extracting(TestResult::outcome).containsExactly(NOT_CHECKED);
        assertThat(report.verdict()).isEqualTo(Report.Verdict.INCOMPLETE);
        assertThat(report.passed()).isFalse();
        assertThat(report.unchecked()).isEqualTo("1 pattern could not be checked in full, and has not passed: “Half”.");
    }

    @Test
    void aRequestThatTheEvaluatorCannotDecideLeavesTheRunPartlyChecked() {
        Report report = Verified.report(
                Designs.of("{'path': 'a/{id}', 'access': {'list': {'custom': 'request.path.size() > 0'}}}"), null);

        assertThat(report.verdict()).isEqualTo(Report.Verdict.PARTLY_CHECKED);
        assertThat(report.passed()).isTrue();
        assertThat(report.unchecked()).matches("Verify has no verdict on \\d+ requests to the rules\\.");
    }
}
