package dev.firedraft.rules.eval;

import dev.firedraft.rules.eval.RuleValue.Bytes;
import dev.firedraft.rules.eval.RuleValue.Failure;
import dev.firedraft.rules.eval.RuleValue.Filtered;
import dev.firedraft.rules.eval.RuleValue.Int;
import dev.firedraft.rules.eval.RuleValue.ListOf;
import dev.firedraft.rules.eval.RuleValue.MapOf;
import dev.firedraft.rules.eval.RuleValue.Outcome;
import dev.firedraft.rules.eval.RuleValue.PartlyKnown;
import dev.firedraft.rules.eval.RuleValue.PathOf;
import dev.firedraft.rules.eval.RuleValue.Real;
import dev.firedraft.rules.eval.RuleValue.Text;
import dev.firedraft.rules.eval.RuleValue.Time;
import dev.firedraft.rules.eval.RuleValue.TimeSpan;
import dev.firedraft.rules.eval.RuleValue.Unknown;
import dev.firedraft.support.Lists;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The operators of the rules language, but for those that leave an operand out. */
public final class Operators {
    private static final RuleValue NEVER_TRUE = RuleValue.oneOf(EnumSet.of(Outcome.FALSE, Outcome.ERROR), "");
    private static final RuleValue NEVER_FALSE = RuleValue.oneOf(EnumSet.of(Outcome.TRUE, Outcome.ERROR), "");
    private static final Map<String, String> MIRRORED =
            Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=", "==", "==", "!=", "!=");

    /** How the reason starts where a map lacks a key. */
    public static final String NO_SUCH_KEY = "there is no key ";

    private Operators() {}

    static RuleValue not(RuleValue value) {
        Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
        value.outcomes()
                .forEach(one ->
                        outcomes.add(one == Outcome.ERROR ? one : one == Outcome.TRUE ? Outcome.FALSE : Outcome.TRUE));
        return value instanceof Filtered ? Unknown.ANY : RuleValue.oneOf(outcomes, reasonOf(value));
    }

    static String reasonOf(RuleValue value) {
        return value instanceof Failure failure ? failure.reason() : "it needs a boolean, and finds " + article(value);
    }

    static RuleValue negated(RuleValue value) {
        return value instanceof Real real
                ? new Real(-real.value())
                : value instanceof Int
                        ? arithmetic("-", new Int(0), value)
                        : value instanceof Failure
                                ? value
                                : value.isKnown() ? unsupported("-", value, value) : Unknown.ANY;
    }

    public static RuleValue binary(String operator, RuleValue left, RuleValue right) {
        if (left instanceof Failure || right instanceof Failure) {
            return left instanceof Failure ? left : right;
        }
        if (MIRRORED.containsKey(operator) && (left instanceof Filtered || right instanceof Filtered)) {
            return left instanceof Filtered field
                    ? Queries.compare(field, operator, right)
                    : Queries.compare((Filtered) right, MIRRORED.getOrDefault(operator, ""), left);
        }
        return switch (operator) {
            case "==" -> equal(left, right);
            case "!=" -> not(equal(left, right));
            case "<", "<=", ">", ">=" -> ordered(operator, left, right);
            case "in" -> among(left, right);
            case "[]" -> at(left, right);
            default -> left.isKnown() && right.isKnown() ? arithmetic(operator, left, right) : Unknown.ANY;
        };
    }

    static RuleValue isOfType(RuleValue value, String type) {
        if (value instanceof Failure) {
            return value;
        }
        String own = value.type();
        if (value instanceof Filtered) {
            return Unknown.ANY;
        }
        if (value instanceof Unknown) {
            return TypeNames.areUnlike(own, type) ? NEVER_TRUE : Unknown.named("", "bool");
        }
        return RuleValue.of(own.equals(type) || (type.equals("number") && value.isNumber()));
    }

