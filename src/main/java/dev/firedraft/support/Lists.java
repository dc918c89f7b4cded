package dev.firedraft.support;

import static java.util.Collections.unmodifiableList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Changed copies of immutable lists, and searches in them, shorter to write than a stream. */
public final class Lists {

    private Lists() {}

    public static <T> List<T> append(List<? extends T> list, T item) {
        return insert(list, list.size(), item);
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return unmodifiableList(both);
    }

    public static <T> List<T> insert(List<? extends T> list, int index, T item) {
        return changed(list, copy -> copy.add(index, item));
    }

    public static <T> List<T> replace(List<? extends T> list, int index, T item) {
        return changed(list, copy -> copy.set(index, item));
    }

    public static <T> List<T> remove(List<T> list, int index) {
        return changed(list, copy -> copy.remove(index));
    }

    public static <T> List<T> move(List<T> list, int from, int to) {
        return changed(list, copy -> copy.add(to, copy.remove(from)));
    }

    public static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> change) {
        List<R> changed = new ArrayList<>(list.size());
        list.forEach(item -> changed.add(change.apply(item)));
        return unmodifiableList(changed);
    }

    public static <T, R> List<R> flatMap(List<T> list, Function<? super T, ? extends List<? extends R>> parts) {
        List<R> all = new ArrayList<>();
        list.forEach(item -> all.addAll(parts.apply(item)));
        return unmodifiableList(all);
    }

    /** What {@code find} finds, for the items where it does. */
    public static <T, R> List<R> found(List<T> list, Function<? super T, Optional<R>> find) {
        List<R> found = new ArrayList<>();
        list.forEach(item -> find.apply(item).ifPresent(found::add));
        return unmodifiableList(found);
    }

    public static <T, R> Optional<R> firstFound(List<T> list, Function<? super T, Optional<R>> find) {
        for (T item : list) {
            Optional<R> one = find.apply(item);
            if (one.isPresent()) {
                return one;
            }
        }
        return Optional.empty();
    }

    public static <T> List<T> filter(List<T> list, Predicate<? super T> test) {
        List<T> passed = new ArrayList<>();
        for (T item : list) {
            if (test.test(item)) {
                passed.add(item);
            }
        }
        return unmodifiableList(passed);
    }

    /** The first few, or all of a shorter list. */
    public static <T> List<T> take(List<T> list, int most) {
        return list.subList(0, Math.min(most, list.size()));
    }

    /** The items of both, each where it first occurs. */
    public static <T> List<T> union(List<? extends T> first, List<? extends T> second) {
        return distinct(concat(first, second));
    }

    /** Each item where it first occurs. */
    public static <T> List<T> distinct(List<T> list) {
        return unmodifiableList(new ArrayList<>(new LinkedHashSet<>(list)));
    }

    /** Items that the order holds equal keep their places. */
    public static <T> List<T> sorted(List<T> list, Comparator<? super T> order) {
        List<T> sorted = new ArrayList<>(list);
        sorted.sort(order);
        return unmodifiableList(sorted);
    }

    public static <T> Optional<T> first(List<T> list, Predicate<? super T> test) {
        int at = indexOf(list, test, true);
        return at < 0 ? Optional.empty() : Optional.of(list.get(at));
    }

    public static <T> boolean any(List<T> list, Predicate<? super T> test) {
        return indexOf(list, test, true) >= 0;
    }

    public static <T> boolean all(List<T> list, Predicate<? super T> test) {
        return indexOf(list, test, false) < 0;
    }

    public static <T> boolean none(List<T> list, Predicate<? super T> test) {
        return !any(list, test);
    }

    public static <T> String join(List<T> list, Function<? super T, String> text, String separator) {
        return String.join(separator, map(list, text));
    }

    private static <T> int indexOf(List<T> list, Predicate<? super T> test, boolean outcome) {
        for (int at = 0, size = list.size(); at < size; at++) {
            if (test.test(list.get(at)) == outcome) {
                return at;
            }
        }
        return -1;
    }

    private static <T> List<T> changed(List<? extends T> list, Consumer<List<T>> change) {
        List<T> copy = new ArrayList<>(list);
        change.accept(copy);
        return List.copyOf(copy);
    }

    /** The items of one class. */
    public static <T> List<T> ofType(List<?> list, Class<T> type) {
        return map(filter(list, type::isInstance), type::cast);
    }

    public static <T> Optional<T> last(List<T> list) {
        return list.isEmpty() ? Optional.empty() : Optional.of(list.get(list.size() - 1));
    }
}
