package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The worked examples of Google's pricing pages for the Enterprise edition, as models. */
class EnterpriseUnitsTest {
    /** 16, "c" and an automatic id, 32, the name "pad", and the field "k" of 185 bytes, whose index entry is 256. */
    private static final int UNPADDED = 16 + 2 + 21 + 32 + 4 + (2 + 185);

    private static final String INDEX =
            "{'collectionGroup': 'c', 'fields': [{'fieldPath': 'k', 'order': 'ASCENDING'}]}";

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "get 4 KiB|1|4|false|{'get': 'c/{id}'}|1|0",
                "get 1 MiB|1|1024|false|{'get': 'c/{id}'}|256|0",
                "get 100 of 1 KiB|100|1|false|{'get': 'c/{id}', 'times': 100}|100|0",
                "scan 100 of 1 KiB|100|1|false|{'query': 'c'}|25|0",
                "20 by their ids|9000|1|false|{'query': 'c', 'where': [['__name__', 'in', '$ids']], 'returns': 20}|20|0",
                "count 1000|1000|1|false|{'query': 'c', 'aggregate': [['count']]}|8|0",
                "128 entries and documents|9000|4|true|{'query': 'c', 'where': [['k', '==', '$k']], 'returns': 128}|136|0",
                "scan 20|20|1|false|{'query': 'c', 'where': [['k', '==', '$k']], 'returns': 20}|5|0",
                "no index scans all|4000|1|false|{'query': 'c', 'where': [['k', '==', '$k']], 'limit': 1}|1000|0",
                "an empty result|9000|1|true|{'query': 'c', 'where': [['k', '==', '$k']], 'returns': 0}|1|0",
                "create 10 KiB|1|10|false|{'create': 'c/{id}'}|0|10",
                "create with an entry|1|1|true|{'create': 'c/{id}'}|0|2",
                "update an indexed field|1|1|true|{'update': 'c/{id}', 'fields': ['k']}|0|3",
                "update another field|1|1|true|{'update': 'c/{id}', 'fields': ['pad']}|0|1",
                "delete with an index|1|1|true|{'delete': 'c/{id}'}|0|2",
                "delete without|1|1|false|{'delete': 'c/{id}'}|0|1"
            })
    void units(
            String name, int count, int kibibytes, boolean indexed, String step, double readUnits, double writeUnits) {
        Usage usage = usage(count, kibibytes, indexed ? INDEX : "", step);
        assertThat(List.of(usage.readUnits(), usage.writeUnits())).containsExactly(readUnits, writeUnits);
    }

    @Test
    void aListenersChangesAreRealTimeUnits() {
        Usage usage = usage(1, 5, "", "{'get': 'c/{id}', 'listen': {'changes': 3, 'reconnects': 1}}");
        assertThat(List.of(usage.readUnits(), usage.realtimeUnits())).containsExactly(4.0, 6.0);
    }

    @Test
    void examplesWhoseEntriesHaveOtherSizes() {
        assertThat(Metering.scanUnits(100, 128)).isEqualTo(4);
        assertThat(Metering.scanUnits(20, 128) + Metering.fetchUnits(20, 1024)).isEqualTo(21);
        assertThat(Metering.writeUnits(1, 5 * 1024) + Metering.writeUnits(5, 256))
                .isEqualTo(10);
        assertThat(Metering.writeUnits(500, 1024)).isEqualTo(500);
    }

    @Test
    void theArithmeticIsInUnits() {
        Analysis analysis = analysis(9000, 4, INDEX, """
        {'query': 'c', 'where': [['k', '==', '$k']], 'returns': 128}, {'query': 'c', 'where': [['pad', '==', '$p']], 'limit': 1},
        {'update': 'c/{id}', 'fields': ['k']}""");

        assertThat(analysis.cost(analysis.patterns().get(0)).working())
                .startsWith(
                        "⌈128 index entries × 256 B ÷ 4 KiB⌉ + 128 × ⌈4 KiB ÷ 4 KiB⌉ from c = 136 read units",
                        "⌈9,000 unindexed documents × 4 KiB ÷ 4 KiB⌉ from c = ~9,000 read units",
                        "1 update in c, at ⌈4 KiB ÷ 1 KiB⌉ + 2 for index entries = 6 write units");
    }

    private static Usage usage(int count, int kibibytes, String index, String step) {
        return analysis(count, kibibytes, index, step).patterns().get(0).perCall();
    }

    private static Analysis analysis(int count, int kibibytes, String index, String step) {
        Model model = Models.of("""
                'database': {'edition': 'enterprise'}, 'indexes': [%s],
                'collections': [{'path': 'c/{id}', 'count': %s, 'fields': [{'name': 'k', 'type': 'bytes', 'size': 185}, {'name': 'pad', 'type': 'bytes', 'size': %s}]}],
                'patterns': [{'name': 'P', 'actor': 'server', 'steps': [%s]}]""".formatted(index, count, kibibytes * 1024 - UNPADDED, step));
        return Analysis.of(model, "");
    }
}
