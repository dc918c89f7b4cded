package dev.firedraft.rules.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import com.google.protobuf.ByteString;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.firedraft.rules.eval.RuleValue.Bytes;
import dev.firedraft.rules.eval.RuleValue.Failure;
import dev.firedraft.rules.eval.RuleValue.Filtered;
import dev.firedraft.rules.eval.RuleValue.Int;
import dev.firedraft.rules.eval.RuleValue.ListOf;
import dev.firedraft.rules.eval.RuleValue.MapDiff;
import dev.firedraft.rules.eval.RuleValue.MapOf;
import dev.firedraft.rules.eval.RuleValue.PartlyKnown;
import dev.firedraft.rules.eval.RuleValue.PathOf;
import dev.firedraft.rules.eval.RuleValue.Point;
import dev.firedraft.rules.eval.RuleValue.Real;
import dev.firedraft.rules.eval.RuleValue.SetOf;
import dev.firedraft.rules.eval.RuleValue.Text;
import dev.firedraft.rules.eval.RuleValue.Time;
import dev.firedraft.rules.eval.RuleValue.TimeSpan;
import dev.firedraft.rules.eval.RuleValue.Unknown;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The methods of the rules language's values. Each returns null where the value has none that takes those arguments. */
final class Methods {
    private Methods() {}

    static RuleValue call(RuleValue on, String name, List<RuleValue> arguments) {
        Optional<RuleValue> failed = Lists.first(Lists.insert(arguments, 0, on), Failure.class::isInstance);
        if (failed.isPresent()) {
            return failed.get();
        }
        boolean isMap = on instanceof MapOf || on instanceof PartlyKnown;
        if (isMap && name.equals("get") && arguments.size() == 2) {
            return orDefault(on, arguments.get(0), arguments.get(1));
        }
        if (isMap
                && name.equals("diff")
                && arguments.size() == 1
                && arguments.get(0).type().equals("map")) {
            return new MapDiff(on, arguments.get(0));
        }
        if (on instanceof MapOf map && name.equals("keys") && arguments.isEmpty()) {
            return new ListOf(map.entries().keySet().stream()
                    .sorted()
                    .<RuleValue>map(Text::new)
                    .toList());
        }
        if (on instanceof Filtered field
                && name.matches("hasAny|hasAll")
                && arguments.size() == 1
                && arguments.get(0) instanceof ListOf wanted
                && wanted.values().size() == 1) {
            return Queries.compare(field, "contains", wanted.values().get(0)).equals(RuleValue.Bool.TRUE)
                    ? RuleValue.Bool.TRUE
                    : Unknown.ANY;
        }
        if (Lists.any(Lists.insert(arguments, 0, on), value -> !value.isKnown() || Operators.holdsFilters(value))) {
            return Unknown.ANY;
        }
        try {
            return Objects.requireNonNullElseGet(
                    known(on, name, arguments),
                    () -> new Failure(Operators.article(on) + " has no such method as " + name));
        } catch (PatternSyntaxException | IndexOutOfBoundsException | IllegalArgumentException wrong) {
            return Unknown.ANY;
        }
    }

