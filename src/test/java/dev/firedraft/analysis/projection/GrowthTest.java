package dev.firedraft.analysis.projection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.support.Figures;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthTest {
    private static final String MODEL = """
            'collections': [{'path': 'shops/{s}', 'count': 10}, {'path': 'shops/{s}/sales/{id}', %s}, {'path': 'shops/{s}/sales/{id}/lines/{l}', 'count': 2}],
            'patterns': [{'name': 'Sell', 'actor': 'server', 'perDay': 100, 'steps': [%s]},
              {'name': 'List', 'actor': 'server', 'perDay': 1000, 'steps': [{'query': 'shops/{s}/sales'}]}]""";

    private static final String CREATE = "{'create': 'shops/{s}/sales/{id}'}";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                // 500 today, and 360 days.
                "'count': 50|" + CREATE + "|36,500",
                "'count': 50|" + CREATE + ", {'delete': 'shops/{s}/sales/{id}', 'times': 0.75}|9,500",
                "'count': 50|" + CREATE + ", {'delete': 'shops/{s}/sales/{id}', 'times': 2}|500",
                "'count': 50, 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true}]|" + CREATE + "|500",
                "'count': {'typical': 50, 'growthPerDay': 1}|" + CREATE + "|4,100",
                "'count': {'typical': 50, 'growthPerDay': 0}|" + CREATE + "|500",
                "'count': {'typical': 50, 'max': 80}|" + CREATE + "|800",
                "'count': 50|{'set': 'shops/{s}/sales/{id}'}|~36,500",
                "'count': 50, 'id': 'uid'|{'set': 'shops/{s}/sales/{id}'}|~500",
                // New shops have as many sales as the old, since no pattern says otherwise.
                "'count': 50|{'create': 'shops/{s}', 'times': 0.01}|18,500",
                "'count': 50|{'create': 'shops/{s}', 'times': 0.01}, " + CREATE + "|36,500"
            })
    void aCollectionGrowsByItsCreatesLessItsDeletes(String sales, String steps, String inAYear) {
        Analysis later = Growth.inAYear(Analysis.of(Models.of(MODEL.formatted(sales, steps)), ""));

        assertThat(later.collections().get(1).inAll().shown(Figures::number)).isEqualTo(inAYear);
        assertThat(later.collections().get(2).documents())
                .isCloseTo(2 * later.collections().get(1).documents(), within(1e-6));
    }

    @Test
    void aQueryWithoutALimitCostsMoreInAYear() {
        Analysis today = Analysis.of(Models.of(MODEL.formatted("'count': 50", CREATE)), "");

        // (1,000 calls × 3,650 sales − 50,000 free) × 30 days × $0.06 per 100,000.
        assertThat(today.bill().usd(Bill.Kind.READS)).isZero();
        assertThat(Growth.inAYear(today).bill().usd(Bill.Kind.READS)).isEqualTo(64.80);
    }

    @Test
    void aMillionEventsADayAreThirtyGibibytesAMonth() {
        List<Growth.Month> months = Growth.months(Analysis.of(Models.resource("faults/figures/growth"), ""), 2);

        // 16 + events/ + an id + 32 + payload + 1,001 bytes each.
        assertThat(months.get(2).stored().typical() - months.get(1).stored().typical())
                .isCloseTo(30e6 * 1085, within(1.0));
    }
}
