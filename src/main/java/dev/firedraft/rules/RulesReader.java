package dev.firedraft.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.firedraft.firestore.Operation;
import dev.firedraft.rules.grammar.SecurityRulesLexer;
import dev.firedraft.rules.grammar.SecurityRulesParser;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;

/** The one parser of rules. The first fault ends the reading with a {@link SyntaxFault}, since a guess at the rest could change who has access. */
public final class RulesReader {
    /** Of brackets, operators and matches, in a file that is only read. Firestore's compiler stops at about 100. */
    static final int MAX_DEPTH = 150;

    static final int COMPILED_DEPTH = 100;

    private static final int LONGEST_QUOTE = 40;

    private final SecurityRulesParser parser;
    private final TermBuilder terms;

    /** Whether the text is to go into generated rules, so that all which the compiler refuses must be refused here. */
    private final boolean strict;

    /** Counts its own recursion, so that no text can overflow the stack. */
    private static final class ShallowParser extends SecurityRulesParser {
        ShallowParser(String text) {
            super(new CommonTokenStream(lexer(text)));
            removeErrorListeners();
            setErrorHandler(new BailErrorStrategy());
            getInterpreter().setPredictionMode(PredictionMode.SLL);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            requireShallow(context);
            super.enterRule(context, state, rule);
        }

        @Override
        public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
            requireShallow(context);
            super.enterRecursionRule(context, state, rule, precedence);
        }

