package dev.firedraft.analysis.size;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected figures are from Google's storage-size page, or sums of its parts. */
class SizesTest {
    private static final String TASK = """
            'collections': [{'path': 'users/jeff/tasks/my_task_id', 'fields': [
              {'name': 'type', 'type': 'string', 'size': 8, 'indexed': false}, {'name': 'done', 'type': 'boolean'},
              {'name': 'priority', 'type': 'integer', 'indexed': false},
              {'name': 'description', 'type': 'string', 'size': 21, 'indexed': false}]}]""";
    /** 16, "c" and an automatic id with their terminators, 32, and the name "f". */
    private static final int AROUND_ONE_FIELD = 16 + 2 + 21 + 32 + 2;

    @Test
    void googlesExampleDocument() {
        DocumentSize size = first(TASK).size();
        assertThat(size.name()).isEqualTo(Extent.exactly(44));
        assertThat(size.bytes()).isEqualTo(Extent.exactly(147));
        assertThat(size.bytes().isGuessed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'fieldOverrides': [{'collectionGroup': 'tasks', 'fieldPath': 'done', 'indexes': [{'queryScope': 'COLLECTION', 'order': 'ASCENDING'}]}]|109",
                "'fieldOverrides': [{'collectionGroup': 'tasks', 'fieldPath': 'done', 'indexes': [{'queryScope': 'COLLECTION_GROUP', 'order': 'ASCENDING'}]}]|98"
            })
    void googlesSingleFieldEntries(String override, int bytes) {
        assertThat(first(TASK + ", " + override).indexLoad().bytes()).isEqualTo(Extent.exactly(bytes));
    }

    @ParameterizedTest
    @CsvSource({"COLLECTION, 112", "COLLECTION_GROUP, 85"})
    void googlesCompositeEntries(String scope, int bytes) {
        String index = ", 'indexes': [{'collectionGroup': 'tasks', 'queryScope': '" + scope
                + "', 'fields': [{'fieldPath': 'done', 'order': 'ASCENDING'}, {'fieldPath': 'priority', 'order': 'ASCENDING'}]}]";
        assertThat(first(TASK + index).indexLoad().bytes()).isEqualTo(Extent.exactly(2 * 109 + bytes));
    }

