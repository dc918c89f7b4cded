package dev.firedraft.lesson.brief;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.lesson.brief.Store.Slot;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where a design has been made cheaper by assuming less data, or other prices, than the lesson's start. */
record Scale(Analysis start, Analysis design, DataLocations locations) {
    /** A count that was worked out again after a move may have been rounded. */
    private static final double SLACK = 0.95;

    List<String> breaches() {
        List<String> breaches = new ArrayList<>();
        if (Brief.changes(start, design, model -> List.of(model.database(), model.prices(), model.assumptions()))) {
            breaches.add("The database, the prices and the assumptions must stay as the lesson set them.");
        }
        for (Store old : locations.originals()) {
            Optional<Store> store = locations.of(old);
            if (store.isPresent()) {
                compare(old, store.get(), breaches);
                Lists.filter(old.slots(), Slot::isPlain).forEach(slot -> compare(old, slot, breaches));
            } else {
                breaches.add(old.name() + " is no longer stored.");
            }
        }
        return breaches;
    }

    private void compare(Store old, Store store, List<String> breaches) {
        if (store.total() < old.total() * SLACK) {
            breaches.add("The app has " + Figures.number(old.total()) + " " + old.name() + ", and " + store.name()
                    + " holds " + Figures.number(store.total()) + ". State its "
                    + (store.isEmbedded() ? "length." : "count."));
        }
        // A new collection takes any number of documents, whatever worst case it states.
        if (store.isEmbedded() || store.spot().equals(old.spot())) {
            old.mostPerOwner().forEach((owner, most) -> {
                double stated = store.mostPerOwner().getOrDefault(owner, most);
                if (stated < most * SLACK) {
                    breaches.add("One of the " + owner + " can have "
                            + (Double.isFinite(most) ? Figures.number(most) : "any number of") + " " + old.name()
                            + ", and the design allows for " + Figures.number(stated) + ".");
                }
            });
        }
    }

    private void compare(Store old, Slot slot, List<String> breaches) {
        DataName name = new DataName(old.name(), slot.name());
        Optional<DataLocations.Home> home = locations.of(old, slot);
        if (home.isEmpty()) {
            breaches.add(name + " is no longer stored under that name.");
            return;
        }
        if (start.values().states(slot.field().size())) {
            double was = start.values().of(slot.field().size(), Extent.ZERO).typical();
            double now = design.values()
                    .of(home.get().slot().field().size(), Extent.exactly(Defaults.STRING_BYTES))
                    .typical();
            if (now < was * SLACK) {
                breaches.add(name + " takes " + Figures.bytes(was) + ", and the design says " + Figures.bytes(now)
                        + ". State its size.");
            }
        }
    }
}
