package dev.firedraft.rules.condition;

import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import java.util.Optional;

/** Reads the comparisons that hold a value to a range. */
public final class Bounds {
    private static final TermPattern DURATION = new TermPattern("duration.value(_, _)");

    private Bounds() {}

    /** The one end that {@code value >= 1} or {@code value <= request.time} sets. */
    public static Optional<Constraint.Range> of(Term test) {
        if (!test.is(">=") && !test.is("<=")) {
            return Optional.empty();
        }
        return KnownTerms.literal(test.part(1))
                .filter(Value.Decimal.class::isInstance)
                .or(() -> time(test.part(1)))
                .map(end -> test.is(">=") ? new Constraint.Range(end, null) : new Constraint.Range(null, end));
    }

    public static boolean isOfTime(Constraint.Range range) {
        return range.ends().get(0) instanceof Value.Text;
    }

    /** With this end in the place of its own. */
    public static Field within(Field field, Constraint.Range end) {
        Constraint.Range old = field.constraint(Constraint.Range.class).orElse(end);
        return field.with(new Constraint.Range(
                end.minimum() == null ? old.minimum() : end.minimum(),
                end.maximum() == null ? old.maximum() : end.maximum()));
    }

    private static Optional<Value> time(Term term) {
        if (!(term.is("+") || term.is("-"))
                || term.parts().size() != 2
                || !term.part(0).equals(Terms.NOW)) {
            return term.equals(Terms.NOW) ? Optional.of(new Value.Text("now")) : Optional.empty();
        }
        return DURATION.match(term.part(1))
                .<Value>map(found -> new Value.Text(
                        "now" + term.text() + found.get(0).text() + found.get(1).text()))
                .filter(end -> Constraint.Range.fromNow(end).isPresent());
    }
}
