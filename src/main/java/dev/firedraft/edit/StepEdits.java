package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes to the steps of a pattern. A step is known by its position in {@link AccessPattern#allSteps}. */
public final class StepEdits {
    private StepEdits() {}

    public static AccessPattern add(AccessPattern pattern, Step step) {
        return pattern.withSteps(Lists.append(pattern.steps(), step));
    }

    /** At the end of a transaction or a batch. */
    public static AccessPattern addInside(AccessPattern pattern, int group, Step step) {
        if (!(pattern.allSteps().get(group) instanceof Step.Atomic atomic)) {
            throw new EditRefused("Only a transaction or a batch holds steps.");
        }
        return replace(pattern, group, atomic.withSteps(Lists.append(atomic.steps(), step)));
    }

    public static AccessPattern replace(AccessPattern pattern, int position, Step step) {
        return splice(pattern, position, List.of(step));
    }

    public static AccessPattern remove(AccessPattern pattern, int position) {
        AccessPattern removed = splice(pattern, position, List.of());
        return keepingOrder(pattern, removed, "A later step uses the result of this one. Change that step first.");
    }

    public static AccessPattern duplicate(AccessPattern pattern, int position) {
        Step step = pattern.allSteps().get(position);
        AccessPattern copy = Parts.steps(pattern.withSteps(List.of(step)), each -> each.withId(""));
        return splice(pattern, position, Lists.insert(copy.steps(), 0, step));
    }

    public static AccessPattern wrap(AccessPattern pattern, int position, Step.AtomicKind kind) {
        Step step = pattern.allSteps().get(position);
        if (step instanceof Step.Atomic || groupOf(pattern, position).isPresent()) {
            throw new EditRefused("A transaction or a batch cannot lie inside another.");
        }
        return replace(pattern, position, new Step.Atomic(kind, List.of(step), Step.Common.NONE));
    }

    /** Leaves the steps of a transaction or a batch in its place. */
    public static AccessPattern unwrap(AccessPattern pattern, int position) {
        return pattern.allSteps().get(position) instanceof Step.Atomic atomic
                ? splice(pattern, position, atomic.steps())
                : pattern;
    }

    /** One place up or down. A step enters a transaction or a batch that it meets, and leaves it at the other end. */
    public static AccessPattern move(AccessPattern pattern, int position, boolean down) {
        Step step = pattern.allSteps().get(position);
        OptionalInt group = groupOf(pattern, position);
        List<Step> siblings =
                group.isPresent() ? ((Step.Atomic) pattern.allSteps().get(group.getAsInt())).steps() : pattern.steps();
        int from = indexAmong(siblings, position - group.orElse(-1) - 1);
        int to = from + (down ? 1 : -1);
        boolean atEnd = to < 0 || to == siblings.size();
        AccessPattern moved;
        if (group.isPresent()) {
            Step.Atomic atomic = (Step.Atomic) pattern.allSteps().get(group.getAsInt());
            Step rest = atomic.withSteps(atEnd ? Lists.remove(siblings, from) : Lists.move(siblings, from, to));
            List<Step> left = down ? List.of(rest, step) : List.of(step, rest);
            moved = splice(pattern, group.getAsInt(), atEnd ? left : List.of(rest));
        } else if (atEnd) {
            return pattern;
        } else if (siblings.get(to) instanceof Step.Atomic met && !(step instanceof Step.Atomic)) {
            Step entered = met.withSteps(
                    Lists.insert(met.steps(), down ? 0 : met.steps().size(), step));
            moved = pattern.withSteps(Lists.remove(Lists.replace(siblings, to, entered), from));
        } else {
            moved = pattern.withSteps(Lists.move(siblings, from, to));
        }
        return keepingOrder(pattern, moved, "A step cannot come before the one whose result it uses.");
    }

    /** Every {@code forEach} and {@code $id.field} follows. */
    public static AccessPattern renameId(AccessPattern pattern, int position, String id) {
        Step step = pattern.allSteps().get(position);
        String old = step.id();
        if (id.equals(old)) {
            return pattern;
        }
        AccessPattern renamed = replace(pattern, position, step.withId(id));
        if (id.isEmpty()) {
            return keepingOrder(pattern, renamed, "A later step uses this name, so the step needs one.");
        }
        Names.requireIdentifier(id, "A step's name");
        Names.requireFree(
                id,
                "step",
                taken -> Lists.any(pattern.allSteps(), other -> other.id().equals(taken)));
        return old.isEmpty() ? renamed : Parts.redirect(renamed, old, id, field -> field);
    }

    /** A step's id or, where it has none, the one that {@link #nameUsedSteps} would give it. */
    public static String idFor(AccessPattern pattern, int position) {
        List<Step> steps = pattern.allSteps();
        Set<String> taken = new HashSet<>(Lists.map(steps, Step::id));
        String id = "";
        for (Step step : steps.subList(0, position + 1)) {
            id = step.id();
            if (id.isEmpty()) {
                String base = step.target()
                        .map(PathTemplate::collectionId)
                        .map(name -> step instanceof Step.Query ? name : Words.singular(name))
                        .filter(Variable.NAME.asMatchPredicate())
                        .orElse("step");
                id = Names.unique(base, taken::contains);
                taken.add(id);
            }
        }
        return id;
    }

    /** Gives its id to each step that has none, and that a later one already refers to by {@link #idFor}. */
    public static AccessPattern nameUsedSteps(AccessPattern pattern) {
        Set<String> missing = unresolved(pattern);
        AccessPattern named = pattern;
        for (int position = 0; position < pattern.allSteps().size() && !missing.isEmpty(); position++) {
            String id = idFor(pattern, position);
            Step step = named.allSteps().get(position);
            if (missing.remove(id)) {
                named = replace(named, position, step.withId(id));
            }
        }
        return named;
    }

    /** The position of the transaction or batch that holds a step. */
    public static OptionalInt groupOf(AccessPattern pattern, int position) {
        List<Step> all = pattern.allSteps();
        return IntStream.range(0, position)
                .filter(earlier -> earlier + all.get(earlier).withInner().size() > position)
                .max();
    }

    private static AccessPattern keepingOrder(AccessPattern before, AccessPattern after, String refusal) {
        EditRefused.require(unresolved(before).containsAll(unresolved(after)), refusal);
        return after;
    }

    /** The ids that steps use and no earlier step has. */
    private static Set<String> unresolved(AccessPattern pattern) {
        Set<String> known = new HashSet<>();
        Set<String> missing = new HashSet<>();
        for (Step step : pattern.allSteps()) {
            missing.addAll(Lists.filter(Parts.idsUsedBy(step), id -> !known.contains(id)));
            known.add(step.id());
        }
        return missing;
    }

    /** Puts none, one or several steps in the place of one, whatever uses its result. */
    public static AccessPattern splice(AccessPattern pattern, int position, List<Step> replacement) {
        return pattern.withSteps(splice(pattern.steps(), position, replacement));
    }

    private static List<Step> splice(List<Step> steps, int position, List<Step> replacement) {
        int index = indexAmong(steps, position);
        int inside = position
                - Lists.flatMap(steps.subList(0, index), Step::withInner).size();
        if (inside > 0 && steps.get(index) instanceof Step.Atomic atomic) {
            return Lists.replace(steps, index, atomic.withSteps(splice(atomic.steps(), inside - 1, replacement)));
        }
        return Stream.of(steps.subList(0, index), replacement, steps.subList(index + 1, steps.size()))
                .flatMap(List::stream)
                .toList();
    }

    /** Which of these steps is, or holds, the one at a position. */
    private static int indexAmong(List<Step> steps, int position) {
        int index = 0;
        for (long end = steps.get(0).withInner().size(); end <= position; ) {
            index++;
            end += steps.get(index).withInner().size();
        }
        return index;
    }
}
