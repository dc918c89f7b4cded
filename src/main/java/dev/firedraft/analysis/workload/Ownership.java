package dev.firedraft.analysis.workload;

import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Address;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.List;

/** Tells the writes that only a document's own user makes, which cannot pile up on a popular document. */
final class Ownership {
    private Ownership() {}

    /** The depth of the highest document in the write's path that is the caller's own; 0 where none need be. */
    static int depth(Policy policy, AccessPattern pattern, Step.Write write, CollectionDef collection) {
        int bound = policy.schema().bindings(pattern).document(write).ids().indexOf(Address.CALLER);
        if (bound >= 0) {
            return (bound + 1) / 2;
        }
        Operation operation = switch (write.kind()) {
            case CREATE -> Operation.CREATE;
            case DELETE -> Operation.DELETE;
            case UPDATE, SET, MERGE -> Operation.UPDATE;
        };
        List<Integer> depths = policy.permits(collection, operation).stream()
                .filter(permit -> !pattern.actor().isServer()
                        && policy.caller(pattern.actor()).mayPass(permit)
                        && Lists.none(write.values(), given -> setsOtherwise(permit, given))
                        && Lists.all(write.namedFields(), permit::covers))
                .map(permit -> ownerDepth(permit, collection.path()))
                .toList();
        return depths.isEmpty() || depths.contains(0) ? 0 : Collections.max(depths);
    }

    private static int ownerDepth(Permit permit, PathTemplate path) {
        return Lists.found(permit.conditions(), condition -> condition.owner(path)).stream()
                .mapToInt(owner -> owner.match(field -> path.depth(), wildcard -> (wildcard.positionIn(path) + 1) / 2))
                .min()
                .orElse(0);
    }

    /** As a transition to another state does. */
    private static boolean setsOtherwise(Permit permit, Assignment given) {
        return given.value() instanceof Value.Text
                && permit.sets(given.field())
                        .filter(asked -> asked.value() instanceof Value.Text
                                && !asked.value().equals(given.value()))
                        .isPresent();
    }
}
