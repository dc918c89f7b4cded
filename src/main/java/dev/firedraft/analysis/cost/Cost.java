package dev.firedraft.analysis.cost;

import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.lists.Lists;
import java.util.List;

/**
 * What one pattern or collection costs a month at list prices, before the free tier, which belongs to no one of them.
 *
 * @param provisional whether it rests on a stand-in price, or lacks one
 * @param working its arithmetic, a line for each step of it
 */
public record Cost(double monthlyUsd, boolean provisional, List<String> working) {
    public Cost plus(Cost other) {
        return new Cost(
                monthlyUsd + other.monthlyUsd, provisional || other.provisional, Lists.concat(working, other.working));
    }

    public String shown() {
        return (provisional ? Bill.PROVISIONAL + " " : "") + Figures.usd(monthlyUsd);
    }
}
