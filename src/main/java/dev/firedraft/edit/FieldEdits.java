package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Adds, renames, moves and removes fields, at any depth and in any variant. */
public final class FieldEdits {
    private FieldEdits() {}

    /** At the end of a document or of a map. */
    public static Model add(Model model, FieldRef holder, Field field) {
        return insert(model, holder, require(model, holder).fields().size(), field);
    }

    public static Model insert(Model model, FieldRef holder, int index, Field field) {
        Field map = require(model, holder);
        EditRefused.require(
                map.type() == FieldType.MAP, "Only a map can hold fields, and " + map.name() + " is not one.");
        requireName(model, holder, field.name());
        // With its first member a map has known keys, which need no limit.
        boolean wasOpen = map.fields().isEmpty() && map.values() == null;
        return update(
                model,
                holder,
                old -> (wasOpen ? old.withLength(Spread.NONE).withKeySize(Spread.NONE) : old)
                        .withFields(Lists.insert(old.fields(), index, field)));
    }

    /** Adds the fields that are not there yet. One that is keeps all that it states, and gains a missing size. */
    public static Model merge(Model model, FieldRef holder, List<Field> fields) {
        Model merged = model;
        for (Field field : fields) {
            FieldRef ref = holder.child(field.name());
            Optional<Field> old = ref.find(merged);
            if (old.isEmpty()) {
                merged = add(merged, holder, field);
            } else if (old.get().type() == FieldType.MAP) {
                merged = merge(merged, ref, field.fields());
            } else if (old.get().type() == field.type()) {
                merged = update(
                        merged,
                        ref,
                        kept -> kept.withSize(stated(kept.size(), field.size()))
                                .withLength(stated(kept.length(), field.length())));
            }
        }
        return merged;
    }

    /** For a change that leaves the name as it is. */
    public static Model update(Model model, FieldRef ref, UnaryOperator<Field> change) {
        require(model, ref);
        return CollectionEdits.update(model, ref.collection(), holder -> ref.change(holder, change));
    }

    /** Changes all that {@link Parts#field} finds at a path. */
    public static Model updateAll(Model model, PathTemplate collection, FieldPath path, UnaryOperator<Field> change) {
        return CollectionEdits.update(model, collection, holder -> Parts.field(holder, path, change));
    }

    public static Model rename(Model model, FieldRef ref, String name) {
        if (require(model, ref).name().equals(name)) {
            return model;
        }
        requireName(model, ref.parent(), name);
        EditRefused.require(
                Lists.filter(
                                        require(model, ref.parent()).oneOf(),
                                        one -> Field.find(
                                                        one.fields(), ref.path().last())
                                                .isPresent())
                                .size()
                        < 2,
                "Several alternatives have a member " + ref.path().last() + ", and its uses could mean any of them.");
        return update(follow(model, ref, ref.parent().child(name)), ref, field -> field.withName(name));
    }

    /** Its waivers go too. Other uses stay, and become findings: see {@link Dependents}. */
    public static Model remove(Model model, FieldRef ref) {
        boolean last = ref.inEveryShape(model).size() == 1;
        return Parts.withoutWaivers(
                detach(model, ref),
                place -> last && Place.of(ref.collection(), ref.path()).covers(place));
    }

    /** What would hold the members of this field: itself or, for an array, its element. */
    public static FieldRef members(Model model, FieldRef ref) {
        return require(model, ref).type() == FieldType.ARRAY ? ref.element() : ref;
    }

    /** To another position among the fields beside it. */
    public static Model reorder(Model model, FieldRef ref, int index) {
        Field field = require(model, ref);
        return withSiblings(
                model,
                ref,
                fields -> Lists.move(fields, fields.indexOf(field), Math.max(0, Math.min(index, fields.size() - 1))));
    }

