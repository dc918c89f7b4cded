package dev.firedraft.model;

import com.google.re2j.PatternSyntaxException;
import dev.firedraft.firestore.PathTemplate;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that holds for a field beyond its type: what it may hold, who writes it, or where its value comes from. */
public sealed interface Constraint
        permits Constraint.References,
                Constraint.Allowed,
                CopyOf,
                Derived,
                Flag,
                Constraint.Range,
                Constraint.Matches,
                Format,
                Lifecycle {
    /** The value is the id or the path of a document there. */
    record References(PathTemplate target) implements Constraint {}

    /** The file's {@code enum}. */
    record Allowed(List<Value> values) implements Constraint {}

    /** Each end is a number or, for a timestamp, a time such as {@code now} or {@code now+30d}. */
    record Range(@Nullable Value minimum, @Nullable Value maximum) implements Constraint {
        private static final Pattern RELATIVE = Pattern.compile("now(?: *([+-]) *(\\d{1,6})([smhd]))?");

        public List<Value> ends() {
            return Stream.of(minimum, maximum).filter(Objects::nonNull).toList();
        }

        /** How long after the request an end of a timestamp's range lies; empty for any other value. */
        public static Optional<Duration> fromNow(Value end) {
            Matcher time = RELATIVE.matcher(end instanceof Value.Text text ? text.value() : "");
            if (!time.matches()) {
                return Optional.empty();
            }
            return Optional.of(
                    time.group(1) == null
                            ? Duration.ZERO
                            : Duration.parse(time.group(1)
                                    + (time.group(3).equals("d") ? "P" : "PT")
                                    + time.group(2)
                                    + time.group(3)));
        }
    }

    /** The file's {@code pattern}: an RE2 expression that the whole string matches. */
    record Matches(String pattern) implements Constraint {
        /** Why it is not one. */
        public Optional<String> fault() {
            try {
                com.google.re2j.Pattern.compile(pattern);
                return Optional.empty();
            } catch (PatternSyntaxException wrong) {
                return Optional.of(wrong.getDescription());
            }
        }

        public boolean accepts(String text) {
            return fault().isEmpty() && com.google.re2j.Pattern.matches(pattern, text);
        }
    }

    /** A field has at most one constraint of each rank, and keeps them in this order. */
    default int rank() {
        return match(
                references -> 0,
                allowed -> 1,
                copy -> 2,
                derived -> 3,
                flag -> 100 + Arrays.binarySearch(Flag.values(), flag),
                range -> 4,
                matches -> 5,
                format -> 6,
                lifecycle -> 7);
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<References, R> ifReferences,
            Function<Allowed, R> ifAllowed,
            Function<CopyOf, R> ifCopyOf,
            Function<Derived, R> ifDerived,
            Function<Flag, R> ifFlag,
            Function<Range, R> ifRange,
            Function<Matches, R> ifMatches,
            Function<Format, R> ifFormat,
            Function<Lifecycle, R> ifLifecycle) {
        if (this instanceof References it) {
            return ifReferences.apply(it);
        }
        if (this instanceof Allowed it) {
            return ifAllowed.apply(it);
        }
        if (this instanceof CopyOf it) {
            return ifCopyOf.apply(it);
        }
        if (this instanceof Derived it) {
            return ifDerived.apply(it);
        }
        if (this instanceof Flag it) {
            return ifFlag.apply(it);
        }
        if (this instanceof Range it) {
            return ifRange.apply(it);
        }
        if (this instanceof Matches it) {
            return ifMatches.apply(it);
        }
        if (this instanceof Format it) {
            return ifFormat.apply(it);
        }
        return ifLifecycle.apply((Lifecycle) this);
    }
}