    private static @Nullable RuleValue known(RuleValue on, String name, List<RuleValue> arguments) {
        if (on instanceof Text text) {
            List<Text> texts = Lists.ofType(arguments, Text.class);
            return texts.size() < arguments.size() ? null : ofText(text.value(), name, Lists.map(texts, Text::value));
        }
        if (on.elements().isPresent()) {
            return arguments.isEmpty()
                    ? ofElements(on, name)
                    : arguments.size() == 1 ? ofElements(on, name, arguments.get(0)) : null;
        }
        if (on instanceof PathOf || (on instanceof Point && name.equals("distance"))) {
            return Unknown.ANY;
        }
        if (!arguments.isEmpty()) {
            return null;
        }
        if (on instanceof MapOf map) {
            // The order of the values is not defined.
            return name.equals("size")
                    ? new Int(map.entries().size())
                    : !name.equals("values")
                            ? null
                            : Set.copyOf(map.entries().values()).size() > 1
                                    ? Unknown.named("", "list")
                                    : new ListOf(List.copyOf(map.entries().values()));
        }
        if (on instanceof MapDiff diff) {
            return keys(diff, name);
        }
        if (on instanceof Time time) {
            return ofTime(time.value().atZone(ZoneOffset.UTC), name);
        }
        if (on instanceof TimeSpan span) {
            return span.value().isNegative()
                    ? Unknown.ANY
                    : name.equals("seconds")
                            ? new Int(span.value().toSeconds())
                            : name.equals("nanos") ? new Int(span.value().toNanosPart()) : null;
        }
        if (on instanceof Point point) {
            return name.equals("latitude")
                    ? new Real(point.latitude())
                    : name.equals("longitude") ? new Real(point.longitude()) : null;
        }
        return on instanceof Bytes bytes ? ofBytes(bytes.value().toByteArray(), name) : null;
    }

    private static RuleValue orDefault(RuleValue map, RuleValue key, RuleValue fallback) {
        List<RuleValue> keys = key instanceof ListOf list ? list.values() : List.of(key);
        if (keys.isEmpty() || !Lists.all(keys, Text.class::isInstance)) {
            return Unknown.ANY;
        }
        RuleValue value = map;
        for (RuleValue next : keys) {
            if (!(value instanceof MapOf || value instanceof PartlyKnown)) {
                return value.isKnown() && !(value instanceof Filtered) ? fallback : Unknown.ANY;
            }
            value = Operators.at(value, next);
            if (value instanceof Failure) {
                return fallback;
            }
        }
        // What is not known may also be missing.
        return value.isKnown() || value instanceof MapOf ? value : Unknown.ANY;
    }

    private static @Nullable RuleValue ofText(String text, String name, List<String> arguments) {
        return switch (name + "/" + arguments.size()) {
            case "size/0" -> new Int(text.length());
            case "lower/0" -> ascii(text, text.toLowerCase(Locale.ROOT));
            case "upper/0" -> ascii(text, text.toUpperCase(Locale.ROOT));
            case "trim/0" -> new Text(text.trim());
            case "toUtf8/0" -> new Bytes(ByteString.copyFrom(text, UTF_8));
            case "matches/1" -> RuleValue.of(Pattern.matches(arguments.get(0), text));
            case "split/1" ->
                Pattern.matches(arguments.get(0), "") || text.isEmpty()
                        ? Unknown.ANY
                        : new ListOf(Lists.map(
                                List.of(Pattern.compile(arguments.get(0)).split(text)), Text::new));
            case "replace/2" ->
                new Text(Pattern.compile(arguments.get(0)).matcher(text).replaceAll(arguments.get(1)));
            default -> null;
        };
    }

    /** How other scripts change their case is not documented. */
    private static RuleValue ascii(String text, String changed) {
        return text.equals(changed) || StringUtils.isAsciiPrintable(text)
                ? new Text(changed)
                : Unknown.named("", "string");
    }

    private static @Nullable RuleValue ofElements(RuleValue on, String name) {
        List<RuleValue> elements = on.elements().orElseThrow();
        return name.equals("size")
                ? new Int(elements.size())
                : name.equals("toSet") && on instanceof ListOf ? new SetOf(Set.copyOf(elements)) : null;
    }

