package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A grant that is sound, as conditions that must all hold, in the order in which the rules test them.
 *
 * @param grant as the model has it
 */
public record Permit(Grant grant, List<Condition> conditions) {
    /** Rules stop at the first permit that holds, so those that read no document come first. */
    static final Comparator<Permit> CHEAPEST_FIRST =
            Comparator.comparingInt((Permit permit) -> permit.lookups().size()).thenComparing(Permit::isCustom);

    private static final Comparator<Condition> TEST_ORDER = Comparator.comparing(
                    (Condition condition) -> condition instanceof Condition.Custom)
            .thenComparing(condition -> condition.lookup().isPresent())
            .thenComparing(condition -> !(condition instanceof Condition.SignedIn));

    /** What a grant would mean at a path, for one that no model holds yet. Its fields are not looked up. */
    public static Permit of(Grant grant, PathTemplate guarded) {
        return new GrantResolver(CollectionDef.at(guarded), new Catalog(List.of()), new CustomRules(""))
                .permit(grant, Operation.UPDATE);
    }

    /** Puts the sign-in first where any condition needs it, and look-ups and custom expressions last. */
    static Permit of(Grant grant, List<Condition> conditions) {
        List<Condition> all = Lists.any(conditions, Condition::singlesOutCaller)
                ? Lists.append(conditions, new Condition.SignedIn())
                : conditions;
        return new Permit(grant, Lists.sorted(Lists.distinct(all), TEST_ORDER));
    }

    public List<DocumentRef> lookups() {
        return Lists.distinct(Lists.found(conditions, Condition::lookup));
    }

    public boolean isCustom() {
        return Lists.any(conditions, Condition.Custom.class::isInstance);
    }

    /** Whether it lets through whoever can sign up. */
    public boolean admitsStrangers() {
        return !isCustom() && Lists.none(conditions, Condition::singlesOutCaller);
    }

    /** The field of the guarded document that must hold the caller's uid, if one must. */
    public Optional<FieldPath> callerField() {
        return Lists.firstFound(
                conditions,
                condition -> condition instanceof Condition.OnField on
                                && on.document() == null
                                && !(on.test() instanceof Condition.Is)
                        ? Optional.of(on.field())
                        : Optional.empty());
    }

    public boolean needsSignIn() {
        return Lists.any(conditions, Condition.SignedIn.class::isInstance);
    }

    public boolean isLimitedToFields() {
        return Lists.any(conditions, Condition.ChangesOnly.class::isInstance);
    }

    /** Whether its list of fields, if it has one, takes in this one. */
    public boolean covers(FieldPath field) {
        return Lists.all(
                conditions,
                condition -> !(condition instanceof Condition.ChangesOnly only)
                        || Lists.any(only.fields(), field::startsWith));
    }

    /** Whether its list of fields names this one, or a part of it. */
    public boolean names(FieldPath field) {
        return Lists.any(
                conditions,
                condition -> condition instanceof Condition.ChangesOnly only
                        && Lists.any(only.fields(), named -> named.startsWith(field)));
    }

    /** Whether every request that this lets through, the other does too. False where that cannot be shown. */
    public boolean isWithin(Permit other) {
        return Lists.all(other.conditions, asked -> Lists.any(conditions, held -> held.implies(asked)));
    }

    public boolean isWithin(List<Permit> others) {
        return Lists.any(others, this::isWithin);
    }

    public boolean isAboutCallerAlone() {
        return Lists.all(conditions, Condition::isAboutCallerAlone);
    }

    public boolean needsPath() {
        return Lists.any(conditions, Condition::needsPath);
    }

    /** Whether such an actor passes what it asks of a caller, whatever it asks of documents. */
    public boolean mayAdmit(Actor actor) {
        return Lists.all(conditions, condition -> condition.mayAdmit(actor));
    }

    /** The same callers, whichever fields they may touch. */
    public Permit forAnyField() {
        return new Permit(
                grant,
                Lists.filter(
                        conditions,
                        condition ->
                                !(condition instanceof Condition.ChangesOnly || condition instanceof Condition.Keeps)));
    }
}
