package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What keeps rules from leaving Firedraft, and what an export says of those that do. */
class ShipGateTest {
    /** Users write the field that makes them admins. */
    private static final String OPEN = """
            'collections': [
              {'path': 'users/{id}', 'fields': [{'name': 'admin', 'type': 'boolean'}], 'access': {'write': {'owner': '{id}'}}},
              {'path': 'secrets/{id}', 'access': {'read': {'document': 'users/$uid', 'field': 'admin', 'equals': true}}}]""";

    private static final String ROLE =
            "'roles': {'admin': {'claim': 'admin'}}, 'collections': [{'path': 'a/{id}', 'access': {'get': {'role': 'admin'}}}]";

    @TempDir
    Path folder;

    @Test
    void anOpenErrorStopsEveryWayOut() throws IOException {
        Path model = model(OPEN);

        for (Run run : List.of(
                export(model),
                export(model, "--force"),
                Run.of("deploy", model, "--project", "demo-x", "--yes"),
                Run.of("deploy", model, "--project", "demo-x", "--emulator", "127.0.0.1:1", "--dry-run"))) {
            assertThat(run.exit()).as(run.err()).isEqualTo(1);
            assertThat(run.err()).contains("[privilege-escalation]", "waivers");
            assertThat(run.out()).isEmpty();
        }
        assertThat(folder.resolve("app")).doesNotExist();
    }

    @Test
    void thePrintedWaiverLiftsItOnceItHasAReason() throws IOException {
        String waivers = Lists.join(
                export(model(OPEN))
                        .err()
                        .lines()
                        .filter(line -> line.contains("fill in the reason"))
                        .toList(),
                line -> line.substring(line.indexOf('{')),
                ", ");

        assertThat(export(model(OPEN + ", 'waivers': [" + waivers + "]")).exit())
                .isEqualTo(1);
        assertThat(export(model(OPEN + ", 'waivers': [" + waivers.replace("\"\"", "' '") + "]"))
                        .exit())
                .isEqualTo(1);
        assertThat(export(model(OPEN + ", 'waivers': [" + waivers.replace("\"\"", "'A demo'") + "]"))
                        .exit())
                .isZero();
    }

    @Test
    void noWaiverLiftsWhatFirestoreWouldRefuse() throws IOException {
        Run run = export(
                model("'customRules': 'match {', 'waivers': [{'rule': 'invalid-custom-rules', 'reason': 'Please'}]"));

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains("[invalid-custom-rules]", "No waiver lifts this");
    }

    @Test
    void thePreviewSaysWhatBecomesStricter() throws IOException {
        export(model("'collections': [{'path': 'a/{id}', 'access': {'get': 'anyone'}}]"));
        Path model = model("'collections': [{'path': 'a/{id}', 'access': {'get': 'signedIn'}}]");
        String sentence = "a: a caller must now be signed in to get";

        assertThat(export(model, "--check", "--format", "json").json().get("stricter"))
                .extracting(JsonNode::asText)
                .containsExactly(sentence);
        assertThat(export(model, "--check").err()).contains(sentence);
        assertThat(export(model).err()).contains(sentence);
        assertThat(export(model, "--format", "json").json().get("stricter")).isEmpty();
    }

    @Test
    @NeedsEmulator
    void aRoleAndAHandWrittenFunctionOfItsNameEachKeepTheirMeaning() throws Exception {
        Path rules = Files.createDirectory(folder.resolve("app")).resolve("firestore.rules");
        Files.writeString(rules, """
                rules_version = '2';
                service cloud.firestore {
                  match /databases/{database}/documents {
                    function isAdmin() { return request.auth.uid == 'ann'; }
                    match /b/{id} { allow get: if isAdmin(); }
                    // firedraft:begin
                    // firedraft:end
                  }
                }
                """);
        Path model = model(ROLE);

        assertThat(export(model).exit()).isZero();
        assertThat(export(model, "--check").exit()).isZero();
        TestEmulator.Project project = TestEmulator.newProject();
        project.client().loadRules(Files.readString(rules));
        List<Boolean> answers = new ArrayList<>();
        for (Caller caller :
                List.of(new Caller.User("ann", Map.of()), new Caller.User("bob", Map.of("admin", BooleanNode.TRUE)))) {
            answers.add(TestEmulator.allowed(project.as(caller).document("a/1").get()));
            answers.add(TestEmulator.allowed(project.as(caller).document("b/1").get()));
        }
        assertThat(answers).containsExactly(false, true, true, false);
    }

    private Path model(String members) throws IOException {
        return Files.writeString(folder.resolve("m.firedraft.json"), Models.text(members));
    }

    private Run export(Path model, Object... options) {
        return Run.of(Stream.concat(Stream.of("export", model, "--out", folder.resolve("app")), Stream.of(options))
                .toArray());
    }
}
