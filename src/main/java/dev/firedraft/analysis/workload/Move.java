package dev.firedraft.analysis.workload;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One way in which a write can take a field through its life cycle. A create comes from no state. */
record Move(@Nullable Value from, Value to) {
    /** All that a write may be; empty where the life cycle does not say, or the write does not name the field. */
    static List<Move> allOf(Charge write, PlacedField state) {
        Lifecycle lifecycle = state.field().constraint(Lifecycle.class).orElse(new Lifecycle(List.of(), List.of()));
        Optional<Value> stated = Charge.stated(write.values(), state.path()).filter(Value::isLiteral);
        if (write.change() == Charge.Change.CREATE) {
            return Lists.map(stated.map(List::of).orElse(lifecycle.start()), start -> new Move(null, start));
        }
        return write.fields().contains(state.path())
                ? Lists.filter(along(lifecycle), move -> stated.orElse(move.to).equals(move.to))
                : List.of();
    }

    /** Whether a write is a transition that no document can make twice, since nothing leads back. */
    static boolean isOneWay(Charge write, CollectionDef collection) {
        return Lists.any(
                PlacedField.matching(
                        collection, field -> field.constraint(Lifecycle.class).isPresent()),
                state -> {
                    List<Move> all =
                            along(state.field().constraint(Lifecycle.class).orElseThrow());
                    List<Move> moves = allOf(write, state);
                    return !moves.isEmpty() && Lists.none(moves, move -> move.recursAmong(all));
                });
    }

    private static List<Move> along(Lifecycle lifecycle) {
        return Lists.distinct(Lists.flatMap(
                lifecycle.transitions(),
                transition -> Lists.map(transition.from(), from -> new Move(from, transition.to()))));
    }

    private boolean recursAmong(List<Move> all) {
        Set<Value> reached = new HashSet<>(Set.of(to));
        boolean more = true;
        while (more) {
            more = reached.addAll(Lists.map(Lists.filter(all, next -> reached.contains(next.from)), Move::to));
        }
        return reached.contains(from);
    }
}
