package dev.firedraft.access.verdict;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.Standing;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out from a policy which writes give their callers access that they lacked.
 *
 * <p>Every test of stored data is something that a grant trusts. A write escalates where it can make such a test pass, its caller did not pass it before, and some permit then opens to them. Three such writes are ordinary and are left out: joining by a grant that says so, creating one's own document, and changes by whoever stands above those whom the test lets in.
 */
public final class Escalations {
    private final Policy policy;

    /** For each collection, the tests of its documents, each with the permits that ask it. */
    private final Map<PathTemplate, Map<Trust, List<Gain>>> trusted = new HashMap<>();

    private record Gain(Guard guard, Operation operation, Permit permit) {
        List<Condition> standing() {
            return Standing.of(permit, guard.path());
        }

        String describe() {
            return Words.of(operation) + " " + guard.path();
        }
    }

    private Escalations(Policy policy) {
        this.policy = policy;
        for (Guard guard : Lists.filter(policy.guards(), Guard::isListed)) {
            guard.permits()
                    .forEach((operation, permits) -> permits.stream()
                            .flatMap(permit ->
                                    Stream.of(permit, atSources(permit, guard)).distinct())
                            .forEach(permit -> permit.conditions()
                                    .forEach(asked -> trust(asked, new Gain(guard, operation, permit)))));
        }
    }

    /** One for each field, write and grant. A rules file has no grants. */
    public static List<Escalation> in(Policy policy) {
        if (policy.customRules().wholeFile().isPresent()) {
            return List.of();
        }
        Escalations all = new Escalations(policy);
        Map<List<Object>, Escalation> found = new LinkedHashMap<>();
        for (Guard holder : Lists.filter(policy.guards(), Guard::isListed)) {
            Stream.of(all.through(holder), all.throughSources(holder), all.shedMarks(holder))
                    .flatMap(List::stream)
                    .forEach(one -> found.putIfAbsent(
                            List.of(
                                    new Place(one.holder().path(), one.field(), null),
                                    one.write(),
                                    one.writer().grant()),
                            one));
        }
        return List.copyOf(found.values());
    }

    /** A test of a copy trusts whoever writes its source. */
    private static Permit atSources(Permit permit, Guard guard) {
        List<Condition> conditions = Lists.map(permit.conditions(), asked -> atSource(asked, permit, guard));
        return conditions.equals(permit.conditions()) ? permit : Permit.of(permit.grant(), conditions);
    }

    private static Condition atSource(Condition asked, Permit permit, Guard guard) {
        if (asked instanceof Condition.Not not) {
            return new Condition.Not(atSource(not.test(), permit, guard));
        }
        Function<IdTerm, IdTerm> known = id -> id.source()
                        .filter(field -> permit.conditions()
                                .contains(new Condition.OnField(null, field, new FieldTest.IsCaller())))
                        .isPresent()
                ? new IdTerm.Caller()
                : id;
        return asked.onOwnField()
                .flatMap(test -> Lists.firstFound(
                        Lists.filter(guard.ties().copies(), check -> check.array() == null),
                        check -> Lists.first(check.copies(), copy -> copy.path().equals(test.field()))
                                .flatMap(copy -> copy.field().constraint(CopyOf.class))
                                .<Condition>map(copy -> new Condition.OnField(
                                        new DocumentRef(Lists.map(check.source().segments(), known)),
                                        copy.field(),
                                        test.test()))))
                .orElse(asked);
    }

    private void trust(Condition asked, Gain gain) {
        // That a member's entry is not false is a part of being a member, and no ban.
        if (asked instanceof Condition.Not not
                && not.test() instanceof Condition.OnField entry
                && CallerKey.in(entry.field())
                        .filter(key -> entry.test() instanceof FieldTest.Is is
                                && is.takes(new Value.Bool(false))
                                && gain.permit()
                                        .conditions()
                                        .contains(new Condition.OnField(
                                                entry.document(), key.map(), new FieldTest.HasCaller(true))))
                        .isPresent()) {
            return;
        }
        // A create tests the document that its caller sends, which nobody has stored.
        Stream<Guard> holders = asked.lookup()
                .map(policy::guardsAt)
                .orElseGet(() -> Stream.of(gain.guard())
                        .filter(own ->
                                asked.positive().onOwnField().isPresent() && gain.operation() != Operation.CREATE));
        Trust trust = new Trust(Standing.of(asked, gain.permit(), gain.guard().path()), asked.needsCaller());
        holders.forEach(holder -> trusted.computeIfAbsent(holder.path(), path -> new LinkedHashMap<>())
                .computeIfAbsent(trust, test -> new ArrayList<>())
                .add(gain));
    }

