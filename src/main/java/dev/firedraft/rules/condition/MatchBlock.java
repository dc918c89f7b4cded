package dev.firedraft.rules.condition;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.Term;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The service or a match, with the names that it defines. Names are looked up from where they are written, outwards. */
public final class MatchBlock {
    /** The wildcard that holds the database's id, whatever it is called. */
    public static final Term DATABASE = Term.leaf(Term.Kind.ID, "database");

    /** A function, and where it is defined. */
    public record Defined(Declaration.Helper helper, MatchBlock home) {
        public String name() {
            return helper.name();
        }

        /** What a part of its body means, given its arguments. */
        public Term meaning(Term part, Map<String, Term> arguments) {
            return NormalForm.of(new Inliner().inline(part, home, arguments, 0), Operation.LIST);
        }

        public boolean isGlobal() {
            return home.path.isEmpty();
        }

        /** Whether its own body names a wildcard of a document's path, so that it works only inside its match. */
        public boolean needsPath() {
            return Lists.flatMap(helper.terms(), Term::flatten).stream()
                    .filter(term -> term.kind() == Term.Kind.NAME && !helper.binds(term.text()))
                    .flatMap(name -> home.variable(name.text()).stream())
                    .anyMatch(value -> !value.equals(DATABASE));
        }
    }

    private final @Nullable MatchBlock parent;
    private final String comment;
    private final List<String> segments;
    private final List<String> path;
    final Map<String, Term> variables = new HashMap<>();
    final Map<String, Defined> functions = new LinkedHashMap<>();
    final List<Statement> statements = new ArrayList<>();
    final List<MatchBlock> children = new ArrayList<>();

    MatchBlock(@Nullable MatchBlock parent, String comment, List<String> segments) {
        this.parent = parent;
        this.comment = comment;
        this.segments = segments;
        path = parent == null ? segments : Lists.concat(parent.path, segments);
    }

    public String comment() {
        return comment;
    }

    /** Its own part of the path; none for the service and for {@code /databases/{database}/documents}. */
    public List<String> segments() {
        return segments;
    }

    /** The whole path below {@code documents}. */
    public List<String> path() {
        return path;
    }

    public List<Defined> functions() {
        return List.copyOf(functions.values());
    }

    public List<Statement> statements() {
        return Collections.unmodifiableList(statements);
    }

    public List<MatchBlock> children() {
        return Collections.unmodifiableList(children);
    }

    public Optional<Defined> function(String name) {
        return Optional.ofNullable(functions.get(name))
                .or(() -> parent == null ? Optional.empty() : parent.function(name));
    }

    public Optional<Term> variable(String name) {
        return Optional.ofNullable(variables.get(name))
                .or(() -> parent == null ? Optional.empty() : parent.variable(name));
    }

    /** What an export calls the wildcards that are visible here: the database's, and those that this path names. */
    public Map<String, String> variablesIn(List<String> exported) {
        Map<String, String> names = parent == null ? new HashMap<>() : parent.variablesIn(exported);
        variables.forEach((name, value) -> {
            int at = KnownTerms.position(value).orElse(exported.size());
            boolean named = at < exported.size() && PathTemplate.isWildcard(exported.get(at));
            String inPath = named ? PathTemplate.wildcardName(exported.get(at)) : name;
            names.put(name, value.equals(DATABASE) ? DATABASE.text() : inPath);
        });
        return names;
    }

    /** The functions that a term written here calls itself. */
    public List<Defined> calls(Term term) {
        return Lists.found(
                term.flatten(), part -> part.kind() == Term.Kind.CALL ? function(part.text()) : Optional.empty());
    }

    /** The body of a called function as it would be written here. Empty where a name would change its meaning, or an argument or a {@code let} be worked out several times. */
    public Optional<Term> body(Term call) {
        return (call.kind() == Term.Kind.CALL ? function(call.text()) : Optional.<Defined>empty())
                .filter(called -> called.helper.lets().isEmpty()
                        && called.helper.parameters().size() == call.parts().size()
                        && calls(Term.list(call.parts())).isEmpty()
                        && Lists.all(
                                called.helper.result().flatten(),
                                term -> term.kind() == Term.Kind.CALL
                                        ? function(term.text()).equals(called.home.function(term.text()))
                                        : term.kind() != Term.Kind.NAME
                                                || called.helper.binds(term.text())
                                                || variable(term.text()).equals(called.home.variable(term.text()))))
                .map(called -> substituted(called.helper.result(), called.helper.parameters(), call.parts()));
    }

    private static Term substituted(Term term, List<String> parameters, List<Term> arguments) {
        if (term.kind() == Term.Kind.NAME && parameters.contains(term.text())) {
            return arguments.get(parameters.indexOf(term.text()));
        }
        List<Term> parts = Lists.map(term.parts(), part -> substituted(part, parameters, arguments));
        return parts.equals(term.parts()) ? term : term.withParts(parts);
    }

    /** These functions, and those that they call in turn. */
    public static Set<Defined> withCallees(List<Defined> callers) {
        Set<Defined> all = new HashSet<>();
        Deque<Defined> left = new ArrayDeque<>(callers);
        while (!left.isEmpty()) {
            Defined next = left.pop();
            if (all.add(next)) {
                left.addAll(Lists.flatMap(next.helper().terms(), next.home()::calls));
            }
        }
        return all;
    }
}
