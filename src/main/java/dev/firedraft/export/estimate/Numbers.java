package dev.firedraft.export.estimate;

import dev.firedraft.amount.Extent;
import dev.firedraft.support.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** Figures for programs to read. */
public final class Numbers {
    private Numbers() {}

    /** To six decimals, which sheds the error of binary fractions; empty when unbounded. */
    static Optional<BigDecimal> plain(double value) {
        return Double.isFinite(value)
                ? Optional.of(new BigDecimal(BigDecimal.valueOf(value)
                        .setScale(6, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()))
                : Optional.empty();
    }

    /** Null when unbounded. */
    public static Json number(double value) {
        return plain(value).map(Json::of).orElse(Json.NULL);
    }

    static Json.Members number(Extent extent) {
        return Json.object().put("typical", number(extent.typical())).put("max", number(extent.max()));
    }
}
