package dev.firedraft.access;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One collection's guard while the others still add to it: their grants and counters lock its fields too. */
final class GuardDraft {
    final CollectionDef collection;
    final Map<Operation, List<Permit>> permits;
    final Map<FieldPath, Lock> locks = new LinkedHashMap<>();
    final Set<FieldPath> memberLists = new LinkedHashSet<>();
    final List<KeptCounter> kept = new ArrayList<>();
    final List<KeptCounter> countedIn = new ArrayList<>();
    final @Nullable IdTerm id;

    GuardDraft(CollectionDef collection, Catalog catalog, CustomRules customRules, List<Finding> findings) {
        this.collection = collection;
        permits = new GrantResolver(collection, catalog, customRules).resolve(findings);
        id = collection.id() instanceof IdScheme.FromFields from
                        && !collection.path().isSingleDocument()
                ? idFrom(from.fields(), catalog, findings)
                : null;
        if (collection.fanOut() != null
                && !permits.getOrDefault(Operation.CREATE, List.of()).isEmpty()) {
            permits.put(Operation.CREATE, List.of());
            findings.add(
                    FindingType.INVALID_GRANT.at(
                            Severity.WARNING,
                            Place.of(collection.path()),
                            "The grant to create " + collection.path() + " lets nobody through",
                            "A trigger fills this collection, so only servers create its documents. Grant update and delete alone."));
        }
    }

    /** Notes that some grant tests a field of these documents, which must then not be a way round that grant. */
    void tested(Condition.OnField test) {
        test.uidField().ifPresent(field -> {
            if (field.equals(test.field()) && test.test() instanceof Condition.IsCaller) {
                locks.putIfAbsent(field, Lock.OWNER);
            } else {
                memberLists.add(field);
            }
        });
    }

    Guard guard(List<Overlap> overlaps) {
        Map<Operation, List<Permit>> guarded = new EnumMap<>(permits);
        guarded.computeIfPresent(Operation.UPDATE, (operation, all) -> Lists.map(all, this::keepingMemberLists));
        List<KeptCounter> stored = Lists.filter(kept, keptCounter -> !keptCounter.isSharded());
        Set<FieldPath> clientKept =
                stored.stream().map(keptCounter -> keptCounter.link().field()).collect(Collectors.toSet());
        return new Guard(
                collection,
                Collections.unmodifiableMap(guarded),
                overlaps,
                FieldGuards.of(collection, locks, clientKept),
                id,
                stored,
                List.copyOf(countedIn),
                null);
    }

    /** A grant that admits strangers changes a member list only if it names that list. */
    private Permit keepingMemberLists(Permit permit) {
        if (!permit.admitsStrangers()) {
            return permit;
        }
        Stream<Condition> keeps = memberLists.stream()
                .filter(list -> permit.covers(list) && !permit.names(list))
                .map(Condition.Keeps::new);
        return Permit.of(
                permit.grant(),
                Stream.concat(permit.conditions().stream(), keeps).toList());
    }

    private @Nullable IdTerm idFrom(List<String> names, Catalog catalog, List<Finding> findings) {
        List<IdTerm> parts = new ArrayList<>();
        List<String> unusable = new ArrayList<>();
        for (FieldPath path : collection.idFields()) {
            collection.field(path).ifPresent(field -> locks.putIfAbsent(path, Lock.ID_PART));
            collection
                    .field(path)
                    .flatMap(field -> idPart(path, field, catalog))
                    .ifPresentOrElse(parts::add, () -> unusable.add(path.toString()));
        }
        if (!parts.isEmpty() && unusable.isEmpty()) {
            return new IdTerm.Joined(parts);
        }
        if (!permits.getOrDefault(Operation.CREATE, List.of()).isEmpty()) {
            permits.put(Operation.CREATE, List.of());
            findings.add(FindingType.INVALID_GRANT.at(
                    Place.of(collection.path()),
                    "No client can create " + collection.path() + ", because rules cannot check its id",
                    "The id is made from " + (names.isEmpty() ? "no field" : String.join(", ", unusable))
                            + ". Name fields of the collection that are strings, integers, booleans, or references"
                            + " to a collection of the model."));
        }
        return null;
    }

    private static Optional<IdTerm> idPart(FieldPath path, Field field, Catalog catalog) {
        return switch (field.type()) {
            case STRING, INTEGER, BOOLEAN -> Optional.of(new IdTerm.FieldValue(path, field.type()));
            case REFERENCE ->
                field.target()
                        .flatMap(catalog::document)
                        .map(target -> new IdTerm.ReferenceId(
                                path, target.path().segments().size() - 1));
            default -> Optional.empty();
        };
    }

    List<Condition> conditions() {
        return permits.values().stream()
                .flatMap(List::stream)
                .flatMap(permit -> permit.conditions().stream())
                .toList();
    }
}
