package dev.firedraft.rules.eval;

import static java.util.Map.entry;

import java.util.Map;

/** The names that {@code is} has for the kinds of value. */
public final class TypeNames {
    static final Map<Class<? extends RuleValue>, String> OF = Map.ofEntries(
            entry(RuleValue.Null.class, "null"),
            entry(RuleValue.Bool.class, "bool"),
            entry(RuleValue.Int.class, "int"),
            entry(RuleValue.Real.class, "float"),
            entry(RuleValue.Text.class, "string"),
            entry(RuleValue.Bytes.class, "bytes"),
            entry(RuleValue.Time.class, "timestamp"),
            entry(RuleValue.TimeSpan.class, "duration"),
            entry(RuleValue.Point.class, "latlng"),
            entry(RuleValue.PathOf.class, "path"),
            entry(RuleValue.ListOf.class, "list"),
            entry(RuleValue.SetOf.class, "set"),
            entry(RuleValue.MapOf.class, "map"),
            entry(RuleValue.PartlyKnown.class, "map"),
            entry(RuleValue.MapDiff.class, "map_diff"),
            entry(RuleValue.Filtered.class, "constraint"));

    private TypeNames() {}

    /** Whether values of two types can never be equal. Integers and floats can. */
    public static boolean areUnlike(String one, String other) {
        return !one.isEmpty() && !other.isEmpty() && !family(one).equals(family(other));
    }

    private static String family(String type) {
        return type.equals("int") || type.equals("float") ? "number" : type;
    }
}
