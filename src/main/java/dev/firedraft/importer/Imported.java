package dev.firedraft.importer;

import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;

/**
 * A model made from something that exists.
 *
 * @param notes what was recognised, guessed, kept as text or left out, as sentences
 * @param assumedTypes the fields whose type the source does not state. A merge leaves the design's own type alone there
 */
public record Imported(Model model, List<String> notes, Set<Place> assumedTypes) {
    public Imported(Model model, List<String> notes) {
        this(model, notes, Set.of());
    }

    public Imported withModel(Model changed) {
        return new Imported(changed, notes, assumedTypes);
    }

    public Imported withFirstNote(String note) {
        return new Imported(model, Lists.insert(notes, 0, note), assumedTypes);
    }
}
