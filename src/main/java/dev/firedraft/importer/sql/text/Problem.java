package dev.firedraft.importer.sql.text;

import java.util.List;

/** Something in a file that matters and was not understood. */
public record Problem(String file, int line, String what) {
    public String sentence() {
        return file + ", line " + line + ": " + what;
    }

    /** To follow a sentence; empty where there is none. */
    public static String first(List<Problem> problems) {
        return problems.isEmpty() ? "" : " " + problems.get(0).sentence();
    }
}