    private static RuleValue equal(RuleValue left, RuleValue right) {
        if (left.isKnown() && right.isKnown() && !holdsFilters(left) && !holdsFilters(right)) {
            boolean asDoubles = left.isNumber() && right.isNumber() && (left instanceof Real || right instanceof Real);
            return RuleValue.of(asDoubles ? (left.number() == right.number()) : left.equals(right));
        }
        if (left.type().equals("null") && right.type().equals("null")) {
            return NEVER_FALSE;
        }
        if (TypeNames.areUnlike(left.type(), right.type())) {
            return left instanceof Unknown || right instanceof Unknown ? NEVER_TRUE : RuleValue.Bool.FALSE;
        }
        if ((left instanceof Unknown id && !id.differsFrom().isEmpty() && right.equals(new Text(id.differsFrom())))
                || (right instanceof Unknown given
                        && !given.differsFrom().isEmpty()
                        && left.equals(new Text(given.differsFrom())))) {
            return NEVER_TRUE;
        }
        if (left instanceof Unknown one
                && right instanceof Unknown other
                && !one.name().isEmpty()
                && !other.name().isEmpty()) {
            if (one.differsFrom().equals(other.name()) || other.differsFrom().equals(one.name())) {
                return NEVER_TRUE;
            }
            return one.name().equals(other.name()) ? NEVER_FALSE : Unknown.named("", "bool");
        }
        return Unknown.named("", "bool");
    }

    static boolean holdsFilters(RuleValue value) {
        return value instanceof Filtered
                || (value instanceof MapOf map
                        && map.entries().values().stream().anyMatch(Operators::holdsFilters))
                || (value instanceof ListOf list && Lists.any(list.values(), Operators::holdsFilters));
    }

