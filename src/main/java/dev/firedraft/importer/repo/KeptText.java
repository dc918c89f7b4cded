package dev.firedraft.importer.repo;

import static java.util.stream.Collectors.joining;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RulesMarkers;
import dev.firedraft.importer.repo.condition.MatchBlock;
import dev.firedraft.importer.repo.condition.MatchBlock.Defined;
import dev.firedraft.importer.repo.condition.RuleStatements;
import dev.firedraft.importer.repo.condition.Statement;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesEdits;
import dev.firedraft.rules.Term;
import dev.firedraft.support.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        all = rules.blocks().stream()
                .flatMap(block -> block.functions().stream())
                .toList();
        Set<String> written =
                all.stream().map(function -> function.helper().name()).collect(Collectors.toSet());
        // A call that finds no function must not find one that has moved.
        Set<String> given = rules.blocks().stream()
                .flatMap(KeptText::undefinedCalls)
                .collect(Collectors.toCollection(HashSet::new));
        all.stream()
                .sorted(Comparator.comparing(function -> !function.home().path().isEmpty()))
                .forEach(function -> {
                    String own = function.helper().name();
                    String name = given.contains(own)
                            ? Names.unique(own, taken -> written.contains(taken) || given.contains(taken))
                            : own;
                    given.add(name);
                    names.put(function, name);
                });
    }

    /** Whether these parts of a statement work outside its match. If so, their functions are moved out of it. */
    boolean lift(Statement statement, List<Term> parts) {
        Set<Defined> called = MatchBlock.withCallees(parts.stream().flatMap(statement.block()::calls));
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
        Set<Defined> everCalled = MatchBlock.withCallees(rules.statements().stream()
                .flatMap(statement -> statement.block().calls(statement.allow().condition())));
        Set<Defined> needed = MatchBlock.withCallees(Stream.concat(
                all.stream().filter(function -> !everCalled.contains(function)),
                kept.keySet().stream()
                        .flatMap(statement ->
                                statement.block().calls(statement.allow().condition()))));
        Stream<String> top = all.stream()
                .filter(function -> moved.contains(function) || (needed.contains(function) && isAtTop(function)))
                .map(this::text);
        return Stream.concat(top, contents(rules.service(), needed)).collect(joining("\n\n"));
    }

    private Stream<String> contents(MatchBlock block, Set<Defined> needed) {
        return Stream.of(
                        block.functions().stream()
                                .filter(function -> needed.contains(function) && !isAtTop(function))
                                .map(this::text),
                        block.statements().stream().filter(kept::containsKey).map(this::text),
                        block.children().stream().flatMap(child -> match(child, needed)))
                .flatMap(texts -> texts);
    }

    private Stream<String> match(MatchBlock block, Set<Defined> needed) {
        List<String> contents = contents(block, needed).toList();
        if (contents.isEmpty() || block.segments().isEmpty()) {
            return contents.stream();
        }
        String body = String.join("\n", contents)
                .lines()
                .map(line -> line.isEmpty() ? line : INDENT + line)
                .collect(joining("\n"));
        return Stream.of(
                commented(block.comment(), "match /" + String.join("/", block.segments()) + " {\n" + body + "\n}"));
    }

    private String text(Defined function) {
        return commented(function.helper().comment(), renamed(function.helper().source(), function.home()));
    }

    private String text(Statement statement) {
        Declaration.Allow allow = statement.allow();
        Set<Operation> operations = kept.getOrDefault(statement, Set.of());
        String source = operations.equals(allow.operations())
                ? allow.source()
                : METHODS.matcher(allow.source())
                        .replaceFirst(
                                "allow " + operations.stream().map(Words::of).collect(joining(", ")));
        return commented(allow.comment(), renamed(source, statement.block()));
    }

    private static Stream<String> undefinedCalls(MatchBlock block) {
        return Stream.concat(
                        block.statements().stream()
                                .map(statement -> statement.allow().condition()),
                        block.functions().stream().flatMap(function -> function.helper().terms().stream()))
                .flatMap(term -> term.flatten().stream())
                .filter(term -> term.kind() == Term.Kind.CALL)
                .map(Term::text)
                .filter(name -> block.function(name).isEmpty());
    }

    private boolean isAtTop(Defined function) {
        return moved.contains(function) || function.home().path().isEmpty();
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
        return Stream.concat(
                        comment.lines()
                                .filter(line -> !RulesMarkers.isMarker(line, RulesMarkers.BEGIN)
                                        && !RulesMarkers.isMarker(line, RulesMarkers.END)
                                        && !line.equals(RulesMarkers.CUSTOM)),
                        Stream.of(text))
                .collect(joining("\n"));
    }
}
