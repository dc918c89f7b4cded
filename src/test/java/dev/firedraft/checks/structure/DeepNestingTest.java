package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeepNestingTest {
    private static final Case NOTES = new Case("deep-nesting", """
    'collections': [
      {'path': 'users/{userId}', 'id': 'uid', 'count': 100},
      {'path': 'users/{userId}/lists/{listId}', 'count': 2},
      {'path': 'users/{userId}/lists/{listId}/tasks/{taskId}', 'count': 10},
      {'path': 'users/{userId}/lists/{listId}/tasks/{taskId}/notes/{noteId}', 'count': 3, 'fields': [{'name': 'text', 'type': 'string'}],
       'access': {'read': {'owner': '{userId}'}, 'write': {'owner': '{userId}'}}}],
    'patterns': [
      {'name': 'Notes', 'steps': [{'query': 'users/{userId}/lists/{listId}/tasks/{taskId}/notes'}]},
      {'name': 'Note', 'steps': [{'create': 'users/{userId}/lists/{listId}/tasks/{taskId}/notes/{noteId}'}]},
      {'name': 'Edit', 'steps': [{'update': 'users/{userId}/lists/{listId}/tasks/{taskId}/notes/{noteId}', 'fields': ['text']}]}]""");

    @Test
    void onlyTheThirdLevelGetsANote() {
        Finding finding = NOTES.finding();
        assertThat(finding.severity()).isEqualTo(Severity.NOTE);
        // Four collection ids of 6, a uid of 29, three ids of 21, and 16.
        assertThat(finding.message()).contains("notes lies under 3 levels", "4 ids", "132 B");
    }

    @Test
    void twoLevelsAreQuiet() {
        NOTES.with("/tasks/{taskId}/notes", "/notes").assertQuiet();
    }

    @Test
    void atTheRootTheOwnerIsAField() {
        Fixed fixed = NOTES.fix();
        assertThat(fixed.fields("notes/{noteId}")).containsExactly("userId", "listId", "taskId", "text");
        assertThat(fixed.documents("notes/{noteId}")).isEqualTo(100 * 2 * 10 * 3);
        assertThat(fixed.collection("notes/{noteId}").access().of(Operation.LIST))
                .containsExactly(new Grant.Owner(FieldOrWildcard.parse("userId")));
        assertThat(fixed.perCall("Notes").reads()).isEqualTo(3);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        NOTES.assertFixedByCommand(folder);
    }
}
