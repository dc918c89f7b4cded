package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a grant asks, with its roles and alternatives taken apart.
 *
 * @param test a sign-in, an account, an owner, a member, a claim, a field, a document's being there, or custom text
 * @param document the other document that it is asked of; null for the guarded one
 * @param bound what fills that document's wildcards, where the guarded path does not
 */
public record Demand(Grant test, @Nullable PathTemplate document, Map<String, FieldOrWildcard> bound, boolean negated) {
    public static final Demand SIGNED_IN = of(new Grant.SignedIn());

    public static Demand of(Grant test) {
        return new Demand(test, null, Map.of(), false);
    }

    public Demand flipped() {
        return new Demand(test, document, bound, !negated);
    }

    /** Another test of the same document. */
    public Demand asking(Grant other) {
        return new Demand(other, document, bound, false);
    }

    public boolean isCustom() {
        return test instanceof Grant.Custom;
    }

    /** The field of the guarded document that it tests. */
    public Optional<FieldPath> ownField() {
        return test.testedField().filter(field -> document == null);
    }

    public Optional<Match> match() {
        return test.comparison();
    }

    /** What of the guarded document it compares with. */
    public Optional<FieldOrWildcard> operand() {
        return match().flatMap(Match::operand);
    }

    /** The fields of the guarded document that say which document is asked, or what it must hold. */
    public List<FieldPath> pinned() {
        return Stream.concat(bound.values().stream(), operand().stream())
                .flatMap(holder -> holder.field().stream())
                .sorted()
                .toList();
    }

    /** Whether the caller's token alone answers it. */
    public boolean isOfToken() {
        return test instanceof Grant.SignedIn
                || test instanceof Grant.Account
                || (test instanceof Grant.Claim && operand().isEmpty());
    }

    /** Whether only a caller who is signed in can be asked it. */
    boolean needsCaller() {
        return test instanceof Grant.Account || namesCaller();
    }

    /** Whether it keeps out somebody who has just signed up. */
    boolean singlesOutCaller() {
        return !negated
                && (namesCaller()
                        || (test instanceof Grant.Account account
                                && !account.emailDomain().isEmpty()));
    }

    private boolean namesCaller() {
        return test instanceof Grant.Owner
                || test instanceof Grant.Member
                || test instanceof Grant.Claim
                || (document != null && CallerKey.isIn(document))
                || test.testedField().flatMap(CallerKey::in).isPresent()
                || match().equals(Optional.of(new Match.Equals(new Value.Caller())));
    }
}
