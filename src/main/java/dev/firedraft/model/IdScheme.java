package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;
import java.util.List;
import java.util.function.Function;

/** How the documents of a collection get their ids. */
public sealed interface IdScheme {
    record Auto() implements IdScheme {}

    record Uid() implements IdScheme {}

    record Sequential() implements IdScheme {}

    record Sized(Spread size) implements IdScheme {}

    /** The id of a document in another collection. */
    record References(PathTemplate target) implements IdScheme {}

    /** These fields' values joined by underscores, which makes the document unique by them. */
    record FromFields(List<String> fields) implements IdScheme {}

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Auto, R> ifAuto,
            Function<Uid, R> ifUid,
            Function<Sequential, R> ifSequential,
            Function<Sized, R> ifSized,
            Function<References, R> ifReferences,
            Function<FromFields, R> ifFromFields) {
        if (this instanceof Auto it) {
            return ifAuto.apply(it);
        }
        if (this instanceof Uid it) {
            return ifUid.apply(it);
        }
        if (this instanceof Sequential it) {
            return ifSequential.apply(it);
        }
        if (this instanceof Sized it) {
            return ifSized.apply(it);
        }
        if (this instanceof References it) {
            return ifReferences.apply(it);
        }
        return ifFromFields.apply((FromFields) this);
    }

    /** What the model file calls it. */
    default String key() {
        return match(
                auto -> "auto",
                uid -> "uid",
                sequential -> "sequential",
                sized -> "size",
                references -> "references",
                from -> "from");
    }
}
