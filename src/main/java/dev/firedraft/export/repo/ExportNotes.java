package dev.firedraft.export.repo;

import java.util.ArrayList;
import java.util.List;

/** What the merges of one export have to tell, as {@link ExportPlan} describes it. */
record ExportNotes(List<String> warnings, List<String> kept, List<String> pruned, List<String> needsForce) {
    ExportNotes() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    void warn(String sentence) {
        warnings.add(sentence);
    }

    void requireForce(String sentence) {
        needsForce.add(sentence);
    }
}
