package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Operation;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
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
        Model model = imported(
                HandWritten.file(
                        "match /cars/{id} { function odd() { return id.size() % 2 == 1; } allow get: if request.auth != null && odd(); }"));

        assertThat(model.collections().get(0).access().of(Operation.GET)).isEmpty();
        assertThat(model.customRules()).contains("allow get");
    }

    @Test
    void anOwnerThatAnUpdateMayChangeIsMarked() throws FileProblem {
        Model model = imported(HandWritten.file("""
    match /cars/{id} { allow get, update: if request.auth.uid == resource.data.driver; }
    match /vans/{id} { allow update: if request.auth.uid == resource.data.driver && request.resource.data.driver == resource.data.driver; }"""));

        assertThat(model.collections())
                .allSatisfy(collection ->
                        assertThat(collection.access().of(Operation.UPDATE)).containsExactly(Grant.Owner.of("driver")));
        assertThat(model.collections())
                .extracting(collection -> collection.fields().get(0).is(Flag.CHANGEABLE))
                .containsExactly(true, false);
        assertThat(model.customRules()).isEmpty();
    }

    @Test
    void helpersThatTakeListsAndLookUpsBecomeGrants() throws FileProblem {
        Model model = imported(HandWritten.file("""
    function team() { return get(/databases/$(database)/documents/people/$(request.auth.uid)).data.team; }
    function board(id) { let found = get(/databases/$(database)/documents/boards/$(id)); return found == null ? null : found.data; }
    function writes(path, value) { let data = request.resource.data; return data[path[0]][path[1]] == value || data[path[0]] == value; }
    match /boards/{b}/cards/{c} {
      allow get: if board(b) != null && team() in board(b).teams;
      allow create: if board(b).seats[request.auth.token.email] in [2] && writes(['id'], c);
    }"""));

        assertThat(ModelFiles.text(model).replaceAll("\\s+", " "))
                .doesNotContain("custom")
                .contains("\"includes\": \"{myTeam}\"", "\"seats.{myEmail}\"", "\"from\": [\"id\"]");
    }

    @Test
    void typesFollowMethodsAndArithmetic() throws FileProblem {
        Model model = imported(HandWritten.file("""
    match /halls/{id} { allow get: if resource.data.seats.join('').size() == resource.data.a * resource.data.b && resource.data.c > request.time - duration.value(1, 'd'); }"""));

        assertThat(model.collections().get(0).fields())
                .extracting(field -> field.name() + " " + field.type())
                .containsExactlyInAnyOrder("seats ARRAY", "a INTEGER", "b INTEGER", "c TIMESTAMP");
    }

    @Test
    void evaluatedGrantsComeBackAsGrantsAndExportsAlike() throws FileProblem {
        Model studio = HandWritten.studio();
        Model imported = imported(RulesGenerator.generate(studio).text());
        assertThat(ModelFiles.text(imported))
                .doesNotContain("custom")
                .contains("includes", "incoming", "unchanged", "\"claim\": \"email\"");
        assertThat(imported.matches()).isEqualTo(studio.matches());
        assertThat(RulesGenerator.generate(imported).text().replaceAll("firedraft:end \\w+", ""))
                .isEqualTo(RulesGenerator.generate(studio).text().replaceAll("firedraft:end \\w+", ""));
    }
}
