package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.Firestore;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the triggers' guards add to the bill, the indexes and the rules, worked out by hand. */
class GuardChargesTest {
    private static final PathTemplate MARKERS = PathTemplate.parse("triggerMarkers/{markerId}");
    private static final String LIKES = """
            'collections': [
              {'path': 'posts/{p}', 'count': 10, 'access': {'read': 'anyone'},
               'fields': [{'name': 'n', 'type': 'integer', 'derived': {'count': 'posts/{p}/likes/{l}', 'by': 'trigger'}}]},
              {'path': 'posts/{p}/likes/{l}', 'count': 5}],
            'patterns': [{'name': 'Like', 'actor': 'server', 'perDay': 1000, 'steps': [{'create': 'posts/{p}/likes/{l}'}]}]""";

    private final Analysis likes = Analysis.of(Models.of(LIKES), "");

    @Test
    void aMarkerIsWrittenKeptForAWeekAndDeletedByTtl() {
        // Its name is 15 + 21 + 16, its field 10 + 8, and a document has 32 more. It has no index entries.
        double stored = 7 * 1000 * (52 + 18 + 32);

        assertThat(Lists.map(likes.patterns().get(0).charges(), Charge::describe))
                .contains("1 marker in triggerMarkers = 1 write");
        assertThat(likes.workload().ttlDeletes().deletes()).isEqualTo(1000);
        assertThat(likes.collection(MARKERS).orElseThrow().stored().typical()).isEqualTo(stored);
        assertThat(Growth.months(likes, 0).get(0).stored().typical())
                .isEqualTo(likes.stored().typical());
        assertThat(Growth.inAYear(likes)
                        .collection(MARKERS)
                        .orElseThrow()
                        .stored()
                        .typical())
                .isEqualTo(stored);
    }

    @Test
    void theIndexesExpireMarkersAndExemptThem() {
        assertThat(likes.indexes().file().overrides())
                .containsExactly(new FieldOverride("triggerMarkers", FieldPath.of("expiresAt"), true, List.of()));
    }

    @Test
    @NeedsEmulator
    void noClientReadsOrWritesAMarker() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        project.client().loadRules(RulesGenerator.generate(likes.policy()).text());
        Firestore client = project.as(Caller.user("me"));
        DocumentReference marker = client.document("triggerMarkers/any");

        assertThat(TestEmulator.allowed(client.document("posts/any").get())).isTrue();
        assertThat(TestEmulator.allowed(marker.get())).isFalse();
        assertThat(TestEmulator.allowed(marker.create(Map.of()))).isFalse();
        assertThat(TestEmulator.allowed(marker.delete())).isFalse();
    }

    @Test
    void markersGiveWayToACollectionOfTheirName() {
        assertThat(new Schema(Models.of(LIKES.replace("likes", "triggerMarkers")))
                        .markers()
                        .map(markers -> markers.path().collectionId()))
                .hasValue("triggerMarkers_");
    }

    @Test
    void aCounterThatClientsKeepHasNone() {
        assertThat(Analysis.of(Models.of(LIKES.replace("'trigger'", "'client'")), "")
                        .collection(MARKERS))
                .isEmpty();
    }

    @Test
    void eachGuardShowsItsArithmetic() {
        PatternEstimate publish = Analysis.of(Models.resource("models/triggers"), "")
                .pattern("Publish")
                .orElseThrow();

        assertThat(Lists.map(
                        Lists.filter(publish.charges(), charge -> charge.cause() == Charge.Cause.GUARD),
                        Charge::describe))
                .containsExactly(
                        "2 markers in triggerMarkers = 2 writes",
                        "the posts document again for each commit, ⌈611 ÷ 250⌉ = 3 reads",
                        "3 from users for the entries' copies = 3 reads",
                        "611 checks for an entry that is there already = 611 reads",
                        "the posts document again for each commit, ⌈2 ÷ 300⌉ = 1 read");
    }
}
