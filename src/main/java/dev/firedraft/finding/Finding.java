package dev.firedraft.finding;

import dev.firedraft.model.Place;

/**
 * One fault or doubt.
 *
 * @param title one short line that names the thing, without a full stop
 * @param detail whole sentences: the model's own numbers, why it matters, and the way out
 * @param line of the model's {@code rulesFile}, from 1; 0 where it is not about that file
 */
public record Finding(FindingType type, Severity severity, Place place, String title, String detail, int line) {
    /** The same at a line of the model's rules file. */
    public Finding atLine(int number) {
        return new Finding(type, severity, place, title, detail, number);
    }

    /** The type's id, which the model file and the command line call a rule. */
    public String rule() {
        return type.id();
    }

    public String message() {
        return title + ". " + detail;
    }
}
