package dev.firedraft.analysis.projection;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.price.PriceList;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One design on both editions, at the prices of one location.
 *
 * @param addedIndexes those that Enterprise is given so that no query scans, since it has no automatic ones
 */
public record Editions(
        String location,
        Analysis standard,
        Analysis enterprise,
        List<CompositeIndex> addedIndexes,
        List<String> notes) {
    private static final List<Rate> COMPARED = Lists.filter(
            List.of(Rate.values()),
            rate -> rate.isEnterprise()
                    || Set.of(Rate.READS, Rate.WRITES, Rate.DELETES, Rate.STORAGE)
                            .contains(rate));

    /** At the model's location where both editions have their prices there, and else at the one where they do. */
    public static Editions of(Analysis analysis) {
        Model model = analysis.model();
        boolean listens = analysis.daily().realtimeUnits() > 0;
        if (COMPARED.stream()
                .filter(rate -> listens || rate != Rate.REALTIME_UNITS)
                .allMatch(rate -> analysis.pricing().price(rate).caveat().isEmpty())) {
            return of(analysis, model, List.of());
        }

        // The model's own prices are those of its location. Triggers and the network cost the same on both editions.
        Map<Rate, Amount> kept = new HashMap<>(model.prices());
        kept.keySet().retainAll(Set.of(Rate.TRIGGERS, Rate.NETWORK));
        return of(
                analysis,
                model.withPrices(kept).withDatabase(model.database().withLocation(PriceList.FULLY_PRICED)),
                List.of("The editions are compared at the list prices of " + PriceList.FULLY_PRICED
                        + ", since not all of those of " + model.database().location() + " are known."));
    }

    public Analysis on(Edition edition) {
        return edition == Edition.STANDARD ? standard : enterprise;
    }

    private static Editions of(Analysis analysis, Model model, List<String> notes) {
        List<CompositeIndex> added = analysis.indexes().missingOnEnterprise();
        IndexSet kept = model.keptIndexes();
        Model indexed = model.withKeptIndexes(new IndexSet(Lists.concat(kept.indexes(), added), kept.overrides()));
        String more = "Enterprise has no automatic indexes, so its figure includes " + added.size()
                + (added.size() == 1 ? " more index" : " more indexes") + " that the queries need there.";
        return new Editions(
                model.database().location(),
                on(Edition.STANDARD, model, analysis),
                on(Edition.ENTERPRISE, indexed, analysis),
                added,
                added.isEmpty() ? notes : Lists.append(notes, more));
    }

    private static Analysis on(Edition edition, Model model, Analysis known) {
        Model changed = model.withDatabase(model.database().withEdition(edition));
        return changed.equals(known.model()) ? known : Analysis.of(changed, known.scenario());
    }
}
