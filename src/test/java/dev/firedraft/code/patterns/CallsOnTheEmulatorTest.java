package dev.firedraft.code.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import com.google.common.math.DoubleMath;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.record.RecordedDrift;
import dev.firedraft.record.Recording;
import dev.firedraft.record.wire.Relay;
import dev.firedraft.run.Event;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.NodeProject;
import dev.firedraft.verify.project.Answer;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.project.Request;
import dev.firedraft.verify.result.Counts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs generated functions through Google's two JavaScript libraries, under the exported rules. */
@Tag(NodeProject.TAG)
@NeedsEmulator
class CallsOnTheEmulatorTest {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    @TempDir
    Path folder;

    private NodeProject compiled(String name, Model model) throws Exception {
        NodeProject project = NodeProject.in(folder.resolve(name));
        for (Sdk sdk : Sdk.values()) {
            project.write(Words.of(sdk), AppCode.of(sdk, Analysis.of(model, "")));
        }
        assertThat(project.compile()).isEmpty();
        project.copy(getClass(), "call-patterns.mjs", "call-scenes.mjs");
        return project;
    }

    private static Map<String, String> environment() {
        return Map.of("FIRESTORE_EMULATOR_HOST", TestEmulator.address().toString());
    }

    @TestFactory
    Stream<DynamicTest> everyPatternOfEverySampleReadsAndWritesWhatIsPredicted() {
        return Samples.all().stream()
                .map(sample -> DynamicTest.dynamicTest(sample.id(), () -> {
                    NodeProject code = compiled(sample.id(), sample.model());
                    Sandbox sandbox = Sandbox.of(sample.model());
                    List<Run> runs = Lists.map(
                            sample.model().patterns(),
                            pattern -> sandbox.run(
                                            pattern.name(),
                                            Persona.of(pattern),
                                            Map.of(),
                                            sandbox.sample().data())
                                    .orElseThrow());
                    EmulatorAddress address = TestEmulator.address();
                    try (FirestoreClients clients = new FirestoreClients(address)) {
                        List<EmulatorProject> projects = new ArrayList<>();
                        ArrayNode calls = NODES.arrayNode();
                        for (Run run : runs) {
                            String id = "demo-code-" + sample.id() + "-" + projects.size();
                            new EmulatorClient(address, id).loadRules(sandbox.rulesText());
                            projects.add(new EmulatorProject(clients, address, id));
                            projects.get(projects.size() - 1).set(start(run));
                            calls.add(callOf(run, id));
                        }
                        code.write("calls.json", calls.toString());
                        recordWhileCalling(code, sample.model());
                        JsonNode seen = Json.parseOrMissing(
                                Files.readString(code.folder().resolve("seen.json")));
                        SoftAssertions softly = new SoftAssertions();
                        for (int at = 0; at < runs.size(); at++) {
                            compare(runs.get(at), seen.get(at), projects.get(at), softly);
                        }
                        softly.assertAll();
                    }
                }));
    }

    /** The relay must not disturb the calls, and has to find the model's own queries and indexes in them. */
    private static void recordWhileCalling(NodeProject code, Model model) throws Exception {
        Analysis design = Analysis.of(model, "");
        Model empty = Model.named("Empty");
        Recording known = new Recording(design, design.indexes().file());
        Recording blind = new Recording(Analysis.of(empty, ""), IndexSet.EMPTY);
        try (Relay relay = new Relay(TestEmulator.address(), 0, known.andThen(blind))) {
            code.node(
                    "call-patterns.mjs",
                    Map.of("FIRESTORE_EMULATOR_HOST", relay.address().toString()));
        }
        RecordedDrift drift =
                RecordedDrift.of(model, known.found(""), known.traffic().requests());
        assertThat(known.traffic().unread()).isEmpty();
        assertThat(known.traffic().requests()).noneMatch(request -> request.isRefusedBy(Edition.STANDARD));
        assertThat(drift.neverRan()).isEmpty();
        // The script gets the document of each cursor, as an app would not.
        assertThat(drift.uncovered()).allMatch(request -> request.step() instanceof Step.Get);

        Model recorded = RecordedDrift.of(
                        empty, blind.found(""), blind.traffic().requests())
                .drift()
                .merged();
        assertThat(Analysis.of(recorded, "").indexes().file().indexes())
                .containsExactlyInAnyOrderElementsOf(design.indexes().file().indexes());
    }

    private static List<Event> sent(Run run) {
        return Lists.filter(run.events(), event -> event.sender() == Event.Sender.APP);
    }

    private static Dataset start(Run run) {
        return Lists.last(run.events().stream()
                        .takeWhile(event -> event.sender() == Event.Sender.SETUP)
                        .toList())
                .map(Event::after)
                .orElse(run.before());
    }

