package dev.firedraft.ui.session;

import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the inspector shows and the diagram lights. */
public sealed interface Selection {
    /** The model as a whole. */
    record Nothing() implements Selection {}

    /** One collection or several, never none. */
    record OfCollections(List<PathTemplate> paths) implements Selection {}

    record OfField(PathTemplate collection, FieldPath field) implements Selection {}

    record OfPattern(String name) implements Selection {}

    record OfNote(int index) implements Selection {}

    static Selection of(FieldRef field) {
        return new OfField(field.collection(), field.path());
    }

    static Selection nothing() {
        return new Nothing();
    }

    static Selection of(PathTemplate collection) {
        return new OfCollections(List.of(collection));
    }

    /** The most telling part of a place: its pattern, else its field, else its collection. */
    static Selection of(Place place) {
        if (place.pattern() != null) {
            return new OfPattern(place.pattern());
        }
        if (place.collection() == null) {
            return nothing();
        }
        return place.field() == null ? of(place.collection()) : new OfField(place.collection(), place.field());
    }

    /** The one collection, field or pattern that is selected, if it is one. */
    default Optional<Place> place() {
        return Optional.ofNullable(match(
                nothing -> null,
                some -> some.paths.size() == 1 ? Place.of(some.paths.get(0)) : null,
                field -> Place.of(field.collection, field.field),
                pattern -> new Place(null, null, pattern.name),
                note -> null));
    }

    /** The selected collections, or that of the selected field. */
    default List<PathTemplate> collections() {
        return match(
                nothing -> List.of(),
                OfCollections::paths,
                field -> List.of(field.collection),
                pattern -> List.of(),
                note -> List.of());
    }

    /** What is left of this selection in a changed model. */
    default Selection within(Model model) {
        List<PathTemplate> left =
                Lists.filter(collections(), path -> model.collection(path).isPresent());
        boolean whole = match(
                nothing -> true,
                some -> false,
                field -> model.collection(field.collection)
                        .flatMap(found -> Field.find(found.allFields(), field.field.first()))
                        .isPresent(),
                pattern -> model.pattern(pattern.name).isPresent(),
                note -> note.index < model.layout().notes().size());
        return whole ? this : left.isEmpty() ? nothing() : new OfCollections(left);
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Nothing, R> ifNothing,
            Function<OfCollections, R> ifOfCollections,
            Function<OfField, R> ifOfField,
            Function<OfPattern, R> ifOfPattern,
            Function<OfNote, R> ifOfNote) {
        if (this instanceof Nothing it) {
            return ifNothing.apply(it);
        }
        if (this instanceof OfCollections it) {
            return ifOfCollections.apply(it);
        }
        if (this instanceof OfField it) {
            return ifOfField.apply(it);
        }
        if (this instanceof OfPattern it) {
            return ifOfPattern.apply(it);
        }
        return ifOfNote.apply((OfNote) this);
    }
}
