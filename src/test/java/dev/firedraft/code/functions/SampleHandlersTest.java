package dev.firedraft.code.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EventEmulator;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.run.Event;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Relations;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.NodeProject;
import dev.firedraft.verify.pattern.PatternRun;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.project.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The handlers of each sample and lesson that has any, on the events of its own patterns: doubled, shuffled and cut off. */
@NeedsEmulator
@Tag(NodeProject.TAG)
class SampleHandlersTest {
    private static final int ROUNDS = 4;

    private static EventEmulator emulator;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws EmulatorException {
        emulator = EventEmulator.start();
    }

    @AfterAll
    static void stop() {
        if (emulator != null) {
            emulator.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> everyCounterCopyAndFeedEqualsARecount() {
        Map<String, Model> models = new LinkedHashMap<>();
        Samples.all().forEach(sample -> models.put(sample.id(), sample.model()));
        LessonFiles.bundled().forEach(lesson -> models.put(lesson.id(), lesson.solution()));
        models.values().removeIf(model -> triggers(new Schema(model)).isEmpty());
        assertThat(models).containsKeys("shop", "social-blog", "task-tracker");
        return models.entrySet().stream()
                .map(one -> DynamicTest.dynamicTest(one.getKey(), () -> check(one.getKey(), one.getValue())));
    }

    private static List<DerivedWrite> triggers(Schema schema) {
        return Lists.filter(
                Lists.flatMap(schema.catalog().collections(), schema::derivedWrites),
                write -> write.events().isPresent());
    }

    private void check(String name, Model model) throws Exception {
        NodeProject code = NodeProject.in(folder.resolve(name));
        code.write("functions", FunctionsCode.of(Analysis.of(model, "")));
        assertThat(code.compile()).isEmpty();
        code.copy(getClass(), "rig.mjs", "unreliable.mjs", "driven.mjs");
        Sandbox sandbox = Sandbox.of(model);
        EmulatorAddress address = emulator.process().address();
        try (FirestoreClients clients = new FirestoreClients(address)) {
            EmulatorProject project = new EmulatorProject(clients, address, "demo-" + name);
            project.set(sandbox.sample().data());
            Process handlers = code.start("driven.mjs", emulator.environment("demo-" + name));
            try {
                assertThat(handlers.inputReader().readLine()).isEqualTo("ready");
                Dataset predicted = play(sandbox, project, handlers);
                JsonNode seen = deliver(handlers, "all");
                assertThat(seen.get("cutOff").asInt()).isPositive();
                assertThat(seen.get("idle")).isEmpty();
                compare(sandbox.schema(), predicted, stored(sandbox.schema(), project));
            } finally {
                handlers.destroyForcibly().waitFor();
            }
        }
    }

    /** A fan-out goes to the audience of the moment, so the audiences change first. Returns what Run makes of all calls. */
    private static Dataset play(Sandbox sandbox, EmulatorProject project, Process handlers) throws Exception {
        DocumentSchema schema = sandbox.schema();
        List<CollectionDef> audiences = Lists.flatMap(
                Lists.ofType(schema.links().all(), Link.Feed.class),
                feed -> schema.catalog().queriedBy(feed.fanOut().audience()));
        Predicate<AccessPattern> changesAudience = pattern -> Lists.any(
                Lists.ofType(pattern.allSteps(), Step.Write.class),
                write -> Lists.any(schema.catalog().touchedBy(write), audiences::contains));
        Random random = new Random(7);
        Dataset data = sandbox.sample().data();
        for (boolean first : List.of(true, false)) {
            List<AccessPattern> patterns =
                    Lists.filter(sandbox.model().patterns(), pattern -> changesAudience.test(pattern) == first);
            for (int call = 0; call < ROUNDS * patterns.size(); call++) {
                AccessPattern pattern = patterns.get(call % patterns.size());
                Run run = sandbox.run(pattern.name(), Persona.of(pattern), Map.of(), data)
                        .orElseThrow();
                if (run.refusal().isEmpty()
                        && Lists.none(run.events(), event -> event.sender() == Event.Sender.SETUP)) {
                    for (Event event : Lists.filter(
                            run.events(),
                            one -> one.sender() == Event.Sender.APP
                                    && !one.changes().isEmpty())) {
                        project.send(
                                Caller.OWNER, Request.Commit.of(event.request().writes()));
                        deliver(handlers, String.valueOf(random.nextInt(3)));
                    }
                    data = run.after(run.events().size());
                }
            }
        }
        // A sample need not have a pattern that deletes, so one document of each source goes too.
        for (CollectionDef source : Lists.distinct(Lists.map(
                Lists.filter(
                        triggers(schema.resolved()),
                        write -> write.events().orElseThrow().contains(FanOut.Event.DELETE)),
                DerivedWrite::source))) {
            if (!audiences.contains(source)) {
                Request delete = Request.Commit.of(List.of(
                        new Write.Delete(schema.documentsOf(source, data).get(0).path())));
                project.send(Caller.OWNER, delete);
                data = data.after(Lists.flatMap(
                        new PatternRun(
                                        new DocumentGenerator(schema),
                                        data,
                                        (caller, request, stored) -> request.answerFrom(stored))
                                .inMemory(Caller.OWNER, delete),
                        Request::writes));
            }
        }
        return data;
    }

    private static JsonNode deliver(Process handlers, String runs) throws IOException {
        handlers.outputWriter().append(runs).append('\n').flush();
        String answer = handlers.inputReader().readLine();
        assertThat(
                        answer.startsWith("{")
                                ? ""
                                : answer + handlers.inputReader().lines().collect(Collectors.joining("\n")))
                .isEmpty();
        return new ObjectMapper().readTree(answer);
    }

    private static Dataset stored(DocumentSchema schema, EmulatorProject project) throws Exception {
        Dataset data = Dataset.EMPTY;
        for (CollectionDef collection : schema.resolved().stored().collections()) {
            Search all = Search.of(List.of(collection.path().collectionId()), List.of())
                    .acrossGroup();
            data = data.withAll(
                    project.send(Caller.OWNER, new Request.Find(all)).documents());
        }
        return data;
    }

    private static void compare(DocumentSchema schema, Dataset predicted, Dataset stored) {
        for (Link link : schema.links().all()) {
            List<Document> holders = schema.documentsOf(link.holder(), stored);
            if (link instanceof Link.Counter counter) {
                List<Document> sources = schema.documentsOf(counter.source(), stored);
                holders.forEach(holder -> assertThat(total(counter, holder, stored))
                        .as("%s of %s", counter.field(), holder.path())
                        .isCloseTo(
                                sources.stream()
                                        .filter(source -> Relations.holders(counter, source, stored)
                                                .contains(holder.path()))
                                        .mapToDouble(source -> Relations.amount(counter, source)
                                                .number())
                                        .sum(),
                                Offset.offset(1e-6)));
            } else if (link instanceof Link.Copy copy && copy.isSynced()) {
                holders.forEach(holder -> Relations.copied(copy, holder, stored)
                        .ifPresent(original -> assertThat(holder.get(copy.field()))
                                .as("%s", holder.path())
                                .contains(original)));
            } else if (link instanceof Link.Feed feed) {
                assertThat(holders)
                        .map(Document::path)
                        .isEqualTo(Lists.map(schema.documentsOf(link.holder(), predicted), Document::path));
                assertThat(holders)
                        .allSatisfy(entry -> assertThat(Conformance.flawsOf(feed.holder(), entry))
                                .isEmpty());
            }
        }
    }

    private static double total(Link.Counter counter, Document holder, Dataset stored) {
        return DocumentSchema.shardsOf(counter.holder(), counter.field())
                .map(shards -> Lists.found(
                        Lists.filter(
                                stored.matching(shards.path()),
                                shard -> shard.path().parent().equals(Optional.of(holder.path()))),
                        shard -> shard.get(FieldPath.of(Shards.FIELD))))
                .orElse(holder.get(counter.field()).stream().toList())
                .stream()
                .mapToDouble(Datum::number)
                .sum();
    }
}
