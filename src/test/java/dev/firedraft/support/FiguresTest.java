package dev.firedraft.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.amount.Extent;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void writesNumbersForPeople() {
        assertThat(DoubleStream.of(0, 2.5, 999, 1000, 400_000, 1_234_567.891, 0.004_23, -1234)
                        .mapToObj(Figures::number))
                .containsExactly("0", "2.5", "999", "1,000", "400,000", "1,234,567.89", "0.0042", "-1,234");
        assertThat(DoubleStream.of(40, 999.6, 500_000, 4_500_000).mapToObj(Figures::compact))
                .containsExactly("40", "1 k", "500 k", "4.5 M");
        assertThat(new Extent(330, 2253).asBytes()).isEqualTo("330 B – 2.2 KiB");
        assertThat(new Extent(1_048_576, Double.POSITIVE_INFINITY).asBytes()).isEqualTo("1 MiB → ∞");
        assertThat(List.of(Figures.count(1, "copy"), Figures.count(2, "copy"), Figures.count(2, "day")))
                .containsExactly("1 copy", "2 copies", "2 days");
    }

    @Test
    void roundsHalfACentUpAndNeverShowsACostAsNothing() {
        assertThat(DoubleStream.of(1439.1, 1.005, 0.001, 0).mapToObj(Figures::usd))
                .containsExactly("$1,439.10", "$1.01", "<$0.01", "$0.00");
        assertThat(Figures.usdChange(-17.1)).isEqualTo("−$17.10");
    }
}
