package dev.firedraft.sample;

import dev.firedraft.analysis.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.schema.Catalog;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.rules.Operation;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What grants and patterns give away about the data: where uids are kept, and which values are asked for. */
final class Hints {
    private static final String UID = "$uid";

    private final Catalog catalog;
    private final Set<String> keyedByUser = new HashSet<>();
    private final Set<Place> uidFields = new HashSet<>();
    private final Map<Place, List<Value>> asked = new HashMap<>();
    private final Map<PathTemplate, Integer> pages = new HashMap<>();

    Hints(DocumentSchema schema) {
        catalog = schema.catalog();
        for (CollectionDef collection : catalog.collections()) {
            if (collection.id() instanceof IdScheme.Uid) {
                keyedByUser.add(collection.path().shape());
            }
            Stream.of(Operation.values())
                    .flatMap(operation -> collection.access().of(operation).stream())
                    .forEach(grant -> grant(grant, collection));
        }
        schema.model().patterns().stream()
                .flatMap(pattern -> pattern.allSteps().stream())
                .forEach(step -> step(step, schema.values()));
    }

    /** Whether the last id of this path is a uid. */
    boolean isUserKey(PathTemplate path) {
        return keyedByUser.contains(path.shape());
    }

    boolean holdsUid(CollectionDef collection, FieldPath field) {
        return uidFields.contains(Place.of(collection.path(), field));
    }

    List<Value> askedOf(CollectionDef collection, FieldPath field) {
        return asked.getOrDefault(Place.of(collection.path(), field), List.of());
    }

    /** How far into a collection its queries read. */
    int page(CollectionDef collection) {
        return pages.getOrDefault(collection.path(), 0);
    }

    private void grant(Grant whole, CollectionDef collection) {
        whole.flatten().forEach(grant -> {
            if (grant instanceof Grant.Owner owner && PathTemplate.isWildcard(owner.holder())) {
                userKey(collection.path(), owner.holder());
            } else if (grant instanceof Grant.Owner owner) {
                compared(collection, FieldPath.parse(owner.holder()), new Value.Caller());
            } else if (grant instanceof Grant.Member member) {
                compared(collection, member.field(), new Value.Caller());
            } else if (grant instanceof Grant.FieldEquals equals) {
                int key = equals.field().segments().indexOf(UID);
                if (key > 0) {
                    compared(collection, new FieldPath(equals.field().segments().subList(0, key)), new Value.Caller());
                }
                compared(collection, equals.field(), equals.value());
            } else if (grant instanceof Grant.Exists exists) {
                userKey(exists.document(), UID);
            } else if (grant instanceof Grant.OnDocument other) {
                userKey(other.document(), UID);
                catalog.document(other.document()).ifPresent(found -> grant(other.test(), found));
            }
        });
    }

    private void step(Step step, Values values) {
        for (CollectionDef collection : catalog.touchedBy(step)) {
            step.common().bindings().forEach((name, value) -> {
                int at = pathOf(step).segments().indexOf("{" + name + "}");
                if (value instanceof Value.Caller
                        && at >= 0
                        && at < collection.path().segments().size()) {
                    userKey(collection.path(), collection.path().segments().get(at));
                }
            });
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

    private static PathTemplate pathOf(Step step) {
        if (step instanceof Step.Get get) {
            return get.path();
        }
        return step instanceof Step.Write write ? write.path() : ((Step.Query) step).path();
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

    private void userKey(PathTemplate path, String segment) {
        int at = path.segments().indexOf(segment);
        if (at >= 0) {
            List<String> segments = path.segments().subList(0, at + 1);
            keyedByUser.add(new PathTemplate(Lists.map(segments, one -> one.equals(UID) ? "{uid}" : one)).shape());
        }
    }
}
