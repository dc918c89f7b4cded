package dev.firedraft.lesson.brief;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a field of a design shows: itself, and whatever it is copied or fanned out from. */
record Lineage(Analysis design) {
    /** An origin is current where every copy on the way follows its source. */
    record Origin(Spot spot, boolean current) {}

    Set<Origin> of(Spot spot) {
        Set<Origin> origins = new LinkedHashSet<>();
        follow(new Origin(spot, true), origins);
        return origins;
    }

    /** Every place in a collection's documents: they themselves, and their fields at any depth. */
    static List<Spot> spotsOf(CollectionDef collection) {
        Set<Spot> spots = new LinkedHashSet<>(List.of(Spot.documents(collection)));
        Parts.fields(collection, (path, field) -> {
            spots.add(new Spot(collection.path(), path));
            return field;
        });
        return List.copyOf(spots);
    }

    private void follow(Origin origin, Set<Origin> origins) {
        Spot spot = origin.spot();
        // A map that is a copy of its own member would lead to ever longer paths.
        if (spot.path().segments().size() > Limits.FIELD_DEPTH || !origins.add(origin)) {
            return;
        }
        for (Link link : design.links().all()) {
            if (link.holder().path().equals(spot.collection())) {
                sourceOf(origin, link).ifPresent(source -> follow(source, origins));
            }
        }
    }

    private static Optional<Origin> sourceOf(Origin origin, Link link) {
        FieldPath path = origin.spot().path();
        return link.match(
                reference -> Optional.empty(),
                copy -> {
                    FieldPath original =
                            new FieldPath(Lists.concat(copy.copyOf().field().segments(), path.after(copy.field())));
                    return path.startsWith(copy.field())
                            ? Optional.of(new Origin(
                                    new Spot(copy.source().path(), original), origin.current() && copy.isSynced()))
                            : Optional.empty();
                },
                counter -> Optional.empty(),
                feed -> {
                    Set<FanOut.Event> on = feed.fanOut().on();
                    boolean current =
                            origin.current() && (origin.spot().isDocuments() || on.contains(FanOut.Event.UPDATE));
                    return on.contains(FanOut.Event.CREATE)
                            ? Optional.of(new Origin(new Spot(feed.source().path(), path), current))
                            : Optional.empty();
                });
    }
}
