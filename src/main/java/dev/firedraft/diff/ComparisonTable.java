package dev.firedraft.diff;

import dev.firedraft.support.Figures;
import java.util.List;

/** One table of a comparison, as every front shows it. */
public record ComparisonTable(String title, List<Row> rows) {
    public enum Trend {
        BETTER,
        WORSE,
        NEITHER
    }

    public record Row(String name, String before, String after, String change, Trend trend) {
        static final String ABSENT = "–";

        static Row of(String name, String before, String after, String change) {
            return new Row(name, before, after, change, Trend.NEITHER);
        }

        static Row ofCost(String name, String before, String after, double usdMore) {
            double cents = Figures.inCents(usdMore);
            return cents == 0
                    ? of(name, before, after, "")
                    : new Row(name, before, after, Figures.usdChange(cents), cents < 0 ? Trend.BETTER : Trend.WORSE);
        }

        public List<String> cells() {
            return List.of(name, before, after, change);
        }
    }
}
