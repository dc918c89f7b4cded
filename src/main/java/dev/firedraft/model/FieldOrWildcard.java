package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Where a document holds an id: in one of its fields, or at a {@code {wildcard}} of its path. */
public sealed interface FieldOrWildcard {
    record InField(FieldPath path) implements FieldOrWildcard {
        /** A field with braces round its name is quoted, or it would read back as a wildcard. */
        @Override
        public String toString() {
            return PathTemplate.isWildcard(path.toString()) ? path.canonical() : path.toString();
        }
    }

    /** Its name has no braces. */
    record Wildcard(String name) implements FieldOrWildcard {
        @Override
        public String toString() {
            return "{" + name + "}";
        }
    }

    static FieldOrWildcard parse(String text) {
        return PathTemplate.isWildcard(text)
                ? new Wildcard(PathTemplate.wildcardName(text))
                : of(FieldPath.parse(text));
    }

    static FieldOrWildcard of(FieldPath field) {
        return new InField(field);
    }

    /** The wildcard at a position of a path. For a fixed id, it is one that the path lacks. */
    static FieldOrWildcard at(PathTemplate path, int position) {
        String segment = path.segments().get(position);
        return new Wildcard(path.isWildcardAt(position) ? PathTemplate.wildcardName(segment) : segment);
    }

    /** A document's own id. */
    static FieldOrWildcard idOf(PathTemplate document) {
        return at(document, document.segments().size() - 1);
    }

    /** A top-level field. */
    static FieldOrWildcard field(String name) {
        return of(FieldPath.of(name));
    }

    default <R> R match(Function<FieldPath, R> ifField, Function<Wildcard, R> ifWildcard) {
        return this instanceof InField field ? ifField.apply(field.path()) : ifWildcard.apply((Wildcard) this);
    }

    default Optional<FieldPath> field() {
        return match(Optional::of, wildcard -> Optional.empty());
    }

    default boolean is(FieldPath field) {
        return equals(of(field));
    }

    /** The name of the parameter that stands for it. */
    default String name() {
        return match(FieldPath::toString, Wildcard::name);
    }

    /** Where it stands among the segments of a path; -1 for a field, and for a wildcard that the path lacks. */
    default int positionIn(PathTemplate path) {
        return match(field -> -1, wildcard -> path.segments().indexOf(wildcard.toString()));
    }

    default boolean existsIn(CollectionDef collection) {
        return match(field -> collection.field(field).isPresent(), wildcard -> positionIn(collection.path()) >= 0);
    }

    default FieldOrWildcard withField(UnaryOperator<FieldPath> change) {
        return match(field -> of(change.apply(field)), wildcard -> wildcard);
    }
}
