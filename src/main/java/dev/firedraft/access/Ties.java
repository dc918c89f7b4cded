package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What ties the fields of a client's write to its path and to other documents.
 *
 * @param plainIdParts the parts of its id that may hold no underscore, so that no two sets of values give one id
 * @param parentIds the fields that repeat a document above, with that document's depth
 */
public record Ties(
        List<IdTerm> plainIdParts, Map<PlacedField, Integer> parentIds, List<CopyCheck> copies, List<Claims> unique) {
    static final Ties NONE = new Ties(List.of(), Map.of(), List.of(), List.of());

    static Ties of(CollectionDef collection, @Nullable IdTerm id, Uids uids, List<CopyCheck> copies) {
        Map<PlacedField, Integer> parentIds = new LinkedHashMap<>();
        for (Field field : collection.allFields()) {
            boolean holdsId = (field.type() == FieldType.STRING || field.type() == FieldType.REFERENCE)
                    && !field.serverOnly()
                    && field.copyOf() == null
                    && field.allowed().isEmpty();
            Links.ancestorNamedBy(collection, field)
                    .filter(above -> holdsId)
                    .ifPresent(
                            above -> parentIds.put(new PlacedField(FieldPath.of(field.name()), field), above.depth()));
        }
        return new Ties(
                id instanceof IdTerm.Joined joined ? allButOne(joined.parts(), collection, uids) : List.of(),
                parentIds,
                copies,
                Claims.allOf(collection));
    }

    /** One part may hold anything. That is the last free text, since uids and automatic ids have no underscore. */
    private static List<IdTerm> allButOne(List<IdTerm> parts, CollectionDef collection, Uids uids) {
        List<IdTerm> texts = Lists.filter(
                parts, part -> !(part instanceof IdTerm.FieldValue value) || value.type() == FieldType.STRING);
        List<IdTerm> free = Lists.filter(
                texts,
                part -> part.source()
                        .filter(path -> !uids.fieldsOf(collection).contains(path))
                        .flatMap(collection::field)
                        .filter(field -> field.references() == null)
                        .isPresent());
        List<IdTerm> others = Lists.filter(
                texts,
                part -> part.source()
                        .filter(uids.fieldsOf(collection)::contains)
                        .isEmpty());
        List<IdTerm> best = !free.isEmpty() ? free : others.isEmpty() ? texts : others;
        return best.isEmpty() ? List.of() : Lists.remove(texts, texts.lastIndexOf(best.get(best.size() - 1)));
    }
}
