package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The copies that a client takes from one source, which the rules compare with it.
 *
 * @param array the array in whose elements they lie; null for fields of the document
 * @param copies with their paths from the document, or from the element
 * @param original the source's collection
 * @param inElement the positions in {@code source} whose ids the element gives
 * @param via the field that points at the source, if a field does
 */
public record CopyCheck(
        @Nullable PlacedField array,
        List<PlacedField> copies,
        CollectionDef original,
        DocumentRef source,
        Set<Integer> inElement,
        @Nullable PlacedField via) {
    /** The fields of the document that say which the source is. */
    public List<FieldPath> pointers() {
        return IntStream.range(0, source.segments().size())
                .filter(at -> !inElement.contains(at))
                .boxed()
                .flatMap(at -> source.segments().get(at).source().stream())
                .distinct()
                .toList();
    }

    /** The fields whose change has the rules compare again. */
    public List<FieldPath> inputs() {
        return array == null ? pointers() : Lists.append(pointers(), array.path());
    }

    /** The most documents that one write has the rules read. */
    public int mostLookups() {
        return array == null || inElement.isEmpty()
                ? 1
                : (int) array.field().length().limit().orElse(0);
    }

    /** Whether a write of these fields has the rules read the source; an update that names none is taken not to. */
    public boolean isRunBy(Operation operation, List<FieldPath> named) {
        return operation == Operation.CREATE
                || (operation == Operation.UPDATE && Lists.any(inputs(), input -> Lists.any(named, input::startsWith)));
    }
}
