package dev.firedraft.review;

import java.util.Set;

/** What an export or a deployment can be limited to, as with the Firebase CLI's {@code --only}. */
public enum Part {
    RULES,
    INDEXES;

    public static final Set<Part> ALL = Set.of(RULES, INDEXES);
}
