package dev.firedraft.rules;

import dev.firedraft.rules.Term.Kind;
import dev.firedraft.rules.grammar.SecurityRulesBaseVisitor;
import dev.firedraft.rules.grammar.SecurityRulesParser;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Term} of the parser's tree of an expression. */
final class TermBuilder extends SecurityRulesBaseVisitor<Term> {
    private static final Pattern PLAIN_STRING = Pattern.compile("(?:[^\\\\]++|\\\\['\"\\\\]|\\\\u\\p{XDigit}{4})*+");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");
    private static final Set<String> TYPES = Set.of(
            "bool bytes constraint duration float int latlng list map map_diff number path set string timestamp vector"
                    .split(" "));

    private int depth;

    private final boolean strict;

    TermBuilder(boolean strict) {
        this.strict = strict;
    }

    /** The parser reads {@code a.b.c} and {@code a + b + c} in a loop, and leaves a tree as deep as they are long. */
    @Override
    public Term visit(ParseTree tree) {
        if (++depth > (strict ? RulesReader.COMPILED_DEPTH : RulesReader.MAX_DEPTH)) {
            throw RulesReader.tooDeep(((ParserRuleContext) tree).start);
        }
        Term term = super.visit(tree);
        depth--;
        return term;
    }

    @Override
    public Term visitMember(SecurityRulesParser.MemberContext member) {
        return term(
                member.arguments() == null ? Kind.MEMBER : Kind.METHOD,
                member.word().getText(),
                Lists.insert(arguments(member.arguments()), 0, member.expression()),
                member);
    }

    @Override
    public Term visitIndex(SecurityRulesParser.IndexContext index) {
        Term term = term(Kind.OPERATION, "[]", index.expression(), index);
        return term.parts().size() == 2 && term.part(1).kind() == Kind.STRING
                ? new Term(Kind.MEMBER, term.part(1).text(), List.of(term.part(0)), term.span())
                : term;
    }

    @Override
    public Term visitUnary(SecurityRulesParser.UnaryContext unary) {
        Term term = term(Kind.OPERATION, unary.operator.getText(), List.of(unary.expression()), unary);
        return term.is("-")
                        && term.part(0).kind() == Kind.NUMBER
                        && !term.part(0).text().startsWith("-")
                ? new Term(Kind.NUMBER, "-" + term.part(0).text(), List.of(), term.span())
                : term;
    }

    @Override
    public Term visitBinary(SecurityRulesParser.BinaryContext binary) {
        String operator = binary.operator.getText();
        boolean chains = operator.equals("&&") || operator.equals("||");
        Deque<SecurityRulesParser.ExpressionContext> operands = new ArrayDeque<>(binary.expression());
        while (chains
                && operands.getFirst() instanceof SecurityRulesParser.BinaryContext left
                && left.operator.getText().equals(operator)) {
            operands.pop();
            operands.push(left.expression(1));
            operands.push(left.expression(0));
        }

        return term(Kind.OPERATION, operator, List.copyOf(operands), binary);
    }

    @Override
    public Term visitTypeTest(SecurityRulesParser.TypeTestContext test) {
        if (strict && !TYPES.contains(test.NAME().getText())) {
            throw new SyntaxFault(
                    test.NAME().getSymbol(),
                    "The rules language has no type " + test.NAME().getText() + ".");
        }
        return new Term(
                Kind.OPERATION,
                "is",
                List.of(
                        visit(test.expression()),
                        Term.leaf(Kind.STRING, test.NAME().getText())),
                Span.of(test));
    }

    @Override
    public Term visitChoice(SecurityRulesParser.ChoiceContext choice) {
        return term(Kind.OPERATION, "?", choice.expression(), choice);
    }

    @Override
    public Term visitBracketed(SecurityRulesParser.BracketedContext bracketed) {
        return visit(bracketed.expression());
    }

    @Override
    public Term visitList(SecurityRulesParser.ListContext list) {
        return term(
                Kind.LIST,
                "",
                list.elements() == null ? List.of() : list.elements().expression(),
                list);
    }

    @Override
    public Term visitMap(SecurityRulesParser.MapContext map) {
        return term(
                Kind.MAP,
                "",
                map.entry().stream()
                        .flatMap(entry -> entry.expression().stream())
                        .toList(),
                map);
    }

    @Override
    public Term visitPath(SecurityRulesParser.PathContext path) {
        return new Term(
                Kind.PATH,
                "",
                Lists.map(
                        path.segment(),
                        segment -> segment.expression() == null
                                ? Term.leaf(Kind.STRING, segment.getText().substring(1))
                                : visit(segment.expression())),
                Span.of(path));
    }

    @Override
    public Term visitNamed(SecurityRulesParser.NamedContext named) {
        return term(
                named.arguments() == null ? Kind.NAME : Kind.CALL,
                named.name().getText(),
                arguments(named.arguments()),
                named);
    }

    @Override
    public Term visitLiteral(SecurityRulesParser.LiteralContext literal) {
        String text = literal.getText();
        if (literal.STRING() == null || !PLAIN_STRING.matcher(text).matches()) {
            return Term.leaf(literal.NUMBER() == null ? Kind.OTHER_LITERAL : Kind.NUMBER, text);
        }
        String value = ESCAPE.matcher(text.substring(1, text.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1).length() == 1
                                ? escape.group(1)
                                : Character.toString(
                                        Integer.parseInt(escape.group(1).substring(1), 16))));
        return new Term(Kind.STRING, value, List.of(), Span.of(literal));
    }

    private static List<SecurityRulesParser.ExpressionContext> arguments(
            SecurityRulesParser.@Nullable ArgumentsContext arguments) {
        return arguments == null || arguments.elements() == null
                ? List.of()
                : arguments.elements().expression();
    }

    private Term term(
            Kind kind, String text, List<SecurityRulesParser.ExpressionContext> parts, ParserRuleContext whole) {
        return new Term(kind, text, Lists.map(parts, this::visit), Span.of(whole));
    }
}
