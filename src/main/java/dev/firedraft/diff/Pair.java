package dev.firedraft.diff;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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
        Map<K, Deque<T>> left = new LinkedHashMap<>();
        before.forEach(item -> left.computeIfAbsent(key.apply(item), same -> new ArrayDeque<>())
                .add(item));
        List<Pair<T>> pairs = new ArrayList<>();
        after.forEach(item -> pairs.add(new Pair<>(
                left.getOrDefault(key.apply(item), new ArrayDeque<>()).poll(), item)));
        left.values().forEach(items -> items.forEach(item -> pairs.add(new Pair<>(item, null))));
        return pairs;
    }

    public <R> Pair<R> map(Function<T, R> part) {
        return new Pair<>(before == null ? null : part.apply(before), after == null ? null : part.apply(after));
    }

    /** The parts of the two, paired; none unless both designs have the thing. */
    <R, K> List<Pair<R>> parts(Function<T, List<R>> parts, Function<R, K> key) {
        return before == null || after == null ? List.of() : of(parts.apply(before), parts.apply(after), key);
    }

    public T any() {
        return requireNonNull(after == null ? before : after);
    }

    public boolean differs() {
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

    ComparisonTable.Row row(String name, Function<T, String> text) {
        return ComparisonTable.Row.of(name, show(text, true), show(text, false), change());
    }
}
