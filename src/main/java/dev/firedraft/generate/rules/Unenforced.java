package dev.firedraft.generate.rules;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Something that the model says of a document that clients can write, and the rules do not check.
 *
 * @param field null where it holds for the whole collection
 */
public record Unenforced(PathTemplate collection, @Nullable FieldPath field, Check check, Reason reason) {
    public enum Check {
        /** That a field which is not optional is there. */
        REQUIRED,
        /** That a document or map has no key beyond those that the model lists. */
        KEYS,
        TYPE,
        ENUM,
        /** A limit on a string's or bytes' size or on the length of an array or map, or a vector's dimension. */
        LIMIT,
        /** A range, a pattern or a format. */
        VALUE,
        /** What the model only implies: a finite number, a plausible id, ten times a {@code max}. */
        IMPLIED,
        /** Any bound on its size. */
        SIZE,
        /** Anything about an array's elements, or about the keys and values of a map whose keys are data. */
        ELEMENTS,
        /** That a copy, when its document is created, equals what it copies. */
        COPIED_VALUE,
        /** That a counter moves only together with the document that it counts, and a sum by that one's value. */
        COUNTED_DOCUMENT,
        /** That a counted document comes or goes only together with this counter's move. */
        COUNTER_MOVES
    }

    public enum Reason {
        NO_LOOPS("rules cannot loop over an array or a map"),
        NOT_EXPRESSIBLE("rules have no way to test it"),
        IN_TOTAL("rules cannot loop, so they bound the elements in total"),
        NO_LIMIT("the model gives it no limit"),
        UNCHECKED_COPY("the copy is not checked"),
        BUDGET("dropped to stay within Firestore's limits on rules"),
        NOT_VALIDATED("the collection has \"validate\": false"),
        ID_NOT_DERIVABLE("rules cannot work out the other document's id"),
        UNKNOWN_SHARD("rules cannot tell which shard a commit moves");

        private final String words;

        Reason(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
