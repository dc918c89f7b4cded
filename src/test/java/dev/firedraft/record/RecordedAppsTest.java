package dev.firedraft.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.DocumentSnapshot;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.Query;
import com.google.cloud.firestore.WriteBatch;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.line.StepLine;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.testing.NodeProject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One small app, recorded as each of Google's libraries sends it. */
@NeedsEmulator
class RecordedAppsTest {
    private static final Model EMPTY = Model.named("Blog");

    @TempDir
    Path folder;

    private final Recording recording = new Recording(Analysis.of(EMPTY, ""), IndexSet.EMPTY);

    private Model merged(Model design) {
        return RecordedDrift.of(
                        design, recording.found("Blog"), recording.traffic().requests())
                .drift()
                .merged();
    }

    @ParameterizedTest
    @Tag(NodeProject.TAG)
    @ValueSource(strings = {"admin", "web", "chromium"})
    void inJavaScript(String library) throws Exception {
        if (library.equals("chromium")) {
            NodeProject.require("chromium", "Chromium");
        }
        NodeProject app = NodeProject.in(folder);
        app.copy(getClass(), "blog.mjs", "in-" + library + ".mjs");
        try (Recorder recorder = new Recorder(TestEmulator.address(), 0, recording)) {
            app.node(
                    "in-" + library + ".mjs",
                    Map.of("FIRESTORE_EMULATOR_HOST", recorder.address().toString()));
        }

        Model model = checked(library.equals("admin") ? Actor.Plain.SERVER : Actor.Plain.USER);
        Step.Query inbox = Lists.first(Lists.ofType(steps(model), Step.Query.class), query -> query.listen() != null)
                .orElseThrow();
        assertThat(inbox.path()).hasToString("users/{userId}/inbox");
        assertThat(inbox.common().bindings())
                .isEqualTo(library.equals("admin") ? Map.of() : Map.of("userId", new Value.Caller()));
    }

    @Test
    void inJava() throws Exception {
        try (Recorder recorder = new Recorder(TestEmulator.address(), 0, recording);
                FirestoreClients clients = new FirestoreClients(recorder.address())) {
            Firestore db = clients.as(Caller.OWNER, "demo-record-java");
            WriteBatch batch = db.batch();
            for (int n = 1; n <= 3; n++) {
                batch.set(
                        db.document("users/secret-user" + n),
                        Map.of("name", "secret name " + n, "friends", Map.of("secret-user" + (n % 3 + 1), true)));
                batch.set(
                        db.document("posts/secret-post" + n),
                        Map.of("authorId", "secret-user" + n, "tag", "secret tag", "likes", n));
            }
            batch.update(db.document("posts/secret-post1"), "pinned", true)
                    .commit()
                    .get();
            for (DocumentSnapshot post : db.collection("posts")
                    .whereEqualTo("tag", "secret tag")
                    .orderBy("likes", Query.Direction.DESCENDING)
                    .limit(10)
                    .get()
                    .get()) {
                db.document("users/" + post.getString("authorId")).get().get();
            }
            // The relay reads a moment after it has passed the traffic on: seven writes, the query and three gets.
            for (int turn = 0; turn < 1_000 && recording.traffic().runs() < 11; turn++) {
                Thread.sleep(10);
            }
            recording.nameScreen("Like");
            db.runTransaction(transaction -> transaction.update(
                            transaction
                                    .get(db.document("posts/secret-post1"))
                                    .get()
                                    .getReference(),
                            "likes",
                            FieldValue.increment(1)))
                    .get();
        }

        assertThat(checked(Actor.Plain.SERVER).pattern("Like").orElseThrow().steps())
                .singleElement()
                .isInstanceOf(Step.Atomic.class);
    }

    private static List<Step> steps(Model model) {
        return Lists.flatMap(model.patterns(), AccessPattern::allSteps);
    }