    private static RuleValue ordered(String operator, RuleValue left, RuleValue right) {
        if (TypeNames.areUnlike(left.type(), right.type())) {
            return unsupported(operator, left, right);
        }
        if (left instanceof Unknown || right instanceof Unknown) {
            return Unknown.named("", "bool");
        }
        int order;
        if (left instanceof Int a && right instanceof Int b) {
            order = Long.compare(a.value(), b.value());
        } else if (left.isNumber()) {
            if (Double.isNaN(left.number()) || Double.isNaN(right.number())) {
                return Unknown.named("", "bool");
            }
            order = Double.compare(left.number() + 0.0, right.number() + 0.0);
        } else if (left instanceof Text a && right instanceof Text b) {
            order = a.value().compareTo(b.value());
        } else if (left instanceof Time a && right instanceof Time b) {
            order = a.value().compareTo(b.value());
        } else if (left instanceof TimeSpan a && right instanceof TimeSpan b) {
            order = a.value().compareTo(b.value());
        } else if (left instanceof Bytes) {
            return Unknown.named("", "bool");
        } else {
            return unsupported(operator, left, right);
        }
        return RuleValue.of(order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<"));
    }

    private static RuleValue among(RuleValue element, RuleValue holder) {
        if (holder instanceof Filtered field) {
            return Queries.compare(field, "contains", element);
        }
        if (holder instanceof MapOf map) {
            return element instanceof Text key
                    ? RuleValue.of(map.entries().containsKey(key.value()))
                    : element.isKnown() && !holdsFilters(element) ? unsupported("in", element, holder) : Unknown.ANY;
        }
        if (holder instanceof PartlyKnown map && element instanceof Text key) {
            RuleValue member = map.member().apply(key.value());
            return member instanceof Failure
                    ? RuleValue.Bool.FALSE
                    : member.isKnown() ? RuleValue.Bool.TRUE : Unknown.named("", "bool");
        }
        List<RuleValue> elements = holder.elements().orElse(null);
        if (elements == null) {
            return holder.isKnown() ? unsupported("in", element, holder) : Unknown.named("", "bool");
        }
        if (element.isKnown() && !holdsFilters(element) && elements.contains(element)) {
            return RuleValue.Bool.TRUE;
        }
        if (holdsFilters(element) || holdsFilters(holder)) {
            return Unknown.ANY;
        }
        if (element.isKnown() && holder.isKnown()) {
            return RuleValue.Bool.FALSE;
        }
        return Lists.any(elements, one -> equal(element, one).outcomes().contains(Outcome.TRUE))
                ? Unknown.named("", "bool")
                : NEVER_TRUE;
    }

    /** A member of a map, or an element of a list, a string or a path. */
    static RuleValue at(RuleValue holder, RuleValue key) {
        if (holder instanceof Failure) {
            return holder;
        }
        if (holder instanceof Unknown unknown) {
            boolean holds = Set.of("", "map").contains(unknown.type())
                    || (!(key instanceof Text)
                            && Set.of("list", "string", "path").contains(unknown.type()));
            return !holds
                    ? new Failure(
                            unknown.type().equals("null")
                                    ? "a document that it looks up does not exist"
                                    : article(holder) + " has no such member")
                    : key instanceof Text name && !unknown.name().isEmpty()
                            ? Unknown.named(unknown.name() + "." + name.value(), "")
                            : Unknown.ANY;
        }
        if (!key.isKnown() || key instanceof Filtered || holder instanceof Filtered) {
            return Unknown.ANY;
        }
        if (key instanceof Text name) {
            if (holder instanceof PartlyKnown map) {
                return map.member().apply(name.value());
            }
            return holder instanceof MapOf map
                    ? map.entries().getOrDefault(name.value(), new Failure(NO_SUCH_KEY + name.value()))
                    : new Failure(article(holder) + " has no " + name.value());
        }
        return key instanceof Int index ? element(holder, index.value()) : unsupported("[]", holder, key);
    }

    private static RuleValue element(RuleValue holder, long index) {
        RuleValue one = slice(holder, new Int(index), new Int(index + 1));
        return one instanceof ListOf list
                ? list.values().get(0)
                : one instanceof PathOf path ? new Text(path.segments().get(0)) : one;
    }

    static RuleValue slice(RuleValue holder, RuleValue from, RuleValue to) {
        if (holder instanceof Unknown || holder instanceof Filtered || !from.isKnown() || !to.isKnown()) {
            return Unknown.ANY;
        }
        int size = holder instanceof Text text
                ? text.value().length()
                : holder instanceof ListOf list
                        ? list.values().size()
                        : holder instanceof PathOf path ? path.segments().size() : -1;
        if (!(from instanceof Int first && to instanceof Int end)
                || first.value() < 0
                || first.value() >= size
                || end.value() > size
                || end.value() < first.value()) {
            return new Failure("an index lies outside " + article(holder));
        }
        int start = (int) first.value();
        int stop = (int) end.value();
        if (stop == start) {
            return Unknown.ANY;
        }
        return holder instanceof Text text
                ? new Text(text.value().substring(start, stop))
                : holder instanceof ListOf list
                        ? new ListOf(list.values().subList(start, stop))
                        : new PathOf(((PathOf) holder).segments().subList(start, stop));
    }

    private static RuleValue arithmetic(String operator, RuleValue left, RuleValue right) {
        if (left instanceof Filtered || right instanceof Filtered) {
            return Unknown.ANY;
        }
        try {
            if (left instanceof Int a && right instanceof Int b) {
                return new Int(whole(operator, a.value(), b.value()));
            }
            if (left.isNumber() && right.isNumber()) {
                return new Real(real(operator, left.number(), right.number()));
            }
            if (operator.equals("+") && left instanceof Text a && right instanceof Text b) {
                return new Text(a.value() + b.value());
            }
            return operator.equals("+") || operator.equals("-")
                    ? ofTimes(operator, left, right)
                    : unsupported(operator, left, right);
        } catch (ArithmeticException | DateTimeException outOfRange) {
            return new Failure("the result of " + operator + " is out of range");
        }
    }

    private static long whole(String operator, long a, long b) {
        return switch (operator) {
            case "+" -> Math.addExact(a, b);
            case "-" -> Math.subtractExact(a, b);
            case "*" -> Math.multiplyExact(a, b);
            case "/" -> a / b;
            default -> a % b;
        };
    }

    private static double real(String operator, double a, double b) {
        return switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            default -> a % b;
        };
    }

    private static RuleValue ofTimes(String operator, RuleValue left, RuleValue right) {
        boolean adds = operator.equals("+");
        if (right instanceof TimeSpan span) {
            Duration step = adds ? span.value() : span.value().negated();
            return left instanceof Time time
                    ? new Time(time.value().plus(step))
                    : left instanceof TimeSpan first
                            ? new TimeSpan(first.value().plus(step))
                            : unsupported(operator, left, right);
        }
        if (right instanceof Time time && left instanceof TimeSpan span && adds) {
            return new Time(time.value().plus(span.value()));
        }
        return right instanceof Time earlier && left instanceof Time later && !adds
                ? new TimeSpan(Duration.between(earlier.value(), later.value()))
                : unsupported(operator, left, right);
    }

    private static RuleValue unsupported(String operator, RuleValue left, RuleValue right) {
        return new Failure(operator + " does not apply to " + article(left) + " and " + article(right));
    }

    static String article(RuleValue value) {
        String type = value.type();
        return type.isEmpty()
                ? "a value"
                : type.equals("null") || type.equals("bytes") ? type : (type.equals("int") ? "an " : "a ") + type;
    }
}
