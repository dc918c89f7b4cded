package dev.firedraft.edit;

import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Changes to the values that a field may hold. */
public final class EnumEdits {
    private EnumEdits() {}
    /** Where one value takes the place of another and the rest stay, it is a rename. What is dropped leaves the field's shares, examples and life cycle. */
    public static Model set(Model model, FieldRef ref, List<Value> values) {
        List<Value> old = FieldEdits.require(model, ref).allowed();
        List<Value> gone = Lists.filter(old, value -> !values.contains(value));
        if (gone.size() == 1 && old.size() == values.size() && !old.contains(values.get(old.indexOf(gone.get(0))))) {
            return FieldEdits.update(
                    rename(model, ref, gone.get(0), values.get(old.indexOf(gone.get(0)))),
                    ref,
                    field -> field.withAllowed(values));
        }
        return FieldEdits.update(model, ref, field -> allowing(field, values));
    }
    /** Its shares, examples and life cycle follow, as do grants, roles, filters, writes and the field's copies. */
    public static Model rename(Model model, FieldRef ref, Value old, Value value) {
        List<Value> allowed = FieldEdits.require(model, ref).allowed();
        EditRefused.require(allowed.contains(old), ref.path() + " has no value " + old.describe() + ".");
        if (old.equals(value)) {
            return model;
        }
        EditRefused.require(!allowed.contains(value), ref.path() + " already has the value " + value.describe() + ".");
        return ValueUses.rename(model, ref, old, value);
    }
    /** Grants and patterns that name a dropped value stay, and become findings. */
    static Field allowing(Field field, List<Value> values) {
        if (values.isEmpty()) {
            return field.withAllowed(values).withShares(Map.of());
        }
        Map<String, Amount> shares = new LinkedHashMap<>(field.shares());
        shares.keySet().retainAll(Lists.map(values, ValueUses::shareKey));
        Field changed = field.withAllowed(values)
                .withShares(Collections.unmodifiableMap(shares))
                .withExamples(Lists.filter(field.examples(), values::contains));
        return field.constraint(Lifecycle.class)
                .map(cycle -> changed.with(within(field.name(), cycle, values)))
                .orElse(changed);
    }
    /** An empty start, or no transition at all, would let clients do more than they could. */
    private static Lifecycle within(String name, Lifecycle cycle, List<Value> states) {
        List<Value> start = Lists.filter(cycle.start(), states::contains);
        List<Lifecycle.Transition> moves = Lists.filter(
                Lists.map(cycle.transitions(), move -> move.withFrom(Lists.filter(move.from(), states::contains))),
                move -> !move.from().isEmpty() && states.contains(move.to()));
        EditRefused.require(
                start.isEmpty() == cycle.start().isEmpty(),
                name + " would have no state left to start in. Change its start first.");
        EditRefused.require(
                moves.isEmpty() == cycle.transitions().isEmpty(),
                name + " would have no transition left. Change its transitions first.");
        return new Lifecycle(start, moves);
    }
}
