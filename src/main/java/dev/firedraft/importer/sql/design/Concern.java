package dev.firedraft.importer.sql.design;

import dev.firedraft.importer.sql.dump.ForeignKey;

/** What matters about a relationship. */
public enum Concern {
    READ_TOGETHER("Read together?"),
    UPDATED_ALONE("Updated alone?"),
    GROWS("Does it grow?"),
    QUERIED_ALONE("Queried alone?");
    /** An answer, and what it rests on. */
    public record Answer(boolean yes, String evidence) {}

    private final String label;

    Concern(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
    /** About the rows that a parent owns, or else about the row that a key points at. */
    String wording(ForeignKey key, boolean owned) {
        String child = TableRoles.rows(key.child());
        String parent = TableRoles.row(key.parent());
        return switch (this) {
            case READ_TOGETHER ->
                owned
                        ? "Are " + child + " shown whenever their " + parent + " is?"
                        : "Is something of the " + parent + " shown with each " + TableRoles.row(key.child()) + "?";
            case UPDATED_ALONE ->
                owned
                        ? "Do " + child + " change one at a time, apart from their " + parent + "?"
                        : "Does that change, so that " + child + " must show the new value?";
            case GROWS ->
                owned
                        ? "Does one " + parent + " keep gaining " + child + "?"
                        : "Are " + TableRoles.rows(key.parent())
                                + " added in their own right, unlike a fixed list or a value?";
            case QUERIED_ALONE ->
                owned
                        ? "Are " + child + " looked for without knowing their " + parent + "?"
                        : "Are " + TableRoles.rows(key.parent()) + " listed or opened by themselves?";
        };
    }
}
