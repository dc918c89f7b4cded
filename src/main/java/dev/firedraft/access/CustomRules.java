package dev.firedraft.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.RulesCost;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.ParsedRules;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements that are no collection's grants: a model's {@code rulesFile}, or else its {@code matches} and {@code customRules}. */
public final class CustomRules {
    private static final int MAX_CALL_DEPTH = 20;

    static final CustomRules NONE = new CustomRules(Model.named(""));

    private final String text;
    private final @Nullable KeptRules file;
    private final ParsedRules parsed;
    private final Optional<String> fault;
    private final Map<String, Declaration.Helper> functions = new HashMap<>();
    private final Map<String, Integer> costs = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    public CustomRules(Model model) {
        this(model, List.of());
    }

    CustomRules(Model model, List<WideGuard> matches) {
        file = model.keptRules();
        text = file == null ? model.customRules() : file.text();
        String database = model.database().id();
        if (file != null) {
            parsed = file.problem().isEmpty() ? ParsedRules.of(text, database) : ParsedRules.failed(file.problem(), 0);
            fault = Optional.of(parsed.fault()).filter(reason -> !reason.isEmpty());
            return;
        }
        List<Declaration> body = List.of();
        String syntax = null;
        try {
            body = text.isBlank() ? body : RulesReader.declarations(text);
        } catch (SyntaxFault wrong) {
            syntax = wrong.getMessage();
        }
        fault = Optional.ofNullable(syntax);
        parsed = ParsedRules.ofDatabase(Lists.concat(Lists.map(matches, WideGuard::declaration), body), database);
        body.forEach(this::addNames);
        Lists.ofType(body, Declaration.Helper.class).forEach(helper -> functions.put(helper.name(), helper));
        functions.keySet().forEach(function -> expressionsOf(function, 0));
    }

    /** The file that holds all the rules, where the model has one. Its grants then count for nothing. */
    public Optional<KeptRules> wholeFile() {
        return Optional.ofNullable(file);
    }

    /** Where and why the text cannot be read, or would not compile. It then allows nothing. */
    public Optional<String> fault() {
        return fault;
    }

    public int lineOfFault() {
        return parsed.line();
    }

    /** Whether what it allows is not known, since it has a fault as a file, or is too large to write out. */
    public boolean isOpaque() {
        return !parsed.fault().isEmpty();
    }

    public String text() {
        return text;
    }

    public RuleStatements statements() {
        return parsed.statements();
    }

    /** {@code line 12 of firestore.rules}. */
    public String placeOf(int line) {
        return "line " + line + " of " + (file == null ? "customRules" : file.path());
    }

    /** The same for a line that a statement runs, unless it stands for one of the model's matches. */
    public String placeOf(Statement statement, int line) {
        return statement.allow().line() == 0 ? "the match " + MatchPaths.plain(statement.path()) : placeOf(line);
    }

    /** The variables, functions, members and segments of {@code customRules}. */
    public Set<String> names() {
        return Collections.unmodifiableSet(names);
    }

    /** The statements that can let this through, whatever the grants say. */
    public List<Statement> allowing(PathTemplate document, Operation operation) {
        return Lists.filter(statements().covering(document), statement -> statement.allows(operation));
    }

    /** The expressions in the body of the custom function with this name; 0 where there is none. */
    public int expressionsOf(String function) {
        return costs.getOrDefault(function, 0);
    }

    boolean defines(String function) {
        return functions.containsKey(function);
    }

    private void addNames(Declaration declaration) {
        List<Term> terms = declaration.match(
                match -> {
                    match.body().forEach(this::addNames);
                    return Lists.map(match.path(), segment -> Terms.name(MatchPaths.variable(segment)));
                },
                allow -> List.of(allow.condition()),
                helper -> Lists.append(helper.terms(), helper.head()));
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