    private static ObjectNode callOf(Run run, String project) {
        ObjectNode call = NODES.objectNode()
                .put("project", project)
                .put("function", Identifiers.camel(run.pattern().name()))
                .put("sdk", run.pattern().actor().isServer() ? "admin" : "web")
                .put("uid", run.client().uid())
                .put("token", run.client().caller().token(project).orElse(null));
        call.set("parameters", typed(new Datum.MapOf(run.parameters())));
        ArrayNode written = call.putArray("written");
        for (Change change : Lists.flatMap(sent(run), Event::changes)) {
            ObjectNode one = written.addObject().put("path", change.path().toString());
            one.set(
                    "before",
                    change.before() == null
                            ? NODES.nullNode()
                            : typed(change.before().data()));
            one.set(
                    "after",
                    change.after() == null
                            ? NODES.nullNode()
                            : typed(change.after().data()));
        }
        ObjectNode ids = call.putObject("ids");
        List<DocumentPath> paths = Lists.flatMap(
                sent(run),
                event -> Lists.concat(
                        Lists.map(event.answer().documents(), Document::path),
                        Lists.map(event.changes(), Change::path)));
        for (Step.Request step : Lists.ofType(run.pattern().allSteps(), Step.Request.class)) {
            for (int at : step.path().wildcardPositions()) {
                paths.stream()
                        .filter(path -> path.segments().size()
                                        == step.path().segments().size()
                                && path.collectionId().equals(step.path().collectionId()))
                        .forEach(path -> ids.withArrayProperty(PathTemplate.wildcardName(
                                        step.path().segments().get(at)))
                                .add(path.segments().get(at)));
            }
        }
        Lists.ofType(Lists.map(sent(run), Event::request), Request.Find.class).stream()
                .map(find -> find.search().after())
                .filter(Objects::nonNull)
                .forEach(cursor -> call.put("after", cursor.path().toString()));
        return call;
    }

    private static JsonNode typed(Datum value) {
        if (value instanceof Datum.MapOf map) {
            return NODES.objectNode().setAll(Maps.transformValues(map.entries(), CallsOnTheEmulatorTest::typed));
        }
        if (value instanceof Datum.ListOf list) {
            return NODES.arrayNode().addAll(Lists.map(list.values(), CallsOnTheEmulatorTest::typed));
        }
        return value instanceof Datum.Time || value instanceof Datum.Point || value instanceof Datum.Pointer
                ? NODES.objectNode().set("$" + value.getClass().getSimpleName(), DatumJson.of(value))
                : DatumJson.of(value);
    }

    private static void compare(Run run, JsonNode seen, EmulatorProject project, SoftAssertions softly)
            throws Exception {
        String name = run.pattern().name();
        Answer predicted = predicted(run);
        softly.assertThat(seen.path("error").asText()).as(name).isEmpty();
        softly.assertThat(new Counts(
                        seen.path("reads").asInt(),
                        seen.path("writes").asInt(),
                        seen.path("deletes").asInt()))
                .as(name)
                .isEqualTo(predicted.counts());
        softly.assertThat(seen.path("read").valueStream().map(JsonNode::asText))
                .as(name)
                .containsExactlyInAnyOrderElementsOf(Lists.map(
                        predicted.documents(), document -> document.path().toString()));
        softly.assertThat(seen.path("figures")
                        .valueStream()
                        .map(JsonNode::asDouble)
                        .toList())
                .as(name)
                .usingElementComparator((a, b) -> DoubleMath.fuzzyCompare(a, b, 1e-6))
                .isEqualTo(Lists.map(predicted.figures(), Datum::number));
        List<DocumentPath> written = new ArrayList<>(seen.path("written")
                .valueStream()
                .map(path -> new DocumentPath(List.of(path.asText().split("/"))))
                .toList());
        for (Change change : Lists.flatMap(sent(run), Event::changes)) {
            // A shard, and an id that the function makes up, are chosen at random.
            Optional<DocumentPath> path = Lists.first(written, change.path()::equals)
                    .or(() -> Lists.first(written, other -> collectionOf(other).equals(collectionOf(change.path()))));
            softly.assertThat(path).as("%s: %s", name, change.path()).isPresent();
            if (path.isPresent() && written.remove(path.get())) {
                Change real = new Change(
                        path.get(),
                        start(run).find(path.get()),
                        project.send(Caller.OWNER, new Request.Get(path.get())).documents().stream()
                                .findFirst()
                                .orElse(null));
                compare(name, change, real, softly);
            }
        }
    }

    /** A run knows no circle, so a search by distance is given the whole earth, and has to read each place once. */
    private static Answer predicted(Run run) {
        return run.pattern().steps().get(0) instanceof Step.Query query && query.near() != null
                ? new Request.Find(Search.of(query.path().segments(), List.of())).answerFrom(start(run))
                : sent(run).stream().map(Event::answer).reduce(Answer.NONE, Answer::plus);
    }

    private static String collectionOf(DocumentPath path) {
        return StringUtils.substringBeforeLast(path.toString(), "/");
    }

    private static void compare(String name, Change predicted, Change real, SoftAssertions softly) {
        FieldPath count = FieldPath.of("count");
        if (predicted.after() == null || real.after() == null) {
            softly.assertThat(real.after()).as(name).isEqualTo(predicted.after());
        } else if (predicted.step(count) != 0) {
            softly.assertThat(real.step(count)).as(name).isEqualTo(predicted.step(count));
        } else {
            Map<String, Datum> stored = real.after().data().entries();
            softly.assertThat(stored.keySet())
                    .as("%s: %s", name, real.path())
                    .isEqualTo(predicted.after().data().entries().keySet());
            predicted
                    .after()
                    .data()
                    .entries()
                    .forEach((key, value) -> softly.assertThat(
                                    DatumJson.of(value).toString().contains("the server's time")
                                            || value.sameAs(stored.getOrDefault(key, value)))
                            .as("%s: %s of %s is %s, not %s", name, key, real.path(), stored.get(key), value)
                            .isTrue());
        }
    }

    /** The script holds the expected values, which it works out by plain arithmetic. */
    @Test
    void pagesLongListsDistancesListenersAndEffectsBehaveAsAnAppExpects() throws Exception {
        Model model = Models.resource("scenes");
        new EmulatorClient(TestEmulator.address(), "demo-scenes")
                .loadRules(Sandbox.of(model).rulesText());

        assertThat(compiled("scenes", model).node("call-scenes.mjs", environment()))
                .contains("All scenes passed.");
    }
}
