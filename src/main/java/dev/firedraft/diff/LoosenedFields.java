package dev.firedraft.diff;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Literals;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that clients can now write in a collection, and could not. */
final class LoosenedFields {
    private LoosenedFields() {}

    static List<String> between(Policy before, Guard then, Policy after, Guard now) {
        List<String> loosened = new ArrayList<>();
        for (PlacedField placed : PlacedField.matching(now.collection(), field -> !field.serverOnly())) {
            FieldPath path = placed.path();
            if (!now.permits(Operation.CREATE).isEmpty()
                    || Lists.any(now.permits(Operation.UPDATE), permit -> now.lets(permit, path))) {
                then.collection().field(path).filter(was -> !was.serverOnly()).ifPresent(was -> {
                    Stream<String> values = then.collection().validate()
                            ? ofValue(
                                    before.implied().of(then.collection(), path, was),
                                    after.implied().of(now.collection(), path, placed.field()))
                            : Stream.empty();
                    Stream.concat(values, ofGuards(then, was, now, placed))
                            .distinct()
                            .forEach(how -> loosened.add(path + " " + how));
                });
            }
        }
        return loosened;
    }

    /** A change of type is another field, and no wider one. */
    private static Stream<String> ofValue(Field was, Field now) {
        if (was.type() != now.type()) {
            return when(
                    Lists.any(now.oneOf(), one -> one.type() == was.type())
                            || (was.type() == FieldType.INTEGER && now.type() == FieldType.DOUBLE),
                    "takes more types");
        }
        boolean listed = !now.allowed().isEmpty();
        Stream<Stream<String>> own = Stream.of(
                when(
                        !was.allowed().isEmpty()
                                && (!listed || Lists.any(now.allowed(), value -> !Literals.inEnum(value, was))),
                        "takes more values"),
                when(!listed && isWider(rangeOf(was), rangeOf(now)), "takes a wider range"),
                when(!listed && !now.patterns().containsAll(was.patterns()), "takes text of other forms"),
                when(
                        !listed
                                && (isWider(was.size(), now.size())
                                        || isWider(was.length(), now.length())
                                        || isWider(was.keySize(), now.keySize())),
                        "takes other sizes"),
                when(!was.optional() && !was.nullable() && (now.optional() || now.nullable()), "can be left empty"),
                when(
                        Lists.any(
                                now.oneOf(),
                                one -> Lists.none(
                                        was.oneOf(),
                                        old -> old.type() == one.type()
                                                && ofValue(old, one).findAny().isEmpty())),
                        "takes more values"),
                now.type() == FieldType.ARRAY ? inside(was.element(), now.element()) : Stream.empty(),
                was.values() == null || now.values() == null
                        ? when(was.values() != null && now.fields().isEmpty(), "takes more values")
                        : inside(was.values(), now.values()));
        return own.flatMap(some -> some);
    }

    /** An element and its members, which have no paths of their own. */
    private static Stream<String> inside(Field was, Field now) {
        return Stream.concat(
                ofValue(was, now),
                now.fields().stream()
                        .flatMap(member ->
                                Field.find(was.fields(), member.name()).stream().flatMap(old -> inside(old, member))));
    }

    private static Stream<String> ofGuards(Guard then, Field was, Guard now, PlacedField placed) {
        FieldPath path = placed.path();
        Field field = placed.field();
        List<Value> starts = startsOf(field);
        return Stream.of(
                        when(was.is(Flag.UNIQUE) && !field.is(Flag.UNIQUE), "is no longer unique"),
                        when(was.serverTime() && !field.serverTime(), "takes any time"),
                        when(
                                !now.permits(Operation.CREATE).isEmpty()
                                        && !startsOf(was).isEmpty()
                                        && (starts.isEmpty() || !startsOf(was).containsAll(starts)),
                                "can start in more states"),
                        when(
                                !checkedIn(now, path).containsAll(checkedIn(then, path)),
                                "is no longer compared with its source"),
                        when(
                                !stepsOf(then, path).isEmpty()
                                        && now.fields().lockOn(path).isEmpty()
                                        && (field.derived() == null
                                                || !stepsOf(then, path).containsAll(stepsOf(now, path))),
                                "moves by other amounts"))
                .flatMap(some -> some);
    }

    private static List<Value> startsOf(Field field) {
        return field.constraint(Lifecycle.class).map(Lifecycle::start).orElse(List.of());
    }

    /** The checked copies that a field is, or that its elements hold. */
    private static List<FieldPath> checkedIn(Guard guard, FieldPath field) {
        return Lists.flatMap(
                guard.ties().copies(),
                check -> Lists.filter(
                        Lists.map(check.copies(), PlacedField::path),
                        copy -> field.equals(
                                check.array() == null ? copy : check.array().path())));
    }

    private static List<Value> stepsOf(Guard guard, FieldPath counter) {
        return guard.fields().free().entrySet().stream()
                .filter(free -> free.getKey().path().equals(counter))
                .flatMap(free -> free.getValue().stream())
                .toList();
    }

    private static Constraint.Range rangeOf(Field field) {
        return field.constraint(Constraint.Range.class).orElse(new Constraint.Range(null, null));
    }

    private static boolean isWider(Constraint.Range was, Constraint.Range now) {
        return end(now.minimum(), Double.NEGATIVE_INFINITY) < end(was.minimum(), Double.NEGATIVE_INFINITY)
                || end(now.maximum(), Double.POSITIVE_INFINITY) > end(was.maximum(), Double.POSITIVE_INFINITY);
    }

    private static double end(@Nullable Value end, double open) {
        return end instanceof Value.Decimal number
                ? number.value().doubleValue()
                : Optional.ofNullable(end)
                        .flatMap(Constraint.Range::fromNow)
                        .map(time -> (double) time.toSeconds())
                        .orElse(open);
    }

    private static boolean isWider(Spread was, Spread now) {
        return now.limit().orElse(Long.MAX_VALUE) > was.limit().orElse(Long.MAX_VALUE)
                || Objects.requireNonNullElse(now.min(), 0L) < Objects.requireNonNullElse(was.min(), 0L);
    }

    private static Stream<String> when(boolean holds, String how) {
        return holds ? Stream.of(how) : Stream.empty();
    }
}
