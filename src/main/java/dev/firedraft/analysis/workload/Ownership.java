package dev.firedraft.analysis.workload;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.rules.Operation;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Tells the writes that only a document's own user makes, which cannot pile up on a popular document. */
final class Ownership {
    private Ownership() {}

    /** The depth of the highest document in the write's path that is the caller's own; 0 where none need be. */
    static int depth(Actor actor, Step.Write write, CollectionDef collection) {
        List<String> segments = write.path().segments();
        for (int at = 1; at < segments.size(); at += 2) {
            if (PathTemplate.isWildcard(segments.get(at))
                    && write.common().bindings().get(PathTemplate.wildcardName(segments.get(at)))
                            instanceof Value.Caller) {
                return (at + 1) / 2;
            }
        }
        Operation operation = switch (write.kind()) {
            case CREATE -> Operation.CREATE;
            case DELETE -> Operation.DELETE;
            case UPDATE, SET, MERGE -> Operation.UPDATE;
        };
        List<Integer> depths = collection.access().of(operation).stream()
                .filter(grant -> !actor.isServer() && canPass(grant, actor, write))
                .map(grant -> ownerDepth(grant, collection.path()))
                .toList();
        return depths.isEmpty() || depths.contains(0) ? 0 : Collections.max(depths);
    }

    private static boolean canPass(Grant grant, Actor actor, Step.Write write) {
        return grant.flatten()
                .noneMatch(part -> (part instanceof Grant.Claim && actor instanceof Actor.Plain)
                        || (part instanceof Grant.OnlyFields only
                                && !Lists.all(
                                        write.namedFields(), field -> Lists.any(only.fields(), field::startsWith))));
    }

    private static int ownerDepth(Grant grant, PathTemplate path) {
        return grant.flatten()
                .flatMap(part -> part instanceof Grant.Owner owner ? Stream.of(owner.holder()) : Stream.empty())
                .mapToInt(holder ->
                        PathTemplate.isWildcard(holder) ? (path.segments().indexOf(holder) + 1) / 2 : path.depth())
                .min()
                .orElse(0);
    }
}
