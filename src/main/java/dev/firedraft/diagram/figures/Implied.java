package dev.firedraft.diagram.figures;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.List;

/** The shards of counters and the claims of unique values have no card. What they cost shows on the collection that declares them. */
final class Implied {
    private Implied() {}

    /** The collection itself, and those that it implies. */
    static List<PathTemplate> shownOn(CollectionDef card) {
        return Lists.insert(
                Lists.concat(Lists.map(Shards.allOf(card), Shards::path), Lists.map(Claims.allOf(card), Claims::path)),
                0,
                card.path());
    }

    static PathTemplate cardOf(PathTemplate path, Catalog catalog) {
        if (catalog.document(path).isPresent()) {
            return path;
        }
        return Lists.first(catalog.collections(), card -> shownOn(card).contains(path))
                .map(CollectionDef::path)
                .or(path::parentDocument)
                .orElse(path);
    }
}
