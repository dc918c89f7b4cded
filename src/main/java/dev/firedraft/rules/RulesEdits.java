package dev.firedraft.rules;

import static java.util.Objects.requireNonNull;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Renames in rules text by its tree, and leaves every other character as it is. */
public final class RulesEdits {
    private final List<Replacement> replacements = new ArrayList<>();

    private record Replacement(Span span, String text) {}

    private RulesEdits() {}

    /** An expression with variables and functions renamed all at once. One that does not parse stays as it is. */
    public static String inExpression(String text, UnaryOperator<String> variables, UnaryOperator<String> functions) {
        RulesEdits edits = new RulesEdits();
        RulesReader.wellFormed(text).ifPresent(term -> edits.rename(term, variables, functions));
        return edits.applied(text);
    }

    /** The same for well-formed declarations. What a function binds keeps its name. */
    public static String inDeclarations(String text, UnaryOperator<String> variables, UnaryOperator<String> functions) {
        RulesEdits edits = new RulesEdits();
        RulesReader.looseDeclarations(text).forEach(declaration -> edits.rename(declaration, variables, functions));
        return edits.applied(text);
    }

    /** An expression with other fields in the place of {@code resource.data.a.b} and {@code request.resource.data['a']}. */
    public static String withFields(String text, UnaryOperator<FieldPath> change) {
        RulesEdits edits = new RulesEdits();
        RulesReader.wellFormed(text).ifPresent(term -> edits.changeFields(term, change));
        return edits.applied(text);
    }

    private RulesEdits rename(
            Declaration declaration, UnaryOperator<String> variables, UnaryOperator<String> functions) {
        return declaration.match(
                match -> {
                    match.body().forEach(inner -> rename(inner, variables, functions));
                    return this;
                },
                allow -> rename(allow.condition(), variables, functions),
                helper -> rename(
                        Term.list(Lists.append(helper.terms(), helper.head())),
                        name -> helper.binds(name) ? name : variables.apply(name),
                        functions));
    }

    private RulesEdits rename(Term whole, UnaryOperator<String> variables, UnaryOperator<String> functions) {
        for (Term term : whole.flatten()) {
            Span span = term.span();
            if (span != null && (term.kind() == Term.Kind.NAME || term.kind() == Term.Kind.CALL)) {
                replace(
                        new Span(
                                span.input(),
                                span.start(),
                                span.start() + term.text().length() - 1),
                        (term.kind() == Term.Kind.NAME ? variables : functions).apply(term.text()));
            }
        }
        return this;
    }

    private void changeFields(Term term, UnaryOperator<FieldPath> change) {
        List<String> keys = new ArrayList<>();
        Term data = term;
        while (data.kind() == Term.Kind.MEMBER && !data.equals(Terms.STORED) && !data.equals(Terms.INCOMING)) {
            keys.add(0, data.text());
            data = data.part(0);
        }
        if (keys.isEmpty() || data.kind() != Term.Kind.MEMBER) {
            data.parts().forEach(part -> changeFields(part, change));
            return;
        }
        List<String> changed = change.apply(new FieldPath(keys)).segments();
        if (!changed.equals(keys)) {
            for (String key : changed) {
                data = data.member(key);
            }
            replace(requireNonNull(term.span()), RulesPrinter.line(data));
        }
    }

    private void replace(Span span, String text) {
        replacements.add(new Replacement(span, text));
    }

    private String applied(String text) {
        StringBuilder result = new StringBuilder(text);
        for (Replacement next : Lists.sorted(
                replacements, Comparator.comparingInt(one -> -one.span().start()))) {
            result.replace(
                    text.offsetByCodePoints(0, next.span().start()),
                    text.offsetByCodePoints(0, next.span().stop() + 1),
                    next.text());
        }
        return result.toString();
    }
}
