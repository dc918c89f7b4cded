package dev.firedraft.generate.rules;

import static dev.firedraft.access.verdict.StepAccess.Verdict.ALLOWED;
import static dev.firedraft.access.verdict.StepAccess.Verdict.DENIED;
import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.FieldPath;
import com.google.cloud.firestore.Firestore;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Offline verdicts that rest on who calls, on what is stored and on how long a list is, beside the emulator's. */
@NeedsEmulator
class VerdictRulesTest {
    private static Model films(String access, String pattern) {
        return Designs.of(
                "{'path': 'films/{film}', 'access': {" + access + "}, 'fields': [{'name': 'by', 'type': 'string'},"
                        + " {'name': 'note', 'type': 'string', 'optional': true}]},"
                        + " {'path': 'films/{film}/viewers/{user}'}, {'path': 'films/{film}/fans/{user}'},"
                        + " {'path': 'staff/{user}'}",
                "{'name': 'P', " + pattern + "}");
    }

    private static StepAccess first(Model model) {
        return Analysis.of(model, "").patterns().get(0).steps().get(0).access();
    }

    private static Model byIds(String grant, int ids) {
        return films(
                "'read': " + grant,
                "'params': {'ids': {'length': " + ids + "}},"
                        + " 'steps': [{'query': 'films', 'where': [['__name__', 'in', '$ids']]}]");
    }

    private static boolean fetches(Rig rig, int ids) throws InterruptedException {
        List<String> names = IntStream.range(0, ids).mapToObj(at -> "f" + at).toList();
        return rig.query(ANN, db -> db.collection("films").whereIn(FieldPath.documentId(), names));
    }

    /** With two look-ups for each id the emulator takes more than the 10 in all that Google's quotas page allows. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'exists': 'films/{film}/viewers/$uid'} | 1 | 10 | 10
            [{'exists': 'films/{film}/fans/$uid'}, {'exists': 'films/{film}/viewers/$uid'}] | 2 | 5 | 7
            {'all': [{'exists': 'staff/$uid'}, {'exists': 'films/{film}/viewers/$uid'}]} | 1 | 9 | 10
            {'owner': 'by'} | 0 | 20 | 20
            {'all': [{'owner': 'by'}, {'exists': 'staff/$uid'}]} | 0 | 19 | 19
            [{'owner': 'by'}, 'signedIn'] | 0 | 30 | 30
            {'exists': 'staff/$uid'} | 0 | 30 | 30
            """)
    void aQueryNamesOnlyAsManyIdsAsItsRulesCanJudge(String grant, int each, int most, int onEmulator) throws Exception {
        Rig rig = new Rig(byIds(grant, most));
        rig.commit(Caller.OWNER, commit -> {
            IntStream.range(0, 30)
                    .forEach(at -> commit.set("films/f" + at, Rig.doc("by", "ann"))
                            .set("films/f" + at + "/viewers/ann", Rig.doc()));
            return commit.set("staff/ann", Rig.doc());
        });

        assertThat(first(byIds(grant, most)).verdict()).isEqualTo(ALLOWED);
        assertThat(first(byIds(grant, most)).perId().lookups()).hasSize(each);
        assertThat(fetches(rig, onEmulator)).isTrue();
        if (most < 30) {
            assertThat(first(byIds(grant, most + 1)).verdict()).isEqualTo(DENIED);
            assertThat(fetches(rig, onEmulator + 1)).isFalse();
        }
    }

    @Test
    void aCallerWhoPassesOnlyTheLastGrantTakesEveryLookUpThatIsBilled() throws Exception {
        Model model = films(
                "'get': [{'exists': 'staff/$uid'}, {'owner': 'by'}, {'exists': 'films/{film}/viewers/$uid'}]",
                "'steps': [{'get': 'films/{film}'}]");
        Rig rig = new Rig(model.withCustomRules(HonestClient.BALLAST));
        rig.seed("films/f", "by", "ann");
        rig.seed("films/f/viewers/bob");

        assertThat(first(model).lookups()).hasSize(2);
        assertThat(first(model).lookupsAssumed()).isTrue();
        assertThat(getsBeside(rig.as(BOB), 20 - 2)).isTrue();
        assertThat(getsBeside(rig.as(BOB), 20 - 1)).isFalse();
        assertThat(getsBeside(rig.as(ANN), 20)).isTrue();
    }

    private static boolean getsBeside(Firestore db, int ballast) throws InterruptedException {
        return TestEmulator.allowed(db.getAll(
                Stream.concat(IntStream.range(0, ballast).mapToObj(at -> "ballast/" + at), Stream.of("films/f"))
                        .map(db::document)
                        .toArray(DocumentReference[]::new)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'owner': 'by'} | false
            {'owner': '{film}'} | true
            [{'owner': 'by'}, {'exists': 'staff/$uid'}] | true
            [{'owner': 'by'}, {'all': ['signedIn', {'custom': 'resource == null'}]}] | true
            """)
    void aGetBeforeTheCreateMeetsAMissingDocument(String grant, boolean allowed) throws Exception {
        Model model = films(
                "'get': " + grant + ", 'create': {'owner': 'by'}",
                "'steps': [{'get': 'films/{film}'}, {'create': 'films/{film}'}]");
        Rig rig = new Rig(model);
        rig.seed("staff/ann");
        rig.seed("films/anns", "by", "ann");

        assertThat(rig.get(ANN, "films/ann")).isEqualTo(allowed);
        assertThat(first(model).verdict()).isEqualTo(allowed ? ALLOWED : DENIED);
        assertThat(rig.get(BOB, "films/anns")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'owner': 'by'} | ann | true
            {'signedIn': true, 'fields': ['by', 'note']} | bob | true
            {'signedIn': true, 'fields': ['note']}        | bob | false
            [{'owner': 'by'}, {'exists': 'staff/$uid'}] | bob | false
            """)
    void onlyAnOwnerOrAGrantThatNamesItWritesTheOwnerField(String grant, String stored, boolean allowed)
            throws Exception {
        Model model = films(
                "'get': {'owner': 'by'}, 'update': " + grant,
                "'steps': [{'update': 'films/{film}', 'values': {'by': '$uid', 'note': 'mine'}}]");
        Rig rig = new Rig(model);
        rig.seed("staff/ann");
        rig.seed("films/f", "by", stored);

        assertThat(rig.update(ANN, "films/f", "note", "seen")).isTrue();
        assertThat(rig.update(ANN, "films/f", "by", "ann", "note", "mine")).isEqualTo(allowed);
        assertThat(first(model).verdict()).isEqualTo(allowed ? ALLOWED : DENIED);
    }
}
