package dev.firedraft.schema;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/**
 * A copy in each element of an array, as the price is in each line of an order.
 *
 * @param field a member of the array's element
 */
public record ElementCopy(PlacedField array, Field field, CopyOf copyOf) {
    public static List<ElementCopy> allOf(CollectionDef holder) {
        return Lists.flatMap(
                PlacedField.matching(holder, field -> field.type() == FieldType.ARRAY),
                array -> Lists.found(
                        array.field().element().fields(),
                        member -> member.constraint(CopyOf.class).map(copy -> new ElementCopy(array, member, copy))));
    }

    /** The member of the same element that it is copied through, where it is one. */
    public Optional<Field> sibling() {
        return copyOf.via()
                .field()
                .filter(via -> via.segments().size() == 1)
                .flatMap(via -> Field.find(array.field().element().fields(), via.first()));
    }
}
