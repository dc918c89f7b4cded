package dev.firedraft.analysis.cost;

import dev.firedraft.amount.Extent;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * What one pattern or collection costs a month at list prices, before the free tier, which belongs to no one of them.
 *
 * @param provisional whether it rests on a stand-in price
 * @param working its arithmetic, a line for each step of it
 */
public record Cost(Extent usd, boolean provisional, List<String> working) {
    public double monthlyUsd() {
        return usd.typical();
    }

    public Cost plus(Cost other) {
        return new Cost(usd.plus(other.usd), provisional || other.provisional, Lists.concat(working, other.working));
    }

    public Cost endlessIf(boolean endless) {
        List<String> once = Lists.append(working, "That is one round of " + Bill.ENDLESS);
        return endless ? new Cost(Extent.exactly(Double.POSITIVE_INFINITY), false, once) : this;
    }

    public String shown() {
        return Bill.shown(usd.typical(), usd.guesses(), provisional);
    }
}
