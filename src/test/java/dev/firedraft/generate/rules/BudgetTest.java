package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.doc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Firestore's limits on rules, and our count against the emulator's. */
@NeedsEmulator
class BudgetTest {
    private static final PathTemplate WIDE = PathTemplate.parse("wide/{id}");
    private static final String LIMITED = "'type': 'string', 'optional': true, 'size': {'limit': 9}";

    private static String wide(int count, String keys) {
        return "{'path': 'wide/{id}', 'access': {'write': {'owner': 'by'}}, 'fields': [{'name': 'by', 'type': 'string'},"
                + " {'name': 'role', 'type': 'string', 'serverOnly': true}, " + Designs.fields(count, keys) + "]}";
    }

    private static Map<String, Object> filled(int count, Object value) {
        Map<String, Object> data = doc("by", "ann");
        IntStream.range(0, count).forEach(at -> data.put("f" + at, value));
        return data;
    }

    private static String each(int count, String template) {
        return IntStream.range(0, count)
                .mapToObj(at -> template.replace("#", Integer.toString(at)))
                .collect(joining(", "));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(ints = {80, 300, 1200})
    void manyOptionalStringsTakeAValidWriteAndRefuseAStrangers(int count) throws Exception {
        Rig rig = new Rig(wide(count, LIMITED));

        assertThat(rig.commit(BOB, c -> c.set("wide/a", filled(count, "text")))).isFalse();
        assertThat(rig.commit(ANN, c -> c.set("wide/a", filled(count, "text")))).isTrue();
        assertThat(rig.commit(
                        ANN,
                        c -> c.set("wide/a", filled(count, "other"))
                                .set("wide/b", filled(count, ""))
                                .set("wide/c", doc("by", "ann"))))
                .isTrue();
        assertThat(rig.update(BOB, "wide/a", "f0", "mine")).isFalse();
        assertThat(rig.update(ANN, "wide/a", "by", "bob")).isFalse();
        assertThat(rig.update(ANN, "wide/a", "role", "admin")).isFalse();
        assertThat(rig.rules.exportable()).isTrue();
        assertThat(rig.rules.findings()).extracting(Finding::rule).containsExactly("rules-budget");
        assertThat(rig.update(ANN, "wide/b", "extra", 1))
                .isEqualTo(rig.rules.whyNot(WIDE, null, Unenforced.Check.KEYS).isPresent());
    }

    @Test
    void exactlyWhatIsRecordedAsDroppedGoesUnchecked() throws Exception {
        Set<Boolean> outcomes = new HashSet<>();
        for (int count : List.of(70, 100)) {
            Rig rig = new Rig(wide(count, LIMITED));
            for (int at = 0; at < count; at += 3) {
                FieldPath field = FieldPath.of("f" + at);
                boolean longText = rig.set(ANN, "wide/a", "by", "ann", field.first(), "far too long");
                boolean number = rig.set(ANN, "wide/a", "by", "ann", field.first(), 1);
                assertThat(longText)
                        .isEqualTo(rig.rules
                                .whyNot(WIDE, field, Unenforced.Check.LIMIT)
                                .isPresent());
                assertThat(number)
                        .isEqualTo(rig.rules
                                .whyNot(WIDE, field, Unenforced.Check.TYPE)
                                .isPresent());
                outcomes.addAll(List.of(longText, number));
            }
        }
        assertThat(outcomes).hasSize(2);
    }

    /** Every check of these documents is evaluated, so the count must be the emulator's to within the padding's step. */
    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({"CREATE, 1", "UPDATE, 1", "CREATE, 3", "UPDATE, 3"})
    void theCountIsTheEmulatorsAndHoldsForEachWriteOfACommit(Operation operation, int writes) throws Exception {
        Rig rig = new Rig(
                wide(
                        12,
                        "'type': 'map', 'optional': true, 'fields': [{'name': 'a b', " + LIMITED + "},"
                                + " {'name': 'e', 'type': 'integer', 'enum': [1, 2]}, {'name': 'l', 'type': 'array', 'length': {'limit': 2}}]"));
        int counted = rig.rules.costs().stream()
                .filter(cost -> cost.operation() == operation)
                .findFirst()
                .orElseThrow()
                .expressions();
        Map<String, Object> data = filled(12, doc("a b", "x", "e", 2, "l", List.of("x", "y")));
        UnaryOperator<Rig.Commit> commit = c -> {
            IntStream.range(0, writes).forEach(at -> c.set("wide/" + at, data));
            return c;
        };
        if (operation == Operation.UPDATE) {
            assertThat(rig.commit(Caller.OWNER, commit)).isTrue();
        }

        rig.load(padded(rig.rules.text(), Limits.RULE_EXPRESSIONS - counted + 1));
        assertThat(rig.commit(ANN, commit)).isFalse();
        rig.load(padded(rig.rules.text(), Limits.RULE_EXPRESSIONS - counted));
        assertThat(rig.commit(ANN, commit)).isTrue();
    }

    @Test
    void theCountCoversCountersAndTheMatchesOfOtherOddNames() throws Exception {
        Rig rig = new Rig(each(40, "{'path': '표#/{id}', 'access': {'write': 'anyone'}}") + """
                , {'path': '글/{id}', 'fields': [
                    {'name': 'n', 'type': 'integer', 'derived': {'count': '글/{id}/votes/{u}'}},
                    {'name': 'sum', 'type': 'integer', 'derived': {'sum': '글/{id}/votes/{u}', 'field': 'v'}}]},
                {'path': '글/{id}/votes/{u}', 'fields': [{'name': 'v', 'type': 'integer'}], 'access': {'write': {'owner': '{u}'}}}""");
        int most =
                rig.rules.costs().stream().mapToInt(RuleCost::expressions).max().orElseThrow();
        rig.seed("글/p", "n", 0, "sum", 0);
        rig.load(padded(rig.rules.text(), Limits.RULE_EXPRESSIONS - most));

        assertThat(rig.commit(
                        ANN,
                        c -> c.set("글/p/votes/ann", doc("v", 3))
                                .add("글/p", "n", 1)
                                .add("글/p", "sum", 3)))
                .isTrue();
        assertThat(rig.commit(
                        ANN, c -> c.delete("글/p/votes/ann").add("글/p", "n", -1).add("글/p", "sum", -3)))
                .isTrue();
    }

    /** Puts first an allow that refuses after exactly this many expressions: two, a list, and its elements. */
    private static String padded(String rules, int expressions) {
        return rules.replace(
                "/documents {\n",
                "/documents {\nmatch /{any=**} { allow write: if 0 in [" + each(expressions - 3, "1") + "]; }\n");
    }

    @Test
    void tenLookUpsFitAndElevenAreAnError() throws Exception {
        IntFunction<String> design = count -> "{'path': 'keys/{id}'}, {'path': 'a/{id}', 'access': {'get': ["
                + each(count, "{'exists': 'keys/k#'}") + "]}}";
        Rig ten = new Rig(design.apply(10));
        Rig eleven = new Rig(design.apply(11));
        ten.seed("keys/k9");
        eleven.seed("keys/k10");

        assertThat(List.of(ten.rules.exportable(), ten.get(ANN, "a/a"))).containsOnly(true);
        assertThat(List.of(eleven.rules.exportable(), eleven.get(ANN, "a/a"))).containsOnly(false);
    }

    @Test
    void accessChecksAreNeverLightened() throws Exception {
        IntFunction<String> design =
                count -> "{'path': 'a/{id}', 'access': {'get': [" + each(count, "{'claim': 'c#'}") + "]}}";
        Rig fitting = new Rig(design.apply(120));
        Rig over = new Rig(design.apply(130));

        assertThat(List.of(fitting.rules.exportable(), fitting.get(Rig.withClaim("c119", true), "a/a")))
                .containsOnly(true);
        assertThat(over.rules.exportable()).isFalse();
        assertThat(over.rules.text()).contains("c129");
    }

    @Test
    void aLargeFileLosesValidationAndOneThatCannotFitIsAnError() throws Exception {
        String collection = "{'path': 'c#/{id}', 'access': {'write': {'owner': 'f0'}}, 'fields': ["
                + Designs.fields(20, LIMITED) + "]}";
        GeneratedRules large = RulesGenerator.generate(Designs.of(each(200, collection)));
        GeneratedRules huge = RulesGenerator.generate(Designs.of(each(1000, collection)));

        assertThat(large.exportable()).isTrue();
        assertThat(large.text().getBytes(UTF_8).length).isBetween(250_000, 256_000);
        assertThat(large.findings())
                .isNotEmpty()
                .allMatch(finding -> finding.detail().contains("256,000 bytes"));
        assertThat(huge.exportable()).isFalse();
        assertThat(huge.findings()).extracting(Finding::title).containsExactly("The rules file cannot fit");
    }

    @Test
    void aPathWithTooManyWildcardsIsAnErrorAndStaysClosed() throws Exception {
        IntFunction<String> design =
                depth -> "{'path': '" + each(depth, "c/{w#}").replace(", ", "/") + "', 'access': {'get': 'anyone'}}";

        assertThat(new Rig(design.apply(19)).get(ANN, each(19, "c/x").replace(", ", "/")))
                .isTrue();
        assertThat(new Rig(design.apply(20)).rules.exportable()).isFalse();
    }

    @Test
    void mapsNestedToFirestoresLimitStillTakeAValidWrite() throws Exception {
        String field = "{'name': 'm', 'type': 'integer'}";
        Object value = 1;
        for (int depth = 1; depth < Limits.FIELD_DEPTH; depth++) {
            field = "{'name': 'm', 'type': 'map', 'fields': [" + field + "]}";
            value = doc("m", value);
        }

        assertThat(new Rig("{'path': 'a/{id}', 'access': {'create': 'anyone'}, 'fields': [" + field + "]}")
                        .set(ANN, "a/a", "m", value))
                .isTrue();
    }
}
