package dev.firedraft.rules;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.RulesText;
import java.nio.file.Path;

/** Reads a rules file. */
public final class RulesFiles {
    private RulesFiles() {}

    public static RulesFile read(Path file) throws FileProblem {
        return parse(file.toString(), RulesText.read(file));
    }

    public static RulesFile parse(String name, String text) throws FileProblem {
        try {
            return RulesReader.file(name, text);
        } catch (SyntaxFault fault) {
            throw new FileProblem(name, fault.line(), fault.column(), fault.reason());
        }
    }
}
