package dev.firedraft.rules.eval;

import dev.firedraft.rules.eval.RuleValue.Bool;
import dev.firedraft.rules.eval.RuleValue.Failure;
import dev.firedraft.rules.eval.RuleValue.Int;
import dev.firedraft.rules.eval.RuleValue.PathOf;
import dev.firedraft.rules.eval.RuleValue.Point;
import dev.firedraft.rules.eval.RuleValue.Real;
import dev.firedraft.rules.eval.RuleValue.Text;
import dev.firedraft.rules.eval.RuleValue.Time;
import dev.firedraft.rules.eval.RuleValue.TimeSpan;
import dev.firedraft.rules.eval.RuleValue.Unknown;
import dev.firedraft.support.Lists;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The functions of the rules language that read no document. */
public final class Functions {
    /** The names before the dot, as in {@code timestamp.date(…)}. */
    public static final Set<String> NAMESPACES = Set.of("math", "timestamp", "duration", "latlng", "hashing");

    public static final Set<String> LOOKUPS = Set.of("get", "getAfter", "exists", "existsAfter");

    public static final Set<String> PLAIN = Set.of("bool", "int", "float", "string", "path", "debug");

    private static final Map<String, Duration> UNITS = Map.of(
            "w",
            Duration.ofDays(7),
            "d",
            Duration.ofDays(1),
            "h",
            Duration.ofHours(1),
            "m",
            Duration.ofMinutes(1),
            "s",
            Duration.ofSeconds(1),
            "ms",
            Duration.ofMillis(1),
            "ns",
            Duration.ofNanos(1));

    private Functions() {}

    /** Any use that is not the usual one is unknown, since the documentation does not say what becomes of it. */
    static RuleValue call(String name, List<RuleValue> arguments) {
        Optional<RuleValue> failed = Lists.first(arguments, Failure.class::isInstance);
        if (failed.isPresent()) {
            return failed.get();
        }
        if (!PLAIN.contains(name) && !name.contains(".")) {
            return new Failure("there is no function " + name);
        }
        if (name.equals("debug") && arguments.size() == 1) {
            return arguments.get(0);
        }
        try {
            return arguments.size() == 1 ? ofOne(name, arguments.get(0)) : ofSeveral(name, arguments);
        } catch (ArithmeticException | DateTimeException | NumberFormatException outOfRange) {
            return Unknown.ANY;
        }
    }

    static RuleValue asText(RuleValue value) {
        if (value instanceof Int whole) {
            return new Text(Long.toString(whole.value()));
        }
        if (value instanceof Bool bool) {
            return new Text(String.valueOf(bool.value()));
        }
        if (value instanceof Real real && Math.abs(real.value()) >= 1e-3 && Math.abs(real.value()) < 1e7) {
            return new Text(String.valueOf(real.value()));
        }
        if (value instanceof Unknown unknown && unknown.type().equals("string")) {
            return value;
        }
        return value instanceof Text ? value : value.equals(RuleValue.Null.VALUE) ? new Text("null") : Unknown.ANY;
    }

    private static RuleValue ofOne(String name, RuleValue value) {
        if (name.equals("string")) {
            return asText(value);
        }
        if (value instanceof Text text) {
            return switch (name) {
                case "int" -> new Int(Long.parseLong(text.value()));
                case "path" ->
                    text.value().matches("(/[^/]+)+")
                            ? new PathOf(List.of(text.value().substring(1).split("/", -1)))
                            : Unknown.ANY;
                default -> Unknown.ANY;
            };
        }
        if (!value.isNumber() || !(Math.abs(value.number()) < 1e15)) {
            return Unknown.ANY;
        }
        double number = value.number();
        return switch (name) {
            case "int" -> new Int((long) number);
            case "float" -> new Real(number);
            case "math.abs" ->
                value instanceof Int whole ? new Int(Math.abs(whole.value())) : new Real(Math.abs(number));
            case "math.ceil" -> new Real(Math.ceil(number));
            case "math.floor" -> new Real(Math.floor(number));
            case "math.round" -> new Int(Math.round(number));
            case "math.sqrt" -> new Real(Math.sqrt(number));
            case "math.isNaN" -> RuleValue.Bool.FALSE;
            case "timestamp.value" ->
                value instanceof Int millis ? new Time(Instant.ofEpochMilli(millis.value())) : Unknown.ANY;
            default -> Unknown.ANY;
        };
    }

    private static RuleValue ofSeveral(String name, List<RuleValue> arguments) {
        List<Long> whole = Lists.map(Lists.ofType(arguments, Int.class), Int::value);
        boolean numbers = Lists.all(arguments, RuleValue::isNumber);
        return switch (name + "/" + arguments.size()) {
            case "timestamp.date/3" ->
                whole.size() < 3 || whole.get(0) < 1 || whole.get(0) > 9_999
                        ? Unknown.ANY
                        : new Time(LocalDate.of(
                                        Math.toIntExact(whole.get(0)),
                                        Math.toIntExact(whole.get(1)),
                                        Math.toIntExact(whole.get(2)))
                                .atStartOfDay(ZoneOffset.UTC)
                                .toInstant());
            case "duration.value/2" ->
                arguments.get(0) instanceof Int count
                                && arguments.get(1) instanceof Text unit
                                && UNITS.containsKey(unit.value())
                        ? new TimeSpan(UNITS.get(unit.value()).multipliedBy(count.value()))
                        : Unknown.ANY;
            case "duration.time/4" ->
                whole.size() < 4
                        ? Unknown.ANY
                        : new TimeSpan(Duration.ofHours(whole.get(0))
                                .plusMinutes(whole.get(1))
                                .plusSeconds(whole.get(2))
                                .plusNanos(whole.get(3)));
            case "math.pow/2" ->
                numbers
                        ? new Real(Math.pow(
                                arguments.get(0).number(), arguments.get(1).number()))
                        : Unknown.ANY;
            case "latlng.value/2" ->
                numbers
                                && Math.abs(arguments.get(0).number()) <= 90
                                && Math.abs(arguments.get(1).number()) <= 180
                        ? new Point(arguments.get(0).number(), arguments.get(1).number())
                        : Unknown.ANY;
            default -> Unknown.ANY;
        };
    }
}
