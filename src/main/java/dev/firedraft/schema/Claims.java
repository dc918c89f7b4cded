package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.support.Lists;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Where the values of a unique field are claimed: {@code usersByHandle/{value}} beside {@code users}, with a document for each value that names the document which holds it.
 */
public record Claims(CollectionDef holder, PlacedField unique) {
    /** The one field of a claim, which has the holder's id. */
    public static final FieldPath HOLDER = FieldPath.of("id");

    /** Only a string or an integer can be an id. */
    public static boolean canBeUnique(Field field) {
        return (field.type() == FieldType.STRING || field.type() == FieldType.INTEGER) && field.derived() == null;
    }

    public static List<Claims> allOf(CollectionDef holder) {
        return Lists.map(
                PlacedField.matching(
                        holder,
                        field -> field.is(Flag.UNIQUE)
                                && canBeUnique(field)
                                && !holder.path().isSingleDocument()),
                unique -> new Claims(holder, unique));
    }

    public PathTemplate path() {
        List<String> segments = holder.path().segments();
        String wildcard = "value";
        while (holder.path().wildcards().contains(wildcard)) {
            wildcard += "_";
        }
        String id = holder.path().collectionId() + "By"
                + Lists.join(unique.path().segments(), StringUtils::capitalize, "")
                        .replace('/', '_');
        return new PathTemplate(
                Lists.concat(segments.subList(0, segments.size() - 2), List.of(id, "{" + wildcard + "}")));
    }

    /** The claims as a collection, for sizes and storage. Nothing queries them, so they need no index. */
    public CollectionDef asCollection() {
        Field id = Field.of(HOLDER.first(), FieldType.STRING)
                .withReferences(holder.path())
                .with(Flag.UNINDEXED);
        return CollectionDef.at(path())
                .withCount(holder.count())
                .withId(new IdScheme.Sized(unique.field().size().withMin(null)))
                .withFields(List.of(id));
    }
}
