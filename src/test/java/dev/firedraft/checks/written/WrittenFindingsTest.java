package dev.firedraft.checks.written;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.HandWritten;
import dev.firedraft.testing.Models;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrittenFindingsTest {
    private static final String CARDS = """
    'collections': [{'path': 'cards/{card}', 'fields': [{'name': 'holder', 'type': 'string'}, {'name': 'due', 'type': 'string'}]}]""";

    private static List<Finding> found(String members, String body, FindingType type) {
        return Lists.filter(
                Review.of(HandWritten.kept(members, body), "").findings(), finding -> finding.type() == type);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "isHoldr(resource.data.holder)|the function isHoldr",
                "resource.data.holdr == request.auth.uid|the field holdr",
                "resource.data.due > request.time|compares a string with a timestamp",
                "request.resource.data.holder == request.auth.uid|request.resource"
            })
    void aTestThatCanNeverPassIsNamedWithItsLine(String condition, String words) {
        assertThat(found(
                        CARDS,
                        "match /cards/{id} {\n allow get: if " + condition + "; }",
                        FindingType.INVALID_CUSTOM_RULES))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.title()).contains(words);
                    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
                    assertThat(finding.line()).isEqualTo(HandWritten.FIRST_LINE + 1);
                });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '"',
            value = {
                "create#resource.data.holder == request.auth.uid#creating reads resource",
                "create#resource.id == request.auth.uid#creating reads resource",
                "create#holds(resource)#creating reads resource",
                "create#request.resource != null && holds(resource)#creating reads resource",
                "delete#request.resource.data.holder == request.auth.uid#deleting reads request.resource",
                "read, delete#resource != null && holds(request.resource)#deleting reads request.resource"
            })
    void aReadOfADocumentThatIsNotThereIsNamedWithItsLine(String methods, String condition, String words) {
        assertThat(faults(methods, condition)).singleElement().satisfies(finding -> {
            assertThat(finding.title()).contains(words);
            assertThat(finding.severity()).isEqualTo(Severity.WARNING);
            assertThat(finding.line()).isEqualTo(HandWritten.FIRST_LINE + 1);
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '"',
            value = {
                "write#holds(resource) && holds(request.resource)",
                "create, update#holds(resource)",
                "update, delete#holds(request.resource)",
                "create#holds(request.resource)",
                "create#holds(get(/databases/$(database)/documents/cards/first))",
                "create#resource == null || holds(resource)",
                "create#null != resource ? holds(resource) : holds(request.resource)",
                "create#isNew() || holds(resource)",
                "create#request.method == 'create' || holds(resource)",
                "create#ignores(resource.data)",
                "delete#request.resource == null || holds(request.resource)"
            })
    void aReadThatIsGuardedOrCanSucceedIsQuiet(String methods, String condition) {
        assertThat(faults(methods, condition)).isEmpty();
    }

    private static List<Finding> faults(String methods, String condition) {
        String functions = "function holds(resource) { return resource.data.holder == request.auth.uid; }"
                + " function isNew() { return resource == null; }"
                + " function ignores(old) { return request.auth != null; }";
        return found(
                CARDS,
                functions + " match /cards/{id} {\n allow " + methods + ": if " + condition + "; }",
                FindingType.INVALID_CUSTOM_RULES);
    }

    @ParameterizedTest
    @CsvSource({"create,resource,1", "write,resource,0", "delete,request.resource,1", "create,request.resource,0"})
    void aCustomGrantIsHeldToItsOperations(String operation, String document, int warnings) {
        Model model = Models.of(
                "'collections': [{'path': 'cards/{card}', 'fields': [{'name': 'holder', 'type': 'string'}], 'access': {'"
                        + operation + "': {'custom': '" + document + ".data.holder == request.auth.uid'}}}]");
        assertThat(Review.of(model, "").findings())
                .filteredOn(finding -> finding.type() == FindingType.INVALID_CUSTOM_RULES)
                .hasSize(warnings)
                .allSatisfy(
                        finding -> assertThat(finding.message()).contains("reads " + document, "It is in the grant"));
    }

    @Test
    void aSoundRuleHasNoFinding() {
        assertThat(Review.of(
                                HandWritten.kept(
                                        CARDS,
                                        "match /cards/{id} { allow get, delete: if resource.data.holder == request.auth.uid; }"),
                                "")
                        .findings())
                .isEmpty();
    }

    @Test
    void testModeIsOpenUntilItsDate() {
        assertThat(found(
                        CARDS,
                        "match /{all=**} { allow read, write: if request.time < timestamp.date(2999, 3, 4); }",
                        FindingType.OPEN_WRITE))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.title()).isEqualTo("Anyone can read and write every document until 2999-03-04");
                    assertThat(finding.severity()).isEqualTo(Severity.ERROR);
                });
    }

    @Test
    void aFieldThatARuleTrustsMustNotBeTheCallersToWrite() {
        String members =
                "'collections': [{'path': 'people/{person}', 'validate': false}, {'path': 'bills/{bill}', 'validate': false}]";
        String closed = HandWritten.TENANTS.replace("allow get, create, update", "allow get");

        assertThat(found(members, HandWritten.TENANTS, FindingType.PRIVILEGE_ESCALATION))
                .extracting(finding -> finding.place().field())
                .containsExactly(FieldPath.of("firm"));
        assertThat(found(members, closed, FindingType.PRIVILEGE_ESCALATION)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"request.auth != null|1", "exists(/databases/$(database)/documents/staff/$(request.auth.uid))|2"})
    void aLookUpIsARead(String condition, double reads) {
        Model model = HandWritten.kept(
                CARDS + ", 'patterns': [{'name': 'Open', 'perDay': 1000, 'steps': [{'get': 'cards/{card}'}]}]",
                "match /cards/{id} { allow get: if " + condition + "; }");

        assertThat(Review.of(model, "").analysis().patterns().get(0).perCall().reads())
                .isEqualTo(reads);
    }

    @Test
    void onlyACostThatARequestCanReachStopsTheRules() {
        String helpers =
                "function same(key) { return request.resource.data[key] == resource.data[key]; } function frozen() { return "
                        + IntStream.range(0, 12)
                                .mapToObj(at -> "same('k" + at + "')")
                                .collect(Collectors.joining(" && "))
                        + "; } match /free/{id} { allow update: if ";
        String oneBranch = IntStream.range(0, 12)
                .mapToObj(at -> "(resource.data.kind == " + at + " && frozen())")
                .collect(Collectors.joining(" || "));
        String allBranches = String.join(" && ", Collections.nCopies(12, "frozen()"));

        assertThat(found(CARDS, helpers + oneBranch + "; }", FindingType.RULES_BUDGET))
                .isEmpty();
        assertThat(found(CARDS, helpers + allBranches + "; }", FindingType.RULES_BUDGET))
                .hasSize(1);
    }
}
