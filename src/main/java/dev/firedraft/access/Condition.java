package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thing that must hold for a grant to let a request through. */
public sealed interface Condition {
    record SignedIn() implements Condition {}

    /** The id at this position of the guarded path is the caller's uid. */
    record OwnsId(int index) implements Condition {}

    record Claim(String name, FieldTest test) implements Condition {}

    /** A test of a field of another document, or with a null {@code document} of the guarded one. */
    record OnField(@Nullable DocumentRef document, FieldPath field, FieldTest test) implements Condition {
        /** The string, array or map that must hold the caller's uid, if one must. */
        public Optional<FieldPath> uidField() {
            return CallerKey.in(field)
                    .map(CallerKey::map)
                    .or(() -> Optional.of(field)
                            .filter(any -> test instanceof FieldTest.IsCaller || test instanceof FieldTest.HasCaller));
        }
    }

    record Exists(DocumentRef document) implements Condition {}

    /**
     * A rules expression: the designer's, or one that a grant stands for.
     *
     * @param usesPath whether it names a wildcard of the guarded path
     * @param usesDocument whether it, or a function that it calls, may read the guarded document
     * @param template null for the designer's
     */
    record Custom(
            Term expression,
            boolean usesPath,
            boolean usesDocument,
            @Nullable Template template) implements Condition {
        public Custom(Term expression, boolean usesPath, boolean usesDocument) {
            this(expression, usesPath, usesDocument, null);
        }

        boolean readsCaller() {
            return template != null
                    && Lists.any(expression.flatten(), part -> part.equals(Terms.CALLER) || part.equals(Terms.TOKEN));
        }
    }

    /** An update changes nothing outside these fields. */
    record ChangesOnly(List<FieldPath> fields) implements Condition {}

    /** An update leaves this field as it is. */
    record Keeps(FieldPath field) implements Condition {}

    /** The account is not an anonymous one; with a domain, it has a verified address there. */
    record Account(String emailDomain) implements Condition {}

    /** A test does not hold, as none does on a missing field, claim or document. */
    record Not(Condition test) implements Condition {}

    /**
     * A write does this to a field. One that sets null may also leave the field out.
     *
     * @param type that of the field, or of an array's element
     */
    record Sets(Assignment assignment, FieldType type) implements Condition {}

    /** An update leaves a number as it is, or adds one of these to it. */
    record Moves(FieldPath field, List<Value> steps) implements Condition {}

    /** The other document that this reads, which is billed. */
    default Optional<DocumentRef> lookup() {
        return Optional.ofNullable(match(
                signedIn -> null,
                owns -> null,
                claim -> null,
                OnField::document,
                Exists::document,
                custom -> null,
                only -> null,
                keeps -> null,
                account -> null,
                not -> not.test().lookup().orElse(null),
                sets -> null,
                moves -> null));
    }

    /** What it negates, or else itself. */
    default Condition positive() {
        return this instanceof Not not ? not.test() : this;
    }

    /** Whether it keeps out somebody who has just signed up. */
    default boolean singlesOutCaller() {
        return match(
                signedIn -> false,
                owns -> true,
                claim -> true,
                test -> test.uidField().isPresent() || looksUpCaller(),
                exists -> looksUpCaller(),
                custom -> false,
                only -> false,
                keeps -> false,
                account -> !account.emailDomain().isEmpty(),
                not -> false,
                sets -> false,
                moves -> false);
    }

    default boolean looksUpCaller() {
        return lookup().filter(document -> document.uses(IdTerm.Caller.class)).isPresent();
    }

    /** Whether the rules can test it only for a caller who is signed in. */
    default boolean needsCaller() {
        return positive().singlesOutCaller()
                || positive() instanceof Account
                || (this instanceof Custom custom && custom.readsCaller())
                || (this instanceof Sets sets
                        && (!sets.assignment().value().isLiteral()
                                || CallerKey.in(sets.assignment().field()).isPresent()));
    }

    /** The ids that it takes from the guarded document or its path. */
    default List<IdTerm> ids() {
        return match(
                signedIn -> List.of(),
                owns -> List.of(new IdTerm.Segment(owns.index())),
                claim -> claim.test().operand().stream().toList(),
                test -> Lists.concat(
                        test.document() == null ? List.of() : test.document().segments(),
                        test.test().operand().stream().toList()),
                exists -> exists.document().segments(),
                custom -> custom.template() == null
                        ? List.<IdTerm>of()
                        : custom.template().ids(),
                only -> List.of(),
                keeps -> List.of(),
                account -> List.of(),
                not -> not.test().ids(),
                sets -> List.of(),
                moves -> List.of());
    }

    /** Whether it needs an id from the guarded path, which a collection-group query does not have. */
    default boolean needsPath() {
        return Lists.any(ids(), IdTerm.Segment.class::isInstance)
                || (positive() instanceof Custom custom && custom.usesPath());
    }

