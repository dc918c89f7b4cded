package dev.firedraft.rules;

import dev.firedraft.firestore.Operation;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What stands between the braces of a service or a match. One that was not parsed has line 0 and no {@code source}. */
public sealed interface Declaration {
    int line();

    /** The comments above it as they are written, or the words of one that is to be printed; empty for none. */
    String comment();

    /** A match, with its own segments: {@code users}, {@code {userId}}, {@code {rest=**}}. */
    record Match(int line, String comment, List<String> path, List<Declaration> body) implements Declaration {}

    /** A function, whose {@code source} is as written, less its indentation. */
    record Allow(int line, String comment, String source, Set<Operation> operations, Term condition)
            implements Declaration {
        public static Allow of(Set<Operation> operations, Term condition) {
            return new Allow(0, "", "", operations, condition);
        }
    }

    /**
     * A function.
     *
     * @param head its name and parameters, as a call
     */
    record Helper(int line, String comment, String source, Term head, List<Let> lets, Term result)
            implements Declaration {
        public String name() {
            return head.text();
        }

        public List<String> parameters() {
            return Lists.map(head.parts(), Term::text);
        }

        public List<Term> terms() {
            return Lists.append(Lists.map(lets, Let::value), result);
        }

        public boolean binds(String variable) {
            return parameters().contains(variable)
                    || Lists.any(lets, let -> let.name().equals(variable));
        }
    }

    record Let(String name, Term value) {}

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(Function<Match, R> ifMatch, Function<Allow, R> ifAllow, Function<Helper, R> ifHelper) {
        if (this instanceof Match match) {
            return ifMatch.apply(match);
        }
        if (this instanceof Allow allow) {
            return ifAllow.apply(allow);
        }
        return ifHelper.apply((Helper) this);
    }
}
