package dev.firedraft.access.verdict;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges the writes of one commit, each with the counters that it moves. */
final class WriteJudge {
    private final Policy policy;
    private final Actor actor;
    private final Bindings bindings;
    private final Set<PathTemplate> created = new HashSet<>();
    private final Set<Place> moved = new HashSet<>();

    /** The counters that the commit's creates and deletes move. */
    private final Set<Place> carried = new HashSet<>();

    WriteJudge(Policy policy, Actor actor, Bindings bindings, List<Step> commit) {
        this.policy = policy;
        this.actor = actor;
        this.bindings = bindings;
        for (Step step : commit) {
            if (step instanceof Step.Write write && write.kind() != Step.WriteKind.UPDATE) {
                PathTemplate document = bindings.document(write).path();
                if (write.kind() == Step.WriteKind.CREATE) {
                    created.add(document);
                }
                policy.guardAt(document).stream()
                        .flatMap(guard -> guard.countedIn().stream())
                        .forEach(keptCounter -> carried.add(Place.of(
                                keptCounter.link().holder().path(),
                                keptCounter.link().field())));
            }
        }
    }

    /** A set that only an update grant lets through is of a document that exists. */
    boolean mayCreate(Step.Write write) {
        if (write.kind() != Step.WriteKind.SET && write.kind() != Step.WriteKind.MERGE) {
            return write.kind() == Step.WriteKind.CREATE;
        }
        Address address = bindings.document(write);
        return policy.guardAt(address.path())
                .filter(guard -> write.kind() == Step.WriteKind.SET || couldCreate(guard, write))
                .filter(guard -> create(guard, address, known(write)).verdict() != StepAccess.Verdict.DENIED)
                .isPresent();
    }

    private Step.Write known(Step.Write write) {
        return write.withValues(Lists.map(
                write.values(),
                value -> new Assignment(value.field(), value.transform(), bindings.known(value.value()))));
    }

    Ruling judge(Step.Write typed) {
        Step.Write write = known(typed);
        Address address = bindings.document(write);
        Guard guard = policy.guardAt(address.path()).orElse(null);
        if (guard == null) {
            return Ruling.NOT_APPLICABLE;
        }
        if (guard.shards() != null && write.kind() != Step.WriteKind.DELETE) {
            return onShard(guard, address, write.values());
        }
        Ruling ruling = switch (write.kind()) {
            case CREATE -> create(guard, address, write);
            case UPDATE -> update(guard, address, write);
            case SET -> set(guard, address, write);
            case MERGE ->
                update(guard, address, write)
                        .or(() -> couldCreate(guard, write) ? create(guard, address, write) : Ruling.NOT_APPLICABLE);
            case DELETE ->
                withCounters(
                        guard,
                        request(
                                Operation.DELETE,
                                address,
                                new Subject.Stored(List.of(), bindings.filtersOn(write), false)),
                        Map.of());
        };
        Operation operation = ruling.operation();
        return operation == null || ruling.verdict() == StepAccess.Verdict.DENIED
                ? ruling
                : ruling.and(Ruling.reading(TiedWrites.lookups(guard, address, write, operation)));
    }

    private RulesRequest request(Operation operation, Address address, Subject subject) {
        return new RulesRequest(policy, actor, operation, address, subject, created, List.of(), null);
    }

    /** One that may be either a create or an update is billed as the dearer of the two. */
    private Ruling set(Guard guard, Address address, Step.Write write) {
        Ruling create = create(guard, address, write);
        Ruling update = update(guard, address, write);
        // One that names no fields is there to write them all, and so a summed one too.
        Ruling overwrite = write.namedFields().isEmpty() ? update.and(denial(LockedWrites.summed(guard))) : update;
        if (create.verdict() == StepAccess.Verdict.ALLOWED && overwrite.verdict() == StepAccess.Verdict.DENIED) {
            create = create.withAccess(create.access()
                    .withReason((create.access().reason() + " Only where the document is new. Over one that exists: "
                                    + overwrite.access().reason())
                            .strip()));
        }
        List<PathTemplate> onUpdate = update.access().lookups();
        return create.verdict() == update.verdict()
                        && onUpdate.size() > create.access().lookups().size()
                ? create.withAccess(create.access().withLookups(onUpdate).withLookupsAssumed(true))
                : create.or(() -> update);
    }

