package dev.firedraft.analysis.access;

import dev.firedraft.analysis.access.policy.Condition;
import dev.firedraft.analysis.access.policy.DocumentRef;
import dev.firedraft.analysis.access.policy.Literals;
import dev.firedraft.analysis.access.policy.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Actor;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Value;
import dev.firedraft.model.Words;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request as the rules see it.
 *
 * @param absent documents that the same commit creates, which a look-up therefore does not find
 */
record RulesRequest(Actor actor, Operation operation, Address address, Subject subject, Set<PathTemplate> absent) {
    /** Tries the permits as the rules do: in order, each up to its first condition that fails. */
    Ruling tryEach(List<Permit> permits, String guarded) {
        Set<PathTemplate> lookups = new LinkedHashSet<>();
        Set<String> needs = new LinkedHashSet<>();
        Permit custom = null;
        for (Permit permit : permits) {
            Optional<String> lacking = lacks(permit, lookups);
            lacking.ifPresent(needs::add);
            if (lacking.isEmpty() && !permit.isCustom()) {
                return new Ruling(
                        new StepAccess(
                                StepAccess.Verdict.ALLOWED,
                                proviso(permits),
                                List.copyOf(lookups),
                                fallbackLookups(permits, lookups),
                                List.of()),
                        operation,
                        permit);
            }
            custom = custom == null && lacking.isEmpty() ? permit : custom;
        }
        String verb = Words.of(operation);
        if (custom != null) {
            return ruling(
                    StepAccess.Verdict.UNKNOWN,
                    "A custom grant decides who may " + verb + " " + guarded + ", so it is unknown until verified.",
                    lookups,
                    custom);
        }
        String reason = needs.isEmpty()
                ? "No grant lets a client " + verb + " " + guarded + ". Add one, or make the actor a server."
                : "To " + verb + " " + guarded + " it needs " + String.join(", or ", needs) + ".";
        return ruling(StepAccess.Verdict.DENIED, reason, lookups, null);
    }

    /** What else the rules read when every grant fails that can. */
    private List<PathTemplate> fallbackLookups(List<Permit> permits, Set<PathTemplate> counted) {
        if (permits.size() == 1) {
            return List.of();
        }
        Set<PathTemplate> lookups = new LinkedHashSet<>();
        for (Permit permit : permits) {
            if (lacks(permit, lookups).isEmpty() && Lists.none(permit.conditions(), this::mayFail)) {
                break;
            }
        }
        lookups.removeAll(counted);
        return List.copyOf(lookups);
    }

    /** Whether a condition that the step can meet rests on data or on an id that the step does not state. */
    private boolean mayFail(Condition condition) {
        if (condition instanceof Condition.OwnsId owns) {
            return !address.ids().get(owns.index()).equals(Address.CALLER);
        }
        if (condition instanceof Condition.OnField test && test.document() == null) {
            return subject instanceof Subject.Stored
                    || (subject instanceof Subject.Incoming sent
                            && Subject.valueAt(sent.values(), test.field())
                                    .map(Subject::isUnknown)
                                    .orElse(true));
        }
        return condition.lookup().isPresent() || condition instanceof Condition.Custom;
    }

    /** A stored document is taken to be the caller's own, which is wrong for a like on somebody else's post. */
    private String proviso(List<Permit> permits) {
        if (!(subject instanceof Subject.Stored)) {
            return "";
        }
        Set<String> holders = new LinkedHashSet<>();
        for (Permit permit : permits) {
            if (lacks(permit, new HashSet<>()).isEmpty()) {
                Optional<FieldPath> holder = permit.callerField();
                if (holder.isEmpty()) {
                    return "";
                }
                holders.add(Literals.describe(holder.get()));
            }
        }
        return "Only where the caller is in the document's " + String.join(" or ", holders) + ".";
    }

    /** The first thing that the request lacks for a permit, noting the documents that are read up to there. */
    Optional<String> lacks(Permit permit, Set<PathTemplate> lookups) {
        for (Condition condition : permit.conditions()) {
            Optional<String> lacking =
                    condition.lookup().isPresent() ? lookUp(condition.lookup().get(), lookups) : lacks(condition);
            if (lacking.isPresent()) {
                return lacking;
            }
        }
        return Optional.empty();
    }

    private Ruling ruling(
            StepAccess.Verdict verdict, String reason, Set<PathTemplate> lookups, @Nullable Permit permit) {
        return new Ruling(new StepAccess(verdict, reason, List.copyOf(lookups)), operation, permit);
    }

    private Optional<String> lookUp(DocumentRef document, Set<PathTemplate> lookups) {
        Address other = address.resolve(document, field -> Optional.empty());
        if (other.ids().contains(Address.ANY)) {
            return Optional.of(
                    "a grant that does not look up " + other.path() + " for each result, which rules cannot do");
        }
        lookups.add(other.path());
        return unless(!absent.contains(other.path()), other.path() + " to exist before this commit, which creates it");
    }

    private Optional<String> lacks(Condition condition) {
        if (condition instanceof Condition.SignedIn) {
            return unless(actor != Actor.Plain.ANONYMOUS, "an actor who is signed in");
        }
        if (condition instanceof Condition.Claim claim) {
            Value held =
                    actor instanceof Actor.WithClaims token ? token.claims().get(claim.name()) : null;
            return unless(
                    held != null && Literals.same(held, claim.value(), FieldType.STRING),
                    "an actor whose claim " + claim.name() + " is " + Literals.describe(claim.value()));
        }
        if (condition instanceof Condition.OwnsId owns) {
            Address.Id id = address.ids().get(owns.index());
            return unless(
                    id.mayBeCaller(),
                    id.equals(Address.ANY)
                            ? "a grant on a field, as rules cannot test the id of each result"
                            : "$uid in place of " + id.segment() + " in its path");
        }
        if (condition instanceof Condition.OnField test) {
            return subject.lacks(test.field(), test.test());
        }
        if (condition instanceof Condition.ChangesOnly only) {
            List<FieldPath> allowed = Lists.map(only.fields(), Subject::spelled);
            return Lists.first(
                            subject.changes(),
                            field -> Lists.none(allowed, named -> field.startsWith(named) || named.startsWith(field)))
                    .map(field -> "a grant whose fields include " + field);
        }
        if (condition instanceof Condition.Keeps keeps) {
            return unless(
                    Lists.none(subject.changes(), field -> field.startsWith(keeps.field())),
                    "a grant for members, or one whose fields name the member list " + keeps.field());
        }
        return Optional.empty();
    }

    private static Optional<String> unless(boolean holds, String need) {
        return holds ? Optional.empty() : Optional.of(need);
    }
}