    /** To the end of a map, a variant or the document of the same collection. */
    public static Model nest(Model model, FieldRef ref, FieldRef holder) {
        Field field = require(model, ref);
        if (Objects.equals(ref.variant(), holder.variant()) && holder.path().startsWith(ref.path())) {
            throw new EditRefused(field.name() + " cannot be moved into itself.");
        }
        Variants variants = CollectionEdits.require(model, ref.collection()).variants();
        if (variants != null && ref.path().equals(FieldPath.of(variants.by()))) {
            throw new EditRefused(field.name() + " tells the variants apart, so it stays where it is.");
        }
        FieldRef moved = holder.child(field.name());
        if (!ref.path().segments().contains("")
                && moved.path().segments().contains("")
                && !Dependents.of(model, ref).isEmpty()) {
            throw new EditRefused("Nothing can name a field inside an array or a map of data, and "
                    + Dependents.of(model, ref).get(0) + ".");
        }
        Model followed = follow(model, ref, moved);
        return add(detach(followed, ref), holder, require(followed, ref));
    }

    /** Out of its map, to just after it. */
    public static Model unnest(Model model, FieldRef ref) {
        FieldRef map = namedAtOrAbove(ref.parent());
        EditRefused.require(!map.isTop(), ref.path().last() + " is not inside a map.");
        int position = require(model, map.parent()).fields().indexOf(require(model, map));
        return reorder(
                nest(model, ref, map.parent()), map.parent().child(ref.path().last()), position + 1);
    }

    /** An array comes to hold such ids; any other field that is no {@code reference} becomes a string. */
    public static Model makeReference(Model model, PathTemplate collection, FieldPath field, PathTemplate target) {
        CollectionDef to = CollectionEdits.require(model, target);
        return update(
                model,
                FieldRef.of(model, collection, field),
                old -> old.type() == FieldType.ARRAY
                        ? old.withItems(referringTo(old.element(), to))
                        : referringTo(old, to));
    }

    /** A field of another type, without the keys that mean nothing for that type, and with {@link DefaultLimits}. */
    public static Field retyped(Field old, FieldType type) {
        return old.type() == type ? old : DefaultLimits.of(converted(old, type));
    }
    /** The same, with no limit added. What a field was becomes its first alternative, and an alternative can become the field again. */
    public static Field converted(Field old, FieldType type) {
        if (old.type() == type) {
            return old;
        }
        Field plain = plainly(old, type);
        if (type == FieldType.ONE_OF) {
            return plain.withOneOf(List.of(old.withName("")
                    .withDescription("")
                    .withShares(Map.of())
                    .withConstraints(Lists.filter(old.constraints(), FieldEdits::isAboutTheValue))));
        }
        // Those of a oneOf fit their own alternative as they are, and converted they might break its constraints.
        List<Value> ownExamples = Lists.filter(plain.examples(), old.examples()::contains);
        return Lists.first(old.oneOf(), one -> one.type() == type)
                .map(one -> plain.withShape(one.shape())
                        .withEstimates(one.estimates())
                        .withExamples(Lists.union(one.examples(), ownExamples))
                        .withConstraints(Lists.concat(
                                plain.constraints(), Lists.filter(one.constraints(), FieldEdits::isAboutTheValue))))
                .orElse(plain);
    }

    private static boolean isAboutTheValue(Constraint constraint) {
        return constraint.match(
                references -> true,
                allowed -> true,
                copy -> false,
                derived -> false,
                flag -> false,
                range -> true,
                matches -> true,
                format -> true,
                lifecycle -> false);
    }

