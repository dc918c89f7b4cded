package dev.firedraft.importer.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.firestore.Limits;
import dev.firedraft.rules.RulesFile;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.support.Figures;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;

/** Reads a rules file. */
final class RulesFiles {
    /** Twice what Firestore takes, so that a file which has just outgrown it can still be looked at. */
    static final int MAX_BYTES = 2 * Limits.RULES_BYTES;

    private RulesFiles() {}

    static RulesFile read(Path file) throws FileProblem {
        byte[] content = InputFiles.read(file);
        if (content.length > MAX_BYTES) {
            throw new FileProblem(
                    file.toString(),
                    "The file is larger than " + Figures.number(MAX_BYTES) + " bytes. Firestore takes rules of "
                            + Figures.number(Limits.RULES_BYTES) + " at most.");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
            return parse(file.toString(), text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
        } catch (CharacterCodingException e) {
            throw new FileProblem(file.toString(), InputFiles.NOT_UTF_8);
        }
    }

    static RulesFile parse(String name, String text) throws FileProblem {
        try {
            return RulesReader.file(name, text);
        } catch (SyntaxFault fault) {
            throw new FileProblem(name, fault.line(), fault.column(), fault.reason());
        }
    }
}
