package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A counter or sum that the client moves in the commit that creates or deletes a counted document.
 *
 * @param via the counted document's field that points at the counting one, if it is a field that does
 * @param anchor the position of the last wildcard in the counting document's path, which {@code via} gives
 * @param holder the counting document as seen from the counted one; null where rules cannot work it out
 * @param movers who may move it, in the order in which the rules ask
 */
public record KeptCounter(
        Link.Counter link,
        FieldType type,
        @Nullable PlacedField via,
        int anchor,
        @Nullable DocumentRef holder,
        List<Mover> movers) {
    /**
     * What one grant of the counted collection comes to at the counter.
     *
     * @param operation a create or a delete of a counted document
     * @param origin the counted collection's permit
     * @param caller as much of it as can be asked from the counting document
     * @param counted the document that must appear or go in the same commit; null where its id cannot be derived
     */
    public record Mover(
            Operation operation,
            Permit origin,
            Permit caller,
            @Nullable DocumentRef counted) {}

    /** The field of the counted document that is added up; empty for a count. */
    public Optional<FieldPath> summed() {
        return link.derived().summed();
    }

    public boolean isSharded() {
        return link.derived().shards() != null;
    }

    public List<Mover> movers(Operation operation) {
        return Lists.filter(movers, mover -> mover.operation() == operation);
    }

    /** Whether some client can move it without the document that it counts. */
    public boolean isLoose() {
        return Lists.any(movers, mover -> mover.counted() == null);
    }

    /** The document whose counter must move for a counted document to come or go, where rules can check that. */
    public Optional<DocumentRef> checkedHolder() {
        return isSharded() ? Optional.empty() : Optional.ofNullable(holder);
    }
}