    private static boolean couldCreate(Guard guard, Step.Write merge) {
        List<FieldPath> named = merge.namedFields();
        return named.isEmpty()
                || !guard.collection().validate()
                || guard.collection().commonFields().stream()
                        .filter(StatedValues::isRequired)
                        .allMatch(field -> Lists.any(named, path -> path.first().equals(field.name())));
    }

    private Ruling create(Guard guard, Address address, Step.Write write) {
        Map<FieldPath, Value> values = new HashMap<>();
        for (Assignment assignment : write.values()) {
            boolean oneElement = assignment.transform() == Transform.ARRAY_UNION
                    && !(assignment.value() instanceof Value.ListOf)
                    && !assignment.value().isUnknown();
            values.put(
                    assignment.field(),
                    oneElement ? new Value.ListOf(List.of(assignment.value())) : assignment.value());
        }
        RulesRequest request = new RulesRequest(
                policy,
                actor,
                Operation.CREATE,
                address,
                new Subject.Incoming(values, guard.fields()),
                created,
                write.values(),
                null);
        Optional<String> fault = new StatedValues(guard, policy.implied())
                .fault(write, Operation.CREATE)
                .or(() -> TiedWrites.wrongId(guard, address, values))
                .or(() -> TiedWrites.noSource(guard, write));
        return fault.isPresent()
                ? request.tryEach(guard.permits(Operation.CREATE), guard.path().toString())
                        .and(Ruling.denied(Operation.CREATE, fault.get()))
                : withCounters(guard, request, values);
    }

    private Ruling update(Guard guard, Address address, Step.Write write) {
        Ruling ruling = Ruling.NOT_APPLICABLE;
        // A step that names a counter beside the counted document's write is that write's own increment.
        Set<FieldPath> elsewhere = write.namedFields().stream()
                .filter(field -> carried.contains(Place.of(guard.path(), field)))
                .collect(Collectors.toCollection(HashSet::new));
        for (Shards shards : Shards.allOf(guard.collection())) {
            Guard shard = policy.guardAt(shards.path()).orElse(null);
            if (shard != null && write.namedFields().contains(shards.counter()) && elsewhere.add(shards.counter())) {
                Address collection = address.child(
                        new Address.Id(Address.Kind.LITERAL, shards.path().collectionId()));
                ruling = ruling.and(onShard(
                        shard,
                        collection.child(new Address.Id(Address.Kind.OTHER, "shardId")),
                        Lists.filter(write.values(), value -> value.field().equals(shards.counter()))));
            }
        }
        Step.Write rest = write.withFields(Lists.filter(write.fields(), field -> !elsewhere.contains(field)))
                .withValues(Lists.filter(write.values(), value -> !elsewhere.contains(value.field())));
        if (!elsewhere.isEmpty() && rest.namedFields().isEmpty()) {
            return ruling.and(Ruling.reading(List.of()));
        }
        List<FieldPath> changes = Lists.filter(
                rest.namedFields(), field -> guard.fields().lockOn(field).isEmpty());
        RulesRequest request = new RulesRequest(
                policy,
                actor,
                Operation.UPDATE,
                address,
                new Subject.Stored(changes, bindings.filtersOn(write), false),
                created,
                rest.values(),
                null);
        return request.tryEach(guard.permits(Operation.UPDATE), guard.path().toString())
                .and(denial(LockedWrites.fault(guard, rest, request)))
                .and(denial(new StatedValues(guard, policy.implied()).fault(rest, Operation.UPDATE)))
                .and(denial(TiedWrites.loneCopy(guard, rest).or(() -> TiedWrites.noSource(guard, rest))))
                .and(ruling);
    }