    private Model checked(Actor actor) throws FileProblem {
        Model model = merged(EMPTY);
        String text = ModelFiles.text(model);
        assertThat(recording.traffic().unread()).isEmpty();
        assertThat(text + recording.traffic() + recording.found("").notes()).doesNotContain("secret");
        assertThat(ModelFiles.parse("recorded", text.getBytes(UTF_8)).model()).isEqualTo(model);
        assertThat(model.patterns()).allMatch(pattern -> pattern.actor().equals(actor) && pattern.perDay() == null);
        assertThat(merged(model)).as("recorded again").isEqualTo(model);

        assertThat(Lists.filter(recording.traffic().requests(), SeenRequest::lacksIndex))
                .singleElement()
                .satisfies(request -> {
                    assertThat(request.line()).isEqualTo("posts where tag == $tag order by likes desc limit 10");
                    assertThat(request.reads()).isEqualTo(3);
                    assertThat(request.missing().indexes())
                            .extracting(CompositeIndex::describe)
                            .containsExactly("posts (tag ASC, likes DESC)");
                });
        assertThat(Lists.ofType(steps(model), Step.Atomic.class))
                .as(text)
                .extracting(atomic -> atomic.kind() + " "
                        + Lists.join(
                                Lists.take(atomic.steps(), 2),
                                step -> StepLine.format(step).split(" ")[0],
                                " "))
                .containsExactly("BATCH set set", "TRANSACTION get update");
        assertThat(Lists.ofType(steps(model), Step.Get.class))
                .as(text)
                .filteredOn(get -> !get.common().forEach().isEmpty())
                .singleElement()
                .satisfies(
                        get -> assertThat(get.common().bindings().get("userId").describe())
                                .isEqualTo("$postsFound.authorId"));
        assertThat(Review.of(model, "").findings())
                .extracting(finding -> finding.type().id())
                .doesNotContain("unknown-field", "unknown-collection");

        CollectionDef posts =
                model.collection(PathTemplate.parse("posts/{postId}")).orElseThrow();
        assertThat(posts.fields())
                .extracting(field -> field.name() + " " + Words.of(field.type()) + (field.optional() ? "?" : ""))
                .containsExactly("authorId string", "likes integer", "pinned boolean?", "tag string");
        assertThat(posts.field(FieldPath.of("tag")).orElseThrow().size()).isEqualTo(Spread.of("secret tag".length()));
        return model;
    }

    @ParameterizedTest
    @EnumSource(HttpClient.Version.class)
    void overRest(HttpClient.Version version) throws Exception {
        HttpClient http = HttpClient.newBuilder().version(version).build();
        String documents = "/v1/projects/demo-record-rest/databases/(default)/documents";
        List<List<String>> calls = List.of(
                List.of("POST", "/notes", "{'fields': {'text': {'stringValue': 'secret'}}}"),
                List.of(
                        "PATCH",
                        "/notes/secret:one?updateMask.fieldPaths=text",
                        "{'fields': {'text': {'stringValue': 'secret'}}}"),
                List.of("GET", "/notes/secret:one", ""),
                List.of("GET", "/notes?pageSize=5&orderBy=text%20desc", ""),
                List.of(
                        "POST",
                        ":runAggregationQuery",
                        "{'structuredAggregationQuery': {'structuredQuery': {'from': [{'collectionId': 'notes'}]}, 'aggregations': [{'count': {}}]}}"),
                List.of(
                        "POST",
                        ":runQuery",
                        "{'structuredQuery': {'from': [{'collectionId': 'notes', 'allDescendants': true}], 'orderBy': [{'field': {'fieldPath': 'text'}}]}}"),
                List.of("DELETE", "/notes/secret:one", ""));
        try (Recorder recorder = new Recorder(TestEmulator.address(), 0, recording)) {
            for (List<String> call : calls) {
                HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + recorder.address() + documents
                                + call.get(1).replace(":one", "%3Aone")))
                        .header("Authorization", "Bearer owner")
                        .header("Content-Type", "application/json")
                        .method(
                                call.get(0),
                                HttpRequest.BodyPublishers.ofString(call.get(2).replace('\'', '"')))
                        .build();
                assertThat(http.send(request, HttpResponse.BodyHandlers.ofString())
                                .statusCode())
                        .as(call.toString())
                        .isEqualTo(200);
            }
        }

        assertThat(recording.traffic().unread()).isEmpty();
        assertThat(recording.traffic().requests())
                .extracting(SeenRequest::line)
                .containsExactly(
                        "create notes/{noteId}",
                        "merge notes/{noteId} set text",
                        "get notes/{noteId}",
                        "notes order by text desc limit 5",
                        "count notes",
                        "group notes order by text",
                        "delete notes/{noteId}");
        assertThat(Lists.filter(recording.traffic().requests(), SeenRequest::lacksIndex))
                .singleElement()
                .satisfies(request -> assertThat(request.missing().overrides()).hasSize(1));
    }
}
