package dev.firedraft.sample;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.Uids;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What grants and patterns give away about the data: where uids are kept, and which values are asked for. */
final class Hints {
    private final Catalog catalog;
    private final Policy policy;
    private final Uids uids;
    private final Set<String> keyedByUser = new HashSet<>();
    private final Set<Place> uidFields = new HashSet<>();
    private final Map<Place, List<Value>> asked = new HashMap<>();
    private final Map<Place, List<Value>> ranks = new HashMap<>();
    private final Map<PathTemplate, Integer> pages = new HashMap<>();

    Hints(DocumentSchema schema) {
        catalog = schema.catalog();
        policy = new Policy(schema.resolved());
        uids = policy.uids();
        for (CollectionDef collection : catalog.collections()) {
            for (Condition condition : policy.conditions(collection, EnumSet.allOf(Operation.class))) {
                if (condition instanceof Condition.OnField test && test.test() instanceof FieldTest.Is is) {
                    catalog.document(test.subject(collection.path()))
                            .ifPresent(holder -> is.values().forEach(value -> {
                                compared(holder, test.field(), value);
                                if (test.looksUpCaller()) {
                                    ranks.computeIfAbsent(
                                                    Place.of(holder.path(), test.field()), place -> new ArrayList<>())
                                            .add(value);
                                }
                            }));
                }
            }
        }
        for (AccessPattern pattern : schema.model().patterns()) {
            for (Step.Request request : Lists.ofType(pattern.allSteps(), Step.Request.class)) {
                step(request, schema.resolved().bindings(pattern), schema.values());
            }
        }
    }

    /** Whether the last id of this path is a uid. */
    boolean isUserKey(PathTemplate path) {
        return uids.isKeyedByUser(path) || keyedByUser.contains(path.shape());
    }

    boolean holdsUid(CollectionDef collection, FieldPath field) {
        return uids.fieldsOf(collection).contains(field) || uidFields.contains(Place.of(collection.path(), field));
    }

    List<Value> askedOf(CollectionDef collection, FieldPath field) {
        return asked.getOrDefault(Place.of(collection.path(), field), List.of());
    }

    /** Whether nothing in the model says what a field holds, so that another value may take the place of a made-up one. */
    boolean isOpen(CollectionDef collection, PlacedField placed) {
        Field field = placed.field();
        return field.examples().isEmpty()
                && field.allowed().isEmpty()
                && field.distinct() == null
                && field.references() == null
                && field.copyOf() == null
                && field.derived() == null
                && !holdsUid(collection, placed.path())
                && Lists.none(askedOf(collection, placed.path()), Value::isLiteral);
    }

    /** Where the grants to create a document want its creator's uid. */
    List<FieldOrWildcard> owners(CollectionDef collection) {
        List<Condition> toCreate = policy.conditions(collection, Set.of(Operation.CREATE));
        return Lists.found(toCreate, condition -> condition.owner(collection.path()));
    }

    List<Permit> toCreate(CollectionDef collection) {
        return policy.permits(collection, Operation.CREATE);
    }

    /** Where grants ask a field of the caller's own document for a role, the value that most of them accept. */
    Optional<Value> seniorRole(CollectionDef collection, FieldPath field) {
        List<Value> accepted = ranks.getOrDefault(Place.of(collection.path(), field), List.of());
        return accepted.stream().max(Comparator.comparingInt(value -> Collections.frequency(accepted, value)));
    }

    /** How far into a collection its queries read. */
    int page(CollectionDef collection) {
        return pages.getOrDefault(collection.path(), 0);
    }

    private void step(Step.Request step, Bindings bindings, Values values) {
        for (CollectionDef collection : catalog.touchedBy(step)) {
            List<Address.Id> ids = bindings.of(step.path(), step).ids();
            for (int at = 1;
                    at < Math.min(ids.size(), collection.path().segments().size());
                    at += 2) {
                if (ids.get(at).equals(Address.CALLER)) {
                    keyedByUser.add(collection.path().atDepth((at + 1) / 2).shape());
                }
            }
            if (step instanceof Step.Write write) {
                for (Assignment given : write.values()) {
                    if (given.value().flatten().anyMatch(Value.Caller.class::isInstance)) {
                        compared(collection, given.field(), new Value.Caller());
                    }
                }
            } else if (step instanceof Step.Query query) {
                Clause.comparisons(query.where())
                        .forEach(compare -> compare.value()
                                .flatten()
                                .forEach(value -> compared(collection, compare.field(), value)));
                double reach = values.limitOf(query).orElse(0)
                        + values.of(query.offset()).orElse(0);
                pages.merge(collection.path(), (int) reach, Math::max);
            }
        }
    }

    private void compared(CollectionDef collection, FieldPath field, Value value) {
        Place place = Place.of(collection.path(), field);
        if (value instanceof Value.Caller) {
            uidFields.add(place);
            collection
                    .field(field)
                    .flatMap(Field::target)
                    .flatMap(catalog::document)
                    .ifPresent(target -> keyedByUser.add(target.path().shape()));
        } else {
            asked.computeIfAbsent(place, key -> new ArrayList<>()).add(value);
        }
    }
}
