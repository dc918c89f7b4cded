package dev.firedraft.importer;

import static java.util.Objects.requireNonNull;

import dev.firedraft.diff.Pair;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds what an import found of one collection's fields to the design's own.
 *
 * @param assumed the found fields whose types are only assumed
 * @param unseen gathers the required fields of the design that were not found
 * @param fromRules whether a found reference is one that rules follow, and no guess from stored values
 */
record FieldMerge(PathTemplate collection, Set<FieldPath> assumed, List<String> unseen, boolean fromRules) {
    List<Field> fields(FieldPath map, List<Field> own, List<Field> found) {
        return Lists.map(Pair.of(found, own, Field::name), pair -> {
            FieldPath path = map.child(pair.any().name());
            if (pair.before() == null && !pair.any().optional()) {
                unseen.add(collection.collectionId() + "." + String.join(".", path.segments()));
            }
            return pair.before() == null || pair.after() == null
                    ? pair.any()
                    : field(path, pair.after(), pair.before());
        });
    }

    private Field field(FieldPath path, Field own, Field seen) {
        boolean onlyNull = seen.nullable()
                && seen.type() == FieldType.STRING
                && seen.size().equals(Spread.NONE);
        if (own.type() != seen.type() && !onlyNull && !assumed.contains(path) && !holds(own, seen.type())) {
            return kept(seen, own, List.of(Lifecycle.class, CopyOf.class))
                    .withDescription(own.description())
                    .with(Flag.UNIQUE, own.is(Flag.UNIQUE) || seen.is(Flag.UNIQUE))
                    .with(Flag.OPTIONAL, own.optional() || seen.optional())
                    .with(Flag.SERVER_ONLY, own.serverOnly() || seen.serverOnly() || (own.derived() != null))
                    .with(Flag.IMMUTABLE, own.immutable() || seen.immutable())
                    .with(Flag.CHANGEABLE, (fromRules ? seen : own).is(Flag.CHANGEABLE))
                    .with(Flag.UNINDEXED, !own.indexed());
        }
        Field field = guarded(own, seen)
                .withItems(inside(own.items(), seen.items()))
                .withValues(inside(own.values(), seen.values()))
                .with(Flag.OPTIONAL, own.optional() || seen.optional())
                .with(Flag.NULLABLE, own.nullable() || seen.nullable());
        return own.fields().isEmpty() || seen.fields().isEmpty()
                ? field
                : field.withFields(fields(path, own.fields(), seen.fields()));
    }

    /** Rules guard fields as well as documents, and their grants without those guards would let more through. */
    private Field guarded(Field own, Field seen) {
        Field constrained = kept(
                own, seen, List.of(Constraint.Range.class, Constraint.Matches.class, Format.class, Lifecycle.class));
        return (own.copyOf() == null && seen.copyOf() != null ? constrained.withCopyOf(seen.copyOf()) : constrained)
                .withReferences(
                        fromRules && own.references() == null && seen.type() == own.type()
                                ? seen.references()
                                : own.references())
                .with(Flag.UNIQUE, own.is(Flag.UNIQUE) || seen.is(Flag.UNIQUE))
                .with(Flag.IMMUTABLE, own.immutable() || seen.immutable())
                .with(Flag.CHANGEABLE, (fromRules ? seen : own).is(Flag.CHANGEABLE))
                .with(Flag.SERVER_ONLY, own.serverOnly() || seen.serverOnly())
                .with(Flag.SERVER_TIME, own.serverTime() || seen.serverTime())
                .withDerived(own.derived() == null ? seen.derived() : own.derived())
                .withAllowed(seen.allowed().isEmpty() ? own.allowed() : seen.allowed())
                .withSize(limited(own.size(), seen.size()))
                .withLength(limited(own.length(), seen.length()));
    }

    private static Spread limited(Spread own, Spread seen) {
        return (seen.limit().isPresent() ? own.withWorst(seen.worst()) : own)
                .withMin(seen.min() == null ? own.min() : seen.min());
    }

    private static boolean holds(Field own, FieldType type) {
        return own.type() == type
                || (own.type() == FieldType.DOUBLE && type == FieldType.INTEGER)
                || Lists.any(own.oneOf(), one -> holds(one, type));
    }

    /** With the other's constraints of these kinds, where it has them. */
    private static Field kept(Field field, Field other, List<Class<? extends Constraint>> kinds) {
        Field all = field;
        for (Class<? extends Constraint> kind : kinds) {
            all = other.constraint(kind).map(all::with).orElse(all);
        }
        return all;
    }

    /** An element or a map's value keeps the design's type and members, and takes their guards. */
    private @Nullable Field inside(@Nullable Field own, @Nullable Field seen) {
        return own == null || seen == null || own.type() != seen.type()
                ? own
                : guarded(own, seen)
                        .withFields(Lists.map(
                                own.fields(),
                                member -> requireNonNull(inside(
                                        member,
                                        Field.find(seen.fields(), member.name()).orElse(null)))));
    }
}
