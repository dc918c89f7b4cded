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
