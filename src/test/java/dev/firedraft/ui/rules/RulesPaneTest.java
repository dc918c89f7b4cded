package dev.firedraft.ui.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.window.WholeWindow;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class RulesPaneTest extends WholeWindow {
    @Test
    void goesToTheRuleOfTheSelectedPatternsOperation() throws FileProblem {
        open(Models.of("""
                'collections': [{'path': 'notes/{id}', 'access': {'read': 'anyone', 'delete': {'claim': 'admin'}}}],
                'patterns': [{'name': 'Read', 'steps': [{'get': 'notes/{id}'}]}, {'name': 'Remove', 'steps': [{'delete': 'notes/{id}'}]}]"""));
        awaitReview();
        command("Rules");
        CodeArea area = (CodeArea) read(() -> stage.getScene().lookup(".code-area"));

        now(() -> session().select(new Selection.OfPattern("Remove")));
        await("the rule for deletes", () -> area.getSelectedText().contains("allow delete"));
        now(() -> session().select(new Selection.OfPattern("Read")));
        await("the rule for reads", () -> area.getSelectedText().contains("allow read"));

        assertThat(read(area::getSelectedText)).doesNotContain("delete");
    }
}
