package dev.firedraft.checks.written;

import dev.firedraft.firestore.Operation;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Finds where a statement reads a document that its requests do not have: the stored one in a create, the new one in a delete. */
final class AbsentDocuments {
    private static final Term REQUEST = Terms.name("request");
    private static final Term STORED = Terms.name("resource");
    private static final Term INCOMING = REQUEST.member("resource");

    private AbsentDocuments() {}

    /** {@code fault} is given the name that starts the first such read, and a title. */
    static void in(Statement statement, BiConsumer<Term, String> fault) {
        Set<Operation> operations = statement.allow().operations();
        if (operations.equals(Set.of(Operation.CREATE))) {
            unguardedRead(statement, STORED)
                    .ifPresent(name -> fault.accept(
                            name, "A rule for creating reads resource, which is null until the document exists"));
        } else if (statement.allows(Operation.DELETE)
                && !statement.allows(Operation.CREATE)
                && !statement.allows(Operation.UPDATE)) {
            unguardedRead(statement, INCOMING)
                    .ifPresent(name -> fault.accept(
                            name, "A rule for deleting reads request.resource, which only a create or an update has"));
        }
    }

    private static Optional<Term> unguardedRead(Statement statement, Term document) {
        // With functions written out, since an argument or a let that fails does harm only where it is used.
        List<Term> terms = statement.inlinedAt(statement.path().size()).flatten();
        if (Lists.any(terms, term -> guards(term, document))) {
            return Optional.empty();
        }
        return Lists.first(
                        terms,
                        term -> term.kind() == Term.Kind.MEMBER && term.part(0).equals(document))
                .flatMap(read -> Lists.first(read.flatten(), term -> term.kind() == Term.Kind.NAME));
    }

    /** A function that several operations share tells them apart in one of these ways. */
    private static boolean guards(Term term, Term document) {
        return term.equals(REQUEST.member("method"))
                || ((term.is("==") || term.is("!=")) && term.parts().containsAll(List.of(document, Terms.NULL)));
    }
}
