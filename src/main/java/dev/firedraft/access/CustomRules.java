package dev.firedraft.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.RulesCost;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A model's {@code customRules}, parsed. */
public final class CustomRules {
    private static final int MAX_CALL_DEPTH = 20;

    /** An {@code allow} that is not plainly false, with its whole path. */
    private record Allow(List<String> path, Set<Operation> operations) {}

    private final String text;
    private final Map<String, Declaration.Helper> functions = new HashMap<>();
    private final Map<String, Integer> costs = new HashMap<>();
    private final List<Allow> allows = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Optional<String> fault;

    public CustomRules(String text) {
        this.text = text;
        fault = text.isBlank() ? Optional.empty() : parse();
        functions.keySet().forEach(function -> expressionsOf(function, 0));
    }

    /** Where and why the text would not compile. It is then left out of the rules. */
    public Optional<String> fault() {
        return fault;
    }

    public String text() {
        return text;
    }

    /** Its variables, functions, members and segments. */
    public Set<String> names() {
        return Collections.unmodifiableSet(names);
    }

    /** Whether some custom {@code allow} could let this through, whatever the grants say. */
    public boolean mayAllow(PathTemplate document, Operation operation) {
        return Lists.any(
                allows,
                allow ->
                        allow.operations().contains(operation) && MatchPaths.covers(allow.path(), document.segments()));
    }

    /** The expressions in the body of the custom function with this name; 0 where there is none. */
    public int expressionsOf(String function) {
        return costs.getOrDefault(function, 0);
    }

    boolean defines(String function) {
        return functions.containsKey(function);
    }

    private Optional<String> parse() {
        try {
            RulesReader.declarations(text).forEach(declaration -> add(declaration, List.of()));
            return Optional.empty();
        } catch (SyntaxFault syntax) {
            return Optional.ofNullable(syntax.getMessage());
        }
    }

    private void add(Declaration declaration, List<String> path) {
        List<Term> terms = declaration.match(
                match -> {
                    match.body().forEach(inner -> add(inner, Lists.concat(path, match.path())));
                    return Lists.map(match.path(), segment -> Terms.name(MatchPaths.variable(segment)));
                },
                allow -> {
                    if (!allow.condition().equals(Term.FALSE)) {
                        allows.add(new Allow(path, allow.operations()));
                    }
                    return List.of(allow.condition());
                },
                helper -> {
                    if (path.isEmpty()) {
                        functions.put(helper.name(), helper);
                    }
                    return Lists.append(helper.terms(), helper.head());
                });
        names.addAll(Term.list(terms).names());
    }

    private int expressionsOf(String function, int depth) {
        Declaration.Helper helper = functions.get(function);
        if (helper != null && depth <= MAX_CALL_DEPTH && costs.putIfAbsent(function, 0) == null) {
            costs.put(function, RulesCost.of(helper, called -> expressionsOf(called, depth + 1)));
        }
        return expressionsOf(function);
    }
}
