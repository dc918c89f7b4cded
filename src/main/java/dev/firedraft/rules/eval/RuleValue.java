package dev.firedraft.rules.eval;

import com.google.protobuf.ByteString;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value of the rules language, or as much of one as is known. */
public sealed interface RuleValue {
    /** What a condition comes to. Only the first lets a request through. */
    enum Outcome {
        TRUE,
        FALSE,
        ERROR
    }

    record Null() implements RuleValue {
        public static final Null VALUE = new Null();
    }

    record Bool(boolean value) implements RuleValue {
        public static final Bool TRUE = new Bool(true);
        public static final Bool FALSE = new Bool(false);
    }

    record Int(long value) implements RuleValue {}

    record Real(double value) implements RuleValue {}

    record Text(String value) implements RuleValue {}

    record Bytes(ByteString value) implements RuleValue {}

    record Time(Instant value) implements RuleValue {}

    record TimeSpan(Duration value) implements RuleValue {}

    record Point(double latitude, double longitude) implements RuleValue {}

    record PathOf(List<String> segments) implements RuleValue {}

    record ListOf(List<RuleValue> values) implements RuleValue {}

    record SetOf(Set<RuleValue> values) implements RuleValue {}

    record MapOf(Map<String, RuleValue> entries) implements RuleValue {}

    /** What {@code after.diff(before)} gives. */
    record MapDiff(RuleValue after, RuleValue before) implements RuleValue {}

    /** A field of a query's results, of which the filters give bounds or elements, and no value. */
    record Filtered(List<Queries.Filter> filters) implements RuleValue {}

    /** An evaluation that went wrong. It refuses, unless the other side of {@code &&} or {@code ||} decides. */
    record Failure(String reason) implements RuleValue {}

    /**
     * A value that the request does not tell, or that Firedraft cannot work out.
     *
     * @param name the same for two that are the same value; empty where that is not known
     * @param type as {@code is} names it; empty for any
     * @param differsFrom a text, or the name of another such value, that it is known not to equal
     */
    record Unknown(String name, String type, Set<Outcome> outcomes, String differsFrom) implements RuleValue {
        public static final Unknown ANY = named("", "");

        public static Unknown named(String name, String type) {
            return new Unknown(name, type, EnumSet.allOf(Outcome.class), "");
        }
    }

    /**
     * A map of which only single members can be asked for.
     *
     * @param changed for the result of an update, the keys in which it differs from the stored map of this name; null where those are not known
     */
    record PartlyKnown(
            String name,
            Function<String, RuleValue> member,
            @Nullable Set<String> changed) implements RuleValue {}

    static RuleValue of(boolean value) {
        return value ? Bool.TRUE : Bool.FALSE;
    }

    /** A condition that comes to one of these. */
    static RuleValue oneOf(Set<Outcome> outcomes, String reason) {
        if (outcomes.size() > 1) {
            return new Unknown("", "bool", outcomes, "");
        }
        return outcomes.contains(Outcome.ERROR) ? new Failure(reason) : of(outcomes.contains(Outcome.TRUE));
    }

    /** What it can come to where a boolean is needed. */
    default Set<Outcome> outcomes() {
        return Set.of(this instanceof Bool bool ? (bool.value() ? Outcome.TRUE : Outcome.FALSE) : Outcome.ERROR);
    }

    /** As {@code is} names it; empty where that is not known. */
    default String type() {
        return TypeNames.OF.getOrDefault(getClass(), "");
    }

    default boolean isNumber() {
        return this instanceof Int || this instanceof Real;
    }

    /** Zero for what is not a number. */
    default double number() {
        return this instanceof Int whole ? (double) whole.value() : this instanceof Real real ? real.value() : 0;
    }

    /** Whether it, and all that is inside it, is known. */
    default boolean isKnown() {
        if (this instanceof ListOf list) {
            return Lists.all(list.values(), RuleValue::isKnown);
        }
        return this instanceof MapOf map
                ? map.entries().values().stream().allMatch(RuleValue::isKnown)
                : !(this instanceof Unknown || this instanceof PartlyKnown);
    }

    /** The elements of a list or a set. */
    default Optional<List<RuleValue>> elements() {
        return this instanceof ListOf list
                ? Optional.of(list.values())
                : this instanceof SetOf set ? Optional.of(List.copyOf(set.values())) : Optional.empty();
    }
}
