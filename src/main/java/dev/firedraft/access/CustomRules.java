package dev.firedraft.access;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A model's {@code customRules}, read only far enough to know which functions and paths they hold. */
public final class CustomRules {
    private static final int MAX_CALL_DEPTH = 20;

    private final RulesSource source;
    private final Map<String, RulesSource> functions = new HashMap<>();
    private final Map<String, Integer> costs = new HashMap<>();
    private final List<RulesParser.Allow> allows = new ArrayList<>();
    private final Optional<String> fault;

    public CustomRules(String text) {
        source = RulesSource.of(text);
        fault = parse();
    }

    /** Why the text would not compile, to follow "In it, ". It is then left out of the rules. */
    public Optional<String> fault() {
        return fault;
    }

    public RulesSource source() {
        return source;
    }

    /** Whether some custom {@code allow} could let this through, whatever the grants say. */
    public boolean mayAllow(PathTemplate document, Operation operation) {
        return Lists.any(
                allows, allow -> allow.operations().contains(operation) && matches(allow.path(), document.segments()));
    }

    /** The expressions in the body of the custom function with this name; 0 where there is none. */
    public int expressionsOf(String function) {
        return expressionsOf(function, 0);
    }

    boolean isCalledBy(RulesSource expression) {
        return Lists.any(expression.tokens(), token -> functions.containsKey(token.text()));
    }

    private Optional<String> parse() {
        RulesParser parser = new RulesParser(source);
        try {
            parser.wholeDeclarations();
        } catch (RulesParser.SyntaxFault syntax) {
            return Optional.ofNullable(syntax.getMessage());
        }
        functions.putAll(parser.functions());
        allows.addAll(parser.allows());
        return Optional.empty();
    }

    private int expressionsOf(String function, int depth) {
        RulesSource body = functions.get(function);
        if (body != null && depth <= MAX_CALL_DEPTH && costs.putIfAbsent(function, 0) == null) {
            costs.put(function, body.expressions(called -> expressionsOf(called, depth + 1)));
        }
        return costs.getOrDefault(function, 0);
    }

    private static boolean matches(List<String> pattern, List<String> path) {
        int rest = IntStream.range(0, pattern.size())
                .filter(at -> pattern.get(at).endsWith("**}"))
                .findFirst()
                .orElse(-1);
        int gap = path.size() - pattern.size();
        return (rest < 0 ? gap == 0 : gap >= -1)
                && IntStream.range(0, pattern.size())
                        .allMatch(at -> PathTemplate.isWildcard(pattern.get(at))
                                || pattern.get(at).equals(path.get(rest >= 0 && at > rest ? at + gap : at)));
    }
}
