package dev.firedraft.edit.line;

/** Something that may come next in a line. */
record Wanted(Kind kind, String word) {
    enum Kind {
        WORD,
        DOCUMENT,
        COLLECTION,
        GROUP,
        FIELD,
        VALUE,
        WILDCARD,
        EARLIER_STEP
    }

    static Wanted any(Kind kind) {
        return new Wanted(kind, "");
    }
}
