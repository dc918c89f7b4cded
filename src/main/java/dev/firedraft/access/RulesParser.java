package dev.firedraft.access;

import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Checks the syntax of a designer's own rules text, and notes the functions and the allows in it. */
final class RulesParser {
    /** The compiler refuses what is nested deeper. */
    private static final int MAX_DEPTH = 100;

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern LITERAL = Pattern.compile("\\d+(\\.\\d+)?|['\"].+", Pattern.DOTALL);
    private static final Pattern IN_SEGMENT = Pattern.compile("[\\w.]+|[-~%@+*&]");
    private static final Set<String> KEYWORDS = Set.of("allow", "function", "if", "in", "is", "let", "match", "return");
    private static final Set<String> OPERATORS =
            Set.of("&&", "||", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "in");
    private static final Set<String> TYPES = Set.of(
            "bool bytes constraint duration float int latlng list map map_diff number path set string timestamp vector"
                    .split(" "));

    /** An {@code allow} that is not plainly false. */
    record Allow(List<String> path, Set<Operation> operations) {}

    /** What is wrong and where, to follow "In it, ". */
    static final class SyntaxFault extends Exception {
        private static final long serialVersionUID = 1;

        SyntaxFault(String reason) {
            super(reason, null, false, false);
        }
    }

    private final RulesSource source;
    private final Map<String, RulesSource> functions = new HashMap<>();
    private final List<Allow> allows = new ArrayList<>();
    private int at;
    private int depth;

    RulesParser(RulesSource source) {
        this.source = source;
    }

    void wholeExpression() throws SyntaxFault {
        expression();
        require(next().isEmpty(), "the end of the expression");
    }

    void wholeDeclarations() throws SyntaxFault {
        declarations(List.of(), "");
    }

    /** The bodies of the functions outside any match. */
    Map<String, RulesSource> functions() {
        return functions;
    }

    List<Allow> allows() {
        return allows;
    }

    private void declarations(List<String> path, String end) throws SyntaxFault {
        descend();
        Set<String> defined = new HashSet<>();
        while (!next().equals(end)) {
            if (take("function")) {
                require(defined.add(next()), "a function name that is not yet taken");
                function(path.isEmpty());
            } else if (take("match")) {
                List<String> inner = Lists.concat(path, matchPath());
                expect("{");
                require(!next().equals("}"), "an allow, a function or a match");
                declarations(inner, "}");
                expect("}");
            } else {
                require(take("allow"), "an allow, a function or a match");
                allow(path);
            }
        }
        depth--;
    }

    private void function(boolean global) throws SyntaxFault {
        String name = name();
        expect("(");
        while (!take(")")) {
            name();
            require(take(",") || next().equals(")"), "a comma or )");
        }
        expect("{");
        int start = at;
        while (take("let")) {
            name();
            expect("=");
            expression();
            expect(";");
        }
        expect("return");
        expression();
        take(";");
        if (global) {
            functions.put(name, new RulesSource(source.text(), source.tokens().subList(start, at)));
        }
        expect("}");
    }

    private List<String> matchPath() throws SyntaxFault {
        List<String> segments = new ArrayList<>();
        require(next().equals("/"), "a path");
        while (take("/")) {
            int start = at;
            if (take("{")) {
                name();
                if (take("=")) {
                    expect("*");
                    take("*");
                }
                expect("}");
            } else {
                plainSegment();
            }
            segments.add(IntStream.range(start, at).mapToObj(source::word).collect(joining()));
        }
        return segments;
    }

    private void allow(List<String> path) throws SyntaxFault {
        Set<Operation> operations = EnumSet.noneOf(Operation.class);
        do {
            String method = name();
            Arrays.stream(Operation.values())
                    .filter(operation -> method.equals(Words.of(operation))
                            || method.equals(Operation.READ.contains(operation) ? "read" : "write"))
                    .forEach(operations::add);
        } while (take(","));
        if (take(":")) {
            expect("if");
            expression();
        }
        if (!(source.word(at - 2).equals("if") && source.word(at - 1).equals("false"))) {
            allows.add(new Allow(path, operations));
        }
        take(";");
    }

    private void expression() throws SyntaxFault {
        descend();
        operand();
        while (OPERATORS.contains(next()) || next().equals("is")) {
            if (take("is")) {
                require(TYPES.contains(next()), "a type");
                at++;
            } else {
                at++;
                operand();
            }
        }
        if (take("?")) {
            expression();
            expect(":");
            expression();
        }
        depth--;
    }

    private void operand() throws SyntaxFault {
        while (next().equals("!") || next().equals("-")) {
            at++;
        }
        primary();
        while (Set.of(".", "[", "(").contains(next())) {
            if (take(".")) {
                require(NAME.matcher(next()).matches(), "a name");
                at++;
            } else if (take("[")) {
                expression();
                if (take(":")) {
                    expression();
                }
                expect("]");
            } else {
                at++;
                elements(")");
            }
        }
    }

    private void primary() throws SyntaxFault {
        boolean bytes = next().equalsIgnoreCase("b") && source.word(at + 1).matches("(?s)['\"].+");
        if (bytes || LITERAL.matcher(next()).matches()) {
            at += bytes ? 2 : 1;
        } else if (take("(")) {
            expression();
            expect(")");
        } else if (take("[")) {
            elements("]");
        } else if (take("{")) {
            elements("}");
        } else if (next().equals("/")) {
            path();
        } else {
            require(isName(next()), "a value");
            at++;
        }
    }

    private void elements(String end) throws SyntaxFault {
        while (!take(end)) {
            expression();
            if (end.equals("}")) {
                expect(":");
                expression();
            }
            require(take(",") || next().equals(end), "a comma or " + end);
        }
    }

    private void path() throws SyntaxFault {
        while (take("/")) {
            if (take("$") || next().equals("(")) {
                expect("(");
                expression();
                expect(")");
            } else {
                plainSegment();
            }
        }
    }

    private void plainSegment() throws SyntaxFault {
        require(IN_SEGMENT.matcher(next()).matches(), "an id in plain ASCII");
        do {
            at++;
        } while (IN_SEGMENT.matcher(next()).matches()
                && source.tokens().get(at).start()
                        == source.tokens().get(at - 1).end());
    }

    private String name() throws SyntaxFault {
        require(isName(next()), "a name");
        return source.word(at++);
    }

    private static boolean isName(String word) {
        return NAME.matcher(word).matches() && !KEYWORDS.contains(word);
    }

    private void descend() throws SyntaxFault {
        require(++depth <= MAX_DEPTH, "something nested at most " + MAX_DEPTH + " deep");
    }

    private String next() {
        return source.word(at);
    }

    private boolean take(String word) {
        boolean there = next().equals(word);
        at += there ? 1 : 0;
        return there;
    }

    private void expect(String word) throws SyntaxFault {
        require(take(word), word);
    }

    private void require(boolean holds, String wanted) throws SyntaxFault {
        if (!holds) {
            String found = next().isEmpty()
                    ? "the text ends"
                    : "line "
                            + source.text()
                                    .substring(0, source.tokens().get(at).end())
                                    .lines()
                                    .count() + " has " + next();
            throw new SyntaxFault(found + " where " + wanted + " belongs");
        }
    }
}