    private Ruling onShard(Guard shard, Address address, List<Assignment> values) {
        if (!shard.kept().isEmpty()) {
            return Ruling.denied(
                    Operation.UPDATE,
                    StatedValues.movesOnlyWithSource(shard.kept().get(0)));
        }
        return request(Operation.UPDATE, address, Subject.Stored.ANY)
                .tryEach(shard.permits(Operation.UPDATE), shard.path().toString())
                .and(denial(values.stream()
                        .flatMap(value ->
                                StatedValues.notAStep(value, policy.stepsOf(requireNonNull(shard.shards()))).stream())
                        .findFirst()));
    }

    private static Ruling denial(Optional<String> fault) {
        return fault.map(reason -> Ruling.denied(Operation.UPDATE, reason)).orElse(Ruling.NOT_APPLICABLE);
    }

    private Ruling withCounters(Guard guard, RulesRequest request, Map<FieldPath, Value> values) {
        Ruling ruling =
                request.tryEach(guard.permits(request.operation()), guard.path().toString());
        Permit permit = ruling.permit();
        if (permit == null) {
            return ruling;
        }
        for (KeptCounter keptCounter : guard.countedIn()) {
            PlacedField via = keptCounter.via();
            boolean pointsNowhere =
                    via != null && Subject.valueAt(values, via.path()).equals(Optional.of(new Value.Null()));
            if (!pointsNowhere) {
                ruling = ruling.and(move(keptCounter, request, permit, values));
            }
        }
        return ruling;
    }

    /** The counter's side of a create or delete, and the counted document's check that it happened. */
    private Ruling move(KeptCounter keptCounter, RulesRequest request, Permit permit, Map<FieldPath, Value> values) {
        DocumentRef known = keptCounter.holder();
        PlacedField via = keptCounter.via();
        boolean viaIsCaller = via != null
                && permit.conditions().contains(new Condition.OnField(null, via.path(), new FieldTest.IsCaller()));
        Address holder = known == null
                ? bindings.of(
                        keptCounter.link().holder().path(),
                        Step.Get.of(keptCounter.link().holder().path()))
                : known.at(
                        request.address(),
                        field -> viaIsCaller ? Optional.of(new Value.Caller()) : Subject.valueAt(values, field));
        Operation operation = request.operation();
        FieldPath counter = keptCounter.link().field();
        Set<PathTemplate> lookups = new LinkedHashSet<>();
        keptCounter.checkedHolder().ifPresent(checked -> lookups.add(holder.path()));
        boolean certain = known != null && (via == null || viaIsCaller || values.containsKey(via.path()));
        if (!keptCounter.isSharded() && certain && !moved.add(Place.of(holder.path(), counter))) {
            return Ruling.denied(
                    operation,
                    "This commit moves " + counter + " of " + holder.path()
                            + " twice, and rules let it move once. Split the commit, or keep the counter by trigger.");
        }
        boolean newHolder = !keptCounter.isSharded() && created.contains(holder.path());
        DocumentRef own = Lists.first(
                        keptCounter.movers(operation), mover -> mover.origin().equals(permit))
                .map(KeptCounter.Mover::counted)
                .orElse(null);
        if (newHolder && own == null) {
            return Ruling.denied(
                    operation,
                    counter + " starts at 0, and rules cannot tie it to this document in the commit that" + " creates "
                            + holder.path() + ". Create that first, or keep the counter by trigger.");
        }
        RulesRequest atCounter = request(Operation.UPDATE, holder, Subject.Stored.ANY);
        // The way a sum moves does not tell a create from a delete, so the rules ask for either.
        for (KeptCounter.Mover mover :
                keptCounter.summed().isPresent() && !newHolder ? keptCounter.movers() : keptCounter.movers(operation)) {
            DocumentRef counted = mover.counted();
            if ((newHolder && counted == null)
                    || atCounter.lacks(mover.caller(), lookups).isPresent()) {
                continue;
            }
            if (counted != null) {
                lookups.add((counted.equals(own) ? request.address() : counted.at(holder, field -> Optional.empty()))
                        .path());
            }
            if (counted == null || (mover.operation() == operation && counted.equals(own))) {
                return Ruling.reading(List.copyOf(lookups));
            }
        }
        return Ruling.denied(
                operation,
                "The rules do not let this actor move " + counter + " of " + holder.path()
                        + ". Sign the actor in, or keep the counter by trigger.");
    }
}
