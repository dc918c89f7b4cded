package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryInsideMapTest {
    private static final String ACROSS_THE_GROUP = """
            'collections': [{'path': 'orgs/{o}/teams/{t}', 'fields': [{'name': 'members', 'type': 'map', 'values': {'type': 'boolean'}}]}],
            'patterns': [{'name': 'Mine', 'actor': 'server', 'steps': [{'queryGroup': 'teams', 'where': [['members.$uid', '==', true]], 'limit': 5}]}]""";
    private static final String BY_SKU = "[['items.sku', '==', '$sku']]";
    private static final Case ORDERS = new Case("query-inside-map", """
    'collections': [{'path': 'orders/{orderId}', 'count': 1000, 'fields': [
        {'name': 'placedAt', 'type': 'timestamp', 'immutable': true},
        {'name': 'items', 'type': 'array', 'length': {'typical': 3, 'max': 20}, 'items': {'type': 'map', 'fields': [
          {'name': 'sku', 'type': 'string', 'size': 10, 'distinct': 100}, {'name': 'quantity', 'type': 'integer'}]}},
        {'name': 'roles', 'type': 'map', 'keySize': 28, 'length': {'typical': 2, 'max': 5},
         'values': {'type': 'map', 'fields': [{'name': 'level', 'type': 'integer'}]}}],
      'access': {'read': {'claim': 'staff'}}}],
    'patterns': [
      {'name': 'Place', 'actor': 'server', 'steps': [{'create': 'orders/{orderId}'}]},
      {'name': 'Find', 'actor': {'claims': {'staff': true}}, 'steps': [
        {'query': 'orders', 'where': [['items.sku', '==', '$sku']], 'limit': 10, 'uses': ['placedAt']}]}]""");

    @Test
    void aFieldOfAnArraysMapsCannotBeQueried() {
        assertThat(ORDERS.finding().title()).isEqualTo("“Find” queries items.sku, which is inside an array");
        Fixed fixed = ORDERS.fix();
        assertThat(fixed.documents("orders/{orderId}/items/{itemId}")).isEqualTo(3000);
        assertThat(fixed.perCall("Find").reads()).isEqualTo(10 + 10);
        assertThat(fixed.perCall("Place").writes()).isEqualTo(1 + 3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "[['roles.*.level', '>', 2]]|across the keys of roles",
                "[['roles.level', '>', 2]]|across the keys of roles",
                "[['items', 'array-contains', {'sku': '$sku'}]]|leaves out quantity",
                "[['roles.$uid.level', '==', 2]], 'orderBy': [['placedAt', 'desc']]|an index for each key of roles"
            })
    void otherWaysToReachInside(String where, String words) {
        Case query = ORDERS.with(BY_SKU, where);
        assertThat(query.finding().message()).contains(words);
        assertThat(query.fix().paths()).hasSize(2);
    }

    @Test
    void aKnownKeyOrAWholeElementIsQuiet() {
        ORDERS.with(BY_SKU, "[['roles.admin.level', '>', 2]]").assertQuiet();
        ORDERS.with(BY_SKU, "[['roles.$uid.level', '==', 2]]").assertQuiet();
        ORDERS.with(BY_SKU, "[['items', 'array-contains', {'sku': '$sku', 'quantity': 1}]]")
                .assertQuiet();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        ORDERS.assertFixedByCommand(folder);
    }

    @Test
    void acrossAGroupEachKeyNeedsAnIndexUnlessItsMapHasOne() {
        String override =
                ", 'fieldOverrides': [{'collectionGroup': 'teams', 'fieldPath': 'members', 'indexes': [{'order': 'ASCENDING', 'queryScope': 'COLLECTION_GROUP'}]}]";
        assertThat(new QueryInsideMap().find(Analysis.of(Models.of(ACROSS_THE_GROUP), "")))
                .singleElement()
                .satisfies(advice -> assertThat(advice.finding().title()).contains("an index for each key of members"));
        assertThat(new QueryInsideMap().find(Analysis.of(Models.of(ACROSS_THE_GROUP + override), "")))
                .isEmpty();
    }
}
