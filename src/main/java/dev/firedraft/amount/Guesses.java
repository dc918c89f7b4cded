package dev.firedraft.amount;

import dev.firedraft.model.Place;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The guesses that a figure rests on. Every sum joins two of these, so a union only points at its two parts, and they
 * are gathered when somebody asks for the list.
 */
public final class Guesses {
    public static final Guesses NONE = new Guesses(null, List.of());

    /** Stands before a figure that rests on a guess. */
    public static final String MARK = "~";

    private final @Nullable Guess own;
    private final List<Guesses> parts;

    private Guesses(@Nullable Guess own, List<Guesses> parts) {
        this.own = own;
        this.parts = parts;
    }

    public static Guesses of(Place place, Guess.Input input, String assumed) {
        return new Guesses(new Guess(place, input, assumed), List.of());
    }

    public static <T> Guesses of(List<T> items, Function<T, Guesses> guesses) {
        return items.stream().map(guesses).reduce(NONE, Guesses::and);
    }

    public boolean isEmpty() {
        return own == null && parts.isEmpty();
    }

    public Guesses and(Guesses other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Guesses(null, List.of(this, other));
    }

    /** The figure, marked if it rests on any. A guess is not known to be under a cent, so it is about one. */
    public String mark(String figure) {
        return isEmpty() ? figure : MARK + figure.replace("<", "");
    }

    /** Each once, in the order in which they went into the figure. */
    public List<Guess> list() {
        Set<Guess> found = new LinkedHashSet<>();
        Set<Guesses> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Guesses> waiting = new ArrayDeque<>(List.of(this));
        while (!waiting.isEmpty()) {
            Guesses next = waiting.pop();
            if (next.own != null) {
                found.add(next.own);
            } else if (seen.add(next)) {
                for (int at = next.parts.size() - 1; at >= 0; at--) {
                    waiting.push(next.parts.get(at));
                }
            }
        }
        return List.copyOf(found);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Guesses guesses && Set.copyOf(list()).equals(Set.copyOf(guesses.list()));
    }

    @Override
    public int hashCode() {
        return Set.copyOf(list()).hashCode();
    }

    @Override
    public String toString() {
        return list().toString();
    }
}
