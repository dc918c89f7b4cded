package dev.firedraft.ui.dialog;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.code.CodeView;
import java.util.List;

/**
 * Something to tell or ask, with no control in it.
 *
 * @param details a difference or a stack trace to show under the text; empty for none
 */
public record Question(String heading, String text, String details, CodeView.Language language, List<Choice> choices) {
    /** Enter takes the primary choice. Escape, or closing the dialog, takes the one that cancels. */
    public enum Role {
        PRIMARY,
        OTHER,
        DANGER,
        CANCEL
    }

    public record Choice(String label, Role role, Runnable action) {}

    public static Question of(String heading, String text) {
        return new Question(heading, text, "", CodeView.Language.PLAIN, List.of());
    }

    /** A message with only a button to close it. */
    public static Question notice(String heading, String text) {
        return of(heading, text).or("OK", Role.CANCEL, () -> {});
    }

    public Question showingDifference(String diff) {
        return new Question(heading, text, diff, CodeView.Language.DIFF, choices);
    }

    public Question or(String label, Role role, Runnable action) {
        return new Question(heading, text, details, language, Lists.append(choices, new Choice(label, role, action)));
    }
}
