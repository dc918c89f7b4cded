package dev.firedraft.diff;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import java.util.function.Function;

/**
 * A part that two models do not have alike. Parts are compared as values, so a key that the model gains is compared with no more code. Where both models have a part, the parts inside it are left out of it, and are differences of their own.
 */
public sealed interface Difference {
    /** All of a model but its collections, patterns and diagram. */
    record OfSettings(Pair<Model> pair) implements Difference {}

    record OfCollection(Pair<CollectionDef> pair) implements Difference {}

    /** The variant is empty for a field that every document has. */
    record OfField(PathTemplate collection, String variant, FieldPath path, Pair<Field> pair) implements Difference {}

    record OfPattern(Pair<AccessPattern> pair) implements Difference {}

    record OfDiagram(Pair<Layout> pair) implements Difference {}

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<OfSettings, R> ifOfSettings,
            Function<OfCollection, R> ifOfCollection,
            Function<OfField, R> ifOfField,
            Function<OfPattern, R> ifOfPattern,
            Function<OfDiagram, R> ifOfDiagram) {
        if (this instanceof OfSettings it) {
            return ifOfSettings.apply(it);
        }
        if (this instanceof OfCollection it) {
            return ifOfCollection.apply(it);
        }
        if (this instanceof OfField it) {
            return ifOfField.apply(it);
        }
        if (this instanceof OfPattern it) {
            return ifOfPattern.apply(it);
        }
        return ifOfDiagram.apply((OfDiagram) this);
    }
}
