package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.Operation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MixedShapesTest {
    private static final Case EVENTS = new Case("mixed-shapes", """
    'collections': [{'path': 'events/{eventId}', 'count': 1000, 'fields': [{'name': 'at', 'type': 'timestamp'}],
      'variants': {'by': 'type', 'cases': {
        'click': [{'name': 'x', 'type': 'integer'}, {'name': 'y', 'type': 'integer'}],
        'sale': [{'name': 'sku', 'type': 'string'}, {'name': 'price', 'type': 'double'}]}},
      'access': {'read': {'claim': 'staff'}, 'create': {'all': ['signedIn', {'field': 'type', 'equals': 'click'}]}}}],
    'patterns': [
      {'name': 'Click', 'steps': [{'create': 'events/{eventId}', 'values': {'type': 'click'}}]},
      {'name': 'Import', 'actor': 'server', 'steps': [{'create': 'events/{eventId}'}]},
      {'name': 'Sales', 'actor': {'claims': {'staff': true}}, 'steps': [
        {'query': 'events', 'where': [['type', '==', 'sale']], 'orderBy': [['at', 'desc']], 'limit': 600}]}]""");

    @Test
    void countsWhatTheyShare() {
        assertThat(EVENTS.finding().message()).contains("mixes 2 shapes", "share 1 of 5 fields");
    }

    @Test
    void shapesThatAreAlikeOrReadTogetherAreQuiet() {
        EVENTS.with("'where': [['type', '==', 'sale']], ", "").assertQuiet();
        EVENTS.with(
                        "{'name': 'at', 'type': 'timestamp'}",
                        "{'name': 'at', 'type': 'timestamp'}, {'name': 'page', 'type': 'string'}")
                .assertQuiet();
    }

    @Test
    void eachVariantGetsItsShareAndItsOwnGrants() {
        Fixed fixed = EVENTS.fix();
        assertThat(fixed.paths()).containsExactly("clickEvents/{eventId}", "saleEvents/{eventId}");
        assertThat(fixed.collection("saleEvents/{eventId}").access().of(Operation.CREATE))
                .isEmpty();
        assertThat(fixed.perCall("Sales").reads()).isEqualTo(500);
        assertThat(fixed.perCall("Import").writes()).isEqualTo(1);
        assertThat(fixed.analysis().indexes().file().indexes()).isEmpty();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        EVENTS.assertFixedByCommand(folder);
    }
}
