package dev.firedraft.code.functions;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.schema.Cascade;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a model asks of its triggers that the generated ones do not do. */
final class Unkept {
    private Unkept() {}

    static List<String> in(Schema schema) {
        List<String> notes =
                new ArrayList<>(Lists.found(schema.model().patterns(), pattern -> notACascade(schema, pattern)));
        for (CollectionDef collection : schema.catalog().collections()) {
            List<Cascade> deleting =
                    Lists.filter(schema.cascades(), cascade -> cascade.paths().contains(collection.path()));
            if (collection.fanOut() == null && deleting.isEmpty()) {
                continue;
            }
            String start = "A trigger " + (collection.fanOut() == null ? "deletes from " : "fills ") + collection.path()
                    + ", and does not ";
            for (Link.Counter counter : schema.links().to(collection, Link.Counter.class)) {
                PathTemplate holder = counter.holder().path();
                boolean goesToo = collection.fanOut() == null
                        && Lists.all(
                                deleting,
                                cascade -> cascade.source().path().equals(holder)
                                        || cascade.paths().contains(holder));
                if (counter.derived().by() == Derived.Keeper.CLIENT && !goesToo) {
                    notes.add(start + "move " + counter.field() + " in " + holder
                            + ", which clients keep. Let a trigger keep it.");
                }
            }
            Claims.allOf(collection)
                    .forEach(claims -> notes.add(start + "keep the claims of its unique "
                            + claims.unique().path() + "."));
        }
        return notes;
    }

    static Optional<String> notACascade(Schema schema, AccessPattern pattern) {
        return pattern.onDelete() == null || schema.cascade(pattern).isPresent()
                ? Optional.empty()
                : Optional.of("The trigger " + pattern.name()
                        + " has no code, since it is not a server's pattern that only finds and deletes "
                        + "what lies under the deleted document, or what holds its id in a root collection.");
    }
}
