package dev.firedraft.files.json;

import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value with its place in a JSON tree. Two parts are the same only if they are one object. */
final class JsonPart {
    /** The members by which an element of a list is known, as {@link Json.Item} labels them. */
    private static final List<String> NAMING_LABELS = List.of("\"name\": ", "\"path\": ", "\"id\": ");

    final Json.Item item;
    final @Nullable JsonPart parent;
    final List<JsonPart> children = new ArrayList<>(0);

    /** As {@link Comment#item} counts. */
    final int number;

    /** The number of the first part after all those within this one. */
    final int end;

    /** Equal for equal values, whatever their layout and the order of their keys. */
    final long fingerprint;

    private JsonPart(Json.Item item, @Nullable JsonPart parent, List<JsonPart> all) {
        this.item = item;
        this.parent = parent;
        number = all.size();
        all.add(this);
        long sum = 0;
        if (item.value() instanceof Json.Group group) {
            for (Json.Item inner : group.items()) {
                JsonPart child = new JsonPart(inner, this, all);
                sum += mix(mix(child.fingerprint, inner.label().hashCode()), group.isObject() ? -1 : children.size());
                children.add(child);
            }
        } else {
            sum = ((Json.Scalar) item.value()).text().hashCode();
        }
        fingerprint = sum;
        end = all.size();
    }

    /** Every part, each at the index of its number. */
    static List<JsonPart> allOf(Json json) {
        List<JsonPart> all = new ArrayList<>();
        JsonPart root = new JsonPart(new Json.Item("", json), null, all);
        return all.subList(root.number, root.end);
    }

    boolean isGroup() {
        return item.value() instanceof Json.Group;
    }

    boolean isObject() {
        return item.value() instanceof Json.Group group && group.isObject();
    }

    /** The quoted name of a list's element, if it has one. */
    Optional<String> name() {
        if (!isObject() || !item.label().isEmpty()) {
            return Optional.empty();
        }
        List<JsonPart> naming = Lists.flatMap(
                NAMING_LABELS,
                label -> Lists.filter(children, child -> child.item.label().equals(label)));
        return Lists.first(naming, child -> !child.isGroup()).map(child -> ((Json.Scalar) child.item.value()).text());
    }

    /** A number for each scalar within, together with the keys that lead to it from here. */
    Set<Long> facts() {
        Set<Long> facts = new HashSet<>();
        addFacts(0, facts);
        return facts;
    }

    private void addFacts(long keys, Set<Long> facts) {
        if (children.isEmpty()) {
            facts.add(mix(keys, fingerprint));
        }
        children.forEach(child -> child.addFacts(mix(keys, child.item.label().hashCode()), facts));
    }

    private static long mix(long first, long second) {
        long mixed = (first * 31 + second + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }
}
