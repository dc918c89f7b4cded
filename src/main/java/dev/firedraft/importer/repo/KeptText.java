package dev.firedraft.importer.repo;

import static java.util.stream.Collectors.joining;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RulesMarkers;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesEdits;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.MatchBlock;
import dev.firedraft.rules.condition.MatchBlock.Defined;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Writes a model's {@code customRules}: the statements that stay as they are, inside their matches, and the functions that
 * they or a custom grant call. A function that a grant calls moves to the top, and takes a number if its name is not its own.
 */
final class KeptText {
    private static final String INDENT = "  ";
    private static final Pattern METHODS = Pattern.compile("^allow\\b[^:;]*");

    private final RuleStatements rules;
    private final Map<Statement, Set<Operation>> kept;
    private final Map<Defined, String> names = new HashMap<>();
    private final Set<Defined> moved = new HashSet<>();
    private final List<Defined> all;

    KeptText(RuleStatements rules, Map<Statement, Set<Operation>> kept) {
        this.rules = rules;
        this.kept = kept;
        all = Lists.flatMap(rules.blocks(), MatchBlock::functions);
        Set<String> written = Set.copyOf(Lists.map(all, Defined::name));
        // A call that finds no function must not find one that has moved.
        Set<String> given = new HashSet<>(Lists.flatMap(rules.blocks(), KeptText::undefinedCalls));
        for (Defined function : Lists.sorted(all, Comparator.comparing(one -> !one.isGlobal()))) {
            String own = function.name();
            String name = given.contains(own)
                    ? Names.unique(own, taken -> written.contains(taken) || given.contains(taken))
                    : own;
            given.add(name);
            names.put(function, name);
        }
    }

    /** Whether these parts of a statement work outside its match. If so, their functions are moved out of it. */
    boolean lift(Statement statement, List<Term> parts) {
        Set<Defined> called = MatchBlock.withCallees(Lists.flatMap(parts, statement.block()::calls));
        boolean free = called.stream().noneMatch(Defined::needsPath);
        if (free) {
            moved.addAll(called);
        }
        return free;
    }

    /** An expression of a statement, with the names that it has in the exported match of this path. */
    String exported(String expression, Statement statement, PathTemplate path) {
        return RulesEdits.inExpression(
                expression, variables(statement.block(), path.segments()), functions(statement.block()));
    }

    String text() {
        Set<Defined> everCalled = MatchBlock.withCallees(Lists.flatMap(rules.statements(), Statement::calls));
        List<Defined> unused = Lists.filter(all, function -> !everCalled.contains(function));
        List<Defined> called = Lists.flatMap(List.copyOf(kept.keySet()), Statement::calls);
        Set<Defined> needed = MatchBlock.withCallees(Lists.concat(unused, called));
        List<Defined> top = Lists.filter(all, one -> moved.contains(one) || (needed.contains(one) && isAtTop(one)));
        return String.join("\n\n", Lists.concat(Lists.map(top, this::text), contents(rules.service(), needed)));
    }

    private List<String> contents(MatchBlock block, Set<Defined> needed) {
        List<Defined> own = Lists.filter(block.functions(), one -> needed.contains(one) && !isAtTop(one));
        List<String> texts = new ArrayList<>(Lists.map(own, this::text));
        texts.addAll(Lists.map(Lists.filter(block.statements(), kept::containsKey), this::text));
        block.children().forEach(child -> texts.addAll(match(child, needed)));
        return texts;
    }

    private List<String> match(MatchBlock block, Set<Defined> needed) {
        List<String> contents = contents(block, needed);
        if (contents.isEmpty() || block.segments().isEmpty()) {
            return contents;
        }
        List<String> lines = String.join("\n", contents).lines().toList();
        String body = Lists.join(lines, line -> line.isEmpty() ? line : INDENT + line, "\n");
        String match = "match /" + String.join("/", block.segments()) + " {\n" + body + "\n}";
        return List.of(commented(block.comment(), match));
    }

    private String text(Defined function) {
        return commented(function.helper().comment(), renamed(function.helper().source(), function.home()));
    }

    private String text(Statement statement) {
        Declaration.Allow allow = statement.allow();
        Set<Operation> operations = kept.getOrDefault(statement, Set.of());
        String methods = "allow " + Lists.join(List.copyOf(operations), Words::of, ", ");
        String source = operations.equals(allow.operations())
                ? allow.source()
                : METHODS.matcher(allow.source()).replaceFirst(methods);
        return commented(allow.comment(), renamed(source, statement.block()));
    }

    private static List<String> undefinedCalls(MatchBlock block) {
        List<Term> terms = Lists.concat(
                Lists.map(block.statements(), statement -> statement.allow().condition()),
                Lists.flatMap(block.functions(), function -> function.helper().terms()));
        List<Term> calls = Lists.filter(Lists.flatMap(terms, Term::flatten), term -> term.kind() == Term.Kind.CALL);
        return Lists.filter(
                Lists.map(calls, Term::text), name -> block.function(name).isEmpty());
    }

    private boolean isAtTop(Defined function) {
        return moved.contains(function) || function.isGlobal();
    }

    private String renamed(String declaration, MatchBlock block) {
        return RulesEdits.inDeclarations(declaration, variables(block, List.of()), functions(block));
    }

    private static UnaryOperator<String> variables(MatchBlock block, List<String> path) {
        Map<String, String> exported = block.variablesIn(path);
        return name -> exported.getOrDefault(name, name);
    }

    private UnaryOperator<String> functions(MatchBlock block) {
        return called ->
                block.function(called).filter(this::isAtTop).map(names::get).orElse(called);
    }

    /** Without the lines that an earlier export put round the custom rules. */
    private static String commented(String comment, String text) {
        Predicate<String> generated = line -> RulesMarkers.isMarker(line, RulesMarkers.BEGIN)
                || RulesMarkers.isMarker(line, RulesMarkers.END)
                || line.equals(RulesMarkers.MATCHES)
                || line.equals(RulesMarkers.CUSTOM);
        return comment.lines()
                        .filter(generated.negate())
                        .map(line -> line + "\n")
                        .collect(joining())
                + text;
    }
}
