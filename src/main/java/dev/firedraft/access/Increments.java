package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How clients' patterns move numbers. */
final class Increments {
    private static final List<Value> BY_ONE =
            List.of(new Value.Decimal(BigDecimal.ONE), new Value.Decimal(BigDecimal.ONE.negate()));

    private final Map<Place, List<Value>> steps = new HashMap<>();

    /** The fields that a pattern writes, without saying by how much. */
    private final Set<Place> unsaid = new HashSet<>();

    private boolean anyWrites;

    Increments(Schema schema) {
        Map<PathTemplate, Place> counters = new HashMap<>();
        schema.shards()
                .forEach(shards ->
                        counters.put(shards.path(), Place.of(shards.holder().path(), shards.counter())));
        for (CollectionDef collection : schema.stored().collections()) {
            for (Schema.Written write : schema.writesTo(collection)) {
                if (!write.pattern().actor().isServer() && write.step().kind() != Step.WriteKind.DELETE) {
                    anyWrites = true;
                    add(write.step(), collection.path(), counters.get(collection.path()));
                }
            }
        }
    }

    /** The steps of a free counter. Where no pattern tells, it moves by one. */
    List<Value> ofCounter(Place counter) {
        return Lists.distinct(Lists.concat(
                steps.getOrDefault(counter, List.of()), unsaid.contains(counter) || !anyWrites ? BY_ONE : List.of()));
    }

    /** The stated increments of any number. */
    List<Value> of(Place field) {
        return Lists.distinct(steps.getOrDefault(field, List.of()));
    }

    boolean isAlsoSet(Place field) {
        return unsaid.contains(field);
    }

    /** @param sharded the counter, where the write is to one of its shards */
    private void add(Step.Write write, PathTemplate collection, @Nullable Place sharded) {
        if (write.kind() == Step.WriteKind.CREATE && sharded == null) {
            return;
        }
        for (FieldPath field : sharded == null ? write.namedFields() : List.of(FieldPath.of(Shards.FIELD))) {
            Place place = sharded == null ? Place.of(collection, field) : sharded;
            Optional<Value> step = Lists.first(
                            write.values(),
                            value -> value.field().equals(field) && value.transform() == Transform.INCREMENT)
                    .map(Assignment::value)
                    .filter(value -> Literals.isOfType(value, FieldType.DOUBLE));
            if (step.isPresent()) {
                steps.computeIfAbsent(place, key -> new ArrayList<>()).add(step.get());
            } else {
                unsaid.add(place);
            }
        }
    }
}
