package dev.firedraft.files.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Comments;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Access;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.testing.RandomModels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFilesTest {
    private static final Path CHAT = Path.of("src/test/resources/models/billing-example.firedraft.json");

    private static Model model(String members) throws FileProblem {
        return ModelFiles.parse("m", ("{\"formatVersion\": 1, " + members + "}").getBytes(UTF_8))
                .model();
    }

    @Test
    void writesTheExampleAsItWasWrittenButForTheDefaultLocation() throws Exception {
        assertThat(ModelFiles.text(ModelFiles.read(CHAT).model()))
                .isEqualTo(Files.readString(CHAT).replace("  \"database\": { \"location\": \"nam5\" },\n", ""));
    }

    @Property(tries = 400, seed = "20260601")
    void aModelComesBackFromItsTextAndTheTextFromItsModel(@ForAll long seed) throws FileProblem {
        Model model = RandomModels.withEveryKey(seed);
        String text = ModelFiles.text(model);
        LoadedModel loaded = ModelFiles.parse("m", text.getBytes(UTF_8));

        assertThat(loaded.model()).isEqualTo(model);
        assertThat(ModelFiles.text(loaded.model())).isEqualTo(text).doesNotContain("\r");
        assertThat(loaded.comments().all()).isEmpty();
    }

    @Test
    void readsTheExample() throws Exception {
        Model chat = ModelFiles.read(CHAT).model();
        CollectionDef messages = chat.collections().get(2);

        assertThat(chat.variables())
                .containsExactly(
                        new Variable("installs", Amount.of(50_000)), new Variable("dau", new Amount("installs * 0.1")));
        assertThat(messages.count()).isEqualTo(Spread.of(180).withWorst(new Spread.Unbounded()));
        assertThat(messages.fields().get(1))
                .isEqualTo(Field.of("text", FieldType.STRING)
                        .withSize(Spread.of(90).withWorst(new Spread.Limit(4000)))
                        .with(Flag.UNINDEXED));
        assertThat(messages.access().grants())
                .isEqualTo(Map.of(
                        Operation.GET, List.of(new Grant.SignedIn()),
                        Operation.LIST, List.of(new Grant.SignedIn()),
                        Operation.CREATE, List.of(new Grant.Owner(FieldOrWildcard.parse("senderId")))));
        assertThat(((Step.Query) chat.patterns().get(0).steps().get(0)).where())
                .containsExactly(
                        new Clause.Compare(FieldPath.of("participants"), Operator.ARRAY_CONTAINS, new Value.Caller()),
                        new Clause.Compare(
                                FieldPath.of("lastUpdated"), Operator.GREATER, new Value.Parameter("lastFetch")));
    }

    @Test
    void readsAFileAsEditorsSaveIt() throws Exception {
        Model clean = ModelFiles.read(CHAT).model();
        String text = Files.readString(CHAT);
        LoadedModel windows = ModelFiles.parse(
                "m", ("\uFEFF" + text.replace("\n  ]\n}", ",\n  ],\n}").replace("\n", "\r\n")).getBytes(UTF_8));
        LoadedModel commented = ModelFiles.parse("m", ("/* a */" + text + "// b").getBytes(UTF_8));

        assertThat(windows.model()).isEqualTo(clean);
        assertThat(windows.comments().all()).isEmpty();
        assertThat(commented.model()).isEqualTo(clean);
        assertThat(ModelFiles.parse("m", text.getBytes(StandardCharsets.UTF_16)).model())
                .isEqualTo(clean);
    }

    @Test
    void aShorthandAndAnOperationsOwnKeyAddUp() throws Exception {
        Access access = model("""
                "collections": [{"path": "a/{id}", "access": {"read": "signedIn", "get": ["signedIn", {"claim": "admin"}]}}]
                """).collections().get(0).access();
        assertThat(access.of(Operation.GET))
                .containsExactly(new Grant.SignedIn(), new Grant.Claim("admin", new Value.Bool(true)));
        assertThat(access.of(Operation.LIST)).containsExactly(new Grant.SignedIn());
    }

    @Test
    void aDollarIsNotationOnlyInSteps() throws Exception {
        Model model = model("""
                "collections": [{"path": "a/{id}", "fields": [{"name": "f", "type": "string", "enum": ["$uid"]}]}],
                "patterns": [{"name": "p", "steps": [{"update": "a/{id}", "values":
                  {"a": "$$uid", "b": {"arrayUnion": ["$uid"]}, "c": {"set": {"increment": "$post.author"}}}}]}]
                """);
        assertThat(model.collections().get(0).fields().get(0).allowed()).containsExactly(new Value.Text("$uid"));
        assertThat(((Step.Write) model.patterns().get(0).steps().get(0)).values())
                .containsExactly(
                        new Assignment(FieldPath.of("a"), Transform.SET, new Value.Text("$uid")),
                        new Assignment(
                                FieldPath.of("b"),
                                Transform.ARRAY_UNION,
                                new Value.ListOf(List.of(new Value.Caller()))),
                        new Assignment(
                                FieldPath.of("c"),
                                Transform.SET,
                                new Value.MapOf(
                                        Map.of("increment", new Value.StepResult("post", FieldPath.of("author"))))));
    }

    @Test
    void writesTheTopLevelInOneOrderWithTheLayoutLast() throws Exception {
        assertThat(ModelFiles.text(model("""
                "layout": {"collections": {"b/{id}": {"y": 2, "x": 1, "color": "teal"}, "a/{id}": {"x": 0, "y": 0, "collapsed": false}}},
                "waivers": [{"reason": "Public", "rule": "open-write", "place": "a/{id}"}],
                "customRules": "function a() {\\n}", "budget": "25", "prices": {"triggers": 0.40, "reads": 6e-2},
                "$schema": "firedraft.schema.json"
                """))).isEqualTo("""
                {
                  "$schema": "firedraft.schema.json",
                  "formatVersion": 1,
                  "prices": { "reads": 0.06, "triggers": 0.40 },
                  "budget": 25,
                  "customRules": [
                    "function a() {",
                    "}"
                  ],
                  "waivers": [
                    { "rule": "open-write", "place": { "collection": "a/{id}" }, "reason": "Public" }
                  ],
                  "layout": {
                    "collections": {
                      "a/{id}": { "x": 0, "y": 0 },
                      "b/{id}": { "x": 1, "y": 2, "color": "teal" }
                    }
                  }
                }
                """);
    }

    @Test
    void aLineHoldsOneHundredAndTwentyCharactersOfAnyScript() {
        Function<Integer, Long> lines = length -> ModelFiles.text(
                        Model.named("").withVariables(List.of(new Variable("😀".repeat(length), Amount.of(1)))))
                .lines()
                .count();
        int room = 120 - "  \"variables\": { \"\": 1 }".length();
        assertThat(lines.apply(room)).isEqualTo(4);
        assertThat(lines.apply(room + 1)).isEqualTo(6);
    }

    @Test
    void savingGivesTheDigestThatReadingGives(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("m.firedraft.json");
        Model model = Model.named("half a pair: \uD83D");
        String digest = ModelFiles.save(model, file);

        assertThat(ModelFiles.read(file)).isEqualTo(new LoadedModel(model, Comments.NONE, digest));
        assertThat(ModelFiles.save(Model.named("other"), file)).isNotEqualTo(digest);
    }

    @Test
    void aFileThatChangedCameOrWentSinceItWasReadIsNotReplaced(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("m.firedraft.json");
        Optional<String> read =
                Optional.of(ModelFiles.replace(Model.named("one"), Comments.NONE, file, Optional.empty()));
        ModelFiles.save(Model.named("two"), file);

        for (Optional<String> stale : List.of(read, Optional.<String>empty())) {
            assertThatThrownBy(() -> ModelFiles.replace(Model.named("mine"), Comments.NONE, file, stale))
                    .hasMessageContaining("has changed since it was read");
        }
        assertThat(ModelFiles.readModel(file).name()).isEqualTo("two");
        Files.delete(file);
        assertThatThrownBy(() -> ModelFiles.replace(Model.named("mine"), Comments.NONE, file, read))
                .hasMessageContaining("has changed since it was read");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesToSaveWhatWouldNotOpenAgain(@TempDir Path folder) throws Exception {
        Path file = Files.copy(CHAT, folder.resolve("m.firedraft.json"));
        Variable dau = new Variable("dau", Amount.of(1));

        assertThatThrownBy(() -> ModelFiles.save(Model.named("m").withVariables(List.of(dau, dau)), file))
                .hasMessageContainingAll("was not saved", "\"dau\" appears twice");
        assertThat(file).hasSameBinaryContentAs(CHAT);
    }

    @Test
    void findsTheLineOfAPlace() throws Exception {
        ModelPositions positions = ModelFiles.positions(CHAT);
        List<String> lines = Files.readAllLines(CHAT);
        PathTemplate groups = PathTemplate.parse("groups/{groupId}");

        // A tall object opens on the line above its first key, and lines count from 1.
        assertThat(lines.get(positions.line(Place.of(groups)))).contains("\"path\": \"groups/{groupId}\"");
        assertThat(lines.get(positions.line(new Place(groups, null, "Send a message"))))
                .contains("Send a message");
        assertThat(lines.get(positions.line(Place.of(groups, FieldPath.of("lastUpdated"))) - 1))
                .contains("\"name\": \"lastUpdated\"");
        assertThat(positions.line(Place.of(groups, FieldPath.of("gone")))).isEqualTo(positions.line(Place.of(groups)));
        assertThat(positions.line(Place.MODEL)).isEqualTo(1);
    }

    @Test
    void findsFieldsInsideMapsAndVariants(@TempDir Path folder) throws Exception {
        ModelPositions positions = ModelFiles.positions(Files.writeString(folder.resolve("m"), """
                {"formatVersion": 1, "collections": [{"path": "a/{id}", "variants": {"by": "type", "cases": {"x/~y": [
                  {"name": "roles", "type": "map", "values":
                    {"type": "map", "fields": [
                      {"name": "since", "type": "timestamp"}]}}]}}}]}
                """));
        assertThat(positions.line(Place.of(PathTemplate.parse("a/{id}"), FieldPath.of("roles"))))
                .isEqualTo(2);
        assertThat(positions.line(Place.of(PathTemplate.parse("a/{id}"), FieldPath.parse("roles.alice.since"))))
                .isEqualTo(4);
    }
}
