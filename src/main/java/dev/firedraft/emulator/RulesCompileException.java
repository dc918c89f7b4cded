package dev.firedraft.emulator;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Rules that do not compile. The emulator keeps the ones that it had. */
public final class RulesCompileException extends EmulatorException {
    private static final long serialVersionUID = 1L;

    private final transient List<RulesIssue> errors;

    RulesCompileException(List<RulesIssue> errors) {
        super(errors.stream().map(RulesIssue::describe).collect(joining("\n", "The rules do not compile.\n", "")));
        this.errors = List.copyOf(errors);
    }

    public List<RulesIssue> errors() {
        return errors;
    }
}
