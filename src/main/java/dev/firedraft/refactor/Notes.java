package dev.firedraft.refactor;

import dev.firedraft.model.Model;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a refactoring has to tell the designer, each sentence once. */
public final class Notes {
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> accessNotes = new LinkedHashSet<>();

    private final Set<String> readNotes = new LinkedHashSet<>();

    public void note(String sentence) {
        notes.add(sentence);
    }

    public void gain(String sentence) {
        accessNotes.add(sentence);
    }

    /** A gain by which somebody can read a value that they could not. */
    public void exposure(String sentence) {
        gain(sentence);
        readNotes.add(sentence);
    }

    public Refactoring.Outcome on(Model model) {
        return new Refactoring.Outcome(model, List.copyOf(notes), List.copyOf(accessNotes), List.copyOf(readNotes));
    }
}
