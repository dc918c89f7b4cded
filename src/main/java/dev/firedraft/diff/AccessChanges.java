package dev.firedraft.diff;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Lock;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Value;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Who gained or lost access between two models. What cannot be shown to be no wider counts as gained. */
public final class AccessChanges {
    private AccessChanges() {}

    /** The gains first. */
    public static List<AccessChange> between(Policy before, Policy after) {
        List<AccessChange> written =
                (before.hasWrittenRules() || after.hasWrittenRules()) && !haveSameRules(before, after)
                        ? new RulesComparison(before, after).changes()
                        : List.of();
        List<AccessChange> changes = new ArrayList<>(Lists.filter(written, AccessChange::gained));
        BiPredicate<PathTemplate, Operation> byGrants =
                (path, operation) -> !before.isWritten(path, operation) && !after.isWritten(path, operation);
        for (CollectionDef collection : after.schema().catalog().collections()) {
            Guard now = after.guardAt(collection.path()).orElseThrow();
            Optional<Guard> then = before.guardAt(collection.path());
            changes.addAll(beyond(now, then, true, byGrants));
            then.filter(any -> after.customRules().wholeFile().isEmpty())
                    .ifPresent(was -> Lists.concat(loosened(was, now), LoosenedFields.between(before, was, after, now))
                            .forEach(what -> changes.add(new AccessChange(true, collection.path(), what))));
        }
        changes.addAll(exposures(before, after));
        changes.addAll(groups(before, after));
        for (CollectionDef collection : before.schema().catalog().collections()) {
            after.guardAt(collection.path())
                    .ifPresent(still -> changes.addAll(beyond(
                            before.guardAt(collection.path()).orElseThrow(), Optional.of(still), false, byGrants)));
        }
        return Lists.concat(changes, Lists.filter(written, change -> !change.gained()));
    }

    private static boolean haveSameRules(Policy before, Policy after) {
        return RulesGenerator.generate(before)
                .text()
                .equals(RulesGenerator.generate(after).text());
    }

    private static List<AccessChange> beyond(
            Guard guard, Optional<Guard> other, boolean gained, BiPredicate<PathTemplate, Operation> byGrants) {
        Map<Grant, Set<Operation>> operations = new LinkedHashMap<>();
        for (Operation operation : Lists.filter(List.of(Operation.values()), one -> byGrants.test(guard.path(), one))) {
            for (Permit permit : guard.permits(operation)) {
                if (other.filter(found -> comparable(permit, operation)
                                .isWithin(Lists.map(found.permits(operation), one -> comparable(one, operation))))
                        .isEmpty()) {
                    operations
                            .computeIfAbsent(permit.grant(), key -> EnumSet.noneOf(Operation.class))
                            .add(operation);
                }
            }
        }
        return operations.entrySet().stream()
                .map(entry -> new AccessChange(
                        gained,
                        guard.path(),
                        Lists.join(List.copyOf(entry.getValue()), Words::of, ", ") + ": "
                                + GrantWords.of(entry.getKey()) + (other.isEmpty() ? " (a new collection)" : "")))
                .toList();
    }

    /** For a create, to set a value and to be tested for it are the same. */
    private static Permit comparable(Permit permit, Operation operation) {
        return operation != Operation.CREATE
                ? permit
                : Permit.of(
                        permit.grant(),
                        Lists.map(
                                permit.conditions(),
                                condition -> condition instanceof Condition.Sets sets
                                                && sets.assignment().transform() == Transform.SET
                                                && !(sets.assignment().value() instanceof Value.Null)
                                        ? new Condition.OnField(
                                                null,
                                                sets.assignment().field(),
                                                sets.assignment().value() instanceof Value.Caller
                                                        ? new FieldTest.IsCaller()
                                                        : new FieldTest.Is(
                                                                List.of(sets.assignment()
                                                                        .value()),
                                                                sets.type()))
                                        : condition));
    }

    private static List<String> loosened(Guard before, Guard after) {
        if (after.permits(Operation.CREATE).isEmpty()
                && after.permits(Operation.UPDATE).isEmpty()) {
            return List.of();
        }
        if (before.collection().validate() && !after.collection().validate()) {
            return List.of("Writes are no longer validated");
        }
        List<String> loosened = new ArrayList<>();
        before.fields().locked().forEach((field, lock) -> {
            Optional<Lock> still = after.fields().lockOn(field);
            if (after.collection().field(field).isEmpty()) {
                return;
            }
            if (lock.isServers() && still.filter(Lock::isServers).isEmpty()) {
                loosened.add("Clients can now write " + field);
            } else if (still.isEmpty()
                    && Lists.any(
                            after.permits(Operation.UPDATE),
                            permit -> permit.covers(field) && permit.mayChange(field))) {
                loosened.add("Clients can now change " + field);
            }
        });
        return loosened;
    }

    /** The match of a group also covers collections that the model lacks, and widens with the patterns that need it. */
    private static List<AccessChange> groups(Policy before, Policy after) {
        return Lists.found(
                after.groups(),
                now -> before.group(now.collectionId())
                        .filter(then -> then.isWritten()
                                && now.isWritten()
                                && Lists.any(
                                        then.demands(),
                                        was -> Lists.none(
                                                now.demands(),
                                                demand -> Lists.all(demand, permit -> permit.isWithin(was)))))
                        .map(then -> new AccessChange(
                                true, null, "More queries can read every collection named " + now.collectionId())));
    }

    /** A new copy shows a field to the readers of the collection that holds it. */
    private static List<AccessChange> exposures(Policy before, Policy after) {
        Set<List<String>> known = copies(before).map(AccessChanges::identity).collect(toSet());
        return copies(after)
                .filter(copy -> !known.contains(identity(copy)))
                .filter(copy -> {
                    List<Permit> readers =
                            Lists.filter(after.permits(copy.source(), Operation.GET), Permit::isAboutCallerAlone);
                    return Operation.READ.stream()
                            .flatMap(operation -> after.permits(copy.holder(), operation).stream())
                            .anyMatch(reader -> !reader.isWithin(readers));
                })
                .map(copy -> new AccessChange(
                        true,
                        copy.holder().path(),
                        "Its readers now see " + copy.source().path().collectionId() + "."
                                + copy.copyOf().field() + ", as " + copy.field()))
                .toList();
    }

    private static Stream<Link.Copy> copies(Policy policy) {
        Links links = policy.schema().links();
        Stream<Link.Copy> inElements = policy.schema().catalog().collections().stream()
                .flatMap(holder -> ElementCopy.allOf(holder).stream()
                        .flatMap(inside -> links
                                .sourceOf(holder, inside.copyOf())
                                .map(source -> new Link.Copy(
                                        holder,
                                        inside.array()
                                                .path()
                                                .child(inside.field().name()),
                                        inside.copyOf(),
                                        source))
                                .stream()));
        return Stream.concat(
                links.all().stream().filter(Link.Copy.class::isInstance).map(Link.Copy.class::cast), inElements);
    }

    private static List<String> identity(Link.Copy copy) {
        return List.of(
                copy.holder().path().shape(),
                copy.source().path().shape(),
                copy.copyOf().field().toString());
    }
}
