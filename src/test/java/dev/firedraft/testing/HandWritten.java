package dev.firedraft.testing;

import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;

/** Rules as a team writes them. */
public final class HandWritten {
    /** The body starts at this line of {@link #file}. */
    public static final int FIRST_LINE = 3;

    public static final String TENANTS = """
    function profile() { return get(/databases/$(database)/documents/people/$(request.auth.uid)).data; }
    match /people/{person} { allow get, create, update: if request.auth.uid == person; }
    match /bills/{bill} { allow get: if resource.data.firm == profile().firm; }""";

    private HandWritten() {}

    public static String file(String body) {
        return "rules_version = '2';\nservice cloud.firestore { match /databases/{database}/documents {\n" + body
                + "\n} }\n";
    }

    /** A model with these members, whose {@code rulesFile} holds this body. */
    public static Model kept(String members, String body) {
        return Models.of(members).withKeptRules(new KeptRules("own.rules", null, file(body), ""));
    }
}
