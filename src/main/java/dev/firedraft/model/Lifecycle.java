package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * The states that a field goes through.
 *
 * @param start those in which a client may create a document; empty for any
 * @param transitions the only changes that a client may make. With none, a grant that names the field may change it
 */
public record Lifecycle(List<Value> start, List<Transition> transitions) implements Constraint {
    /**
     * An update grant for one move.
     *
     * @param by any one of them is enough, and with none only servers make the move
     * @param fields what else the update may change
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    public record Transition(List<Value> from, Value to, List<Grant> by, List<FieldPath> fields)
            implements LifecycleTransitionBuilder.With {
        /** The update grants that it stands for. */
        public List<Grant> grants(FieldPath state) {
            return Lists.map(
                    by,
                    who -> new Grant.OnlyFields(
                            new Grant.Sets(
                                    new Grant.All(List.of(
                                            who.unlimited(),
                                            new Grant.FieldMatch(
                                                    state,
                                                    from.size() == 1
                                                            ? new Match.Equals(from.get(0))
                                                            : new Match.In(from)))),
                                    List.of(new Assignment(state, Transform.SET, to))),
                            Lists.distinct(Lists.concat(
                                    Lists.insert(fields, 0, state),
                                    who instanceof Grant.OnlyFields limited ? limited.fields() : List.of()))));
        }
    }

    /** The update grants that the transitions of this state stand for. */
    public List<Grant> grants(FieldPath state) {
        return Lists.flatMap(transitions, move -> move.grants(state));
    }

    /** Whether a transition of this state may write the field. */
    public boolean writes(FieldPath state, FieldPath field) {
        return Lists.any(grants(state), grant -> grant.names(field));
    }
}
