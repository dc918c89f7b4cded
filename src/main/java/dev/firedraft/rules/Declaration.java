package dev.firedraft.rules;

import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import java.util.List;
import java.util.Set;

/** What stands between the braces of a service or a match. A {@code source} is as written, less its indentation. */
public sealed interface Declaration {
    int line();

    /** The comments above it, as written; empty where there are none. */
    String comment();

    /** A match, with its own segments: {@code users}, {@code {userId}}, {@code {rest=**}}. */
    record Match(int line, String comment, List<String> path, List<Declaration> body) implements Declaration {}

    record Allow(int line, String comment, String source, Set<Operation> operations, Term condition)
            implements Declaration {}

    record Helper(
            int line, String comment, String source, String name, List<String> parameters, List<Let> lets, Term result)
            implements Declaration {
        public List<Term> terms() {
            return Lists.append(Lists.map(lets, Let::value), result);
        }

        public boolean binds(String variable) {
            return parameters.contains(variable)
                    || lets.stream().anyMatch(let -> let.name().equals(variable));
        }
    }

    record Let(String name, Term value) {}
}
