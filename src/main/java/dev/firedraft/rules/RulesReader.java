package dev.firedraft.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Figures;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.firestore.Limits;
import dev.firedraft.support.json.Json;
import dev.firedraft.rules.grammar.SecurityRulesLexer;
import dev.firedraft.rules.grammar.SecurityRulesParser;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;

/** Parses rules. The first fault ends the reading, since a guess at the rest could change who has access. */
public final class RulesReader {
    /** Of brackets, operators and matches. Firestore's compiler stops at about 100. */
    static final int MAX_DEPTH = 150;
    /** Twice what Firestore takes, so that a file which has just outgrown it can still be looked at. */
    public static final int MAX_BYTES = 2 * Limits.RULES_BYTES;

    private static final int LONGEST_QUOTE = 40;

    private final SecurityRulesParser parser;
    private final TermBuilder terms = new TermBuilder();

    private static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final int line;
        private final int column;

        Fault(Token at, String reason) {
            super(reason, null, false, false);
            line = at.getLine();
            column = at.getCharPositionInLine() + 1;
        }
    }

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

    private RulesReader(String text) {
        parser = new ShallowParser(text);
    }

    /** The text of a rules file, with LF line endings and no byte-order mark. */
    public static String text(Path file) throws FileProblem {
        byte[] content = InputFiles.read(file);
        if (content.length > MAX_BYTES) {
            throw new FileProblem(
                    file.toString(),
                    "The file is larger than " + Figures.number(MAX_BYTES) + " bytes. Firestore takes rules of "
                            + Figures.number(Limits.RULES_BYTES) + " at most.");
        }
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(content))
                    .toString()
                    .replaceFirst("^\uFEFF", "")
                    .replaceAll("\r\n?", "\n");
        } catch (CharacterCodingException e) {
            throw new FileProblem(file.toString(), InputFiles.NOT_UTF_8);
        }
    }

    public static RulesFile parse(String name, String text) throws FileProblem {
        try {
            return new RulesReader(text).file(name);
        } catch (Fault fault) {
            throw new FileProblem(name, fault.line, fault.column, String.valueOf(fault.getMessage()));
        }
    }

    /** For an expression that is known to be well formed. */
    public static Term expression(String text) {
        RulesReader reader = new RulesReader(text);
        return reader.terms.visit(reader.parser.expression());
    }

    /** The text with variables and functions renamed all at once, in match paths too. Strings, comments and members stay. */
    public static String renamed(String text, Map<String, String> variables, UnaryOperator<String> functions) {
        SecurityRulesLexer lexer = lexer(text);
        List<? extends Token> tokens = lexer.getAllTokens();
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            String name = token.getType() == SecurityRulesLexer.WILDCARD
                    ? token.getText().replaceAll("\\W", "")
                    : token.getText();
            String before = at == 0 ? "" : tokens.get(at - 1).getText();
            boolean called =
                    at + 1 < tokens.size() && tokens.get(at + 1).getText().equals("(");
            String other = called ? functions.apply(name) : variables.getOrDefault(name, name);
            if (!other.equals(name) && !before.equals(".") && !before.equals("is")) {
                result.append(lexer.getInputStream().getText(Interval.of(copied, token.getStartIndex() - 1)))
                        .append(token.getText().replace(name, other));
                copied = token.getStopIndex() + 1;
            }
        }
        return result
                + lexer.getInputStream()
                        .getText(Interval.of(copied, lexer.getInputStream().size() - 1));
    }

    static RuntimeException tooDeep(Token at) {
        return new Fault(at, "This is nested deeper than Firestore compiles.");
    }

    private static SecurityRulesLexer lexer(String text) {
        return new SecurityRulesLexer(CharStreams.fromString(text));
    }

    private RulesFile file(String name) {
        SecurityRulesParser.FileContext file;
        try {
            file = parser.file();
        } catch (ParseCancellationException stopped) {
            throw unexpected((RecognitionException) requireNonNull(stopped.getCause()));
        }
        String service = file.service.stream().map(Token::getText).collect(joining("."));
        if (!service.equals("cloud.firestore")) {
            throw new Fault(file.service.get(0), "These are rules for " + service + ", not for cloud.firestore.");
        }
        String version =
                file.version() == null ? "1" : file.version().STRING().getText().replaceAll("['\"]", "");
        if (!version.matches("[12]")) {
            throw new Fault(file.version().start, "The rules_version is neither '1' nor '2'.");
        }
        return new RulesFile(
                name,
                Integer.parseInt(version),
                Stream.concat(file.function().stream().map(this::helper), body(file.body()).stream())
                        .toList());
    }

    private static Fault unexpected(RecognitionException cause) {
        Token token = cause.getOffendingToken();
        String text = token.getText();
        if (token.getType() == SecurityRulesLexer.UNCLOSED) {
            return new Fault(token, "This comment is never closed.");
        }
        if (text.equals("'") || text.equals("\"")) {
            return new Fault(token, "This string is not closed on its line.");
        }
        if (token.getType() == Token.EOF) {
            return new Fault(token, "The file ends before its rules do.");
        }
        return new Fault(
                token,
                "The rules language has no place for "
                        + Json.quote(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text)
                        + " here.");
    }

    private List<Declaration> body(SecurityRulesParser.BodyContext body) {
        List<Declaration> declarations = new ArrayList<>();
        for (ParseTree child : body.children) {
            if (child instanceof SecurityRulesParser.FunctionContext function) {
                declarations.add(helper(function));
            } else if (child instanceof SecurityRulesParser.AllowContext allow) {
                declarations.add(allow(allow));
            } else if (child instanceof SecurityRulesParser.MatchContext match) {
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
                function.name(0).getText(),
                Lists.map(function.parameters, ParserRuleContext::getText),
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
                                throw new Fault(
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
        return (" ".repeat(Math.min(context.start.getCharPositionInLine(), MAX_DEPTH)) + TermBuilder.source(context))
                .stripIndent()
                .strip();
    }
}
