package dev.firedraft.record;

import com.google.common.cache.CacheBuilder;
import com.google.firestore.v1.Value;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.importer.database.DataKeys;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The ids that have passed lately, so that one that is used as a map's key does not pass for a field's name. */
final class KnownIds {
    /** What stands for a key that is data. */
    static final String ANY_KEY = "key";

    private static final int MOST = 10_000;

    private final Set<String> callers = recent();
    private final Set<String> ids = recent();
    /** The members of maps that have shown themselves to have names, each with its map. */
    private final Set<List<String>> members = recent();

    KnownIds(Catalog design) {
        design.collections()
                .forEach(collection -> PlacedField.allOf(collection)
                        .forEach(field -> members.add(lastTwo(field.path().segments()))));
    }

    private static <T> Set<T> recent() {
        return Collections.newSetFromMap(CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(MOST)
                .<T, Boolean>build()
                .asMap());
    }

    private static List<String> lastTwo(List<String> keys) {
        return List.copyOf(keys.subList(Math.max(0, keys.size() - 2), keys.size()));
    }

    void addCaller(String uid) {
        if (!uid.isEmpty()) {
            callers.add(uid);
        }
    }

    void addAll(PathTemplate path) {
        for (int at = 1; at < path.segments().size(); at += 2) {
            ids.add(path.segments().get(at));
        }
    }

    /** Notes which members are names. One that is also an id, as {@code city} is beside {@code settings/city}, then stays a name. */
    void addMembers(Map<String, Value> map) {
        map.forEach((name, value) -> {
            Map<String, Value> inner = value.getMapValue().getFieldsMap();
            if (inner.size() > 1 && !isKeyedByIds(inner)) {
                inner.keySet().stream().filter(ids::contains).forEach(key -> members.add(List.of(name, key)));
            }
            addMembers(inner);
        });
    }

    boolean isKeyedByIds(Map<String, Value> map) {
        long known = map.keySet().stream().filter(ids::contains).count();
        return map.keySet().stream().anyMatch(callers::contains)
                || known * 2 > map.size()
                || (known > 0 && map.values().stream().allMatch(Value::hasBooleanValue));
    }

    /** Whether a collection's id is no name that a programmer chose. */
    boolean isData(String collectionId) {
        return callers.contains(collectionId)
                || DataKeys.looksLikeData(collectionId)
                || StringUtils.containsAny(collectionId, '{', '}');
    }

    /** With the caller's uid as {@code $uid}, and no other id or value in it. */
    FieldPath withoutData(FieldPath field, String uid) {
        List<String> keys = field.segments();
        return new FieldPath(IntStream.range(0, keys.size())
                .mapToObj(at -> {
                    String key = keys.get(at);
                    boolean isData = !members.contains(lastTwo(keys.subList(0, at + 1)))
                            && (callers.contains(key) || (at > 0 && ids.contains(key)) || DataKeys.looksLikeData(key));
                    return at > 0 && key.equals(uid) ? CallerKey.TEXT : isData ? ANY_KEY : key;
                })
                .toList());
    }

    /** The same for a step that was made before its keys were known to be ids. */
    Step withoutData(Step step) {
        UnaryOperator<FieldPath> change = field -> withoutData(field, "");
        return step.match(
                get -> get,
                query -> query.withWhere(withoutData(query.where()))
                        .withOrderBy(Lists.map(
                                query.orderBy(), order -> new Order(change.apply(order.field()), order.direction()))),
                write -> write.withFields(Lists.distinct(Lists.map(write.fields(), change)))
                        .withValues(Lists.distinct(
                                Lists.map(write.values(), set -> set.withField(change.apply(set.field()))))),
                atomic -> atomic.withSteps(Lists.map(atomic.steps(), this::withoutData)),
                effect -> effect);
    }

    private List<Clause> withoutData(List<Clause> clauses) {
        return Lists.map(
                clauses,
                clause -> clause.match(
                        one -> one.withField(withoutData(one.field(), "")),
                        or -> new Clause.Or(Lists.map(or.branches(), this::withoutData))));
    }
}