    @Test
    void googlesCountOfEntries() {
        String city = """
                'collections': [{'path': 'cities/{id}', 'fields': [{'name': 'name', 'type': 'string'},
                  {'name': 'temperatures', 'type': 'map', 'fields': [{'name': 'summer', 'type': 'integer'}, {'name': 'winter', 'type': 'integer'}]},
                  {'name': 'areas', 'type': 'array', 'items': {'type': 'string'}, 'length': 3}]}]""";
        String composite =
                "{'collectionGroup': 'cities', 'fields': [{'fieldPath': 'areas', 'arrayConfig': 'CONTAINS'}, {'fieldPath': 'name', 'order': '%s'}]}";
        assertThat(first(city).indexLoad().entries()).isEqualTo(Extent.exactly(13));
        assertThat(first(city + ", 'indexes': [" + composite.formatted("ASCENDING") + ", "
                                + composite.formatted("DESCENDING") + "]")
                        .indexLoad()
                        .entries())
                .isEqualTo(Extent.exactly(19));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'type': 'string', 'size': {'typical': 10, 'limit': 100}|11|101",
                "'type': 'string', 'enum': ['김개발', 'a']|6|10",
                "'type': 'string', 'references': 'users/{u}'|29|29",
                "'type': 'reference', 'references': 'users/{u}'|51|51",
                "'type': 'array', 'references': 'users/{u}', 'length': {'typical': 2, 'max': 'unbounded'}|58|Infinity",
                "'type': 'array', 'items': {'type': 'double'}, 'length': {'typical': 0, 'max': 3}|1|24",
                "'type': 'map', 'values': {'type': 'boolean'}, 'keySize': 28, 'length': {'typical': 2, 'max': 10}|60|300",
                "'type': 'array', 'items': {'type': 'integer'}, 'length': {'typical': 2, 'growthPerDay': 1}|16|Infinity",
                "'type': 'string', 'copyOf': {'via': '{id}', 'field': 'name'}|17|81"
            })
    void typicalAndLargestValues(String field, double typical, double max) {
        Analysis analysis = Analysis.of(Models.of("""
                'collections': [{'path': 'c/{id}', 'id': {'references': 'users/{u}'}, 'fields': [{'name': 'f', %s}]},
                  {'path': 'users/{u}', 'id': 'uid', 'fields': [{'name': 'name', 'type': 'string', 'size': {'typical': 16, 'max': 80}}]}]""".formatted(field)), "");
        assertThat(analysis.collections().get(0).size().bytes())
                .isEqualTo(new Extent(typical, max).plus(AROUND_ONE_FIELD + 8));
    }

    @Test
    void variantsGiveTheirMeanAndTheirLargest() {
        CollectionEstimate events = first("""
                'collections': [{'path': 'c/{id}', 'variants': {'by': 'f', 'cases': {
                  'tap': [], 'swipe': [{'name': 'x', 'type': 'geopoint'}]}}}]""");
        assertThat(events.size().bytes())
                .isEqualTo(new Extent((4 + (6 + 2 + 16)) / 2.0, 6 + 2 + 16).plus(AROUND_ONE_FIELD));
    }

    @Test
    void whatIsNotStatedIsAssumedAndSaysSo() {
        CollectionEstimate estimate =
                first("'collections': [{'path': 'c/{id}', 'fields': [{'name': 'f', 'type': 'string'}]}]");
        assertThat(estimate.size().bytes().typical()).isEqualTo(AROUND_ONE_FIELD + 21);
        assertThat(estimate.size().bytes().isGuessed()).isTrue();
        assertThat(estimate.inAll().isGuessed()).isTrue();
    }

    @Test
    void countsMultiplyDownTheTree() {
        Analysis analysis = Analysis.of(Models.of("""
                'collections': [{'path': 'a/{a}', 'count': 1e9}, {'path': 'a/{a}/meta/stats'},
                  {'path': 'a/{x}/meta/stats/b/{b}', 'count': {'typical': 2.5, 'max': 'unbounded'}}]"""), "");
        assertThat(analysis.collections())
                .extracting(CollectionEstimate::documents)
                .containsExactly(1e9, 1e9, 2.5e9);
    }

    @Test
    void growthGivesTheDayOfOneMebibyteAndStorageByMonth() {
        Analysis analysis = Analysis.of(Models.of("""
                'collections': [{'path': 'c/{id}', 'count': {'typical': 100, 'growthPerDay': 10}, 'fields': [
                  {'name': 'f', 'type': 'array', 'indexed': false, 'items': {'type': 'bytes', 'size': 1000}, 'length': {'typical': 48, 'growthPerDay': 2}}]}]"""), "");
        // 1,048 elements fit, and the 1,049th comes on day 501.
        assertThat(Growth.daysUntilFull(
                        analysis, analysis.catalog().collections().get(0)))
                .hasValue(501);
        assertThat(Growth.months(analysis, 2))
                .extracting(month -> month.stored().typical())
                .containsExactly(
                        100.0 * (48_000 + AROUND_ONE_FIELD),
                        400.0 * (108_000 + AROUND_ONE_FIELD),
                        700.0 * (168_000 + AROUND_ONE_FIELD));
    }

    private static CollectionEstimate first(String members) {
        return Analysis.of(Models.of(members), "").collections().get(0);
    }

    /** Each entry is a key of 4 bytes and an assumed string of 20, with their terminators. */
    @Test
    void aMapThatStatesOnlyItsLengthIsNotEmpty() {
        Extent bytes = first(
                        "'collections': [{'path': 'c/{id}', 'fields': [{'name': 'f', 'type': 'map', 'keySize': 4, 'length': {'typical': 2, 'limit': 10}}]}]")
                .size()
                .bytes();
        assertThat(bytes.typical()).isEqualTo(AROUND_ONE_FIELD + 2 * 26);
        assertThat(bytes.max()).isEqualTo(AROUND_ONE_FIELD + 10 * 26);
        assertThat(bytes.isGuessed()).isTrue();
    }
}