    /** The test that it makes of a field of the guarded document itself. */
    default Optional<OnField> onOwnField() {
        return this instanceof OnField test && test.document() == null ? Optional.of(test) : Optional.empty();
    }

    /** Where the guarded document must hold the caller's uid, and nothing else: in a field, or in its path. */
    default Optional<FieldOrWildcard> owner(PathTemplate guarded) {
        return this instanceof OwnsId owns
                ? Optional.of(FieldOrWildcard.at(guarded, owns.index()))
                : onOwnField()
                        .filter(on -> on.test() instanceof FieldTest.IsCaller)
                        .map(on -> FieldOrWildcard.of(on.field()));
    }

    /** The document that it reads: the one that it looks up, or else the guarded one. */
    default PathTemplate subject(PathTemplate guarded) {
        return lookup().map(other -> other.template(guarded)).orElse(guarded);
    }

    /** Whether it asks only about the caller, and so means the same on any collection. */
    default boolean isAboutCallerAlone() {
        return match(
                signedIn -> true,
                owns -> false,
                claim -> claim.test().operand().isEmpty(),
                test -> false,
                exists -> false,
                custom -> false,
                only -> false,
                keeps -> false,
                account -> true,
                not -> not.test().isAboutCallerAlone(),
                sets -> false,
                moves -> false);
    }

    /** Whether it says what a write may do, and not who may make it or when. */
    default boolean isAboutChanges() {
        return match(
                signedIn -> false,
                owns -> false,
                claim -> false,
                test -> false,
                exists -> false,
                custom -> false,
                only -> true,
                keeps -> true,
                account -> false,
                not -> false,
                sets -> true,
                moves -> true);
    }

    /** Whether the other holds whenever this does. False where that cannot be shown. */
    default boolean implies(Condition other) {
        return equals(other)
                || other.match(
                        signedIn -> false,
                        owns -> false,
                        claim -> this instanceof Claim own
                                && own.name().equals(claim.name())
                                && own.test().implies(claim.test()),
                        test -> this instanceof OnField own
                                && Objects.equals(own.document(), test.document())
                                && (own.field().equals(test.field())
                                        ? own.test().implies(test.test())
                                        : test.test() instanceof FieldTest.HasCaller
                                                && own.field().equals(new CallerKey(test.field()).entry())),
                        exists ->
                                this instanceof OnField own && exists.document().equals(own.document()),
                        custom -> false,
                        wider -> this instanceof ChangesOnly only
                                && Lists.all(only.fields(), field -> Lists.any(wider.fields(), field::startsWith)),
                        keeps -> leavesAlone(keeps.field()),
                        account ->
                                this instanceof Account && account.emailDomain().isEmpty(),
                        not -> this instanceof Not denied
                                ? not.test().implies(denied.test())
                                : this instanceof OnField own
                                        && not.test() instanceof OnField test
                                        && Objects.equals(own.document(), test.document())
                                        && own.field().equals(test.field())
                                        && own.test().excludes(test.test()),
                        sets -> false,
                        moves -> leavesAlone(moves.field())
                                || (this instanceof Moves own
                                        && own.field().equals(moves.field())
                                        && moves.steps().containsAll(own.steps())));
    }

    /** Whether an update that passes it cannot have changed this field. */
    default boolean leavesAlone(FieldPath field) {
        return (this instanceof Keeps keeps && field.startsWith(keeps.field()))
                || (this instanceof ChangesOnly only
                        && Lists.none(only.fields(), named -> named.startsWith(field) || field.startsWith(named)));
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<SignedIn, R> ifSignedIn,
            Function<OwnsId, R> ifOwnsId,
            Function<Claim, R> ifClaim,
            Function<OnField, R> ifOnField,
            Function<Exists, R> ifExists,
            Function<Custom, R> ifCustom,
            Function<ChangesOnly, R> ifChangesOnly,
            Function<Keeps, R> ifKeeps,
            Function<Account, R> ifAccount,
            Function<Not, R> ifNot,
            Function<Sets, R> ifSets,
            Function<Moves, R> ifMoves) {
        if (this instanceof SignedIn it) {
            return ifSignedIn.apply(it);
        }
        if (this instanceof OwnsId it) {
            return ifOwnsId.apply(it);
        }
        if (this instanceof Claim it) {
            return ifClaim.apply(it);
        }
        if (this instanceof OnField it) {
            return ifOnField.apply(it);
        }
        if (this instanceof Exists it) {
            return ifExists.apply(it);
        }
        if (this instanceof Custom it) {
            return ifCustom.apply(it);
        }
        if (this instanceof ChangesOnly it) {
            return ifChangesOnly.apply(it);
        }
        if (this instanceof Keeps it) {
            return ifKeeps.apply(it);
        }
        if (this instanceof Account it) {
            return ifAccount.apply(it);
        }
        if (this instanceof Not it) {
            return ifNot.apply(it);
        }
        if (this instanceof Sets it) {
            return ifSets.apply(it);
        }
        return ifMoves.apply((Moves) this);
    }
}
