package dev.firedraft.schema;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import java.util.List;

/** Where a counter's trigger notes each increment that it has made, so that an event which comes again adds nothing. */
public record Markers(PathTemplate path) {
    public static final String FIELD = "expiresAt";
    /** Well past the day for which an event is retried. */
    public static final int DAYS = 7;

    /** At the root, under an id that the model does not use at any depth, since a TTL policy goes by that id. */
    public static Markers beside(Catalog catalog) {
        String id = "triggerMarkers";
        while (!catalog.group(id).isEmpty()) {
            id += "_";
        }
        return new Markers(new PathTemplate(List.of(id, "{markerId}")));
    }

    /** The markers as a collection. It has no grants, and how many there are follows from the traffic. */
    public CollectionDef asCollection() {
        return CollectionDef.at(path)
                .withCount(Spread.of(0))
                .withFields(List.of(
                        Field.of(FIELD, FieldType.TIMESTAMP).with(Flag.TTL).with(Flag.UNINDEXED)));
    }
}
