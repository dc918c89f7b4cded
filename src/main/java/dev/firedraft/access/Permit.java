package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One way through a sound grant, as conditions that must all hold, in the order in which the rules test them.
 *
 * @param grant as the model has it, or as a transition stands for it
 */
public record Permit(Grant grant, List<Condition> conditions, List<RoleUse> roles) {
    /** Rules stop at the first permit that holds, so those that read no document come first. */
    static final Comparator<Permit> CHEAPEST_FIRST =
            Comparator.comparingInt((Permit permit) -> permit.lookups().size()).thenComparing(Permit::isCustom);

    private static final Comparator<Condition> TEST_ORDER = Comparator.comparing(
                    (Condition condition) -> condition.positive() instanceof Condition.Custom)
            .thenComparing(condition -> condition.lookup().isPresent())
            .thenComparing(condition -> !(condition instanceof Condition.SignedIn));

    /**
     * What a grant would mean at a path, for one that no model holds yet. Its fields and roles are not looked up, and a grant with several ways through it is only known to be itself.
     */
    public static Permit of(Grant grant, PathTemplate guarded) {
        List<Permit> ways = new GrantResolver(CollectionDef.at(guarded), new Schema(Model.named("")), CustomRules.NONE)
                .permits(grant, Operation.UPDATE);
        return ways.size() == 1
                ? ways.get(0)
                : of(grant, List.of(new Condition.Custom(Terms.string(grant.toString()), true, true)));
    }

    /** Puts the sign-in first where any condition needs it, and look-ups and custom expressions last. */
    public static Permit of(Grant grant, List<Condition> conditions) {
        return of(grant, conditions, List.of());
    }

    static Permit of(Grant grant, List<Condition> conditions, List<RoleUse> roles) {
        List<Condition> all = Lists.any(conditions, Condition::needsCaller)
                ? Lists.append(conditions, new Condition.SignedIn())
                : conditions;
        return new Permit(grant, Lists.sorted(Lists.distinct(all), TEST_ORDER), roles);
    }

    Permit and(List<? extends Condition> more) {
        return more.isEmpty() ? this : of(grant, Lists.concat(conditions, more), roles);
    }

    /** The ways through a role stay together, as its function tries them all, and stand where the dearest would. */
    static List<Permit> cheapestFirst(List<Permit> permits) {
        Map<Object, List<Permit>> together = new LinkedHashMap<>();
        Lists.sorted(Lists.distinct(permits), CHEAPEST_FIRST)
                .forEach(permit -> together.computeIfAbsent(
                                Lists.any(
                                                permit.roles,
                                                use -> use.alternatives().size() > 1)
                                        ? permit.grant
                                        : permit,
                                key -> new ArrayList<>())
                        .add(permit));
        return together.values().stream()
                .sorted(Comparator.comparing(ways -> ways.get(ways.size() - 1), CHEAPEST_FIRST))
                .flatMap(List::stream)
                .toList();
    }

    public List<DocumentRef> lookups() {
        return Lists.distinct(Lists.found(conditions, Condition::lookup));
    }

    /** Whether it looks a document up, by a condition or inside the expression that one stands for. */
    public boolean readsOthers() {
        return !lookups().isEmpty()
                || Lists.any(
                        Lists.ofType(conditions, Condition.Custom.class),
                        custom -> custom.template() != null
                                && Lists.any(custom.expression().flatten(), term -> term.kind() == Term.Kind.PATH));
    }

    public boolean isCustom() {
        return Lists.any(conditions, condition -> condition.positive() instanceof Condition.Custom);
    }

    /** Whether it lets through whoever can sign up. */
    public boolean admitsStrangers() {
        return !isCustom() && Lists.none(conditions, Condition::singlesOutCaller);
    }

    /** The field of the guarded document that must hold the caller's uid, if one must. */
    public Optional<FieldPath> callerField() {
        return Lists.firstFound(conditions, condition -> condition.onOwnField().flatMap(Condition.OnField::uidField));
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

    /** Whether it lists or sets this field, or a part of it. */
    public boolean names(FieldPath field) {
        return sets(field).isPresent()
                || Lists.any(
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
        return new KnownCaller(actor, List.of()).mayPass(this);
    }

    /** The same callers, whichever fields they may touch. */
    public Permit forAnyField() {
        return new Permit(grant, Lists.filter(conditions, condition -> !condition.isAboutChanges()), roles);
    }

    /** What a write must do to this field, if it says. */
    public Optional<Assignment> sets(FieldPath field) {
        return Lists.firstFound(
                conditions,
                condition -> condition instanceof Condition.Sets sets
                                && field.startsWith(sets.assignment().field())
                        ? Optional.of(sets.assignment())
                        : Optional.empty());
    }

    /** Whether an update by it can change this field, or a part of it. */
    public boolean mayChange(FieldPath field) {
        return Lists.none(conditions, condition -> condition.leavesAlone(field));
    }

    /** Whether it leaves the writer of a new document no free choice of this field. */
    public boolean pins(FieldPath field) {
        return sets(field).isPresent()
                || Lists.any(
                        conditions,
                        condition -> condition
                                        .positive()
                                        .onOwnField()
                                        .filter(test -> test.field().startsWith(field))
                                        .isPresent()
                                || Lists.any(condition.ids(), id -> id.source().equals(Optional.of(field))));
    }
}
