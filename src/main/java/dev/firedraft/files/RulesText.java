package dev.firedraft.files;

import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.support.Figures;
import java.nio.file.Path;

/** Reads the text of a rules file. */
public final class RulesText {
    /** Twice what Firestore takes, so that a file which has just outgrown it can still be looked at. */
    public static final int MAX_BYTES = 2 * Limits.RULES_BYTES;

    private RulesText() {}

    /** With line feeds alone. */
    public static String read(Path file) throws FileProblem {
        String text = InputFiles.text(file);
        if (StorageSize.utf8(text) > MAX_BYTES) {
            throw new FileProblem(
                    file.toString(),
                    "The file is larger than " + Figures.number(MAX_BYTES) + " bytes. Firestore takes rules of "
                            + Figures.number(Limits.RULES_BYTES) + " at most.");
        }
        return text.replaceAll("\r\n?", "\n");
    }
}
