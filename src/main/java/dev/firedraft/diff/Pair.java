package dev.firedraft.diff;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One thing in two designs; it is in one of them at least. */
public record Pair<T>(@Nullable T before, @Nullable T after) {
    /** In the later design's order, and then what it no longer has. */
    public static <T, K> List<Pair<T>> of(List<T> before, List<T> after, Function<T, K> key) {
        Map<K, T> left = new LinkedHashMap<>();
        before.forEach(item -> left.putIfAbsent(key.apply(item), item));
        List<Pair<T>> pairs = new ArrayList<>();
        after.forEach(item -> pairs.add(new Pair<>(left.remove(key.apply(item)), item)));
        left.values().forEach(item -> pairs.add(new Pair<>(item, null)));
        return pairs;
    }

    public T any() {
        return requireNonNull(after == null ? before : after);
    }

    boolean differs() {
        return !Objects.equals(before, after);
    }

    String change() {
        return before == null ? "added" : after == null ? "removed" : "changed";
    }

    String show(Function<T, String> text, boolean earlier) {
        T item = earlier ? before : after;
        return item == null ? ComparisonTable.Row.ABSENT : text.apply(item);
    }

    double rise(ToDoubleFunction<T> figure) {
        return (after == null ? 0 : figure.applyAsDouble(after)) - (before == null ? 0 : figure.applyAsDouble(before));
    }
}
