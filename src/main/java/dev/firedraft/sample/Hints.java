package dev.firedraft.sample;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Policy;
import dev.firedraft.access.Uids;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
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
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What grants and patterns give away about the data: where uids are kept, and which values are asked for. */
final class Hints {
    private final Catalog catalog;
    private final Policy policy;
    private final Uids uids;
    private final Set<String> keyedByUser = new HashSet<>();
    private final Set<Place> uidFields = new HashSet<>();
    private final Map<Place, List<Value>> asked = new HashMap<>();
    private final Map<PathTemplate, Integer> pages = new HashMap<>();

    Hints(DocumentSchema schema) {
        catalog = schema.catalog();
        policy = new Policy(schema.resolved());
        uids = policy.uids();
        for (CollectionDef collection : catalog.collections()) {
            for (Condition condition : policy.conditions(collection, EnumSet.allOf(Operation.class))) {
                if (condition instanceof Condition.OnField test && test.test() instanceof FieldTest.Is is) {
                    catalog.document(test.lookup()
                                    .map(other -> other.template(collection.path()))
                                    .orElse(collection.path()))
                            .ifPresent(holder -> compared(holder, test.field(), is.value()));
                }
            }
        }
        for (AccessPattern pattern : schema.model().patterns()) {
            for (Step step : pattern.allSteps()) {
                if (step instanceof Step.Request request) {
                    step(request, schema.resolved().bindings(pattern), schema.values());
                }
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

    /** Where the grants to create a document want its creator's uid. */
    Stream<FieldOrWildcard> owners(CollectionDef collection) {
        return policy.conditions(collection, Set.of(Operation.CREATE)).stream()
                .flatMap(condition -> condition instanceof Condition.OwnsId owns
                        ? Stream.of(FieldOrWildcard.at(collection.path(), owns.index()))
                        : condition instanceof Condition.OnField test
                                        && test.document() == null
                                        && test.test() instanceof FieldTest.IsCaller
                                ? Stream.of(FieldOrWildcard.of(test.field()))
                                : Stream.empty());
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
                write.values().stream()
                        .filter(assignment -> assignment.value().flatten().anyMatch(Value.Caller.class::isInstance))
                        .forEach(assignment -> compared(collection, assignment.field(), new Value.Caller()));
            } else if (step instanceof Step.Query query) {
                Clause.comparisons(query.where())
                        .forEach(compare -> compare.value()
                                .flatten()
                                .forEach(value -> compared(collection, compare.field(), value)));
                double limit = values.of(query.limit() == null ? query.limitToLast() : query.limit())
                        .orElse(0);
                pages.merge(
                        collection.path(),
                        (int) (limit + values.of(query.offset()).orElse(0)),
                        Math::max);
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
