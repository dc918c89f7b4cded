package dev.firedraft.model;

/** A common form of string. No form takes a control character, so the rules can test a whole list of them at once. */
public enum Format implements Constraint {
    EMAIL("[^@ [:cntrl:]]{1,64}@[^@ [:cntrl:]]{1,189}[.][^@. [:cntrl:]]{2,63}"),
    URL("https?://[^/ [:cntrl:]][^ [:cntrl:]]*"),
    GEOHASH("[0-9b-hjkmnp-z]{1,22}"),
    /** What Firebase Authentication takes as a uid, and Firestore as an id. */
    UID("[^/[:cntrl:]]{1,128}"),
    /** At four bytes a character, the longest id that Firestore takes. */
    ID("[^/[:cntrl:]]{1,375}");

    private final String pattern;

    Format(String pattern) {
        this.pattern = pattern;
    }

    /** A whole-string RE2 expression. */
    public String pattern() {
        return pattern;
    }
}
