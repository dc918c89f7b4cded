package dev.firedraft.lesson.brief;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.lesson.brief.Store.Slot;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Follows the data of a lesson's start into a redesign: by its name, or else by what a rename or a move leaves as it was. */
final class DataLocations {
    /** A slot, and the store that has it. */
    record Home(Store store, Slot slot) {}

    private static final int SAME_DESCRIPTION = 100;

    private final List<Store> before;
    private final List<Store> after;

    DataLocations(Analysis start, Analysis design) {
        before = Store.allOf(start);
        after = Store.allOf(design);
    }

    List<Store> originals() {
        return before;
    }

    Optional<Store> of(Store old) {
        return largest(after, old.name())
                .or(() -> after.stream()
                        .filter(store -> likeness(old, store) > 0)
                        .max(Comparator.comparingInt((Store store) -> likeness(old, store))
                                .thenComparingDouble(Store::total)));
    }

    Optional<Home> of(Store old, Slot slot) {
        Predicate<Slot> namesake = other -> other.name().equals(slot.name());
        Predicate<Slot> renamed = other -> other.field().equals(slot.field().withName(other.name()))
                && old.slot(other.name()).isEmpty();
        Optional<Store> home = of(old);
        return home.flatMap(store -> in(store, namesake).or(() -> in(store, renamed)))
                .or(() -> Lists.firstFound(after, store -> in(store, namesake.and(other -> isNewIn(store, other)))));
    }

    /** The store that holds what a lesson calls {@code posts} or {@code posts.title}. */
    Optional<Store> store(DataName name) {
        return largest(before, name.store())
                .flatMap(old -> name.field().isEmpty()
                        ? of(old)
                        : old.slot(name.field()).flatMap(slot -> of(old, slot)).map(Home::store));
    }

    Optional<Spot> spot(DataName name) {
        return largest(before, name.store())
                .flatMap(old -> name.field().isEmpty()
                        ? of(old).map(Store::spot)
                        : old.slot(name.field())
                                .flatMap(slot -> of(old, slot))
                                .map(home -> home.slot().spot()));
    }

    /** Whether it lies in an array or a map of data, whose items all come with their document. */
    boolean isEmbedded(Spot spot) {
        return after.stream()
                .anyMatch(store -> store.isEmbedded()
                        && store.spot().collection().equals(spot.collection())
                        && spot.path().startsWith(store.spot().path()));
    }

    private int likeness(Store old, Store store) {
        boolean described = !old.description().isEmpty() && old.description().equals(store.description());
        boolean linksTheSame = largest(before, store.name()).isEmpty()
                && !old.mostPerOwner().isEmpty()
                && store.mostPerOwner().keySet().containsAll(old.mostPerOwner().keySet());
        long takenOver = old.slots().stream()
                .filter(Slot::isPlain)
                .filter(slot -> store.slot(slot.name())
                        .filter(other -> isNewIn(store, other))
                        .isPresent())
                .count();
        return (described ? SAME_DESCRIPTION : 0) + (linksTheSame ? 1 : 0) + (int) takenOver;
    }

    private boolean isNewIn(Store store, Slot slot) {
        return slot.field().copyOf() == null
                && largest(before, store.name())
                        .flatMap(was -> was.slot(slot.name()))
                        .isEmpty();
    }

    private static Optional<Home> in(Store store, Predicate<Slot> wanted) {
        return Lists.first(store.slots(), wanted).map(slot -> new Home(store, slot));
    }

    private static Optional<Store> largest(List<Store> stores, String name) {
        return stores.stream().filter(store -> store.name().equals(name)).max(Comparator.comparingDouble(Store::total));
    }
}
