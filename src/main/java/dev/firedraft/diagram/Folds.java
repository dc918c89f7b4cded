package dev.firedraft.diagram;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the viewer has opened up. It is no part of the model.
 *
 * @param open the maps whose members are shown
 * @param gaps the row of a card before which room is left for typing a new field
 */
public record Folds(Map<PathTemplate, Set<FieldPath>> open, Map<PathTemplate, Integer> gaps) {
    public static final Folds NONE = new Folds(Map.of(), Map.of());

    public Set<FieldPath> openIn(PathTemplate collection) {
        return open.getOrDefault(collection, Set.of());
    }

    /** With this map open, and every map round it. */
    public Folds opening(PathTemplate collection, FieldPath map) {
        Folds outer = map.parent().map(parent -> opening(collection, parent)).orElse(this);
        return outer.changing(collection, maps -> maps.add(map));
    }

    int gapIn(PathTemplate collection) {
        return gaps.getOrDefault(collection, Card.NO_GAP);
    }

    public Folds closing(PathTemplate collection, FieldPath map) {
        return changing(collection, maps -> maps.remove(map));
    }

    public Folds withGaps(Map<PathTemplate, Integer> changed) {
        return new Folds(open, changed);
    }

    private Folds changing(PathTemplate collection, Consumer<Set<FieldPath>> change) {
        Set<FieldPath> maps = new HashSet<>(openIn(collection));
        change.accept(maps);
        Map<PathTemplate, Set<FieldPath>> changed = new HashMap<>(open);
        changed.put(collection, Set.copyOf(maps));
        return new Folds(Map.copyOf(changed), gaps);
    }
}
