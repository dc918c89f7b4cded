package dev.firedraft.advice;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.finding.Severity;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Place;
import java.util.List;
import java.util.Locale;

/** A part of the bill that rests on a stand-in price, or on none. */
final class UnverifiedPrice implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        List<Bill.Line> lines = analysis.bill().lines();
        return Lists.map(analysis.bill().caveats(), caveat -> {
            List<Bill.Kind> kinds = lines.stream()
                    .filter(line -> line.caveat().equals(caveat))
                    .map(Bill.Line::kind)
                    .toList();
            return Advice.of(new Finding(
                    "unverified-price",
                    kinds.equals(List.of(Bill.Kind.TRIGGERS)) ? Severity.NOTE : Severity.WARNING,
                    Place.MODEL,
                    "The bill needs a price for "
                            + Lists.join(kinds, kind -> kind.label().toLowerCase(Locale.ROOT), ", "),
                    caveat));
        });
    }
}
