package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thing that must hold for a grant to let a request through. */
public sealed interface Condition {
    /** In a field path, the caller's uid as a key of a map. Firestore reserves such names, so no field has it. */
    String CALLER_KEY = "__caller__";

    record SignedIn() implements Condition {}

    /** The id at this position of the guarded path is the caller's uid. */
    record OwnsId(int index) implements Condition {}

    record Claim(String name, Value value) implements Condition {}

    /** A test of a field of another document, or with a null {@code document} of the guarded one. */
    record OnField(@Nullable DocumentRef document, FieldPath field, FieldTest test) implements Condition {}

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
default <R> R match(Function<IsCaller, R> ifIsCaller, Function<HasCaller, R> ifHasCaller, Function<Is, R> ifIs) {
if (this instanceof IsCaller isCaller) { return ifIsCaller.apply(isCaller); }
if (this instanceof HasCaller hasCaller) { return ifHasCaller.apply(hasCaller); }
return ifIs.apply((Is) this);
}
}

    record IsCaller() implements FieldTest {}

    /** The uid is an element of an array, or with {@code asKey} a key of a map. */
    record HasCaller(boolean asKey) implements FieldTest {}

    record Is(Value value, FieldType type) implements FieldTest {}

    /** The other document that this reads, which is billed. */
    default Optional<DocumentRef> lookup() {
        if (this instanceof Exists exists) {
            return Optional.of(exists.document());
        }
        return this instanceof OnField test ? Optional.ofNullable(test.document()) : Optional.empty();
    }

    /** Whether it tells one signed-in user from another. */
    default boolean singlesOutCaller() {
        return this instanceof OwnsId
                || this instanceof Claim
                || lookup().filter(document -> document.uses(IdTerm.Caller.class))
                        .isPresent()
                || (this instanceof OnField test
                        && (!(test.test() instanceof Is)
                                || test.field().segments().contains(CALLER_KEY)));
    }

    /** Whether it needs an id from the guarded path, which a collection-group query does not have. */
    default boolean needsPath() {
        return this instanceof OwnsId
                || (this instanceof Custom custom && custom.usesPath())
                || lookup().filter(document -> document.uses(IdTerm.Segment.class))
                        .isPresent();
    }

/** One function for each kind, so that the compiler lists what a new kind must handle. */
default <R> R match(Function<SignedIn, R> ifSignedIn, Function<OwnsId, R> ifOwnsId, Function<Claim, R> ifClaim, Function<OnField, R> ifOnField, Function<Exists, R> ifExists, Function<Custom, R> ifCustom, Function<ChangesOnly, R> ifChangesOnly, Function<Keeps, R> ifKeeps) {
if (this instanceof SignedIn signedIn) { return ifSignedIn.apply(signedIn); }
if (this instanceof OwnsId ownsId) { return ifOwnsId.apply(ownsId); }
if (this instanceof Claim claim) { return ifClaim.apply(claim); }
if (this instanceof OnField onField) { return ifOnField.apply(onField); }
if (this instanceof Exists exists) { return ifExists.apply(exists); }
if (this instanceof Custom custom) { return ifCustom.apply(custom); }
if (this instanceof ChangesOnly changesOnly) { return ifChangesOnly.apply(changesOnly); }
return ifKeeps.apply((Keeps) this);
}
}
