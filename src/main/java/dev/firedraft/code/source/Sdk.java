package dev.firedraft.code.source;

import dev.firedraft.support.Words;
import java.util.List;

/** Which of Google's libraries the code is for. */
public enum Sdk {
    WEB("firebase/firestore"),
    ADMIN("firebase-admin/firestore");

    private final String module;

    Sdk(String module) {
        this.module = module;
    }

    public String module() {
        return module;
    }

    /** The few calls that the two libraries spell differently, and what is built on them. */
    public List<SourceFile> support() {
        return List.of(
                SourceFile.shipped("sdk.ts", Sdk.class, Words.of(this) + ".ts"),
                SourceFile.shipped("values.ts", Sdk.class, "values.ts"));
    }
}