    private List<Trust> trustedIn(Guard holder) {
        return List.copyOf(trusted.getOrDefault(holder.path(), Map.of()).keySet());
    }

    private List<Escalation> through(Guard holder) {
        List<Escalation> found = new ArrayList<>();
        List<Trust> all = trustedIn(holder);
        trusted.getOrDefault(holder.path(), Map.of()).forEach((trust, gains) -> {
            Ranks ranks = ranksOf(trust, holder);
            for (Operation write : List.of(Operation.CREATE, Operation.UPDATE, Operation.DELETE)) {
                for (Permit permit : holder.permits(write)) {
                    TrustedWrite attempt = new TrustedWrite(holder, write, permit, trust, all, ranks);
                    if (attempt.makesTestPass() && !attempt.isOrdinary()) {
                        Lists.first(gains, gain -> isNew(gain, attempt) && matters(gain, attempt))
                                .ifPresent(gain -> found.add(new Escalation(
                                        holder, write, permit, trust.field().orElse(null), gain.describe())));
                    }
                }
            }
        });
        return found;
    }

    private Ranks ranksOf(Trust trust, Guard holder) {
        return new Ranks(Ranks.homeOf(trust.test())
                .flatMap(home -> policy.guardsAt(home).findFirst())
                .orElse(holder));
    }

    /** A create that takes a value from another document, as a member takes the role in their invitation, trusts whoever writes that one. */
    private List<Escalation> throughSources(Guard holder) {
        List<Escalation> found = new ArrayList<>();
        for (Permit joining : holder.permits(Operation.CREATE)) {
            for (Condition.OnField taken : Lists.ofType(joining.conditions(), Condition.OnField.class)) {
                Optional<FieldPath> into = taken.test().operand().flatMap(IdTerm::source);
                DocumentRef source = taken.document();
                for (Trust trust : Lists.filter(
                        trustedIn(holder),
                        one -> source != null
                                && one.isOfValue()
                                && !one.isBan()
                                && one.field().equals(into))) {
                    Condition atSource = new Condition.OnField(
                            source, taken.field(), trust.onField().orElseThrow().test());
                    policy.guardsAt(requireNonNull(source))
                            .forEach(from -> found.addAll(giving(
                                    from,
                                    new Trust(Standing.of(atSource, joining, holder.path()), true),
                                    holder,
                                    trust)));
                }
            }
        }
        return found;
    }

    private List<Escalation> giving(Guard source, Trust atSource, Guard holder, Trust trust) {
        List<Escalation> found = new ArrayList<>();
        Ranks ranks = ranksOf(trust, holder);
        for (Operation write : List.of(Operation.CREATE, Operation.UPDATE)) {
            for (Permit permit : source.permits(write)) {
                TrustedWrite attempt = new TrustedWrite(source, write, permit, trust, trustedIn(holder), ranks);
                if (new TrustedWrite(source, write, permit, atSource, List.of(), ranks).makesTestPass()
                        && !Standing.implies(attempt.standing(), trust.test())
                        && !attempt.isOrdinary()) {
                    Lists.first(
                                    trusted.getOrDefault(holder.path(), Map.of())
                                            .getOrDefault(trust, List.of()),
                                    gain -> isNew(gain, attempt))
                            .ifPresent(gain -> found.add(new Escalation(
                                    source,
                                    write,
                                    permit,
                                    atSource.field().orElseThrow(),
                                    "take it into " + holder.path() + " and " + gain.describe())));
                }
            }
        }
        return found;
    }

    /** Whether the writer can meet the rest of the permit, and had no other for the same. */
    private static boolean isNew(Gain gain, TrustedWrite attempt) {
        List<Condition> own = attempt.standing();
        List<Condition> rest = Lists.filter(
                gain.standing(), condition -> !condition.equals(attempt.trust().test()));
        List<Condition> before = Lists.concat(
                Lists.concat(own, rest), Lists.filter(gain.permit().conditions(), Condition::isAboutChanges));
        return Lists.none(
                        rest,
                        condition -> condition.singlesOutCaller()
                                && condition.isAboutCallerAlone()
                                && !Standing.implies(own, condition))
                && Lists.none(
                        gain.guard().permits(gain.operation()),
                        other -> Lists.all(
                                other.conditions(),
                                asked -> Standing.implies(
                                        before,
                                        Standing.of(asked, other, gain.guard().path()))));
    }

