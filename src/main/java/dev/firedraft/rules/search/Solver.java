package dev.firedraft.rules.search;

import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes an attempt, one test after another, until a condition comes out as it is wanted. It goes back where a change undoes an earlier test. */
public final class Solver {
    /** The changes that are tried for one test. */
    static final int WIDEST = 12;

    private static final int MOST_STEPS = 4_000;

    public enum Want {
        TRUE,
        FALSE,
        /** False, or a failure. */
        NOT_TRUE
    }

    /** What is wanted of a term whose functions are written out. */
    public record Goal(Term term, Want want) {
        boolean holds(Attempt attempt) {
            RuleValue value = Assignments.valueOf(term, attempt);
            return want == Want.NOT_TRUE
                    ? !value.outcomes().contains(RuleValue.Outcome.TRUE)
                    : value.equals(RuleValue.of(want == Want.TRUE));
        }
    }

    private final Predicate<Attempt> admissible;
    private final Predicate<Attempt> enough;
    private int steps;

    private Solver(Predicate<Attempt> admissible, Predicate<Attempt> enough) {
        this.admissible = admissible;
        this.enough = enough;
    }

    /**
     * The first attempt that meets the goals and is accepted.
     *
     * @param admissible what has to hold after each change, such as that the caller stays who they are */
    public static Optional<Attempt> first(
            Attempt start, List<Goal> goals, Predicate<Attempt> admissible, Predicate<Attempt> accepted) {
        List<Attempt> found = new ArrayList<>();
        new Solver(admissible, attempt -> accepted.test(attempt) && found.add(attempt)).search(goals, List.of(), start);
        return found.stream().findFirst();
    }

    /** One that these statements allow. */
    public static Optional<Attempt> allowed(List<Statement> statements, Attempt start, Predicate<Attempt> admissible) {
        return Lists.firstFound(
                statements,
                statement -> first(
                        start,
                        List.of(new Goal(conditionOf(statement, start), Want.TRUE)),
                        admissible,
                        attempt -> Decision.of(statements, attempt).answer() == Decision.Answer.ALLOWED));
    }

    /** One for each way through a statement: for each of its alternatives, with the first that works of all the others. */
    public static List<Attempt> ways(Statement statement, Attempt start, Predicate<Attempt> admissible, int most) {
        Term whole = conditionOf(statement, start);
        Goal passes = new Goal(whole, Want.TRUE);
        return alternatives(whole)
                .limit(most)
                .flatMap(way -> first(start, List.of(new Goal(way, Want.TRUE)), admissible, passes::holds).stream())
                .distinct()
                .toList();
    }

    /** Conditions that each take one way through this one, the whole first where it is a chain of {@code &&}. */
    public static Stream<Term> alternatives(Term term) {
        if (term.is("||")) {
            return term.parts().stream().flatMap(Solver::alternatives);
        }
        return !term.is("&&")
                ? Stream.of(term)
                : Stream.concat(
                        Stream.of(term),
                        IntStream.range(0, term.parts().size())
                                .boxed()
                                .flatMap(at -> alternatives(term.part(at))
                                        .skip(1)
                                        .map(way -> term.withParts(Lists.replace(term.parts(), at, way)))));
    }

    /** With its functions written out, and its wildcards at the positions of the attempt's path. */
    public static Term conditionOf(Statement statement, Attempt attempt) {
        return statement.inlinedAt(attempt.documents().segments().size());
    }

    private boolean search(List<Goal> open, List<Goal> held, Attempt attempt) {
        if (open.isEmpty()) {
            return enough.test(attempt);
        }
        if (++steps > MOST_STEPS) {
            return false;
        }
        Goal goal = open.get(0);
        List<Goal> rest = open.subList(1, open.size());
        List<Goal> kept = Lists.append(held, goal);
        // What holds already is left alone, unless only going through it in another way helps.
        boolean holds = goal.holds(attempt);
        if (holds && search(rest, kept, attempt)) {
            return true;
        }
        Optional<List<List<Goal>>> ways = Goals.waysThrough(goal, attempt);
        if (ways.isPresent()) {
            return (!holds || goal.want() == Want.NOT_TRUE || ways.get().size() > 1)
                    && Lists.any(
                            ways.get(),
                            way -> !(holds && Lists.all(way, part -> part.holds(attempt)))
                                    && search(Lists.concat(way, rest), held, attempt));
        }
        return !holds
                && Lists.any(
                        repaired(goal, attempt)
                                .filter(changed -> admissible.test(changed)
                                        && goal.holds(changed)
                                        && Lists.all(held, earlier -> earlier.holds(changed)))
                                .distinct()
                                .limit(goal.want() == Want.TRUE ? 3 : 2)
                                .toList(),
                        changed -> search(rest, kept, changed));
    }

    private Stream<Attempt> repaired(Goal goal, Attempt attempt) {
        return Repairs.of(goal.term(), goal.want() == Want.TRUE, attempt).limit(8L * WIDEST);
    }
}
