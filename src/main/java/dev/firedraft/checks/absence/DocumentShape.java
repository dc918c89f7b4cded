package dev.firedraft.checks.absence;

import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The documents of one collection or, where it has variants, of one of them. */
public record DocumentShape(CollectionDef collection, Variants.@Nullable Case variant) {
    /** A fixed document among many, such as a summary, is not one that a query of them is after. */
    static List<DocumentShape> allOf(List<CollectionDef> read) {
        List<CollectionDef> many =
                Lists.filter(read, collection -> !collection.path().isSingleDocument());
        return Lists.flatMap(
                many.isEmpty() ? read : many,
                collection -> collection.cases().isEmpty()
                        ? List.of(new DocumentShape(collection, null))
                        : Lists.map(collection.cases(), variant -> new DocumentShape(collection, variant)));
    }

    public Optional<Field> field(FieldPath path) {
        Optional<Field> found = Field.find(collection.commonFields(), path.first())
                .or(() -> variant == null ? Optional.empty() : Field.find(variant.fields(), path.first()));
        for (String segment : path.segments().subList(1, path.segments().size())) {
            found = found.flatMap(map -> map.member(segment));
        }
        return found;
    }

    /** Where the field is declared, or would have to be. */
    public FieldRef ref(FieldPath path) {
        boolean common = Field.find(collection.fields(), path.first()).isPresent();
        return new FieldRef(collection.path(), common || variant == null ? null : variant.name(), path);
    }

    /** From the top of the document down. What the model knows only in part is taken to be there. */
    List<Gap> gaps(FieldPath path) {
        List<Gap> gaps = new ArrayList<>();
        Field map = null;
        for (int length = 1; length <= path.segments().size() && !path.isDocumentName(); length++) {
            FieldPath at = new FieldPath(path.segments().subList(0, length));
            Field field = field(at).orElse(null);
            if (field == null) {
                if (collection.validate() && (map == null || !map.fields().isEmpty())) {
                    gaps.add(new Gap(this, at, Gap.Kind.UNDECLARED));
                }
                break;
            }
            if (map != null && Field.find(map.fields(), at.last()).isEmpty()) {
                gaps.add(new Gap(this, at, Gap.Kind.KEY));
            } else if (field.optional()) {
                gaps.add(new Gap(this, at, Gap.Kind.OPTIONAL));
            } else if (awaitsServer(field)) {
                gaps.add(new Gap(this, at, Gap.Kind.SERVER_ONLY));
            }
            if (field.nullable() && !at.equals(path)) {
                gaps.add(new Gap(this, at, Gap.Kind.NULL_MAP));
            }
            map = field;
        }
        return gaps;
    }

    /** Whether a filter leaves some of these documents, going by the values that they can hold. */
    boolean hasValueFor(Clause.Compare filter) {
        Variants variants = collection.variants();
        List<Value> held = variants != null && variant != null && filter.field().equals(FieldPath.of(variants.by()))
                ? List.of(new Value.Text(variant.name()))
                : field(filter.field()).map(Field::allowed).orElse(List.of());
        List<Value> asked = Filters.values(filter);
        if (held.isEmpty() || Lists.any(asked, value -> !(value instanceof Value.Text))) {
            return true;
        }
        return filter.operator().isEquality()
                ? Lists.any(held, asked::contains)
                : !Filters.excludes(filter) || !asked.containsAll(held);
    }

    boolean neverHas(FieldPath path) {
        return Lists.any(gaps(path), gap -> gap.kind() == Gap.Kind.UNDECLARED);
    }

    /** A copy or a total has a trigger that fills it at once. */
    private boolean awaitsServer(Field field) {
        return field.serverOnly()
                && field.copyOf() == null
                && field.derived() == null
                && !collection.access().of(Operation.CREATE).isEmpty();
    }
}
