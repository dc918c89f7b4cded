package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Operation;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.rules.RulesFiles;
import dev.firedraft.testing.HandWritten;
import org.junit.jupiter.api.Test;

class HelpersTest {
    private static Model imported(String rules) throws FileProblem {
        return RepoImport.of(RulesFiles.parse("firestore.rules", rules), Model.named("Test"))
                .model();
    }

    @Test
    void helpersBecomeRolesAndComeBackFromAnExport() throws FileProblem {
        Model model = imported(HandWritten.file("""
    function known() { return request.auth != null && request.auth.token != null; }
    function wrote(post) { return known() && post.author == request.auth.uid; }
    function staff() { return get(/databases/$(database)/documents/staff/$(request.auth.uid)).data; }
    function isEditorOf(desk) { return staff().chief == true || (staff().job == 'editor' && staff().desk == desk); }
    match /tags/{id} { allow get: if known(); }
    match /posts/{id} { allow get, delete: if wrote(resource.data) || isEditorOf(resource.data.desk); }"""));
        String exported = RulesGenerator.generate(model).text();

        assertThat(model.roles()).extracting(Role::name).containsExactly("wrote", "editorOf");
        assertThat(ModelFiles.text(model)).doesNotContain("custom");
        assertThat(RulesGenerator.generate(imported(exported)).text()).isEqualTo(exported);
    }

    @Test
    void aRuleThatStaysTextIsNoGrantToo() throws FileProblem {
        Model model = imported(HandWritten.file(
                "match /cars/{id} { allow get, update: if request.auth.uid == resource.data.driver; }"));

        assertThat(model.collections().get(0).access().of(Operation.GET)).hasSize(1);
        assertThat(model.collections().get(0).access().of(Operation.UPDATE)).isEmpty();
        assertThat(model.customRules()).contains("allow update");
    }

    @Test
    void typesFollowMethodsAndArithmetic() throws FileProblem {
        Model model = imported(HandWritten.file("""
    match /halls/{id} { allow get: if resource.data.seats.join('').size() == resource.data.a * resource.data.b && resource.data.c > request.time - duration.value(1, 'd'); }"""));

        assertThat(model.collections().get(0).fields())
                .extracting(field -> field.name() + " " + field.type())
                .containsExactlyInAnyOrder("seats ARRAY", "a INTEGER", "b INTEGER", "c TIMESTAMP");
    }
}
