package dev.firedraft.generate.rules;

import static java.util.stream.Collectors.joining;

import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.IdTerm;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.FieldType;
import dev.firedraft.edit.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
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
    static final String INDENT = "      ";

    /** What the language already means by a name, and the parameters of functions that also read the path. */
    private static final Set<String> TAKEN = Set.of("request", "resource", "database", "before", "after");

    private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^A-Za-z0-9]+");

    private final PathTemplate path;
    private final Vocabulary vocabulary;
    private final Map<Integer, String> variables = new TreeMap<>();
    private final Map<List<String>, String> namesByBody = new HashMap<>();
    private final Map<String, Integer> costs = new HashMap<>();
    private final Deque<Definition> newestFirst = new ArrayDeque<>();

    private record Definition(String name, String parameters, String comment, String body) {
        void appendTo(StringBuilder text) {
            if (!comment.isEmpty()) {
                text.append(INDENT).append(Syntax.comment(comment)).append('\n');
            }
            text.append(INDENT + "function ")
                    .append(name)
                    .append('(')
                    .append(parameters)
                    .append(") {\n");
            text.append(INDENT + "  return ").append(body).append(";\n" + INDENT + "}\n");
        }
    }

    Scope(PathTemplate path, Vocabulary vocabulary) {
        this.path = path;
        this.vocabulary = vocabulary;
        List<String> wildcards = path.wildcards();
        for (int at = 0; at < path.segments().size(); at++) {
            String segment = path.segments().get(at);
            String own = PathTemplate.isWildcard(segment) ? PathTemplate.wildcardName(segment) : "";
            if (Syntax.isIdentifier(own) && !TAKEN.contains(own)) {
                variables.put(at, own);
            } else if (!Syntax.isPlainSegment(segment)) {
                String name = (at % 2 == 0 ? "collection" : "id") + (at / 2 + 1);
                while (wildcards.contains(name) || vocabulary.isUsers(name)) {
                    name += "_";
                }
                variables.put(at, name);
            }
        }
    }

    /** The path as a match takes it, with a variable for each id that cannot be written there. */
    String matchPath() {
        return IntStream.range(0, path.segments().size())
                .mapToObj(at -> variables.containsKey(at)
                        ? "/{" + variables.get(at) + "}"
                        : "/" + path.segments().get(at))
                .collect(joining());
    }

    int variableCount() {
        return variables.size();
    }

    /** Holds the variables that stand for fixed ids to those ids. */
    Expr fixedIds() {
        List<Expr> held = new ArrayList<>();
        variables.forEach((at, name) -> {
            String id = path.segments().get(at);
            if (!PathTemplate.isWildcard(id)) {
                held.add(atom(name + " == " + Syntax.string(id)));
            }
        });
        return Expr.all(held);
    }

    Expr atom(String text) {
        return new Expr(text, List.of(), vocabulary.expressions(text, costs));
    }

    /** Defines a function, unless the same one is defined already, and returns its name. */
    String define(String wanted, String parameters, String comment, Expr body) {
        String text = body.render(INDENT.length() + "  return ".length(), INDENT + "    ");
        return namesByBody.computeIfAbsent(List.of(parameters, text), key -> {
            String name = Names.unique(wanted, taken -> costs.containsKey(taken) || vocabulary.isUsers(taken));
            costs.put(name, body.cost());
            newestFirst.push(new Definition(name, parameters, comment, text));
            return name;
        });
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

    /** Adds the functions that these rules call, directly or not. A condition that simplifies away leaves others unused. */
    void appendFunctions(StringBuilder allows) {
        Deque<Definition> used = new ArrayDeque<>();
        for (Definition function : newestFirst) {
            String call = function.name() + "(";
            if (allows.indexOf(call) >= 0
                    || used.stream().anyMatch(caller -> caller.body().contains(call))) {
                used.push(function);
            }
        }
        allows.append(used.isEmpty() ? "" : "\n");
        used.forEach(function -> function.appendTo(allows));
    }

    /** The id at a position of the guarded path. */
    String id(int index) {
        return variables.getOrDefault(index, Syntax.string(path.segments().get(index)));
    }

    /** @param data the guarded document, whose fields a term may name */
    String id(IdTerm term, String data) {
        if (term instanceof IdTerm.Fixed fixed) {
            return Syntax.string(fixed.id());
        }
        if (term instanceof IdTerm.Segment segment) {
            return id(segment.index());
        }
        if (term instanceof IdTerm.FieldValue value) {
            String field = Syntax.field(data, value.field());
            return value.type() == FieldType.STRING ? field : "string(" + field + ")";
        }
        if (term instanceof IdTerm.ReferenceId reference) {
            // A path starts with databases, the database's id and documents.
            return Syntax.field(data, reference.field()) + "[" + (reference.index() + 3) + "]";
        }
        if (term instanceof IdTerm.Joined joined) {
            return Lists.join(joined.parts(), part -> id(part, data), " + '_' + ");
        }
        return Syntax.CALLER;
    }

    String document(DocumentRef document, String data) {
        return "/databases/$(database)/documents"
                + document.segments().stream()
                        .map(term -> term instanceof IdTerm.Fixed fixed && Syntax.isPlainSegment(fixed.id())
                                ? "/" + fixed.id()
                                : "/$(" + id(term, data) + ")")
                        .collect(joining());
    }
}
