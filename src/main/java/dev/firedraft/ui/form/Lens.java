package dev.firedraft.ui.form;

import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One value of the open model.
 *
 * @param writer makes the model that has another value in its place
 */
public record Lens<T>(Supplier<T> reader, Function<T, Model> writer) {
    public T get() {
        return reader.get();
    }

    public Model with(T value) {
        return writer.apply(value);
    }

    public <R> Lens<R> part(Function<T, R> read, BiFunction<T, R, T> write) {
        return new Lens<>(() -> read.apply(get()), part -> with(write.apply(get(), part)));
    }

    /** The same value in another form. */
    public <R> Lens<R> seenAs(Function<T, R> read, Function<R, T> write) {
        return part(read, (old, seen) -> write.apply(seen));
    }

    public <R> Lens<Optional<R>> optional(Function<T, @Nullable R> read, BiFunction<T, @Nullable R, T> write) {
        return part(
                whole -> Optional.ofNullable(read.apply(whole)),
                (whole, part) -> write.apply(whole, part.orElse(null)));
    }

    /** Empty where the value is the one that means "not stated". */
    public Lens<Optional<T>> unless(T unstated) {
        return seenAs(
                value -> Optional.of(value).filter(found -> !found.equals(unstated)), value -> value.orElse(unstated));
    }

    /** For use under a {@link Form#when} that has made sure of the kind. */
    public <R extends T> Lens<R> as(Class<R> kind) {
        return seenAs(kind::cast, value -> value);
    }

    /** For use under a {@link Form#when} that has made sure that there is a value. */
    public static <R> Lens<R> present(Lens<Optional<R>> lens) {
        return lens.seenAs(Optional::orElseThrow, Optional::of);
    }

    public static <R> Lens<R> item(Lens<List<R>> list, int index) {
        return list.part(items -> items.get(index), (items, item) -> Lists.replace(items, index, item));
    }

    public static <K, V> Lens<Optional<V>> entry(Lens<Map<K, V>> map, K key) {
        return map.part(entries -> Optional.ofNullable(entries.get(key)), (entries, value) -> {
            Map<K, V> changed = new LinkedHashMap<>(entries);
            changed.compute(key, (same, old) -> value.orElse(null));
            return Collections.unmodifiableMap(changed);
        });
    }
}
