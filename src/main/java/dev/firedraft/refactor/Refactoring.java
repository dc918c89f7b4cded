package dev.firedraft.refactor;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.Optional;

/** A change that rewrites collections, patterns, grants and layout together. Making one costs nothing until it is applied. */
public interface Refactoring {
    /**
     * A changed model.
     *
     * @param notes what the designer must know before accepting, as sentences: a trade-off, code to write, data to move
     * @param accessNotes each way in which somebody can now read or write what they could not, as sentences
     * @param readNotes those of the access notes that say who can now read a value that they could not
     */
    record Outcome(Model model, List<String> notes, List<String> accessNotes, List<String> readNotes) {
        public Outcome(Model model, List<String> notes, List<String> accessNotes) {
            this(model, notes, accessNotes, List.of());
        }

        public static Outcome of(Model model, String... notes) {
            return new Outcome(model, List.of(notes), List.of());
        }
    }
    /** Whether its outcome would have read notes, told cheaply. Such a fix comes last, and only the designer chooses it. */
    default boolean widensReading(Usages usages) {
        return false;
    }

    /** Whether it decides what the design is to allow, which no command does unasked. */
    default boolean isDesignersChoice() {
        return false;
    }

    default boolean isAutomatic(Usages usages) {
        return !isDesignersChoice() && !widensReading(usages);
    }

    /** What a button says: {@code Move to a subcollection}. */
    String title();

    /** Why it cannot be made, where that can be told cheaply. */
    default Optional<String> obstacle(Usages usages) {
        return Optional.empty();
    }

    /** Takes the analysis of the model that the refactoring was made for. Throws {@link EditRefused} where it cannot be done. */
    Outcome apply(Analysis analysis);
}