    private static @Nullable RuleValue ofElements(RuleValue on, String name, RuleValue argument) {
        List<RuleValue> own = on.elements().orElseThrow();
        if (on instanceof ListOf && name.equals("join") && argument instanceof Text separator) {
            List<RuleValue> texts = Lists.map(own, Functions::asText);
            return Lists.all(texts, Text.class::isInstance)
                    ? new Text(Lists.join(texts, one -> ((Text) one).value(), separator.value()))
                    : Unknown.ANY;
        }
        List<RuleValue> other = argument.elements().orElse(null);
        if (other == null || (on instanceof ListOf && argument instanceof SetOf)) {
            return null;
        }
        boolean sets = on instanceof SetOf && argument instanceof SetOf;
        return switch (name) {
            case "hasAll" -> RuleValue.of(Set.copyOf(own).containsAll(other));
            case "hasAny" -> RuleValue.of(!Collections.disjoint(Set.copyOf(own), other));
            case "hasOnly" -> RuleValue.of(Set.copyOf(other).containsAll(own));
            case "concat" -> on instanceof ListOf ? new ListOf(Lists.concat(own, other)) : null;
            case "removeAll" ->
                on instanceof ListOf ? new ListOf(Lists.filter(own, one -> !other.contains(one))) : null;
            case "union" -> sets ? new SetOf(Set.copyOf(Lists.concat(own, other))) : null;
            case "intersection" -> sets ? new SetOf(Set.copyOf(Lists.filter(own, other::contains))) : null;
            case "difference" -> sets ? new SetOf(Set.copyOf(Lists.filter(own, one -> !other.contains(one)))) : null;
            default -> null;
        };
    }

    private static @Nullable RuleValue keys(MapDiff diff, String name) {
        if (diff.after() instanceof PartlyKnown after
                && diff.before() instanceof PartlyKnown before
                && after.name().equals(before.name())
                && name.equals("affectedKeys")) {
            Set<String> changed =
                    after.changed() == null ? before.changed() : before.changed() == null ? after.changed() : null;
            return changed == null ? Unknown.ANY : texts(changed);
        }
        if (!(diff.after() instanceof MapOf after && diff.before() instanceof MapOf before)
                || !after.isKnown()
                || !before.isKnown()
                || Operators.holdsFilters(after)
                || Operators.holdsFilters(before)) {
            return Unknown.ANY;
        }
        Set<String> now = after.entries().keySet();
        Set<String> then = before.entries().keySet();
        Set<String> same = Sets.filter(
                Sets.intersection(now, then),
                key -> Operators.binary("==", Operators.at(after, new Text(key)), Operators.at(before, new Text(key)))
                        .equals(RuleValue.Bool.TRUE));
        return switch (name) {
            case "addedKeys" -> texts(Sets.difference(now, then));
            case "removedKeys" -> texts(Sets.difference(then, now));
            case "changedKeys" -> texts(Sets.difference(Sets.intersection(now, then), same));
            case "unchangedKeys" -> texts(same);
            case "affectedKeys" -> texts(Sets.difference(Sets.union(now, then), same));
            default -> null;
        };
    }

    private static RuleValue texts(Set<String> keys) {
        return new SetOf(keys.stream().map(Text::new).collect(Collectors.toSet()));
    }

    private static @Nullable RuleValue ofTime(ZonedDateTime time, String name) {
        ZonedDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        return switch (name) {
            case "year" -> new Int(time.getYear());
            case "month" -> new Int(time.getMonthValue());
            case "day" -> new Int(time.getDayOfMonth());
            case "dayOfWeek" -> new Int(time.getDayOfWeek().getValue());
            case "dayOfYear" -> new Int(time.getDayOfYear());
            case "hours" -> new Int(time.getHour());
            case "minutes" -> new Int(time.getMinute());
            case "seconds" -> new Int(time.getSecond());
            case "nanos" -> new Int(time.getNano());
            case "toMillis" -> new Int(time.toInstant().toEpochMilli());
            case "date" -> new Time(day.toInstant());
            case "time" -> new TimeSpan(Duration.between(day, time));
            default -> null;
        };
    }

    private static @Nullable RuleValue ofBytes(byte[] bytes, String name) {
        return switch (name) {
            case "size" -> new Int(bytes.length);
            case "toBase64" -> new Text(Base64.getUrlEncoder().encodeToString(bytes));
            case "toHexString" -> new Text(HexFormat.of().withUpperCase().formatHex(bytes));
            default -> null;
        };
    }
}
