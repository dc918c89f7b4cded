package dev.firedraft.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.AggregateField;
import com.google.cloud.firestore.AggregateQuerySnapshot;
import com.google.cloud.firestore.CollectionReference;
import com.google.cloud.firestore.DocumentSnapshot;
import com.google.cloud.firestore.Filter;
import com.google.cloud.firestore.GeoPoint;
import com.google.cloud.firestore.Query;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.support.Lists;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds what {@code drops-documents} and {@code geopoint-range} say of Firestore to the emulator. */
@NeedsEmulator
class QuerySurprisesTest {
    private static CollectionReference stored(Map<String, Map<String, Object>> documents) throws Exception {
        CollectionReference chores =
                TestEmulator.newProject().as(new Caller.Owner()).collection("chores");
        for (Map.Entry<String, Map<String, Object>> document : documents.entrySet()) {
            chores.document(document.getKey()).set(document.getValue()).get();
        }
        return chores;
    }

    private static CollectionReference chores() throws Exception {
        return stored(Map.of(
                "absent", Map.of("urgent", true),
                "null", Collections.singletonMap("n", null),
                "one", Map.of("n", 1),
                "two", Map.of("n", 2)));
    }

    private static List<String> ids(Query query) throws Exception {
        return Lists.map(query.get().get().getDocuments(), DocumentSnapshot::getId);
    }

    @Test
    void aSortAndAFilterForNullKeepNullAndDropTheAbsent() throws Exception {
        CollectionReference chores = chores();

        assertThat(ids(chores.orderBy("n"))).containsExactly("null", "one", "two");
        assertThat(ids(chores.whereEqualTo("n", null))).containsExactly("null");
        assertThat(ids(chores.whereIn("n", Arrays.asList(null, 1))))
                .contains("one")
                .doesNotContain("absent");
    }

    @Test
    void anInequalityDropsNullToo() throws Exception {
        CollectionReference chores = chores();

        assertThat(ids(chores.whereNotEqualTo("n", 1))).containsExactly("two");
        assertThat(ids(chores.whereNotIn("n", List.of(1)))).containsExactly("two");
        assertThat(ids(chores.whereLessThan("n", 2))).containsExactly("one");
    }

    @Test
    void anInequalityInOneBranchDropsThemFromTheOthersUntilTheyHoldNull() throws Exception {
        CollectionReference chores = chores();
        Query either = chores.where(Filter.or(Filter.greaterThan("n", 1), Filter.equalTo("urgent", true)));

        assertThat(ids(either)).containsExactly("two");
        chores.document("absent").update("n", null).get();
        assertThat(ids(either)).containsExactly("absent", "two");
    }

    @Test
    void aCountBesideASumLeavesThemOut() throws Exception {
        CollectionReference chores = stored(Map.of("absent", Map.of(), "one", Map.of("n", 1)));
        AggregateQuerySnapshot both = chores.aggregate(AggregateField.count(), AggregateField.sum("n"))
                .get()
                .get();

        assertThat(both.getCount()).isEqualTo(1);
        assertThat(chores.count().get().get().getCount()).isEqualTo(2);
    }

    @Test
    void aMemberOfAnAbsentOrNullMapIsAbsent() throws Exception {
        CollectionReference chores = stored(Map.of(
                "absent",
                Map.of(),
                "null",
                Collections.singletonMap("room", null),
                "one",
                Map.of("room", Map.of("n", 1))));

        assertThat(ids(chores.orderBy("room.n"))).containsExactly("one");
        assertThat(ids(chores.whereEqualTo("room.n", null))).isEmpty();
    }

    @Test
    void aBoxRoundLondonHoldsAPlaceInCanada() throws Exception {
        CollectionReference places = stored(Map.of(
                "London", Map.of("at", new GeoPoint(51.5, -0.1)),
                "Calgary", Map.of("at", new GeoPoint(51.1, -114.1)),
                "Caen", Map.of("at", new GeoPoint(49.2, -0.4))));

        assertThat(ids(places.whereGreaterThanOrEqualTo("at", new GeoPoint(51, -1))
                        .whereLessThanOrEqualTo("at", new GeoPoint(52, 1))))
                .containsExactly("Calgary", "London");
    }
}
