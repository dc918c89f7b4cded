package dev.firedraft.advice;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.firestore.Locations;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Place;
import java.util.List;
import java.util.Locale;

/** A part of the bill that rests on a stand-in price. A location that does not exist is {@link UnknownLocation}'s. */
final class UnverifiedPrice implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        if (!Locations.ALL.contains(analysis.model().database().location())) {
            return List.of();
        }
        Bill bill = analysis.bill();
        return Lists.map(
                bill.caveats(),
                caveat -> Advice.of(Finding.warning(
                        "unverified-price",
                        Place.MODEL,
                        "The bill needs a price for "
                                + Lists.join(
                                        Lists.filter(
                                                bill.lines(),
                                                line -> line.caveat().equals(caveat)),
                                        line -> line.kind().label().toLowerCase(Locale.ROOT),
                                        ", "),
                        caveat)));
    }
}
