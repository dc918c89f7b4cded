package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the fields and values that one collection's grants name, and notes why a grant means nothing. */
final class GrantFields {
    private final List<String> faults;

    GrantFields(List<String> faults) {
        this.faults = faults;
    }

    Field named(CollectionDef holder, FieldPath path) {
        Optional<Field> field = holder.field(path);
        require(field.isPresent(), holder.path() + " has no field " + path + ". Add the field, or name another.");
        require(
                CallerKey.in(path)
                        .flatMap(key -> holder.field(key.map()))
                        .flatMap(map -> Field.find(map.fields(), CallerKey.TEXT))
                        .isEmpty(),
                "In " + path
                        + ", $uid stands for the caller, and the map also has a member of that name. Rename the member.");
        return field.orElse(Field.of("", FieldType.STRING));
    }

    Field stored(CollectionDef holder, FieldPath path) {
        Field field = named(holder, path);
        require(!field.isSharded(), path + " is a sharded counter, so the document does not hold it.");
        return field;
    }

    Condition owner(CollectionDef holder, @Nullable DocumentRef document, FieldPath path) {
        requireUid(stored(holder, path), path);
        return new Condition.OnField(document, path, new FieldTest.IsCaller());
    }

    /** {@code false} under a member's key is no membership. */
    List<Condition> member(CollectionDef holder, @Nullable DocumentRef document, FieldPath path) {
        Field field = named(holder, path);
        boolean asKey = field.type() == FieldType.MAP && field.fields().isEmpty();
        require(
                asKey || (field.type() == FieldType.ARRAY && field.element().type() == FieldType.STRING),
                path + " cannot hold uids. A member list is an array of strings, or a map with uids as its keys.");
        Function<Boolean, Condition> entryIs = value -> new Condition.OnField(
                document,
                new CallerKey(path).entry(),
                new FieldTest.Is(List.of(new Value.Bool(value)), FieldType.BOOLEAN));
        Field value = field.values();
        if (asKey && value != null && value.type() == FieldType.BOOLEAN) {
            return List.of(entryIs.apply(true));
        }
        Condition listed = new Condition.OnField(document, path, new FieldTest.HasCaller(asKey));
        boolean mayBeFalse =
                asKey && (value == null || Lists.any(value.oneOf(), one -> one.type() == FieldType.BOOLEAN));
        return mayBeFalse ? List.of(listed, new Condition.Not(entryIs.apply(false))) : List.of(listed);
    }

    FieldTest is(Field field, FieldPath path, List<Value> values) {
        require(
                !values.isEmpty(),
                "Its list of values for " + path + " is empty. Name those that let a caller through.");
        values.forEach(value -> requireHeld(field, path, value));
        return new FieldTest.Is(Lists.distinct(values), field.type());
    }

    FieldTest contains(Field field, FieldPath path, Value value) {
        require(
                field.type() == FieldType.ARRAY,
                path + " is not an array, so it contains nothing. Use \"equals\" or \"in\".");
        requireHeld(field.element(), path, value);
        return new FieldTest.Contains(value, field.element().type());
    }

    FieldTest claimIs(String name, List<Value> values) {
        require(
                !values.isEmpty()
                        && Lists.all(
                                values,
                                value -> Stream.of(FieldType.STRING, FieldType.DOUBLE, FieldType.BOOLEAN)
                                        .anyMatch(type -> Literals.isOfType(value, type))),
                "The claim " + name + " can be compared only with a string, a number or a boolean.");
        return new FieldTest.Is(values, FieldType.STRING);
    }

    Condition sets(CollectionDef holder, Assignment assignment) {
        FieldPath path = assignment.field();
        Value value = assignment.value();
        Field field = stored(holder, path);
        require(!field.serverOnly(), "Only servers write " + path + ", so no client can set it.");
        require(
                value.flatten().noneMatch(Value::isUnknown),
                "Rules cannot know " + value.describe() + ". A grant sets a literal or $uid.");
        Field written = switch (assignment.transform()) {
            case SET -> field;
            case INCREMENT -> {
                require(field.type().isNumber(), path + " is not a number, so it takes no increment.");
                yield Field.of("", field.type());
            }
            case ARRAY_UNION, ARRAY_REMOVE -> {
                require(field.type() == FieldType.ARRAY, path + " is not an array.");
                yield field.element();
            }
        };
        boolean several = value instanceof Value.ListOf
                && assignment.transform() != Transform.INCREMENT
                && field.type() == FieldType.ARRAY;
        if (!(value instanceof Value.MapOf map && map.entries().isEmpty() && written.type() == FieldType.MAP)) {
            for (Value one : several ? ((Value.ListOf) value).values() : List.of(value)) {
                if (one instanceof Value.Caller) {
                    requireUid(several ? field.element() : written, path);
                } else if (!(one instanceof Value.Null && written.optional())) {
                    requireHeld(several ? field.element() : written, path, one);
                }
            }
        }
        return new Condition.Sets(assignment, (several ? field.element() : written).type());
    }

    private void requireUid(Field field, FieldPath path) {
        require(
                field.type() == FieldType.STRING && field.allowed().isEmpty(),
                path + " cannot hold a uid. An owner is a string with no enum.");
    }

    private void requireHeld(Field field, FieldPath path, Value value) {
        require(
                Literals.canHold(field, value),
                path + " (" + Words.of(field.type()) + ") can never be tested equal to " + value.describe()
                        + ". Use a string, number, boolean or timestamp that the field can hold.");
    }

    boolean hasFault() {
        return !faults.isEmpty();
    }

    void require(boolean holds, String otherwise) {
        if (!holds) {
            faults.add(otherwise);
        }
    }
}
