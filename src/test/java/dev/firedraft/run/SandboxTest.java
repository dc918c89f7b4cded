package dev.firedraft.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentBytes;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.project.Answer;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxTest {
    private static final Sandbox DELIVERY = Sandbox.of(sample("delivery"));

    private static Model sample(String id) {
        return Lists.first(Samples.all(), sample -> sample.id().equals(id))
                .orElseThrow()
                .model();
    }

    private static Run run(Sandbox sandbox, AccessPattern pattern) {
        return sandbox.run(
                        pattern.name(),
                        Persona.of(pattern),
                        Map.of(),
                        sandbox.sample().data())
                .orElseThrow();
    }

    @TestFactory
    @NeedsEmulator
    Stream<DynamicTest> everyPatternOfEverySampleDoesOnTheEmulatorWhatItDoesHere() {
        return Samples.all().stream()
                .map(sample -> DynamicTest.dynamicTest(sample.id(), () -> {
                    Sandbox sandbox = Sandbox.of(sample.model());
                    String project = "demo-run-" + sample.id();
                    EmulatorAddress address = TestEmulator.address();
                    new EmulatorClient(address, project).loadRules(sandbox.rulesText());
                    int refused = 0;
                    try (FirestoreClients clients = new FirestoreClients(address)) {
                        EmulatorProject emulator = new EmulatorProject(clients, address, project);
                        for (AccessPattern pattern : sample.model().patterns()) {
                            Run own = run(sandbox, pattern);
                            assertThat(own.refusal()).as(pattern.name()).isEmpty();
                            replay(own, pattern.actor().isServer(), emulator);
                            for (Persona other : List.of(
                                    Persona.SIGNED_OUT, sandbox.personas().get(1))) {
                                Run run = sandbox.run(pattern.name(), other, own.parameters(), own.before())
                                        .orElseThrow();
                                replay(run, false, emulator);
                                refused += run.refusal().isPresent() ? 1 : 0;
                            }
                        }
                    }
                    assertThat(refused).isPositive();
                }));
    }

    private static void replay(Run run, boolean byServer, EmulatorProject emulator) throws Exception {
        emulator.set(run.before());
        String name = run.pattern().name() + " as " + run.client();
        for (Event event : run.events()) {
            Caller caller = event.sender() == Event.Sender.APP && !byServer
                    ? run.client().caller()
                    : Caller.OWNER;
            if (event.sender() == Event.Sender.SETUP) {
                emulator.set(event.after());
            } else if (!event.refusal().isEmpty()) {
                assertThatThrownBy(() -> emulator.send(caller, event.request()), name)
                        .isInstanceOf(Calls.Refused.class);
            } else {
                Answer answer = emulator.send(caller, event.request());
                assertThat(answer.agreesWith(event.answer()))
                        .as("%s: %s", name, event.request())
                        .isTrue();
                for (Change change : event.changes()) {
                    List<Document> stored = emulator.send(Caller.OWNER, new Request.Get(change.path()))
                            .documents();
                    assertThat(stored).as(name).hasSize(change.after() == null ? 0 : 1);
                    stored.forEach(document -> change.after()
                            .data()
                            .entries()
                            .forEach((key, value) -> assertThat(
                                            DatumJson.of(value).toString().contains("the server's time")
                                                    || value.sameAs(document.data()
                                                            .entries()
                                                            .get(key)))
                                    .as("%s: %s of %s", name, key, change.path())
                                    .isTrue()));
                }
            }
        }
    }

    @Test
    void aPostIsCopiedIntoTheFeedOfEachFollowerAndOfNobodyElse() {
        Model model = Lists.first(LessonFiles.bundled(), lesson -> lesson.id().contains("pull-or-push"))
                .orElseThrow()
                .solution();
        Sandbox sandbox = Sandbox.of(model);
        Run run = run(
                sandbox,
                Lists.first(
                                model.patterns(),
                                pattern -> pattern.steps().get(0) instanceof Step.Write write
                                        && write.path().collectionId().equals("posts"))
                        .orElseThrow());
        List<Event> triggers = Lists.filter(run.events(), event -> event.sender() == Event.Sender.TRIGGER);

        List<Document> followers =
                Lists.flatMap(triggers, event -> event.answer().documents());
        assertThat(followers).isNotEmpty();
        assertThat(Lists.flatMap(triggers, Event::changes))
                .hasSameSizeAs(followers)
                .allMatch(change -> change.operation() == Operation.CREATE);
        assertThat(run.billed(run.events().size()).writes()).isEqualTo(1 + followers.size());
    }

    @Test
    void aChosenParameterIsUsedAndNothingIsPutInPlaceForIt() {
        Sandbox sandbox = Sandbox.of(Models.of("""
                "collections": [{"path": "notes/{noteId}", "fields": [{"name": "text", "type": "string"}], "access": {"read": "anyone", "write": "signedIn"}}],
                "patterns": [{"name": "Edit", "steps": [{"get": "notes/{noteId}"}, {"update": "notes/{noteId}", "fields": ["text"]}]}]"""));
        Run run = sandbox.run(
                        "Edit",
                        sandbox.personas().get(0),
                        Map.of("noteId", new Datum.Text("missing")),
                        sandbox.sample().data())
                .orElseThrow();

        assertThat(run.returned()).isEmpty();
        assertThat(run.events()).extracting(Event::sender).containsOnly(Event.Sender.APP);
        assertThat(run.notes()).singleElement().asString().startsWith("Step 2 did not run");
        assertThat(run.after(run.events().size()).writesTo(sandbox.sample().data()))
                .isEmpty();
    }

    @Test
    void aRoleIsHeldAloneAndTheDecidingTestIsNamed() {
        Dataset data = DELIVERY.sample().data();
        Request get =
                new Request.Get(data.group("orders").findFirst().orElseThrow().path());
        Persona stranger = new Persona(Actor.Plain.USER, "stranger");

        Judgement asManager = DELIVERY.judge(Persona.inRole("manager"), get, data);
        assertThat(asManager.answer()).isEqualTo(Decision.Answer.ALLOWED);
        assertThat(asManager.deciding())
                .extracting(Term::source)
                .anyMatch(text -> text.contains("resource.data.restaurant"))
                .noneMatch(text -> text.contains("customerId"));
        assertThat(DELIVERY.judge(stranger, get, data).answer()).isEqualTo(Decision.Answer.DENIED);
        assertThat(DELIVERY.judge(stranger, get, data).reason()).contains("customerId");
        assertThat(DELIVERY.judge(Persona.SIGNED_OUT, get, data).deciding())
                .extracting(Term::source)
                .startsWith("request.auth != null");
        Term lit = asManager.deciding().get(0);
        assertThat(DELIVERY.rulesText()
                        .substring(
                                lit.range().orElseThrow().start(),
                                lit.range().orElseThrow().end()))
                .isEqualTo(lit.source());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "GET|orders|{}|is a collection",
                "LIST|orders/a|{}|is a document",
                "GET|orders//a|{}|Enter a path",
                "CREATE|orders/new|{\"a\": }|line 1, column 7",
                "CREATE|orders/new|[1]|JSON object",
                "UPDATE|orders/new|{}|does not exist"
            })
    void aRequestThatCannotBeSentSaysWhy(Operation operation, String path, String body, String reason) {
        assertThatThrownBy(() -> new TypedRequest(operation, path, body)
                        .read(DELIVERY.schema(), DELIVERY.sample().data()))
                .isInstanceOf(EditRefused.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aDocumentThatIsShownAndNotEditedReadsBackAsItIs() {
        Dataset data = DELIVERY.sample().data();
        for (Document document : data.documents()) {
            Request request = new TypedRequest(
                            Operation.UPDATE, document.path().toString(), TypedRequest.textOf(document))
                    .read(DELIVERY.schema(), data);
            assertThat(data.after(request.writes()).get(document.path())).contains(document);
        }
    }

    /** The example on Google's page on storage size. */
    @Test
    void aTaskTakes147Bytes() {
        Datum fields = DatumJson.read(
                Json.parseOrMissing(
                        "{\"type\": \"Personal\", \"done\": false, \"priority\": 1, \"description\": \"Learn Cloud Firestore\"}"));
        assertThat(DocumentBytes.of(new Document(
                        new DocumentPath(List.of("users", "jeff", "tasks", "my_task_id")), (Datum.MapOf) fields)))
                .isEqualTo(147);
    }
}
