package dev.firedraft.rules.condition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Boolean functions as a reduced, ordered decision diagram, in which equal functions have the same number. */
final class Decisions {
    static final int NO = 0;
    static final int YES = 1;
    private static final int MAX_STEPS = 100_000;
    /** Each is a level of recursion. */
    private static final int MAX_VARIABLES = 1_000;

    static final class TooHard extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooHard() {
            super(null, null, false, false);
        }
    }

    private record Branch(int test, int yes, int no) {}

    private final List<Branch> nodes = new ArrayList<>(List.of(new Branch(-1, NO, NO), new Branch(-1, YES, YES)));
    private final Map<Branch, Integer> numbers = new HashMap<>();
    private final Map<Branch, Integer> results = new HashMap<>();
    private int variables;

    /** A new variable is tested before all others, which keeps a long chain of terms linear. */
    int newVariable() {
        if (variables == MAX_VARIABLES) {
            throw new TooHard();
        }
        return node(new Branch(variables++, YES, NO));
    }

    int and(int one, int other) {
        return choose(one, other, NO);
    }

    int or(int one, int other) {
        return choose(one, YES, other);
    }

    int implies(int one, int other) {
        return choose(one, other, YES);
    }

    private int choose(int test, int yes, int no) {
        if (test == YES || test == NO || yes == no) {
            return test == NO ? no : yes;
        }
        if (yes == YES && no == NO) {
            return test;
        }
        Branch question = new Branch(test, yes, no);
        Integer known = results.get(question);
        if (known != null) {
            return known;
        }
        if (results.size() > MAX_STEPS) {
            throw new TooHard();
        }
        int top = Math.max(
                nodes.get(test).test(),
                Math.max(nodes.get(yes).test(), nodes.get(no).test()));
        int result = node(new Branch(
                top,
                choose(given(test, top, true), given(yes, top, true), given(no, top, true)),
                choose(given(test, top, false), given(yes, top, false), given(no, top, false))));
        results.put(question, result);
        return result;
    }

    private int given(int function, int variable, boolean value) {
        Branch branch = nodes.get(function);
        return branch.test() != variable ? function : value ? branch.yes() : branch.no();
    }

    private int node(Branch branch) {
        return branch.yes() == branch.no()
                ? branch.yes()
                : numbers.computeIfAbsent(branch, fresh -> {
                    nodes.add(fresh);
                    return nodes.size() - 1;
                });
    }
}
