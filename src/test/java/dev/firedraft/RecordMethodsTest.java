package dev.firedraft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Spread;
import org.junit.jupiter.api.Test;

/** The build rewrites the equals and hashCode of records, which must then still keep the contract of {@link Record}. */
class RecordMethodsTest {
    @Test
    void doublesCompareAsTheirBoxesDo() {
        assertThat(new Extent(Double.NaN, 1))
                .isEqualTo(new Extent(Double.NaN, 1))
                .hasSameHashCodeAs(new Extent(Double.NaN, 1));
        assertThat(new Extent(0.0, 1)).isNotEqualTo(new Extent(-0.0, 1));
    }

    @Test
    void everyComponentCountsAndMayBeNull() {
        Spread one = Spread.of(1);
        assertThat(one).isEqualTo(Spread.of(1)).hasSameHashCodeAs(Spread.of(1)).isNotEqualTo(Spread.NONE);
        assertThat(Spread.NONE).isNotEqualTo(one).isEqualTo(new Spread(null, null, null));
        assertThat(one.withGrowthPerDay(Amount.of(1))).isNotEqualTo(one);
    }

    @Test
    void recordsWithoutComponentsDifferByClass() {
        assertThat((Object) new Grant.Anyone())
                .isEqualTo(new Grant.Anyone())
                .isNotEqualTo(new Grant.SignedIn())
                .isNotEqualTo(null);
    }
}
