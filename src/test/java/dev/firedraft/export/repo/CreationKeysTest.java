package dev.firedraft.export.repo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.files.FileProblem;
import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code firebase deploy} would create from an exported {@code firebase.json}, in an empty project. */
class CreationKeysTest {
    private static final String FILE = "firebase.json";
    private static final String MAIN = "'database': {'id': 'main', 'edition': 'enterprise', 'location': 'eur3'}";
    private static final String LISTENS = """
            , 'collections': [{'path': 'a/{a}'}],
            'patterns': [{'name': 'Watch', 'steps': [{'get': 'a/{a}', 'listen': true}]}]""";
    private static final String RELEASED_ENTRY =
            "{'database': 'main', 'location': 'eur3', 'edition': 'enterprise', 'rules': 'r', 'indexes': 'i'}";

    private Repo repo;

    @BeforeEach
    void open(@TempDir Path folder) {
        repo = new Repo(folder);
    }

    private void given(String firestore) throws IOException {
        repo.write(FILE, ("{'firestore': " + firestore + "}").replace('\'', '"'));
    }

    private ExportPlan plan(String members, RepoExport.Options options) throws FileProblem {
        return RepoExport.plan(repo.folder(), Review.of(Models.of(members), ""), options);
    }

    private ExportPlan export(String members) throws FileProblem {
        ExportPlan plan = plan(members, RepoExport.Options.SAFE);
        plan.apply();
        assertThat(plan(members, RepoExport.Options.SAFE).diff()).isEmpty();
        return plan;
    }

    private JsonNode firestore() throws IOException {
        return new ObjectMapper().readTree(repo.read(FILE)).get("firestore");
    }

    /** The CLI runs the hooks, and then creates the first entry's database. Its schema keeps the keys out of a list. */
    private String created() throws IOException {
        JsonNode first = firestore().isArray() ? firestore().get(0) : firestore();
        if (firestore().isArray()) {
            assertThat(repo.read(FILE)).doesNotContain("location", "edition", "dataAccessMode");
        }
        String id = first.path("database").asText("(default)");
        String check = "firebase firestore:databases:get " + (id.equals("(default)") ? "" : id + " ")
                + "--project $GCLOUD_PROJECT";
        if (first.at("/predeploy/0").asText().equals(check)) {
            return "nothing";
        }
        String edition = first.path("edition").asText("standard");
        return String.join(
                " ",
                id,
                edition,
                first.path("location").asText("nam5"),
                first.path("dataAccessMode")
                        .asText(edition.equals("standard") ? "FIRESTORE_NATIVE" : "MONGODB_COMPATIBLE"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{'database': 'main'}",
                "[{'database': 'main'}]",
                RELEASED_ENTRY,
                "[" + RELEASED_ENTRY + "]"
            })
    void anEnterpriseDatabaseIsCreatedInNativeModeAndNotAtAllForListeners(String before) throws Exception {
        if (!before.isEmpty()) {
            given(before);
        }
        assertThat(export(MAIN).warnings()).singleElement().asString().contains("If the app may ever listen");
        assertThat(export(MAIN).warnings()).isEmpty();
        assertThat(created()).isEqualTo("main enterprise eur3 FIRESTORE_NATIVE");

        assertThat(export(MAIN + LISTENS).warnings())
                .singleElement()
                .asString()
                .contains("--database main", "--enable-realtime-updates");
        assertThat(created()).isEqualTo("nothing");
    }

    @Test
    void standardHasRealTimeUpdatesAndNoMode() throws Exception {
        export("'database': {'id': 'main', 'location': 'eur3'}" + LISTENS);
        assertThat(created()).isEqualTo("main standard eur3 FIRESTORE_NATIVE");
        assertThat(firestore().has("dataAccessMode")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {MAIN, "'database': {'id': 'logs'}", "'database': {'id': 'third'}"})
    void aListFromTheFirstReleaseIsMendedWhicheverDatabaseIsExported(String members) throws Exception {
        given("[" + RELEASED_ENTRY + ", {'database': 'logs'}]");
        export(members);
        assertThat(created()).isEqualTo("nothing");
    }

    @Test
    void aSecondDatabaseDoesNotLetTheFirstBeCreatedElsewhere() throws Exception {
        String first = "'database': {'location': 'eur3'}";
        export(first);
        assertThat(created()).isEqualTo("(default) standard eur3 FIRESTORE_NATIVE");

        export(MAIN);
        assertThat(created()).isEqualTo("nothing");
        assertThat(export(first).drifts()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'npm test'", "['npm test']"})
    void theUsersOwnHookStays(String hook) throws Exception {
        given("{'database': 'main', 'predeploy': " + hook + "}");
        export(MAIN + LISTENS);
        assertThat(created()).isEqualTo("nothing");
        assertThat(firestore().at("/predeploy/1").asText()).isEqualTo("npm test");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'database': 'main', 'edition': 'enterprise', 'dataAccessMode': 'MONGODB_COMPATIBLE'} | MONGODB_COMPATIBLE
            [/* ours */ {'database': 'main'}]                                                     | has comments
            """)
    void whatSomebodyWroteGoesOnlyByForce(String before, String reason) throws Exception {
        given(before);
        assertThat(plan(MAIN, RepoExport.Options.SAFE).needsForce())
                .singleElement()
                .asString()
                .contains(reason);
        plan(MAIN, Repo.FORCE).apply();
        assertThat(created()).isEqualTo("main enterprise eur3 FIRESTORE_NATIVE");
    }

    @Test
    void anIdStaysTextInCommands() throws Exception {
        ExportPlan plan = export("'database': {'id': 'a b', 'edition': 'enterprise'}" + LISTENS);
        assertThat(firestore().has("predeploy")).isFalse();
        assertThat(plan.warnings()).singleElement().asString().contains("--database 'a b' ");
    }

    @Test
    void theDefaultIdIsNeverSuggestedForEnterprise() throws Exception {
        assertThat(export("'database': {'edition': 'enterprise'}" + LISTENS).warnings())
                .singleElement()
                .asString()
                .contains("--database NEW_ID", "other than (default)");
    }
}
