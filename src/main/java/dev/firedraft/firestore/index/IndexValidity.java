package dev.firedraft.firestore.index;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.index.IndexMode.Plain;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Why production would refuse to create a composite index. */
final class IndexValidity {
    private IndexValidity() {}

    static Optional<String> refusal(CompositeIndex index, Edition edition) {
        List<IndexField> fields = (edition == Edition.STANDARD ? index.withDocumentName() : index).fields();
        if (fields.isEmpty()) {
            return Optional.of("The index has no fields.");
        }
        if (fields.size() > Limits.FIELDS_PER_INDEX) {
            return Optional.of("The index has " + fields.size() + " fields; Firestore takes at most "
                    + Limits.FIELDS_PER_INDEX + ", __name__ included.");
        }
        if (Lists.filter(fields, field -> field.mode() == Plain.CONTAINS).size() > 1) {
            return Optional.of("An index can hold only one array field.");
        }
        if (Boolean.TRUE.equals(index.options().multikey())
                && !"MONGODB_COMPATIBLE_API".equals(index.options().apiScope())) {
            return Optional.of("Only an index with the apiScope MONGODB_COMPATIBLE_API can be multikey.");
        }
        if (edition == Edition.STANDARD
                && isAutomatic(index.withoutImpliedName().fields())) {
            return Optional.of("Firestore refuses this index as not necessary: one field is indexed"
                    + " automatically, or by an entry of fieldOverrides.");
        }
        return IntStream.range(0, fields.size())
                .mapToObj(at -> fieldRefusal(fields.get(at), fields.subList(at + 1, fields.size()), edition))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static boolean isAutomatic(List<IndexField> fields) {
        IndexField first = fields.get(0);
        return fields.size() == 1
                && first.mode() instanceof Plain
                && !(first.isDocumentName() && first.mode() == Plain.DESCENDING);
    }

    private static Optional<String> fieldRefusal(IndexField field, List<IndexField> after, Edition edition) {
        if (field.mode() instanceof IndexMode.Vector vector) {
            if (vector.dimension() < 1 || vector.dimension() > Limits.VECTOR_DIMENSIONS) {
                return Optional.of("The vector " + field.path() + " has " + vector.dimension()
                        + " dimensions; Firestore indexes from 1 to " + Limits.VECTOR_DIMENSIONS + ".");
            }
            if (!after.isEmpty()) {
                return Optional.of("The vector " + field.path() + " must be the last field of the index.");
            }
        }
        if (field.isDocumentName()) {
            if (!field.isOrdered()) {
                return Optional.of("In an index, __name__ is ascending or descending.");
            }
            if (edition == Edition.STANDARD && !Lists.all(after, next -> next.mode() instanceof IndexMode.Vector)) {
                return Optional.of("Only a vector can follow __name__ in an index.");
            }
        }
        Optional<String> fault = field.mode() instanceof IndexMode.Search
                ? Optional.empty()
                : field.path().fault();
        return fault.map(why -> "The field \"" + field.path() + "\" cannot be indexed: " + why + ".");
    }
}
