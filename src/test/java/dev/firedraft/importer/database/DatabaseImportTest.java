package dev.firedraft.importer.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.Timestamp;
import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.WriteBatch;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.cli.Run;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.database.sample.DatabaseSample;
import dev.firedraft.importer.database.sample.SampleSource;
import dev.firedraft.importer.database.sample.Sampler;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.FieldWords;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsEmulator
class DatabaseImportTest {
    private static final int POSTS = 130;
    private static TestEmulator.Project project;

    @BeforeAll
    static void store() throws InterruptedException, ExecutionException {
        project = TestEmulator.newProject();
        Firestore database = project.as(Caller.OWNER);
        WriteBatch batch = database.batch();
        for (int i = 0; i < 4; i++) {
            Map<String, Object> user = new HashMap<>(Map.of(
                    "name", "Secret" + "김".repeat(i), "age", i == 0 ? "unknown" : i, "home", Map.of("city", "Secret")));
            user.put("left", i == 0 ? null : Timestamp.ofTimeMicroseconds(i));
            if (i > 1) {
                user.put("bio", "Secret");
            }
            batch.set(database.document("users/" + uid(i)), user);
            batch.set(database.document("users/" + uid(i) + "/meta/stats"), Map.of("score", i == 0 ? 0.5 : 1L));
            batch.set(database.document("users/" + uid(i) + "/" + uid(i + 1) + "/x"), Map.of());
        }
        for (int i = 0; i < POSTS; i++) {
            batch.set(
                    database.document("posts/" + "p%019d".formatted(i)),
                    Map.of(
                            "author",
                            uid(i % 4),
                            "editor",
                            database.document("users/" + uid(0)),
                            "likes",
                            Map.of(uid(i % 4), true),
                            "votes",
                            Map.of("secret" + (char) ('a' + i % 26), 1),
                            "tags",
                            List.of("Secret", "Secret"),
                            "embedding",
                            FieldValue.vector(new double[3])));
        }
        batch.set(database.document("rooms/gone/messages/1"), Map.of("text", "Secret"));
        batch.commit().get();
    }

    @Test
    void infersTheTreeAlsoBeneathParentsThatDoNotExist() throws Exception {
        Imported imported = imported(Sampler.DEFAULT_BUDGET);
        assertThat(imported.model().collections())
                .extracting(collection -> collection.path().toString())
                .containsExactly(
                        "posts/{postId}",
                        "rooms/{roomId}",
                        "rooms/{roomId}/messages/{messageId}",
                        "users/{userId}",
                        "users/{userId}/meta/stats");
        assertThat(Analysis.of(imported.model(), "").collections())
                .extracting(CollectionEstimate::documents)
                .containsExactly((double) POSTS, 1.0, 1.0, 4.0, 4.0);
        assertThat(imported.notes()).anyMatch(note -> note.contains("rooms") && note.contains("not exist"));
        assertThat(Review.of(imported.model(), "").count(Severity.ERROR)).isZero();
    }

    @Test
    void infersFieldsAndSaysWhereATypeVaries() throws Exception {
        Imported imported = imported(Sampler.DEFAULT_BUDGET);
        CollectionDef posts = imported.model().collections().get(0);
        CollectionDef users = imported.model().collections().get(3);
        assertThat(users.id()).isEqualTo(new IdScheme.Uid());
        // The names are 6, 9, 12 and 15 bytes.
        assertThat(users.fields())
                .extracting(field -> field.name() + ": " + FieldWords.of(field))
                .containsExactly(
                        "age: integer",
                        "bio: string, size 6, optional",
                        "home: map",
                        "left: timestamp, nullable",
                        "name: string, size 11 to 15");
        assertThat(users.validate()).isFalse();
        assertThat(imported.notes())
                .contains("The type of users.age varies: string in 1, integer in 3. It is taken as integer.");
        assertThat(posts.fields())
                .extracting(field -> field.name() + ": " + FieldWords.of(field))
                .containsExactly(
                        "author: string, → users, size 28",
                        "editor: reference, → users",
                        "embedding: vector, length 3",
                        "likes: map, length 1",
                        "tags: string[], length 2",
                        "votes: map, length 1");
        assertThat(imported.model().collections().get(4).fields())
                .extracting(Field::type)
                .containsExactly(FieldType.DOUBLE);
    }

