package dev.firedraft.generate.rules;

import static java.util.stream.Collectors.joining;

import dev.firedraft.access.ConditionWriter;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Policy;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesCost;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One match block: the variables of its path and the functions that it defines. Functions live inside the match, so that
 * none clashes with one that the user wrote.
 */
final class Scope {
    /** What the language already means by a name, and the parameters of functions that also read the path. */
    static final Set<String> TAKEN = Set.of("request", "resource", "database", "before", "after");

    /** The parameter of a function that checks one value. */
    static final Term DATA = Terms.name("data");

    private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^A-Za-z0-9]+");

    private final PathTemplate path;
    private final Policy policy;
    private final RoleFunctions roles;
    private final Map<Integer, String> variables = new TreeMap<>();
    private final Map<List<Term>, String> namesByBody = new HashMap<>();
    private final Map<String, Integer> costs = new HashMap<>();
    private final Deque<Declaration.Helper> newestFirst = new ArrayDeque<>();

    Scope(PathTemplate path, Policy policy, RoleFunctions roles) {
        this.roles = roles;
        this.path = path;
        this.policy = policy;
        for (int at = 0; at < path.segments().size(); at++) {
            String segment = path.segments().get(at);
            String own = PathTemplate.isWildcard(segment) ? PathTemplate.wildcardName(segment) : "";
            if (Terms.isIdentifier(own) && !TAKEN.contains(own)) {
                variables.put(at, own);
            } else if (!Terms.isPlainSegment(segment)) {
                String name = (at % 2 == 0 ? "collection" : "id") + (at / 2 + 1);
                while (path.wildcards().contains(name) || policy.isCustomName(name)) {
                    name += "_";
                }
                variables.put(at, name);
            }
        }
    }

    /** The path as a match takes it, with a variable for each id that cannot be written there. */
    List<String> matchPath() {
        return IntStream.range(0, path.segments().size())
                .mapToObj(at -> variables.containsKey(at)
                        ? "{" + variables.get(at) + "}"
                        : path.segments().get(at))
                .toList();
    }

    int variableCount() {
        return variables.size();
    }

    /** Holds the variables that stand for fixed ids to those ids. */
    Term fixedIds() {
        return Terms.all(variables.keySet().stream()
                .filter(at -> !path.isWildcardAt(at))
                .map(at -> id(at).op("==", Terms.string(path.segments().get(at))))
                .toList());
    }

    /** The most expressions that it takes to evaluate. */
    int cost(Term term) {
        return RulesCost.of(term, function -> costs.getOrDefault(function, roles.expressionsOf(function)));
    }

    Term define(Term head, String comment, Term body, Term... arguments) {
        return define(head, comment, body, 0, arguments);
    }

    /**
     * Defines a function, unless the same one is defined already, and returns a call of it.
     *
     * @param head the wanted name, and the parameters
     * @param unreached the expressions of the body that no one call evaluates
     */
    Term define(Term head, String comment, Term body, int unreached, Term... arguments) {
        return Terms.call(
                namesByBody.computeIfAbsent(Lists.append(head.parts(), body), key -> {
                    String name =
                            Names.unique(head.text(), taken -> costs.containsKey(taken) || policy.isCustomName(taken));
                    costs.put(name, cost(body) - unreached);
                    newestFirst.push(new Declaration.Helper(
                            0, comment, "", Terms.call(name).withParts(head.parts()), List.of(), body));
                    return name;
                }),
                arguments);
    }

    /** Applies a check of {@link #DATA} to a value, through a function where it is more than a call. */
    Term check(String name, Term body, Term value) {
        if (body.kind() == Term.Kind.CALL && body.parts().equals(List.of(DATA))) {
            return body.withParts(List.of(value));
        }
        return body.equals(Term.TRUE) ? body : define(Terms.call(name, DATA), "", body, value);
    }

    /** {@code movesLikeCount}, from whatever of a name an identifier can hold. */
    static String named(String verb, String name) {
        return verb
                + NOT_ALPHANUMERIC
                        .splitAsStream(name)
                        .filter(word -> !word.isEmpty())
                        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                        .collect(joining());
    }

    /** The allows, shared by the operations with one condition, and then the functions that they call, directly or not. */
    List<Declaration> body(Map<Operation, Term> conditions) {
        Map<Term, Set<Operation>> byCondition = new LinkedHashMap<>();
        conditions.forEach((operation, condition) -> byCondition
                .computeIfAbsent(condition, key -> EnumSet.noneOf(Operation.class))
                .add(operation));
        List<Declaration> body = new ArrayList<>();
        Set<String> called = new HashSet<>();
        byCondition.forEach((condition, operations) -> {
            body.add(Declaration.Allow.of(operations, condition));
            addCalls(condition, called);
        });
        for (Declaration.Helper function : newestFirst) {
            if (called.contains(function.name())) {
                body.add(byCondition.size(), function);
                addCalls(function.result(), called);
            }
        }
        return body;
    }

    private static void addCalls(Term term, Set<String> called) {
        if (term.kind() == Term.Kind.CALL) {
            called.add(term.text());
        }
        term.parts().forEach(part -> addCalls(part, called));
    }

    /** The id at a position of the guarded path. */
    Term id(int index) {
        String variable = variables.get(index);
        return variable == null ? Terms.string(path.segments().get(index)) : Terms.name(variable);
    }

    /** @param data the guarded document, whose fields a term may name */
    Term id(IdTerm term, Term data) {
        return writer(data).id(term);
    }

    RoleFunctions roles() {
        return roles;
    }

    Policy policy() {
        return policy;
    }

    ConditionWriter writer(Term data) {
        return ConditionWriter.at(data, this::id);
    }

    Term document(DocumentRef document, Term data) {
        return writer(data).document(document);
    }
}
