package dev.firedraft.access;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    private final Set<FieldPath> owners = new LinkedHashSet<>();
    /** What {@code sameAs} names. Like an owner, it changes only by a grant that names it. */
    private final Set<FieldPath> compared = new LinkedHashSet<>();

    private final Set<FieldPath> tested = new HashSet<>();
    private final Schema schema;
    private final Lifecycles lifecycles;

    GuardDraft(CollectionDef collection, Schema schema, CustomRules customRules, List<Finding> findings) {
        this.collection = collection;
        this.schema = schema;
        lifecycles = new Lifecycles(collection);
        permits = new GrantResolver(collection, schema, customRules).resolve(lifecycles.grants(), findings);
        lifecycles.restrict(permits, schema);
        id = collection.id() instanceof IdScheme.FromFields
                        && !collection.path().isSingleDocument()
                ? idFromFields(findings)
                : null;
        if (collection.fanOut() != null && !permits(Operation.CREATE).isEmpty()) {
            permits.put(Operation.CREATE, List.of());
            findings.add(
                    FindingType.INVALID_GRANT.at(
                            Severity.WARNING,
                            Place.of(collection.path()),
                            "The grant to create " + collection.path() + " lets nobody through",
                            "A trigger fills this collection, so only servers create its documents. Grant update and delete alone."));
        }
        // Whoever could change these would move the document to where other people decide about it.
        for (Condition condition : conditions()) {
            for (IdTerm id : condition.ids()) {
                id.source().ifPresent(field -> {
                    tested.add(field);
                    if (isChangeable(field)) {
                        return;
                    }
                    if (condition instanceof Condition.Custom
                            || condition
                                    .lookup()
                                    .filter(document -> document.segments().contains(id))
                                    .isPresent()) {
                        locks.putIfAbsent(field, Lock.LOOKUP);
                    } else {
                        compared.add(field);
                    }
                });
            }
        }
    }

    List<Permit> permits(Operation operation) {
        return permits.getOrDefault(operation, List.of());
    }

    List<Condition> conditions() {
        return permits.values().stream()
                .flatMap(List::stream)
                .flatMap(permit -> permit.conditions().stream())
                .toList();
    }

    /** Notes that some grant tests a field of these documents, which must then not be a way round that grant. */
    void tested(Condition.OnField test) {
        tested.add(test.field());
        test.uidField()
                .ifPresent(field -> (field.equals(test.field()) && test.test() instanceof FieldTest.IsCaller
                                ? owners
                                : memberLists)
                        .add(field));
    }

    private boolean isChangeable(FieldPath field) {
        return collection.has(field, found -> found.is(Flag.CHANGEABLE));
    }

    Guard guard(List<Overlap> overlaps, Uids uids, Increments increments, List<Finding> findings) {
        owners.removeIf(this::isChangeable);
        Map<FieldPath, Lock> locked = new LinkedHashMap<>();
        List<FieldPath> handedOn = Lists.filter(
                Lists.union(List.copyOf(owners), List.copyOf(compared)),
                owner -> Lists.any(permits(Operation.UPDATE), permit -> permit.names(owner)));
        owners.stream().filter(owner -> !handedOn.contains(owner)).forEach(owner -> locked.put(owner, Lock.OWNER));
        locks.forEach(locked::putIfAbsent);
        compared.stream()
                .filter(field -> !handedOn.contains(field))
                .forEach(field -> locked.putIfAbsent(field, Lock.COMPARED));
        locked.forEach((field, lock) -> {
            if (lock == Lock.LOOKUP && Lists.any(permits(Operation.UPDATE), permit -> permit.names(field))) {
                findings.add(
                        FindingType.INVALID_GRANT.at(
                                Severity.WARNING,
                                Place.of(collection.path(), field),
                                "A grant to update " + collection.path() + " names " + field + ", which cannot change",
                                "Another grant finds a document by it, so a change would move this one to where other people decide. Take it out of the grant, and let a server make that change."));
            }
        });
        // With no create, a client writes a copy only inside an array, or when it points at another source.
        boolean writesCopies = !permits(Operation.CREATE).isEmpty()
                || (!permits(Operation.UPDATE).isEmpty()
                        && !ElementCopy.allOf(collection).isEmpty());
        List<CopyCheck> copies = collection.fanOut() != null
                ? List.of()
                : CopyResolver.of(
                        collection,
                        schema,
                        copy -> tested.stream().anyMatch(field -> field.startsWith(copy)),
                        writesCopies ? findings : new ArrayList<>());
        List<CopyCheck> refilled = Lists.filter(
                copies,
                check -> check.array() == null
                        && Lists.any(
                                check.pointers(),
                                pointer -> !locked.containsKey(pointer)
                                        && !FieldGuards.isMarkedFixed(collection, pointer)
                                        && Lists.any(permits(Operation.UPDATE), permit -> permit.mayChange(pointer))));
        Map<Operation, List<Permit>> guarded = new EnumMap<>(permits);
        guarded.put(
                Operation.UPDATE,
                Lists.map(
                        permits(Operation.UPDATE),
                        permit -> withCopies(permit, refilled).and(limitsOf(permit, handedOn, increments))));
        List<KeptCounter> stored = Lists.filter(kept, counter -> !counter.isSharded());
        FieldGuards fields = FieldGuards.of(
                collection,
                locked,
                Set.copyOf(Lists.map(stored, counter -> counter.link().field())),
                Set.copyOf(Lists.flatMap(refilled, check -> Lists.map(check.copies(), PlacedField::path))),
                increments);
        return new Guard(
                collection,
                Collections.unmodifiableMap(guarded),
                overlaps,
                fields,
                Ties.of(collection, id, uids, copies),
                id,
                stored,
                List.copyOf(countedIn),
                null,
                null);
    }

    /** Whoever may point at another source may take its copies. */
    private static Permit withCopies(Permit permit, List<CopyCheck> refilled) {
        return refilled.isEmpty()
                ? permit
                : Permit.of(
                        permit.grant(),
                        Lists.map(
                                permit.conditions(),
                                condition -> condition instanceof Condition.ChangesOnly only
                                        ? new Condition.ChangesOnly(Lists.distinct(Lists.concat(
                                                only.fields(),
                                                Lists.flatMap(
                                                        Lists.filter(
                                                                refilled,
                                                                check -> Lists.any(check.pointers(), permit::covers)),
                                                        check -> Lists.map(check.copies(), PlacedField::path)))))
                                        : condition),
                        permit.roles());
    }

    /** An owner changes only by a grant that names it, and so does a member list where the grant admits strangers. */
    private List<Condition> limitsOf(Permit permit, List<FieldPath> handedOn, Increments increments) {
        List<FieldPath> guarded = Lists.concat(
                handedOn,
                permit.admitsStrangers()
                        ? Lists.filter(List.copyOf(memberLists), list -> !isChangeable(list))
                        : List.of());
        List<Condition> keeps = Lists.map(
                Lists.filter(guarded, field -> permit.covers(field) && !permit.names(field)), Condition.Keeps::new);
        return permit.admitsStrangers()
                ? Lists.concat(
                        keeps,
                        Lists.found(
                                PlacedField.matching(
                                        collection, field -> field.type().isNumber() && field.derived() == null),
                                number -> stepsOf(permit, number, increments)))
                : keeps;
    }

    /** A number that strangers may write, such as a stock, is a counter if the patterns that need them only ever add to it. */
    private Optional<Condition> stepsOf(Permit permit, PlacedField number, Increments increments) {
        Place place = Place.of(collection.path(), number.path());
        List<Value> steps = Lists.filter(
                increments.of(place),
                step -> Literals.isOfType(step, number.field().type()));
        boolean needsMore = increments.isAlsoSet(place)
                && Lists.none(
                        permits(Operation.UPDATE), other -> !other.admitsStrangers() && other.covers(number.path()));
        return steps.isEmpty()
                        || needsMore
                        || !permit.names(number.path())
                        || permit.sets(number.path()).isPresent()
                ? Optional.empty()
                : Optional.of(new Condition.Moves(number.path(), steps));
    }

    private @Nullable IdTerm idFromFields(List<Finding> findings) {
        List<IdTerm> parts = new ArrayList<>();
        List<String> unusable = new ArrayList<>();
        for (FieldPath path : collection.idFields()) {
            collection.field(path).ifPresent(field -> locks.putIfAbsent(path, Lock.ID_PART));
            collection
                    .field(path)
                    .flatMap(field -> IdTerm.of(path, field, schema.catalog()))
                    .ifPresentOrElse(parts::add, () -> unusable.add(path.toString()));
        }
        if (!parts.isEmpty() && unusable.isEmpty()) {
            return new IdTerm.Joined(parts);
        }
        if (!permits(Operation.CREATE).isEmpty()) {
            permits.put(Operation.CREATE, List.of());
            findings.add(FindingType.INVALID_GRANT.at(
                    Place.of(collection.path()),
                    "No client can create " + collection.path() + ", because rules cannot check its id",
                    "The id is made from " + (unusable.isEmpty() ? "no field" : String.join(", ", unusable))
                            + ". Name fields of the collection that are strings, integers, booleans, or references"
                            + " to a collection of the model."));
        }
        return null;
    }
}
