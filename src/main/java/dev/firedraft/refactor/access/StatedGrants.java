package dev.firedraft.refactor.access;

import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.refactor.Grants;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Changes the grant behind a permit where the model states it: for an operation, or in a transition. */
final class StatedGrants {
    private StatedGrants() {}
    /** Puts none, one or several in the place of an operation's grant. */
    static CollectionDef replace(CollectionDef collection, Operation operation, Grant grant, List<Grant> replacement) {
        return Grants.rewrite(
                collection,
                (each, stated) -> each == operation && stated.equals(grant) ? replacement.stream() : Stream.of(stated));
    }

    static CollectionDef remove(CollectionDef collection, Operation operation, Grant grant) {
        CollectionDef rest = replace(collection, operation, grant, List.of());
        return operation == Operation.UPDATE
                ? inTransition(
                        rest, grant, (move, who) -> move.withBy(Lists.filter(move.by(), other -> !other.equals(who))))
                : rest;
    }
    /** Changes the transition that stands for an update grant. The change is also given the one of its {@code by} that is meant. */
    static CollectionDef inTransition(
            CollectionDef collection,
            Grant grant,
            BiFunction<Lifecycle.Transition, Grant, Lifecycle.Transition> change) {
        return Parts.fields(
                collection,
                (path, field) -> Parts.transitions(field, move -> {
                    int at = move.grants(path).indexOf(grant);
                    return at < 0 ? move : change.apply(move, move.by().get(at));
                }));
    }
}