        /** A match takes two rules of the grammar, and a call three. */
        private void requireShallow(ParserRuleContext context) {
            if (context.depth() > 2 * MAX_DEPTH) {
                throw tooDeep(getCurrentToken());
            }
        }
    }

    private RulesReader(String text, boolean strict) {
        parser = new ShallowParser(text);
        terms = new TermBuilder(strict);
        this.strict = strict;
    }

    public static RulesFile file(String name, String text) {
        return new RulesReader(text, false).file(name);
    }

    /** Functions, matches and allows, without the service and the database round them. */
    public static List<Declaration> declarations(String text) {
        return new RulesReader(text, true).declarations();
    }

    static List<Declaration> looseDeclarations(String text) {
        return new RulesReader(text, false).declarations();
    }

    public static Term expression(String text) {
        return new RulesReader(text, true).expression();
    }

    static Optional<Term> wellFormed(String text) {
        try {
            return Optional.of(new RulesReader(text, false).expression());
        } catch (SyntaxFault fault) {
            return Optional.empty();
        }
    }

    /** An expression that prints as it is written, without its comments and line breaks. */
    public static Term verbatim(String text) {
        RulesReader reader = new RulesReader(text, true);
        Term tree = reader.expression();
        TokenStream tokens = reader.parser.getTokenStream();
        StringBuilder line = new StringBuilder();
        for (int at = 0; tokens.get(at).getType() != Token.EOF; at++) {
            boolean apart = at > 0
                    && tokens.get(at).getStartIndex() > tokens.get(at - 1).getStopIndex() + 1;
            line.append(apart ? " " : "").append(tokens.get(at).getText());
        }
        return new Term(Term.Kind.VERBATIM, line.toString(), List.of(tree), null);
    }

    private Term expression() {
        return terms.visit(parsed(parser::condition).expression());
    }

    private List<Declaration> declarations() {
        return body(parsed(parser::members));
    }

    private <T> T parsed(Supplier<T> rule) {
        try {
            return rule.get();
        } catch (ParseCancellationException stopped) {
            throw unexpected((RecognitionException) requireNonNull(stopped.getCause()));
        }
    }

    static RuntimeException tooDeep(Token at) {
        return new SyntaxFault(at, "This is nested deeper than Firestore compiles.");
    }

    private static SecurityRulesLexer lexer(String text) {
        return new SecurityRulesLexer(CharStreams.fromString(text));
    }

    private RulesFile file(String name) {
        SecurityRulesParser.FileContext file = parsed(parser::file);
        String service = file.service.stream().map(Token::getText).collect(joining("."));
        if (!service.equals("cloud.firestore")) {
            throw new SyntaxFault(file.service.get(0), "These are rules for " + service + ", not for cloud.firestore.");
        }
        String version =
                file.version() == null ? "1" : file.version().STRING().getText().replaceAll("['\"]", "");
        if (!version.matches("[12]")) {
            throw new SyntaxFault(file.version().start, "The rules_version is neither '1' nor '2'.");
        }
        return new RulesFile(
                name,
                Integer.parseInt(version),
                Stream.concat(file.function().stream().map(this::helper), body(file.body()).stream())
                        .toList());
    }

    private SyntaxFault unexpected(RecognitionException cause) {
        Token token = cause.getOffendingToken();
        String text = token.getText();
        if (token.getType() == SecurityRulesLexer.UNCLOSED) {
            return new SyntaxFault(token, "This comment is never closed.");
        }
        if (text.equals("'") || text.equals("\"")) {
            return new SyntaxFault(token, "This string is not closed on its line.");
        }
        if (token.getType() == Token.EOF) {
            return new SyntaxFault(token, strict ? "The text ends too soon." : "The file ends before its rules do.");
        }
        return new SyntaxFault(
                token,
                "The rules language has no place for "
                        + Json.quote(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text)
                        + " here.");
    }

    private List<Declaration> body(ParserRuleContext body) {
        Set<String> functions = new HashSet<>();
        List<Declaration> declarations = new ArrayList<>();
        for (ParseTree child : body.children) {
            if (child instanceof SecurityRulesParser.FunctionContext function) {
                if (!functions.add(function.name(0).getText()) && strict) {
                    throw new SyntaxFault(
                            function.start, "The function " + function.name(0).getText() + " is defined twice here.");
                }
                declarations.add(helper(function));
            } else if (child instanceof SecurityRulesParser.AllowContext allow) {
                declarations.add(allow(allow));
            } else if (child instanceof SecurityRulesParser.MatchContext match) {
                if (strict && match.body().getChildCount() == 2) {
                    throw new SyntaxFault(match.start, "This match is empty.");
                }
                declarations.add(new Declaration.Match(
                        match.start.getLine(),
                        above(match.start),
                        Lists.map(
                                match.segments,
                                segment -> segment.getText().substring(1).replaceAll("[ \t]", "")),
                        body(match.body())));
            }
        }
        return List.copyOf(declarations);
    }

    private Declaration helper(SecurityRulesParser.FunctionContext function) {
        return new Declaration.Helper(
                function.start.getLine(),
                above(function.start),
                written(function),
                new Term(
                        Term.Kind.CALL,
                        function.name(0).getText(),
                        Lists.map(function.parameters, parameter -> Terms.name(parameter.getText())),
                        Span.of(function.name(0))),
                Lists.map(
                        function.let(),
                        let -> new Declaration.Let(let.name().getText(), terms.visit(let.expression()))),
                terms.visit(function.expression()));
    }

    private Declaration allow(SecurityRulesParser.AllowContext allow) {
        Set<Operation> operations = EnumSet.noneOf(Operation.class);
        allow.NAME()
                .forEach(method -> operations.addAll(
                        switch (method.getText()) {
                            case "read" -> Operation.READ;
                            case "write" -> Operation.WRITE;
                            case "get", "list", "create", "update", "delete" ->
                                Set.of(Operation.valueOf(method.getText().toUpperCase(Locale.ROOT)));
                            default ->
                                throw new SyntaxFault(
                                        method.getSymbol(),
                                        Json.quote(method.getText())
                                                + " is none of read, write, get, list, create, update and delete.");
                        }));
        return new Declaration.Allow(
                allow.start.getLine(),
                above(allow.start),
                written(allow),
                operations,
                allow.expression() == null ? Term.TRUE : terms.visit(allow.expression()));
    }

    /** The comments between the previous token and this one, but for one that ends the previous line. */
    private String above(Token first) {
        int from = first.getTokenIndex() == 0
                ? first.getStartIndex()
                : parser.getTokenStream().get(first.getTokenIndex() - 1).getStopIndex() + 1;
        return first.getInputStream()
                .getText(Interval.of(from, first.getStartIndex() - 1))
                .replaceFirst("^[ \t]*//.*", "")
                .stripTrailing()
                .stripIndent()
                .strip();
    }

    private static String written(ParserRuleContext context) {
        return (" ".repeat(Math.min(context.start.getCharPositionInLine(), MAX_DEPTH))
                        + Span.of(context).text())
                .stripIndent()
                .strip();
    }
}
