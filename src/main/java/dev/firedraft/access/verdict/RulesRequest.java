package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.KnownCaller;
import dev.firedraft.access.Literals;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Address;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * One request as the rules see it.
 *
 * @param absent documents that the same commit creates, which a look-up therefore does not find
 * @param stated the values that a write states
 */
record RulesRequest(
        Policy policy,
        Actor actor,
        Operation operation,
        Address address,
        Subject subject,
        Set<PathTemplate> absent,
        List<Assignment> stated,
        Step.@Nullable Query query) {
    /** One that states no values, and stands alone in its commit. */
    RulesRequest(Policy policy, Actor actor, Operation operation, Address address, Subject subject) {
        this(policy, actor, operation, address, subject, Set.of(), List.of(), null);
    }

    private KnownCaller caller() {
        return policy.caller(actor);
    }

    StepRequest asWritten() {
        return new StepRequest(policy, actor, operation, address, subject, stated, query);
    }

    /** What becomes of a custom expression, or of its negation. */
    private Ruling ofCustom(Condition condition) {
        Term expression = ((Condition.Custom) condition.positive()).expression();
        PathTemplate guarded = policy.guardAt(address.path()).map(Guard::path).orElse(address.path());
        return policy.customRules()
                .statements()
                .beside(guarded, Set.of(operation), condition instanceof Condition.Not ? expression.not() : expression)
                .filter(any -> !policy.customRules().isOpaque())
                .map(statement -> WrittenJudge.of(
                        List.of(statement),
                        asWritten(),
                        expression.text() + (condition instanceof Condition.Not ? " to be false" : " to hold")))
                .orElseGet(
                        () -> new Ruling(new StepAccess(StepAccess.Verdict.UNKNOWN, "", List.of()), operation, null));
    }

    private Optional<String> lacksCustom(Condition condition, Set<PathTemplate> lookups) {
        StepAccess access = ofCustom(condition).access();
        lookups.addAll(access.lookups());
        return unless(access.verdict() != StepAccess.Verdict.DENIED, Strings.CS.removeEnd(access.reason(), "."));
    }

    /** The custom expression by which a grant lets a client learn that a document is missing. */
    static final Term IS_MISSING = Terms.name("resource").op("==", Terms.NULL);

    /** Tries the permits as the rules do: in order, each up to its first condition that fails. */
    Ruling tryEach(List<Permit> permits, String guarded) {
        Set<PathTemplate> read = new LinkedHashSet<>();
        Set<String> needs = new LinkedHashSet<>();
        List<Permit> open = new ArrayList<>();
        List<PathTemplate> billed = List.of();
        int fewest = 0;
        for (Permit permit : permits) {
            Optional<String> lacking = lacks(permit, read);
            if (lacking.isPresent()) {
                needs.add(lacking.get());
                continue;
            }
            fewest = open.isEmpty() ? read.size() : fewest;
            open.add(permit);
            billed = List.copyOf(read);
            if (Lists.none(permit.conditions(), condition -> mayFail(condition, permit))) {
                break;
            }
        }
        String verb = Words.of(operation);
        if (open.isEmpty()) {
            String reason = needs.isEmpty()
                    ? "No grant lets a client " + verb + " " + guarded + ". Add one, or make the actor a server."
                    : "To " + verb + " " + guarded + " it needs " + String.join(", or ", needs) + ".";
            return new Ruling(new StepAccess(StepAccess.Verdict.DENIED, reason, List.copyOf(read)), operation, null);
        }
        Optional<Permit> plain = Lists.first(open, permit -> Lists.none(permit.conditions(), this::isOpaque));
        return new Ruling(
                new StepAccess(
                        plain.isPresent() ? StepAccess.Verdict.ALLOWED : StepAccess.Verdict.UNKNOWN,
                        plain.isPresent()
                                ? proviso(permits)
                                : "A custom grant decides who may " + verb + " " + guarded
                                        + ", and no call was found that passes it, so it is unknown until verified.",
                        Lists.filter(billed, lookup -> !PerId.isFor(lookup)),
                        billed.size() > fewest
                                || (!billed.isEmpty() && Lists.any(permits, this::passesUnread))
                                || Lists.any(
                                        Lists.flatMap(open, Permit::conditions),
                                        asked -> asked.positive() instanceof Condition.Custom
                                                && ofCustom(asked).access().lookupsAssumed()),
                        namesSeveral() ? new PerId(Lists.filter(billed, PerId::isFor), mostIds(open)) : PerId.NONE,
                        List.of()),
                operation,
                plain.orElse(open.get(0)));
    }

    /** The emulator lets such a grant decide even where an earlier one has no look-up left, so that one may never be made. */
    private boolean passesUnread(Permit permit) {
        Set<PathTemplate> read = new HashSet<>();
        return lacks(permit, read).isEmpty() && read.isEmpty();
    }

    /** Those that the request may get through by. */
    List<Permit> open(List<Permit> permits) {
        return Lists.filter(permits, permit -> lacks(permit, new HashSet<>()).isEmpty());
    }

    private boolean namesSeveral() {
        return subject instanceof Subject.Stored stored && stored.oneOfSeveral();
    }

    /** Testing that a document exists and reading it are two look-ups towards the limit. */
    private int mostIds(List<Permit> open) {
        record Lookup(PathTemplate document, boolean reads) {}
        List<Condition> conditions = Lists.flatMap(open, Permit::conditions);
        List<Lookup> lookups = Lists.distinct(Lists.found(
                conditions,
                condition -> condition
                        .lookup()
                        .map(document -> new Lookup(
                                lookedUp(document).path(), condition.positive() instanceof Condition.OnField))));
        int each =
                Lists.filter(lookups, lookup -> PerId.isFor(lookup.document())).size();
        int shared = lookups.size() - each;
        if (each > 0) {
            return Math.max(0, Limits.RULE_LOOKUPS - shared) / each;
        }
        // Firestore fetches the named documents for the rules only where they cannot decide without them.
        boolean fetches = Lists.any(conditions, RulesRequest::testsOwnField)
                && Lists.none(
                        open,
                        permit -> Lists.none(
                                permit.conditions(), asked -> testsOwnField(asked) || mayFail(asked, permit)));
        return fetches ? Math.max(0, Limits.RULE_LOOKUPS_PER_COMMIT - shared) : PerId.NONE.mostIds();
    }

    private static boolean testsOwnField(Condition condition) {
        return condition.positive().onOwnField().isPresent()
                || Lists.any(condition.ids(), id -> id.source().isPresent());
    }

    /** Whether only Verify can tell if it holds. */
    private boolean isOpaque(Condition condition) {
        return condition.positive() instanceof Condition.Custom
                && ofCustom(condition).verdict() == StepAccess.Verdict.UNKNOWN;
    }

    /** Whether a condition that the step can meet rests on data or on an id that the step does not state. */
    private boolean mayFail(Condition condition, Permit permit) {
        return !caller().shows(condition, permit)
                && condition.match(
                        signedIn -> false,
                        owns -> !address.ids().get(owns.index()).equals(Address.CALLER),
                        claim -> true,
                        test -> test.document() != null || !subject.shows(test.field(), test.test()),
                        exists -> true,
                        custom -> true,
                        only -> subject.changes().isEmpty(),
                        keeps -> false,
                        account -> !account.emailDomain().isEmpty(),
                        not -> not.test()
                                        .onOwnField()
                                        .flatMap(test -> subject.valueOf(test.field()))
                                        .filter(Value::isLiteral)
                                        .isEmpty()
                                && (not.lookup().isPresent() || !not.isAboutCallerAlone()),
                        sets -> statedFor(sets.assignment().field()).isEmpty(),
                        moves -> false);
    }

    private Optional<Assignment> statedFor(FieldPath field) {
        return Lists.first(stated, assignment -> assignment.field().equals(field));
    }

    /** A stored document is taken to be the caller's own, which is wrong for a like on somebody else's post. */
    private String proviso(List<Permit> permits) {
        if (!(subject instanceof Subject.Stored)) {
            return "";
        }
        Set<String> holders = new LinkedHashSet<>();
        for (Permit permit : open(permits)) {
            Optional<FieldPath> holder = permit.callerField();
            if (holder.isEmpty()) {
                return "";
            }
            holders.add(holder.get().toString());
        }
        return "Only where the caller is in the document's " + String.join(" or ", holders) + ".";
    }

    /** The first thing that the request lacks for a permit, noting the documents that are read up to there. */
    Optional<String> lacks(Permit permit, Set<PathTemplate> lookups) {
        return Lists.firstFound(permit.conditions(), condition -> {
            Condition asked = withClaimFilledIn(condition);
            return unknownId(asked).or(() -> lacks(asked, lookups)).or(() -> caller().lacks(condition, permit));
        });
    }

    /** Where the actor states a claim that a field must be the same as, that is a test of the field. A parameter may hold any value. */
    private Condition withClaimFilledIn(Condition condition) {
        if (condition instanceof Condition.Not not) {
            return new Condition.Not(withClaimFilledIn(not.test()));
        }
        if (condition instanceof Condition.Claim claim
                && claim.test().operand().orElse(null) instanceof IdTerm.FieldValue other
                && actor instanceof Actor.WithClaims token
                && subject.valueOf(other.field()).filter(Value::isUnknown).isEmpty()) {
            return Optional.ofNullable(token.claims().get(claim.name()))
                    .<Condition>map(held ->
                            new Condition.OnField(null, other.field(), new FieldTest.Is(List.of(held), other.type())))
                    .orElse(condition);
        }
        return condition;
    }

    /** Rules know of a query's results only what its filters say. */
    private Optional<String> unknownId(Condition condition) {
        return Lists.firstFound(condition.ids(), id -> id.source().flatMap(subject::lacksValue))
                .or(() -> unless(
                        condition.positive() instanceof Condition.OwnsId
                                || condition.lookup().isPresent()
                                || Lists.none(
                                        condition.ids(),
                                        id -> id.at(address, subject::valueOf).equals(Address.ANY)),
                        "a grant on a field, as rules cannot test the id of each result"));
    }

    private Address lookedUp(DocumentRef document) {
        Address from = namesSeveral()
                ? new Address(Lists.replace(address.ids(), address.ids().size() - 1, PerId.EACH))
                : address;
        return document.at(from, subject::valueOf);
    }

    private Optional<String> lookUp(DocumentRef document, Set<PathTemplate> lookups, boolean mustExist) {
        Address other = lookedUp(document);
        if (other.ids().contains(Address.ANY)) {
            return Optional.of(
                    "a grant that does not look up " + other.path() + " for each result, which rules cannot do");
        }
        lookups.add(other.path());
        return unless(
                !mustExist || !absent.contains(other.path()),
                other.path() + " to exist before this commit, which creates it");
    }

    private Optional<String> lacks(Condition condition, Set<PathTemplate> lookups) {
        return condition.match(
                signedIn -> Optional.empty(),
                owns -> {
                    Address.Id id = address.ids().get(owns.index());
                    return unless(
                            id.mayBeCaller(),
                            id.equals(Address.ANY)
                                    ? "a grant on a field, as rules cannot test the id of each result"
                                    : "$uid in place of " + id.segment() + " in its path");
                },
                claim -> Optional.empty(),
                test -> test.document() == null
                        ? subject.lacks(test.field(), test.test())
                        : lookUp(test.document(), lookups, true),
                exists -> lookUp(exists.document(), lookups, true),
                custom -> lacksCustom(custom, lookups),
                only -> Lists.first(
                                subject.changes(),
                                field -> Lists.none(
                                        only.fields(), named -> field.startsWith(named) || named.startsWith(field)))
                        .map(field -> "a grant whose fields include " + field),
                keeps -> unless(
                        Lists.none(subject.changes(), field -> field.startsWith(keeps.field())),
                        "a transition, or a grant whose fields name " + keeps.field()),
                account -> Optional.empty(),
                not -> not.test() instanceof Condition.Custom
                        ? lacksCustom(not, lookups)
                        : lacksToFail(not.test(), lookups),
                this::lacksValue,
                moves -> statedFor(moves.field())
                        .flatMap(value -> StatedValues.notAStep(value, moves.steps()))
                        .map(reason -> "an increment of " + moves.field() + " by "
                                + Lists.join(moves.steps(), Value::describe, " or ")));
    }

    private Optional<String> lacksToFail(Condition test, Set<PathTemplate> lookups) {
        if (test instanceof Condition.OwnsId owns) {
            Address.Id id = address.ids().get(owns.index());
            return unless(!id.equals(Address.CALLER) && !id.equals(Address.ANY), "another user's id in its path");
        }
        return test.lookup()
                .flatMap(document -> lookUp(document, lookups, false))
                .or(() -> test.onOwnField().flatMap(own -> subject.lacksToFail(own.field(), own.test())));
    }

    /** A parameter may hold what is asked for, but one that stands in place of $uid is somebody else. */
    private Optional<String> lacksValue(Condition.Sets sets) {
        Assignment asked = sets.assignment();
        Predicate<Value> same = value -> Literals.same(value, asked.value(), sets.type())
                || (value.isUnknown() && asked.value().isLiteral());
        Predicate<Value> sameElements = value ->
                (value instanceof Value.ListOf list && list.values().size() == 1 && asked.transform() != Transform.SET)
                        ? same.test(list.values().get(0))
                        : same.test(value);
        boolean named = subject.changes().isEmpty() || Lists.any(subject.changes(), asked.field()::startsWith);
        return unless(
                statedFor(asked.field())
                        .map(given -> given.transform() == asked.transform() && sameElements.test(given.value()))
                        .orElse(named),
                "to write " + asked.describe());
    }

    private static Optional<String> unless(boolean holds, String need) {
        return holds ? Optional.empty() : Optional.of(need);
    }
}
