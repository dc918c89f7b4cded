package dev.firedraft.diff;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.access.verdict.Admission;
import dev.firedraft.support.Lists;
import dev.firedraft.schema.Catalog;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.rules.Operation;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Words;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Who gained or lost access between two models. What cannot be shown to be no wider counts as gained. */
public final class AccessChanges {
    private AccessChanges() {}

    /** The gains first. */
    public static List<AccessChange> between(Model before, Model after) {
        Catalog then = new Catalog(before);
        Catalog now = new Catalog(after);
        List<AccessChange> changes = new ArrayList<>();
        for (CollectionDef collection : now.collections()) {
            Optional<CollectionDef> old = then.document(collection.path());
            beyond(collection, old, true).forEach(changes::add);
            old.ifPresent(was -> loosened(was, collection)
                    .map(what -> new AccessChange(true, collection.path(), what))
                    .forEach(changes::add));
        }
        exposures(new Links(then), new Links(now)).forEach(changes::add);
        if (!before.customRules().strip().equals(after.customRules().strip())) {
            changes.add(new AccessChange(true, null, "The custom rules changed, and can open anything"));
        }
        for (CollectionDef collection : then.collections()) {
            now.document(collection.path())
                    .ifPresent(still ->
                            beyond(collection, Optional.of(still), false).forEach(changes::add));
        }
        return changes;
    }

    private static Stream<AccessChange> beyond(
            CollectionDef collection, Optional<CollectionDef> other, boolean gained) {
        Map<Grant, List<Operation>> operations = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            List<Admission> others =
                    other.map(found -> admissions(found, operation)).orElse(List.of());
            for (Grant grant : effective(collection, operation)) {
                if (Lists.none(others, Admission.of(grant, collection.path())::isWithin)) {
                    operations.computeIfAbsent(grant, key -> new ArrayList<>()).add(operation);
                }
            }
        }
        return operations.entrySet().stream()
                .map(entry -> new AccessChange(
                        gained,
                        collection.path(),
                        Lists.join(entry.getValue(), Words::of, ", ") + ": " + GrantWords.of(entry.getKey())
                                + (other.isEmpty() ? " (a new collection)" : "")));
    }

    private static Stream<String> loosened(CollectionDef before, CollectionDef after) {
        if (Operation.WRITE.stream()
                .allMatch(operation -> after.access().of(operation).isEmpty())) {
            return Stream.empty();
        }
        if (before.validate() && !after.validate()) {
            return Stream.of("Writes are no longer validated");
        }
        return PlacedField.allOf(before).stream()
                .flatMap(placed -> after.field(placed.path()).stream()
                        .flatMap(now -> Stream.of(
                                isServers(placed.field()) && !isServers(now)
                                        ? "Clients can now write " + placed.path()
                                        : "",
                                isFixed(placed.field()) && !isFixed(now) && !isServers(now)
                                        ? "Clients can now change " + placed.path()
                                        : "")))
                .filter(what -> !what.isEmpty());
    }

    private static boolean isServers(Field field) {
        return field.serverOnly() || (field.derived() != null && field.derived().by() == Derived.Keeper.TRIGGER);
    }

    private static boolean isFixed(Field field) {
        return field.immutable() || field.copyOf() != null;
    }

    /** A new copy shows a field to the readers of the collection that holds it. */
    private static Stream<AccessChange> exposures(Links before, Links after) {
        Set<List<String>> known = copies(before).map(AccessChanges::identity).collect(toSet());
        return copies(after)
                .filter(copy -> !known.contains(identity(copy)))
                .filter(copy -> {
                    List<Admission> readers =
                            Lists.filter(admissions(copy.source(), Operation.GET), Admission::isAboutCallerAlone);
                    return Operation.READ.stream()
                            .flatMap(operation -> admissions(copy.holder(), operation).stream())
                            .anyMatch(reader -> Lists.none(readers, reader::isWithin));
                })
                .map(copy -> new AccessChange(
                        true,
                        copy.holder().path(),
                        "Its readers now see " + copy.source().path().collectionId() + "."
                                + copy.copyOf().field() + ", as " + copy.field()));
    }

    private static Stream<Link.Copy> copies(Links links) {
        return links.all().stream().filter(Link.Copy.class::isInstance).map(Link.Copy.class::cast);
    }

    private static List<String> identity(Link.Copy copy) {
        return List.of(
                copy.holder().path().shape(),
                copy.source().path().shape(),
                copy.copyOf().field().toString());
    }

    private static List<Admission> admissions(CollectionDef collection, Operation operation) {
        return Lists.map(effective(collection, operation), grant -> Admission.of(grant, collection.path()));
    }

    /** A grant that is limited to fields allows only updates. */
    private static List<Grant> effective(CollectionDef collection, Operation operation) {
        return Lists.filter(
                collection.access().of(operation),
                grant ->
                        operation == Operation.UPDATE || grant.flatten().noneMatch(Grant.OnlyFields.class::isInstance));
    }
}
