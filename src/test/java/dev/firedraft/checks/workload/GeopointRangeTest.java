package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import org.junit.jupiter.api.Test;

class GeopointRangeTest {
    private static final String BOX = "['at', '>=', '$sw'], ['at', '<=', '$ne']";
    private static final Case NEAR = new Case("geopoint-range", """
            'collections': [{'path': 'shops/{id}', 'count': 5000,
              'fields': [{'name': 'open', 'type': 'boolean'}, {'name': 'at', 'type': 'geopoint'}],
              'access': {'read': 'anyone', 'update': {'signedIn': true, 'fields': ['at']}}}],
            'patterns': [
              {'name': 'Near', 'steps': [{'query': 'shops', 'where': [['open', '==', true], %s], 'limit': 10}]},
              {'name': 'Move', 'steps': [{'update': 'shops/{id}', 'fields': ['at']}]}]""".formatted(BOX));

    @Test
    void aBoxIsOneFinding() {
        assertThat(NEAR.finding().title()).isEqualTo("“Near” bounds only the latitude of at");
    }

    @Test
    void oneBoundInsideAnOrIsFoundAndLeftToTheDesigner() {
        assertThat(NEAR.with(BOX, "{'or': [[['at', '>', '$sw']], [['open', '==', false]]]}")
                        .offers())
                .isEmpty();
    }

    @Test
    void anEqualityOrAnotherTypeIsQuiet() {
        NEAR.with(BOX, "['at', '==', '$here']").assertQuiet();
        NEAR.with(BOX, "['at', '!=', null]").assertQuiet();
        NEAR.with("'geopoint'", "'string'").assertQuiet();
    }

    @Test
    void theFixSearchesNearByAGeohashThatIsWrittenWithThePoint() {
        Fixed fixed = NEAR.fix();

        assertThat(fixed.fields("shops/{id}")).containsExactly("open", "at", "geohash");
        assertThat(((Step.Query) fixed.model().patterns().get(0).steps().get(0)).near())
                .isEqualTo(new Near(FieldPath.of("geohash"), Amount.of(5), null));
        // geofire-common takes 3.38 ranges on average for 5 km at 40 degrees, and each fills the limit.
        assertThat(fixed.perCall("Near").reads()).isBetween(33.5, 34.0);
        assertThat(((Step.Write) fixed.model().patterns().get(1).steps().get(0)).fields())
                .containsExactly(FieldPath.of("at"), FieldPath.of("geohash"));
    }

    @Test
    void aGeohashThatIsThereIsUsedUnlessItMayBeAnotherPoints() {
        Case hashed = NEAR.with("'fields': [{", "'fields': [{'name': 'geohash', 'type': 'string'}, {");

        assertThat(hashed.fix().fields("shops/{id}")).containsExactly("geohash", "open", "at");
        assertThat(hashed.with("'fields': [{", "'fields': [{'name': 'depot', 'type': 'geopoint'}, {")
                        .fix()
                        .fields("shops/{id}"))
                .contains("atGeohash");
    }

    @Test
    void aCountCannotDropFalseMatches() {
        assertThat(NEAR.with("'limit': 10", "'aggregate': [['count']]")
                        .finding()
                        .detail())
                .contains("by hand", "An aggregation");
    }
}
