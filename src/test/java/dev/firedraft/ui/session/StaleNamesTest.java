package dev.firedraft.ui.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;

class StaleNamesTest {
    private static final String MODEL = """
            'customRules': 'match /notes/{id} { allow get: if !resource.data.hidden; }',
            'collections': [{'path': '%s/{id}', 'fields': [{'name': '%s', 'type': 'boolean'}, {'name': '%s', 'type': 'boolean'}, {'name': '%s', 'type': 'map'}],
              'access': {'list': {'custom': 'resource.data.meta.size() > 0'}}}]""";

    private static String saidAfter(Object... names) {
        Session session =
                new Session(Models.of(MODEL.formatted("notes", "hidden", "hid", "meta")), Runnable::run, Runnable::run);
        session.commit("Rename", Models.of(MODEL.formatted(names)), Selection.nothing());
        return session.messageProperty().get();
    }

    @Test
    void anEditSaysWhichOldNamesHandWrittenRulesStillHold() {
        assertThat(saidAfter("notes", "secret", "hid", "meta")).contains("still name hidden.");
        assertThat(saidAfter("notes", "hidden", "hid", "extra")).contains("still name meta.");
        assertThat(saidAfter("memos", "hidden", "hid", "meta")).contains("still name notes.");
    }

    @Test
    void aPartOfAnotherWordIsNoMention() {
        assertThat(saidAfter("notes", "hidden", "other", "meta")).isEmpty();
    }
}
