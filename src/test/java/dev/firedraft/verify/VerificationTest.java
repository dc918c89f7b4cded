package dev.firedraft.verify;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.generate.rules.RandomDesign;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.Counts;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@NeedsEmulator
class VerificationTest {
    private static final Model NOTES = Models.of("""
'collections': [{'path': 'notes/{id}', 'count': 24, 'access': {'read': {'owner': 'by'}, 'create': {'owner': 'by'}}, 'fields': [
  {'name': 'by', 'type': 'string'}, {'name': 'at', 'type': 'timestamp'}, {'name': 'tags', 'type': 'array', 'items': {'type': 'timestamp'}}]}],
'patterns': [{'name': 'Mine', 'steps': [{'query': 'notes', 'where': [['by', '==', '$uid']], 'orderBy': [['at', 'desc']], 'limit': 1}]}]""");

    private static TestResult pattern(Report report, String name) {
        return report.checks().stream()
                .filter(check -> name.equals(check.place().pattern()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void patternsAreCountedWithTheirTriggers() {
        Report report = Verified.report(Models.of("""
'collections': [
  {'path': 'users/{user}', 'id': 'uid', 'count': 100, 'fields': [{'name': 'n', 'type': 'integer', 'derived': {'count': 'posts/{post}', 'via': 'by', 'by': 'trigger'}}]},
  {'path': 'posts/{post}', 'count': 1000, 'access': {'read': 'anyone', 'create': {'owner': 'by'}}, 'fields': [
    {'name': 'by', 'type': 'string', 'references': 'users/{user}'}, {'name': 'views', 'type': 'integer', 'derived': {'shards': 3}}]},
  {'path': 'users/{user}/feed/{post}', 'fanOut': {'from': 'posts/{post}', 'audience': {'query': 'users'}, 'recipient': '{user}'}}],
'patterns': [
  {'name': 'Page', 'steps': [{'id': 'p', 'query': 'posts', 'limit': 5}, {'get': 'posts/{post}', 'forEach': 'p', 'uses': ['by']}]},
  {'name': 'Post', 'steps': [{'transaction': [{'get': 'posts/{post}', 'expect': 'missing'}, {'create': 'posts/{post}'}]}]},
  {'name': 'Pieces', 'params': {'ids': {'length': 40}}, 'steps': [{'query': 'posts', 'where': [['by', 'in', '$ids']], 'chunkSize': 30, 'aggregate': [['count']]}]}]"""), null);

        assertThat(report.with(TestResult.Outcome.FAILED)).isEmpty();
        Counts page = new Counts(5 + 5 * 3 + 5, 0, 0);
        assertThat(pattern(report, "Page").figures()).isEqualTo(new TestResult.Figures(page, page, Counts.NONE));
        // The triggers read the twelve users, and write their feeds and the author's count.
        Counts post = new Counts(1 + 12, 1 + 12 + 1, 0);
        assertThat(pattern(report, "Post").figures())
                .isEqualTo(new TestResult.Figures(post, post, new Counts(12, 13, 0)));
        assertThat(requireNonNull(pattern(report, "Pieces").figures())
                        .measured()
                        .reads())
                .isEqualTo(2);
    }

    @Test
    void aCallIsFoundThatTheRulesAllowWhereverThereIsOne() {
        Verified.assertPasses(Models.of("""
'collections': [
  {'path': 'loose/{id}', 'validate': false, 'access': {'update': {'field': 'state', 'equals': 'open'}},
   'fields': [{'name': 'state', 'type': 'string'}, {'name': 'note', 'type': 'string'}]},
  {'path': 'either/{id}', 'access': {'get': [{'custom': 'request.auth != null'}, {'field': 'state', 'equals': 'open'}]},
   'fields': [{'name': 'state', 'type': 'string'}]},
  {'path': 'teams/{team}', 'access': {'list': {'member': 'members'}, 'update': [{'field': 'state', 'equals': 'open'}, {'member': 'members'}]},
   'fields': [{'name': 'state', 'type': 'string', 'enum': ['open', 'shut']}, {'name': 'members', 'type': 'map', 'values': {'type': 'boolean'}}]},
  {'path': 'teams/{team}/config/{id}', 'access': {'list': 'signedIn'}},
  {'path': 'teams/{team}/config/secret', 'access': {'list': {'document': 'teams/{team}', 'field': 'state', 'equals': 'open'}}}],
'patterns': [
  {'name': 'A value that only the model minds', 'steps': [{'update': 'loose/{id}', 'values': {'note': null}}]},
  {'name': 'Beside a custom grant', 'actor': 'anonymous', 'steps': [{'get': 'either/{id}'}]},
  {'name': 'By a key of a map', 'steps': [{'query': 'teams', 'where': [['members.$uid', '==', true]]}]},
  {'name': 'Only a member changes the list', 'steps': [{'update': 'teams/{team}', 'fields': ['members']}]},
  {'name': 'Over a fixed document', 'steps': [{'query': 'teams/{team}/config'}]}]"""));
    }

    @Test
    void aQueryThatLacksItsFilterFailsAndSaysWhy() {
        Model model = NOTES.withPatterns(Models.of("'patterns': [{'name': 'All', 'steps': [{'query': 'notes'}]}]")
                .patterns());
        assertThat(Verified.report(model, null).with(TestResult.Outcome.FAILED))
                .singleElement()
                .extracting(TestResult::describe)
                .asString()
                .contains("All", "The rules refused step 1", "$uid");
    }

    @Test
    void aLuckyParameterIsNoPassAndAStatedValueIsSent() {
        Report report = Verified.report(Models.of("""
'collections': [{'path': 'users/{user}', 'id': 'uid', 'access': {'get': {'owner': '{user}'}}},
  {'path': 'notes/{id}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'ok', 'type': 'boolean', 'serverOnly': true}]}],
'patterns': [{'name': 'Anybody', 'steps': [{'get': 'users/{user}', 'with': {'user': '$other'}}]},
  {'name': 'Approve', 'steps': [{'create': 'notes/{id}', 'values': {'ok': true}}]}]"""), null);
        assertThat(pattern(report, "Anybody").outcome()).isEqualTo(TestResult.Outcome.NOT_CHECKED);
        assertThat(pattern(report, "Approve").outcome()).isEqualTo(TestResult.Outcome.FAILED);
    }

    @Test
    void onARandomModelWithAwkwardNamesOnlyPatternsWithoutAGrantFail() {
        Model model = new RandomDesign(3).model;
        Analysis analysis = Analysis.of(model, "");
        assertThat(Verified.report(model, null).with(TestResult.Outcome.FAILED))
                .isNotEmpty()
                .allMatch(check -> analysis.pattern(check.subject())
                        .filter(estimate -> estimate.verdict() != StepAccess.Verdict.ALLOWED)
                        .isPresent());
    }

    @Test
    void rulesThatRefuseTooMuchFail() {
        Report report = Verified.report(
                NOTES,
                "rules_version = '2'; service cloud.firestore { match /{all=**} { allow read, write: if false; } }");
        assertThat(report.with(TestResult.Outcome.FAILED))
                .extracting(TestResult::kind)
                .containsOnly(TestResult.Kind.PATTERN, TestResult.Kind.ALLOWED);
    }

    @Test
    void whatRulesCannotCheckIsNeverAPass() {
        Report report = Verified.report(NOTES, null);
        assertThat(report.passed()).isTrue();
        assertThat(report.with(TestResult.Outcome.NOT_ENFORCED))
                .singleElement()
                .extracting(TestResult::describe)
                .asString()
                .contains("a wrong element in tags", "cannot loop");
    }

    @Test
    void whatTheBudgetDroppedIsNotEnforced() {
        String fields = IntStream.range(0, 80)
                .mapToObj(n -> "{'name': 'f" + n + "', 'type': 'string', 'optional': true, 'size': {'limit': 40}}")
                .collect(Collectors.joining(", "));
        Report report = Verified.report(
                Models.of(
                        "'collections': [{'path': 'wide/{id}', 'count': 1, 'access': {'create': {'owner': '{id}'}}, 'fields': ["
                                + fields + "]}]"),
                null);
        assertThat(report.with(TestResult.Outcome.FAILED)).isEmpty();
        assertThat(report.with(TestResult.Outcome.NOT_ENFORCED))
                .isNotEmpty()
                .allMatch(check -> check.detail().contains("Firestore's limits"));
    }

    @Test
    void whatACustomGrantDecidesHasAVerdict() {
        Report report = Verified.report(Models.of("""
'collections': [{'path': 'notes/{id}', 'access': {'get': {'custom': 'request.auth.uid == resource.data.by'}},
  'fields': [{'name': 'by', 'type': 'string', 'references': 'users/{user}'}]}, {'path': 'users/{user}', 'id': 'uid'}],
'patterns': [{'name': 'Open', 'steps': [{'get': 'notes/{id}'}]}]"""), null);
        assertThat(pattern(report, "Open").outcome()).isEqualTo(TestResult.Outcome.PASSED);
        assertThat(report.verdict()).isEqualTo(Report.Verdict.VERIFIED);
        assertThat(report.checks())
                .filteredOn(check -> check.kind() == TestResult.Kind.REFUSED)
                .extracting(TestResult::describe)
                .contains("notes/{id}: A stranger gets a document");
    }

    @Test
    void uidInAStepsPathIsTheCaller() {
        Verified.assertPasses(Models.of("""
    'collections': [{'path': 'users/{user}', 'id': 'uid', 'access': {'get': {'owner': '{user}'}}},
      {'path': 'users/{user}/pins/{pin}', 'access': {'list': {'owner': '{user}'}, 'create': {'owner': '{user}'}}}],
    'patterns': [{'name': 'Pin', 'steps': [{'get': 'users/$uid'}, {'query': 'users/$uid/pins'}, {'create': 'users/$uid/pins/{pin}'}]}]"""));
    }

    @Test
    void anIndexThatTheFileLacksFails() {
        assertThat(Verified.report(NOTES, null).checks())
                .filteredOn(check -> check.kind() == TestResult.Kind.INDEX)
                .extracting(TestResult::title, TestResult::outcome)
                .containsExactly(tuple("Index on by ASC, at DESC", TestResult.Outcome.PASSED));
        Search search = Search.of(
                        List.of("notes"),
                        List.of(new Criterion.Compare(FieldPath.of("by"), Operator.EQUAL, new Datum.Text("me"))))
                .withOrderBy(List.of(new Order(FieldPath.of("at"), Direction.DESC)));
        CompositeIndex wanted =
                Analysis.of(NOTES, "").indexes().file().indexes().get(0).withDocumentName();
        assertThat(new IndexReport(IndexSet.EMPTY, List.of(search))
                        .check(wanted)
                        .outcome())
                .isEqualTo(TestResult.Outcome.FAILED);
    }

    @Test
    void otherProjectsOnAGivenEmulatorAreLeftAlone() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        project.as(Caller.OWNER).document("notes/mine").set(Map.of("by", "me")).get();
        Verified.assertPasses(NOTES);
        assertThat(project.as(Caller.SIGNED_OUT).collection("notes").get().get().size())
                .isEqualTo(1);
    }

    @Test
    void aKilledEmulatorIsNamedAsTheCause() {
        Set<ProcessHandle> before = children();
        assertThatThrownBy(() -> new Verification(NOTES, null)
                        .onPrivate(
                                TestEmulator.jar(),
                                afterThePattern(() -> children().stream()
                                        .filter(child -> !before.contains(child))
                                        .forEach(child -> {
                                            child.destroyForcibly();
                                            child.onExit().join();
                                        }))))
                .isInstanceOf(EmulatorException.class)
                .hasMessageContaining("has stopped")
                .hasMessageNotContaining("last said");
        assertThat(children()).isEqualTo(before);
    }

    @Test
    void cancellingLeavesNoProcess() {
        Set<ProcessHandle> before = children();
        assertThatThrownBy(() -> new Verification(NOTES, null)
                        .onPrivate(TestEmulator.jar(), afterThePattern(Thread.currentThread()::interrupt)))
                .isInstanceOf(InterruptedException.class);
        assertThat(children()).isEqualTo(before);
    }

    private static Verification.Progress afterThePattern(Runnable action) {
        return new Verification.Progress() {
            @Override
            public void checked(TestResult check) {
                if (check.kind() == TestResult.Kind.PATTERN) {
                    action.run();
                }
            }
        };
    }

    private static Set<ProcessHandle> children() {
        return ProcessHandle.current().children().collect(Collectors.toSet());
    }
}
