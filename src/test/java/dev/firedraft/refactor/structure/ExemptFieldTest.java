package dev.firedraft.refactor.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.FixContract;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExemptFieldTest {
    private static final PathTemplate NOTES = PathTemplate.parse("a/{a}/notes/{id}");
    private static final Model MODEL = Models.of("""
            'collections': [
              {'path': 'a/{a}/notes/{id}', 'fields': [{'name': 'at', 'type': 'timestamp'}, {'name': 'kind', 'type': 'string'}]},
              {'path': 'b/{b}/notes/{id}', 'fields': [{'name': 'at', 'type': 'timestamp'}]}],
            'patterns': [
              {'name': 'Latest of a kind', 'actor': 'server',
               'steps': [{'query': 'a/{a}/notes', 'where': [['kind', '==', '$kind']], 'orderBy': [['at', 'desc']], 'limit': 5}]},
              {'name': 'By kind', 'actor': 'server', 'steps': [{'query': 'a/{a}/notes', 'orderBy': [['kind', 'asc']], 'limit': 5}]}],
            'fieldOverrides': [{'collectionGroup': 'notes', 'fieldPath': 'at', 'ttl': true, 'indexes': [{'order': 'ASCENDING'}]}]""");

    @Test
    void exemptsTheWholeGroupAndKeepsTheExpiry() {
        Model exempt = FixContract.assertKept(MODEL, analysis -> new ExemptField(NOTES, FieldPath.of("at")))
                .model();
        assertThat(Analysis.of(exempt, "").indexes().file().overrides())
                .containsExactly(new FieldOverride("notes", FieldPath.of("at"), true, List.of()));
        assertThat(exempt.collections())
                .noneMatch(notes -> notes.fields().get(0).indexed());
    }

    @Test
    void refusesAFieldWhoseOwnIndexAQueryRunsOn() {
        assertThatThrownBy(() -> new ExemptField(NOTES, FieldPath.of("kind")).apply(Analysis.of(MODEL, "")))
                .isInstanceOf(EditRefused.class)
                .hasMessageContaining("By kind");
    }
}
