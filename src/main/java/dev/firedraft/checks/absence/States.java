package dev.firedraft.checks.absence;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells where an optional field goes with a state, as {@code publishedAt} does with {@code status == "published"}. */
final class States {
    private States() {}

    /** Whether a filter picks only states in which documents have the field that the gap is about. */
    static boolean fill(Usages usages, Clause.Compare filter, Gap gap) {
        return (gap.kind() == Gap.Kind.OPTIONAL || gap.kind() == Gap.Kind.SERVER_ONLY)
                && filter.operator().isEquality()
                && Lists.all(
                        Filters.values(filter),
                        state -> isNamedAfter(gap.at(), filter.field(), state)
                                || isWrittenWith(usages, gap, filter.field(), state));
    }

    private static boolean isNamedAfter(FieldPath field, FieldPath tested, Value state) {
        String name = "";
        if (state instanceof Value.Text text) {
            name = text.value();
        } else if (state.equals(new Value.Bool(true))) {
            name = tested.last().replaceFirst("^(is|has)(?=[A-Z_])", "");
        }
        return !letters(name).isEmpty()
                && letters(field.last()).matches(Pattern.quote(letters(name)) + "(at|on|by|date|time)?");
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[_ -]", "");
    }

    private static boolean isWrittenWith(Usages usages, Gap gap, FieldPath tested, Value state) {
        if (!(state instanceof Value.Text || state instanceof Value.Bool)) {
            return false;
        }
        Assignment enters = new Assignment(tested, Transform.SET, state);
        List<Step.Write> entering = Lists.filter(
                usages.writes(gap.shape().collection()), write -> write.values().contains(enters));
        return !entering.isEmpty() && Lists.all(entering, write -> Lists.any(write.namedFields(), gap::isClosedBy));
    }
}