    private static boolean matters(Gain gain, TrustedWrite attempt) {
        Trust trust = attempt.trust();
        List<Condition> narrowing = Lists.filter(
                gain.standing(),
                condition -> condition.singlesOutCaller() && (trust.personal() || !condition.equals(trust.test())));
        if (gain.operation() == Operation.CREATE
                && !attempt.isOwnWrite()
                && trust.onField().flatMap(on -> on.test().operand()).isPresent()) {
            // That is inviting. What the value is then worth is judged where it is tested.
            return false;
        }
        if (trust.test() instanceof Condition.Exists && attempt.isOwnWrite()) {
            // Having a document of one's own is joining, unless it puts other people's documents in one's hands.
            return attempt.holder().path().depth() == 1
                    && narrowing.size() == 1
                    && (gain.operation() == Operation.DELETE
                            || (gain.operation() == Operation.UPDATE
                                    && !gain.permit().isLimitedToFields()));
        }
        if ((trust.personal() && !trust.isBan()) || attempt.isOwnWrite()) {
            return true;
        }
        // An owner who opens a document to all, or lifts a ban on others, gains nothing. One who lifts a limit on
        // owners does.
        return !narrowing.isEmpty()
                && Lists.all(narrowing, condition -> Standing.implies(attempt.standing(), condition))
                && (trust.isBan()
                        || !(Operation.READ.contains(gain.operation())
                                && gain.guard().equals(attempt.holder())));
    }

    /** A document whose id is the caller's comes back without what servers or staff wrote in it. */
    private List<Escalation> shedMarks(Guard holder) {
        Condition ownId = new Condition.OwnsId(holder.path().segments().size() - 1);
        Predicate<Permit> ofOwn = permit -> !TrustedWrite.isAppointed(permit)
                && (permit.conditions().contains(ownId)
                        || (holder.id() instanceof IdTerm.Joined joined
                                && Lists.any(
                                        joined.parts(),
                                        part -> part.source().isPresent()
                                                && part.source().equals(permit.callerField()))));
        List<Permit> creators = Lists.filter(holder.permits(Operation.CREATE), ofOwn);
        List<FieldPath> servers = Lists.filter(
                holder.fields().serverOnly(),
                path -> holder.collection().has(path, field -> field.copyOf() == null && !field.serverTime()));
        List<FieldPath> marks = creators.isEmpty()
                ? List.of()
                : Lists.union(Lists.concat(servers, revocable(holder, creators)), decidedStates(holder, ofOwn));
        return Lists.found(
                Lists.filter(holder.permits(Operation.DELETE), ofOwn),
                permit -> Optional.of(Lists.filter(marks, mark -> !permit.pins(mark)))
                        .filter(shed -> !shed.isEmpty())
                        .map(shed -> new Escalation(
                                holder,
                                Operation.DELETE,
                                permit,
                                shed.get(0),
                                "create it again, without what others wrote in "
                                        + Lists.join(shed, FieldPath::toString, " or "))));
    }

    /** The states that others move on, where they record a decision in the move or the owner may edit only before it. */
    private static List<FieldPath> decidedStates(Guard holder, Predicate<Permit> ofOwn) {
        List<Permit> updates = holder.permits(Operation.UPDATE);
        List<FieldPath> states = Lists.map(
                PlacedField.matching(
                        holder.collection(),
                        field -> field.constraint(Lifecycle.class).isPresent()),
                PlacedField::path);
        List<FieldPath> optional = Lists.map(
                PlacedField.matching(holder.collection(), field -> field.optional() || field.nullable()),
                PlacedField::path);
        return Lists.filter(
                states,
                state -> Lists.any(
                        updates,
                        move -> !ofOwn.test(move)
                                && move.sets(state).isPresent()
                                && (Lists.any(optional, field -> move.names(field) && !field.equals(state))
                                        || Lists.any(
                                                updates,
                                                edit -> ofOwn.test(edit)
                                                        && edit.pins(state)
                                                        && edit.sets(state).isEmpty()))));
    }

    /** The fields in which a new document passes a test, and that have a value which passes none, such as {@code suspended}. */
    private List<FieldPath> revocable(Guard holder, List<Permit> creators) {
        List<Trust> all = Lists.filter(trustedIn(holder), trust -> trust.isOfValue() && !trust.isBan());
        Predicate<FieldPath> canFail = path -> holder.collection()
                .has(
                        path,
                        field -> Lists.any(
                                field.type() == FieldType.BOOLEAN
                                        ? List.<Value>of(new Value.Bool(true), new Value.Bool(false))
                                        : field.allowed(),
                                value -> Lists.none(
                                        all, trust -> trust.field().equals(Optional.of(path)) && trust.takes(value))));
        return Lists.found(
                all,
                trust -> trust.field()
                        .filter(canFail)
                        .filter(path -> Lists.any(
                                creators,
                                creator -> new TrustedWrite(
                                                holder, Operation.CREATE, creator, trust, all, new Ranks(holder))
                                        .isGiven())));
    }
}
