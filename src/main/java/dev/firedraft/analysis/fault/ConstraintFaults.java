package dev.firedraft.analysis.fault;

import dev.firedraft.access.Literals;
import dev.firedraft.analysis.size.Shares;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * Constraints of one field that do not fit its type, its place or each other.
 *
 * @param name the field, as a sentence begins
 * @param inside whether it lies in an element, in an entry of a map whose keys are data, or in an alternative
 */
record ConstraintFaults(Field field, String name, boolean inside, Faults faults) {
    /** Shares such as thirds do not add up exactly. */
    private static final double ROUNDING = 1e-9;

    private static final String OUT_OF_REACH =
            "Rules cannot follow one value inside an array, a map whose keys are data, or a oneOf. Make it a field of a document.";

    void check() {
        field.constraint(Constraint.Range.class).ifPresent(this::range);
        field.constraint(Lifecycle.class).ifPresent(this::lifecycle);
        text();
        least(field.size(), "size");
        least(field.keySize(), "key size");
        least(field.length(), "length");
        shares();
        if (field.is(Flag.UNIQUE) && (inside || !Claims.canBeUnique(field))) {
            invalid(
                    "cannot be kept unique",
                    inside
                            ? OUT_OF_REACH
                            : "Each value becomes the id of a document that claims it, so it is a string or an integer, and no counter.");
        }
        if (field.type() == FieldType.ONE_OF && field.oneOf().isEmpty()) {
            invalid("has an empty oneOf", "No value can pass it. List the types that it may have.");
        }
        if (inside
                && field.constraint(CopyOf.class)
                        .filter(copy -> copy.sync() == CopyOf.Sync.TRIGGER)
                        .isPresent()) {
            invalid(
                    "is a synced copy inside an element",
                    "No query finds the elements that a trigger would have to rewrite. Make it a snapshot, or move the elements to a subcollection.");
        }
    }

    private void range(Constraint.Range range) {
        boolean time = field.type() == FieldType.TIMESTAMP;
        if (!time && !field.type().isNumber()) {
            invalid(
                    "has a range but is no number or timestamp",
                    "For a string, bytes, an array or a map, use min and limit in its size or length.");
            return;
        }
        List<BigDecimal> ends = Lists.found(
                range.ends(),
                end -> time
                        ? Constraint.Range.fromNow(end).map(after -> BigDecimal.valueOf(after.toSeconds()))
                        : end instanceof Value.Decimal number && Literals.isOfType(end, FieldType.DOUBLE)
                                ? Optional.of(number.value())
                                : Optional.empty());
        if (ends.size() < range.ends().size()) {
            invalid(
                    "has a range of the wrong kind",
                    time
                            ? "The ends of a timestamp's range are \"now\" or such as \"now+30d\", in s, m, h or d."
                            : "The ends of a number's range are numbers.");
        } else if (ends.size() == 2 && ends.get(0).compareTo(ends.get(1)) > 0) {
            invalid(
                    "has a minimum above its maximum",
                    "No value lies from " + Lists.join(range.ends(), Value::describe, " to ")
                            + ", so the rules refuse every write of it.");
        }
    }

    private void text() {
        if (field.type() != FieldType.STRING && !field.patterns().isEmpty()) {
            invalid(
                    "has a pattern or a format but is no string",
                    "Make it a string. For the elements of an array, put that in its items.");
        } else {
            field.constraint(Constraint.Matches.class)
                    .flatMap(Constraint.Matches::fault)
                    .ifPresent(
                            why -> invalid(
                                    "has a pattern that is no RE2 expression",
                                    "The reason: " + why
                                            + ". RE2 has no look-around and no back-references. Until that is mended, the rules refuse every write of it."));
        }
    }

    private void least(Spread spread, String what) {
        Long min = spread.min();
        if (min != null && min > spread.limit().orElse(Long.MAX_VALUE)) {
            invalid(
                    "has a min above its limit",
                    "No " + what + " lies from " + min + " to " + spread.limit().getAsLong()
                            + ", so the rules refuse every write of it.");
        }
    }

    private void lifecycle(Lifecycle cycle) {
        if (inside) {
            invalid("has a life cycle inside an element", OUT_OF_REACH);
            return;
        }
        List<Value> states = Lists.union(
                cycle.start(), Lists.flatMap(cycle.transitions(), move -> Lists.append(move.from(), move.to())));
        List<Value> unknown = Lists.filter(states, state -> !Literals.canHold(field, state));
        if (!unknown.isEmpty()) {
            invalid(
                    "has a state that it cannot hold",
                    "Its start or a transition names " + Lists.join(unknown, Value::describe, " and ")
                            + ". Add that to its enum, or name another.");
        }
    }

    private void shares() {
        if (field.shares().isEmpty()) {
            return;
        }
        List<String> values = Lists.map(
                new Shares(field, faults.analysis().values()).values(),
                value -> value instanceof Value.Text text ? text.value() : value.describe());
        List<String> unknown = Lists.filter(List.copyOf(field.shares().keySet()), key -> !values.contains(key));
        if (!unknown.isEmpty()) {
            invalid(
                    "has a share for a value that is not in its enum",
                    "Add " + String.join(" and ", unknown) + " to its enum, or remove that share.");
        }
        field.shares().forEach((value, share) -> faults.amount(share, () -> "The share of " + value + " in " + name));
        double sum = field.shares().values().stream()
                .mapToDouble(share -> faults.analysis().values().of(share).orElse(0))
                .sum();
        if (sum > 1 + ROUNDING) {
            invalid(
                    "has shares that add up to more than 1",
                    "They add up to " + Figures.number(sum) + ". A share is a part of the documents, from 0 to 1.");
        }
    }

    private void invalid(String fault, String detail) {
        faults.add(FindingType.INVALID_FIELD, name + " " + fault, detail);
    }
}
