package dev.firedraft.lesson.brief;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.schema.Link;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a field of a design shows: itself, and whatever it is copied or fanned out from. */
final class Lineage {
    /** An origin is current where every copy on the way follows its source. */
    record Origin(Spot spot, boolean current) {}

    private final Analysis design;

    Lineage(Analysis design) {
        this.design = design;
    }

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
            if (!link.holder().path().equals(spot.collection())) {
                continue;
            }
            if (link instanceof Link.Copy copy && spot.path().startsWith(copy.field())) {
                FieldPath source = new FieldPath(Stream.concat(
                                copy.copyOf().field().segments().stream(),
                                spot.path().segments().stream()
                                        .skip(copy.field().segments().size()))
                        .toList());
                follow(
                        new Origin(new Spot(copy.source().path(), source), origin.current() && copy.isSynced()),
                        origins);
            } else if (link instanceof Link.Feed feed && feed.fanOut().on().contains(FanOut.Event.CREATE)) {
                boolean follows = spot.isDocuments() || feed.fanOut().on().contains(FanOut.Event.UPDATE);
                follow(new Origin(new Spot(feed.source().path(), spot.path()), origin.current() && follows), origins);
            }
        }
    }
}