    private static Field plainly(Field old, FieldType type) {
        boolean points = type == FieldType.STRING || type == FieldType.REFERENCE;
        boolean sized = type == FieldType.STRING || type == FieldType.BYTES;
        return Field.of(old.name(), type)
                .withDescription(old.description())
                .withFlagsOf(old, Flag.OPTIONAL, Flag.NULLABLE, Flag.IMMUTABLE, Flag.SERVER_ONLY, Flag.UNINDEXED)
                .withCopyOf(old.copyOf())
                .withExamples(RetypedExamples.of(old, type))
                .withSize(sized ? old.size() : Spread.NONE)
                .withReferences(points ? old.references() : null)
                .withPerTarget(points ? old.perTarget() : Spread.NONE)
                .withDerived(type.isNumber() ? old.derived() : null)
                .with(Flag.UNIQUE, old.is(Flag.UNIQUE) && Claims.canBeUnique(Field.of("", type)))
                .with(
                        Constraint.Range.class,
                        old.constraint(Constraint.Range.class)
                                .filter(range -> type.isNumber() && old.type().isNumber())
                                .orElse(null));
    }

    public static Field require(Model model, FieldRef ref) {
        return ref.find(model)
                .orElseThrow(() -> new EditRefused(ref.collection() + " has no field " + ref.path() + "."));
    }

    static Field referringTo(Field field, CollectionDef target) {
        return (field.type() == FieldType.REFERENCE ? field : converted(field, FieldType.STRING))
                .withReferences(target.path());
    }

    /** Whether a use means this field and no other: with a namesake in another variant or owner, it may not. */
    static boolean means(Model model, FieldRef ref, List<CollectionDef> owners, FieldPath used) {
        return ref.isReachedBy(used)
                && Lists.any(owners, owner -> owner.path().equals(ref.collection()))
                && Lists.none(owners, owner -> !owner.path().equals(ref.collection()) && owner.has(used))
                && ref.inEveryShape(model).size() == 1;
    }

    private static Model follow(Model model, FieldRef from, FieldRef to) {
        int length = from.path().segments().size();
        return FieldUses.rewrite(model, (use, owners, used) -> {
            if (!means(model, from, owners, used)) {
                return used;
            }
            List<String> segments = new ArrayList<>(to.path().segments());
            for (int i = 0; i < Math.min(length, segments.size()); i++) {
                if (segments.get(i).isEmpty()) {
                    segments.set(i, used.segments().get(i));
                }
            }
            segments.addAll(used.after(from.path()));
            return new FieldPath(segments);
        });
    }

    private static Model detach(Model model, FieldRef ref) {
        Field field = require(model, ref);
        return withSiblings(model, ref, fields -> Lists.remove(fields, fields.indexOf(field)));
    }

    private static Model withSiblings(Model model, FieldRef ref, UnaryOperator<List<Field>> change) {
        return update(
                model, ref.parent(), holder -> withMembers(holder, ref.path().last(), change));
    }
    /** Of a map, or of the first alternative that has this member. */
    private static Field withMembers(Field holder, String name, UnaryOperator<List<Field>> change) {
        return Lists.first(holder.oneOf(), one -> Field.find(one.fields(), name).isPresent())
                .map(one -> holder.withOneOf(Lists.replace(
                        holder.oneOf(), holder.oneOf().indexOf(one), one.withFields(change.apply(one.fields())))))
                .orElseGet(() -> holder.withFields(change.apply(holder.fields())));
    }

    private static FieldRef namedAtOrAbove(FieldRef ref) {
        return ref.isElement() ? namedAtOrAbove(ref.parent()) : ref;
    }

    private static Spread stated(Spread first, Spread second) {
        return first.typical() == null ? first.withTypical(second.typical()) : first;
    }

    private static void requireName(Model model, FieldRef holder, String name) {
        Predicate<FieldRef> clashes = other -> holder.variant() == null
                || other.variant() == null
                || holder.variant().equals(other.variant());
        Names.requireFree(name, "field", taken -> Lists.any(holder.child(taken).inEveryShape(model), clashes));
        EditRefused.require(
                !name.matches("__.*__"), "Firestore reserves names that start and end with two underscores.");
        EditRefused.require(!PathTemplate.isWildcard(name), "A name in braces would read as a wildcard.");
    }
}
