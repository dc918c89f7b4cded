package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field, or with an empty name the element of an array or the value of a map. */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record Field(String name, String description, Shape shape, List<Constraint> constraints, Estimates estimates)
        implements FieldBuilder.With {
    /**
     * A type, with the types inside it.
     *
     * @param fields the members of a map with known keys
     * @param values the value of a map whose keys are data
     * @param oneOf nameless fields, of which the value is one
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    public record Shape(
            FieldType type,
            @Nullable Field items,
            List<Field> fields,
            @Nullable Field values,
            List<Field> oneOf) implements FieldShapeBuilder.With {}

    /**
     * How large and how varied the values are.
     *
     * @param size UTF-8 bytes of a string, or the length of bytes
     * @param length elements of an array, entries of a map whose keys are data, or a vector's dimension
     * @param distinct how many values occur
     * @param perTarget how many of these documents point at one document that the field references
     * @param shares for values of its enum, as text, their share of the documents from 0 to 1
     * @param examples literal values that it might hold
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    public record Estimates(
            Spread size,
            Spread keySize,
            Spread length,
            @Nullable Amount distinct,
            Spread perTarget,
            Map<String, Amount> shares,
            List<Value> examples)
            implements FieldEstimatesBuilder.With {
        public static final Estimates NONE =
                new Estimates(Spread.NONE, Spread.NONE, Spread.NONE, null, Spread.NONE, Map.of(), List.of());
    }

    public Field {
        constraints = List.copyOf(Lists.sorted(constraints, Comparator.comparingInt(Constraint::rank)));
    }

    public static Field of(String name, FieldType type) {
        return new Field(name, "", new Shape(type, null, List.of(), null, List.of()), List.of(), Estimates.NONE);
    }

    public static Optional<Field> find(List<Field> fields, String name) {
        return Lists.first(fields, field -> field.name.equals(name));
    }

    public boolean is(Flag flag) {
        return constraints.contains(flag);
    }

    public <T extends Constraint> Optional<T> constraint(Class<T> kind) {
        for (Constraint constraint : constraints) {
            if (kind.isInstance(constraint)) {
                return Optional.of(kind.cast(constraint));
            }
        }
        return Optional.empty();
    }

    /** In place of the one of its kind. */
    public Field with(Constraint constraint) {
        return withConstraints(
                Lists.append(Lists.filter(constraints, other -> other.rank() != constraint.rank()), constraint));
    }

    public Field with(Flag flag, boolean set) {
        return set ? with(flag) : withConstraints(Lists.filter(constraints, other -> other != flag));
    }

    public Field without(Flag... flags) {
        return withConstraints(
                Lists.filter(constraints, other -> !List.<Constraint>of(flags).contains(other)));
    }

    /** With each of these flags as another field has it. */
    public Field withFlagsOf(Field other, Flag... flags) {
        return withConstraints(Lists.concat(without(flags).constraints, Lists.filter(List.of(flags), other::is)));
    }

    /** With null, without any of that kind. */
    public <T extends Constraint> Field with(Class<T> kind, @Nullable T constraint) {
        return constraint == null
                ? withConstraints(Lists.filter(constraints, other -> !kind.isInstance(other)))
                : with(constraint);
    }

    public FieldType type() {
        return shape.type;
    }

    public Field withType(FieldType type) {
        return withShape(shape.withType(type));
    }

    public @Nullable Field items() {
        return shape.items;
    }

    public Field withItems(@Nullable Field items) {
        return withShape(shape.withItems(items));
    }

    public List<Field> fields() {
        return shape.fields;
    }

    public Field withFields(List<Field> fields) {
        return withShape(shape.withFields(fields));
    }

    public @Nullable Field values() {
        return shape.values;
    }

    public Field withValues(@Nullable Field values) {
        return withShape(shape.withValues(values));
    }

    public Spread size() {
        return estimates.size;
    }

    public Field withSize(Spread size) {
        return withEstimates(estimates.withSize(size));
    }

    public Spread keySize() {
        return estimates.keySize;
    }

    public Field withKeySize(Spread keySize) {
        return withEstimates(estimates.withKeySize(keySize));
    }

    public Spread length() {
        return estimates.length;
    }

    public Field withLength(Spread length) {
        return withEstimates(estimates.withLength(length));
    }

    public @Nullable Amount distinct() {
        return estimates.distinct;
    }

    public Field withDistinct(@Nullable Amount distinct) {
        return withEstimates(estimates.withDistinct(distinct));
    }

    public Spread perTarget() {
        return estimates.perTarget;
    }

    public Field withPerTarget(Spread perTarget) {
        return withEstimates(estimates.withPerTarget(perTarget));
    }

    public boolean optional() {
        return is(Flag.OPTIONAL);
    }

    public boolean nullable() {
        return is(Flag.NULLABLE);
    }

    public boolean immutable() {
        return is(Flag.IMMUTABLE);
    }

    public boolean serverOnly() {
        return is(Flag.SERVER_ONLY);
    }

    public boolean serverTime() {
        return is(Flag.SERVER_TIME);
    }

    public boolean ttl() {
        return is(Flag.TTL);
    }

    public boolean indexed() {
        return !is(Flag.UNINDEXED);
    }

    public List<Field> oneOf() {
        return shape.oneOf;
    }

    public Field withOneOf(List<Field> oneOf) {
        return withShape(shape.withOneOf(oneOf));
    }

    public Map<String, Amount> shares() {
        return estimates.shares;
    }

    public Field withShares(Map<String, Amount> shares) {
        return withEstimates(estimates.withShares(shares));
    }

    public List<Value> examples() {
        return estimates.examples;
    }

    public Field withExamples(List<Value> examples) {
        return withEstimates(estimates.withExamples(examples));
    }

    /** The RE2 expressions that a string must match. */
    public List<Constraint.Matches> patterns() {
        return Lists.found(
                constraints,
                constraint -> constraint instanceof Format format
                        ? Optional.of(new Constraint.Matches(format.pattern()))
                        : constraint instanceof Constraint.Matches matches ? Optional.of(matches) : Optional.empty());
    }

    /** Empty allows any value. */
    public List<Value> allowed() {
        return constraint(Constraint.Allowed.class)
                .map(Constraint.Allowed::values)
                .orElse(List.of());
    }

    public Field withAllowed(List<Value> values) {
        return with(Constraint.Allowed.class, values.isEmpty() ? null : new Constraint.Allowed(values));
    }

    public @Nullable PathTemplate references() {
        return constraint(Constraint.References.class)
                .map(Constraint.References::target)
                .orElse(null);
    }

    public Field withReferences(@Nullable PathTemplate target) {
        return with(Constraint.References.class, target == null ? null : new Constraint.References(target));
    }

    public @Nullable CopyOf copyOf() {
        return constraint(CopyOf.class).orElse(null);
    }

    public Field withCopyOf(@Nullable CopyOf copy) {
        return with(CopyOf.class, copy);
    }

    public @Nullable Derived derived() {
        return constraint(Derived.class).orElse(null);
    }

    public Field withDerived(@Nullable Derived derived) {
        return with(Derived.class, derived);
    }

    /** An array's element; a string where the model does not say. */
    public Field element() {
        return shape.items == null ? of("", FieldType.STRING) : shape.items;
    }

    /** What this map holds under a key. */
    public Optional<Field> member(String key) {
        if (type() == FieldType.ONE_OF) {
            return Lists.firstFound(oneOf(), one -> one.member(key));
        }
        return type() == FieldType.MAP ? find(fields(), key).or(() -> Optional.ofNullable(values())) : Optional.empty();
    }

    /** The collection that this field, or each of its elements, points at. */
    public Optional<PathTemplate> target() {
        return Optional.ofNullable(
                references() == null && type() == FieldType.ARRAY ? element().references() : references());
    }

    /** A sharded counter lives in documents of its own, not in the one that declares it. */
    public boolean isSharded() {
        return constraint(Derived.class).map(Derived::shards).isPresent();
    }

    /** Where a top-level field of a feed's entry comes from: what it copies, or else the source's field of its name. */
    public FieldPath original() {
        return constraint(CopyOf.class).map(CopyOf::field).orElse(FieldPath.of(name));
    }
}