    @Test
    void noStoredValueGoesIntoTheModelOrTheNotes(@TempDir Path folder) throws IOException {
        Path out = folder.resolve("found.firedraft.json");
        Run run =
                Run.of("import", "database", "--emulator", project.address(), "--project", project.id(), "--out", out);
        assertThat(run.exit()).isZero();
        assertThat(run.err()).startsWith("This makes at most 2,000 reads");
        assertThat(Files.readString(out) + run.out())
                .contains("likes")
                .doesNotContainIgnoringCase("secret")
                .doesNotContain("Uid0", "gone", "p000");
        assertThat(Run.of(
                                "import",
                                "database",
                                "--emulator",
                                project.address(),
                                "--project",
                                project.id(),
                                "--out",
                                out)
                        .exit())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 7, 12, 40, 150})
    void staysWithinItsBudget(int budget) throws Exception {
        DatabaseSample sample = sample(budget, (collection, reads) -> {});
        assertThat(sample.reads())
                .isLessThanOrEqualTo(budget)
                .isGreaterThan(sample.kinds().stream()
                        .mapToInt(kind -> kind.documents().size())
                        .sum());
        assertThat(Stream.concat(sample.kinds().stream().map(DatabaseSample.Kind::ids), sample.unreached().stream()))
                .contains(List.of("posts"), List.of("users"));
    }

    @Test
    void interruptingCancels() {
        assertThatThrownBy(() -> sample(
                        100, (collection, reads) -> Thread.currentThread().interrupt()))
                .isInstanceOf(InterruptedException.class);
    }

    @Test
    void aLiveProjectIsNotReadWithoutConsent(@TempDir Path folder) {
        Run run = Run.of(
                "import",
                "database",
                "--project",
                "demo-never-read",
                "--key-file",
                folder.resolve("absent.json"),
                "--budget",
                50_000,
                "--out",
                folder.resolve("m.json"));
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("50,000 billed reads ($0.03", "--yes");
    }

    @Test
    void driftAddsWhatTheDatabaseHasAndKeepsWhatOnlyTheDesignHas() throws Exception {
        Model design = Models.of("""
                'collections': [{'path': 'users/{u}', 'access': {'read': {'owner': '{u}'}}, 'fields': [
                  {'name': 'name', 'type': 'string', 'size': 40}, {'name': 'age', 'type': 'string'}, {'name': 'plan', 'type': 'string'}]},
                  {'path': 'invoices/{i}'}]""");
        Drift drift = Drift.ofDatabase(design, imported(Sampler.DEFAULT_BUDGET));
        CollectionDef users = drift.merged().collections().get(0);
        assertThat(drift.onlyInDesign()).containsExactly("users.plan", "invoices/{i}");
        assertThat(users.fields())
                .extracting(Field::name)
                .containsExactly("name", "age", "plan", "bio", "home", "left");
        assertThat(users.fields().subList(0, 2))
                .extracting(FieldWords::of)
                .containsExactly("string, size 40", "integer");
        assertThat(users.access()).isEqualTo(design.collections().get(0).access());
        assertThat(drift.merged().collection(PathTemplate.parse("users/{u}/meta/stats")))
                .isPresent();
    }

    @Test
    void mergingLetsClientsWriteNothingNew() throws Exception {
        Model design = Models.of("""
        'collections': [{'path': 'users/{u}', 'access': {'write': {'owner': '{u}'}}, 'fields': [
          {'name': 'name', 'type': 'string'}, {'name': 'age', 'type': 'string', 'serverOnly': true},
          {'name': 'home', 'type': 'map', 'fields': [{'name': 'zip', 'type': 'string', 'optional': true}]}]}]""");
        Model merged =
                Drift.ofDatabase(design, imported(Sampler.DEFAULT_BUDGET)).merged();
        TestEmulator.Project guarded = TestEmulator.newProject();
        guarded.client().loadRules(Review.of(merged, "").rules().text());
        DocumentReference own = guarded.as(Caller.user("ada")).document("users/ada");

        assertThat(TestEmulator.allowed(own.set(Map.of("name", "Ada", "home", Map.of("zip", "1")))))
                .isTrue();
        assertThat(TestEmulator.allowed(own.update("name", "Ann"))).isTrue();
        assertThat(TestEmulator.allowed(own.update("bio", "Hello"))).isFalse();
        assertThat(TestEmulator.allowed(own.update("home.city", "Oslo"))).isFalse();
        assertThat(TestEmulator.allowed(own.update("age", 36))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"FIRESTORE_URL", "FIRESTORE_EMULATOR_HOST"})
    void aLiveProjectIsNotReadWhileAVariableNamesAnotherPlace(String variable) {
        SampleSource live = new SampleSource.Live(
                new LiveTarget("demo-never-read", "(default)"),
                LiveEnvironment.isolated(Map.of(variable, project.address().toString()), time -> {}),
                null);
        assertThatThrownBy(() -> live.sample(10, (collection, reads) -> {}))
                .hasMessageStartingWith(variable + " is set");
    }

    private static Imported imported(int budget) throws Exception {
        return DatabaseImport.of(sample(budget, (collection, reads) -> {}), "Found", "(default)");
    }

    private static DatabaseSample sample(int budget, Sampler.Progress progress) throws Exception {
        return new SampleSource.Emulator(project.address(), project.id()).sample(budget, progress);
    }

    private static String uid(int number) {
        return "Uid" + number + "aB3".repeat(8);
    }
}
