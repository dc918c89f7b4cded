package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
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

    record Claim(String name, Value value) implements Condition {}

    /** A test of a field of another document, or with a null {@code document} of the guarded one. */
    record OnField(@Nullable DocumentRef document, FieldPath field, FieldTest test) implements Condition {
        /** The string, array or map that must hold the caller's uid, if one must. */
        public Optional<FieldPath> uidField() {
            return CallerKey.in(field)
                    .map(CallerKey::map)
                    .or(() -> test.match(
                            isCaller -> Optional.of(field), hasCaller -> Optional.of(field), is -> Optional.empty()));
        }
    }

    record Exists(DocumentRef document) implements Condition {}

    /**
     * A rules expression of the designer's.
     *
     * @param usesPath whether it names a wildcard of the guarded path
     * @param usesDocument whether it, or a function that it calls, may read the guarded document
     */
    record Custom(Term expression, boolean usesPath, boolean usesDocument) implements Condition {}

    /** An update changes nothing outside these fields. */
    record ChangesOnly(List<FieldPath> fields) implements Condition {}

    /** An update leaves this field as it is. */
    record Keeps(FieldPath field) implements Condition {}

    sealed interface FieldTest {
        /** One function for each kind, so that the compiler lists what a new kind must handle. */
        default <R> R match(
                Function<IsCaller, R> ifIsCaller, Function<HasCaller, R> ifHasCaller, Function<Is, R> ifIs) {
            if (this instanceof IsCaller isCaller) {
                return ifIsCaller.apply(isCaller);
            }
            if (this instanceof HasCaller hasCaller) {
                return ifHasCaller.apply(hasCaller);
            }
            return ifIs.apply((Is) this);
        }
    }

    record IsCaller() implements FieldTest {}

    /** The uid is an element of an array, or with {@code asKey} a key of a map. */
    record HasCaller(boolean asKey) implements FieldTest {}

    record Is(Value value, FieldType type) implements FieldTest {}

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
                keeps -> null));
    }

    /** Whether it tells one signed-in user from another. */
    default boolean singlesOutCaller() {
        return lookup().filter(document -> document.uses(IdTerm.Caller.class)).isPresent()
                || match(
                        signedIn -> false,
                        owns -> true,
                        claim -> true,
                        test -> test.uidField().isPresent(),
                        exists -> false,
                        custom -> false,
                        only -> false,
                        keeps -> false);
    }

    /** Whether it needs an id from the guarded path, which a collection-group query does not have. */
    default boolean needsPath() {
        return lookup().filter(document -> document.uses(IdTerm.Segment.class)).isPresent()
                || match(
                        signedIn -> false,
                        owns -> true,
                        claim -> false,
                        test -> false,
                        exists -> false,
                        Custom::usesPath,
                        only -> false,
                        keeps -> false);
    }

    /** Whether it asks only about the caller, and so means the same on any collection. */
    default boolean isAboutCallerAlone() {
        return match(
                signedIn -> true,
                owns -> false,
                claim -> true,
                test -> false,
                exists -> false,
                custom -> false,
                only -> false,
                keeps -> false);
    }

    /** Whether such an actor can pass it, whatever documents hold. */
    default boolean mayAdmit(Actor actor) {
        return match(
                signedIn -> actor != Actor.Plain.ANONYMOUS,
                owns -> true,
                claim -> actor instanceof Actor.WithClaims token
                        && token.claims().containsKey(claim.name())
                        && Literals.same(
                                Objects.requireNonNull(token.claims().get(claim.name())),
                                claim.value(),
                                FieldType.STRING),
                test -> true,
                exists -> true,
                custom -> true,
                only -> true,
                keeps -> true);
    }

    /** Whether the other holds whenever this does. False where that cannot be shown. */
    default boolean implies(Condition other) {
        return equals(other)
                || (this instanceof ChangesOnly only
                        && other.match(
                                signedIn -> false,
                                owns -> false,
                                claim -> false,
                                test -> false,
                                exists -> false,
                                custom -> false,
                                wider ->
                                        Lists.all(only.fields(), field -> Lists.any(wider.fields(), field::startsWith)),
                                keeps -> Lists.none(
                                        only.fields(),
                                        field -> field.startsWith(keeps.field())
                                                || keeps.field().startsWith(field))));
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
            Function<Keeps, R> ifKeeps) {
        if (this instanceof SignedIn signedIn) {
            return ifSignedIn.apply(signedIn);
        }
        if (this instanceof OwnsId ownsId) {
            return ifOwnsId.apply(ownsId);
        }
        if (this instanceof Claim claim) {
            return ifClaim.apply(claim);
        }
        if (this instanceof OnField onField) {
            return ifOnField.apply(onField);
        }
        if (this instanceof Exists exists) {
            return ifExists.apply(exists);
        }
        if (this instanceof Custom custom) {
            return ifCustom.apply(custom);
        }
        if (this instanceof ChangesOnly changesOnly) {
            return ifChangesOnly.apply(changesOnly);
        }
        return ifKeeps.apply((Keeps) this);
    }

    /** Where the guarded document must hold the caller's uid, and nothing else: in a field, or in its path. */
    default Optional<FieldOrWildcard> owner(PathTemplate guarded) {
        if (this instanceof OwnsId owns) {
            return Optional.of(FieldOrWildcard.at(guarded, owns.index()));
        }
        return this instanceof OnField on && on.document() == null && on.test() instanceof IsCaller
                ? Optional.of(FieldOrWildcard.of(on.field()))
                : Optional.empty();
    }

    /** The document that it reads: the one that it looks up, or else the guarded one. */
    default PathTemplate subject(PathTemplate guarded) {
        return lookup().map(other -> other.template(guarded)).orElse(guarded);
    }
}
