package dev.firedraft.ui.patterns;

import dev.firedraft.edit.PatternEdits;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;

/** What can be done to a whole access pattern, from wherever it is shown. */
public final class PatternActions {
    private PatternActions() {}

    public static void add(Session session) {
        select(session, "Add an access pattern", PatternEdits.add(session.model(), "New pattern"));
    }

    public static void duplicate(Session session, String name) {
        select(session, "Duplicate the access pattern", PatternEdits.duplicate(session.model(), name));
    }

    public static void delete(Session session, String name) {
        session.edit("Delete the access pattern", model -> PatternEdits.remove(model, name));
    }

    private static void select(Session session, String label, PatternEdits.Added added) {
        session.commit(label, added.model(), new Selection.OfPattern(added.name()));
    }
}
