package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.States;
import dev.firedraft.support.Lists;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The ways through a model's grants and transitions. */
public final class Ways {
    private final DocumentSchema schema;
    private final Map<PathTemplate, Map<Operation, List<Way>>> ways = new HashMap<>();
    private final Map<PathTemplate, List<Grant>> tests = new HashMap<>();

    private final Map<PathTemplate, List<Way>> all = new HashMap<>();

    private final Map<PathTemplate, List<FieldPath>> uids = new HashMap<>();

    Ways(DocumentSchema schema) {
        this.schema = schema;
        for (CollectionDef guarded : schema.catalog().collections()) {
            for (Demand demand : Lists.flatMap(allOf(guarded), Way::demands)) {
                subjectOf(demand, guarded)
                        .filter(subject -> demand.test()
                                .testedField()
                                .flatMap(subject::field)
                                .isPresent())
                        .ifPresent(subject -> tests.merge(subject.path(), List.of(demand.test()), Lists::union));
            }
        }
    }

    public List<Way> of(CollectionDef collection, Operation operation) {
        return ways.computeIfAbsent(collection.path(), path -> new EnumMap<>(Operation.class))
                .computeIfAbsent(
                        operation,
                        same -> Lists.concat(
                                Lists.flatMap(
                                        collection.access().of(operation),
                                        grant -> WayFinder.of(schema.model(), grant, null)),
                                operation == Operation.UPDATE
                                        ? Lists.flatMap(
                                                new States(schema, collection).fields(),
                                                state -> Lists.flatMap(
                                                        States.lifecycleOf(state)
                                                                .grants(state.path()),
                                                        grant -> WayFinder.of(schema.model(), grant, state.path())))
                                        : List.of()));
    }

    public List<Way> allOf(CollectionDef collection) {
        return all.computeIfAbsent(
                collection.path(),
                path -> Lists.distinct(
                        Lists.flatMap(List.of(Operation.values()), operation -> of(collection, operation))));
    }

    /** The ways to have a role. */
    public List<Way> ofRole(String role) {
        return WayFinder.of(schema.model(), new Grant.HasRole(role), null);
    }

    /** Every test of a field of this collection, by its own grants or by those of others. */
    public List<Grant> testsOn(CollectionDef collection) {
        return tests.getOrDefault(collection.path(), List.of());
    }

    /** The collection of the document that a demand is asked of. */
    public Optional<CollectionDef> subjectOf(Demand demand, CollectionDef guarded) {
        PathTemplate other = demand.document();
        return other == null ? Optional.of(guarded) : schema.catalog().document(other);
    }

    /** The fields that {@code with} and {@code sameAs} name. */
    List<FieldPath> pinnedIn(CollectionDef collection) {
        return Lists.flatMap(Lists.flatMap(allOf(collection), Way::demands), Demand::pinned);
    }

    /** Those of them that {@code with} does not name. */
    List<FieldPath> comparedIn(CollectionDef collection) {
        List<Demand> demands = Lists.flatMap(allOf(collection), Way::demands);
        return Lists.filter(
                pinnedIn(collection),
                field -> Lists.none(demands, demand -> demand.bound().containsValue(FieldOrWildcard.of(field))));
    }

    /** The fields that hold the uid of an owner. */
    List<FieldPath> ownersIn(CollectionDef collection) {
        return Lists.filter(
                Lists.found(Lists.ofType(testsOn(collection), Grant.Owner.class), Grant::testedField),
                field -> CallerKey.in(field).isEmpty());
    }

    /** The arrays and maps in which grants look for the caller. */
    List<FieldPath> memberListsIn(CollectionDef collection) {
        return Lists.found(
                testsOn(collection),
                test -> test.testedField()
                        .flatMap(field -> CallerKey.in(field)
                                .map(CallerKey::map)
                                .or(() -> Optional.of(field).filter(list -> test instanceof Grant.Member))));
    }

    /** The fields that a grant takes for a uid: as a string, as the elements of an array, or as the keys of a map. */
    public List<FieldPath> uidsIn(CollectionDef collection) {
        return uids.computeIfAbsent(collection.path(), path -> findUids(collection));
    }

    private List<FieldPath> findUids(CollectionDef collection) {
        List<Assignment> ofCaller = Lists.filter(
                Lists.flatMap(allOf(collection), Way::sets), set -> !set.value().isLiteral());
        return Lists.concat(
                Lists.concat(ownersIn(collection), memberListsIn(collection)), Lists.map(ofCaller, Assignment::field));
    }
}
