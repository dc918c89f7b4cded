package dev.firedraft.checks.cost;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Locations;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;

/** A part of the bill that rests on a stand-in price. A location that does not exist is {@link UnknownLocation}'s. */
public final class UnverifiedPrice implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        if (!Locations.ALL.contains(analysis.model().database().location())) {
            return List.of();
        }
        Bill bill = analysis.bill();
        return Lists.map(bill.caveats(), caveat -> {
            List<Bill.Line> lines =
                    Lists.filter(bill.lines(), line -> line.caveat().equals(caveat));
            String parts = Lists.join(lines, line -> line.kind().label().toLowerCase(Locale.ROOT), ", ");
            return Advice.of(
                    FindingType.UNVERIFIED_PRICE.at(Place.MODEL, "The bill needs a price for " + parts, caveat));
        });
    }
}
