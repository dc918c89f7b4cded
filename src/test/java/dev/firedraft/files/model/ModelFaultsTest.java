package dev.firedraft.files.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Dice;
import dev.firedraft.testing.RandomModels;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFaultsTest {
    /** The caret stands before the character that the message must point at. */
    private static void assertRefused(String marked, String reason) {
        String before = marked.substring(0, marked.indexOf('^')).replace("\uFEFF", "");
        String onLine = before.substring(before.lastIndexOf('\n') + 1);
        assertThatThrownBy(
                        () -> ModelFiles.parse("m.json", marked.replace("^", "").getBytes(UTF_8)))
                .isInstanceOf(FileProblem.class)
                .hasMessageStartingWith(
                        "m.json, line %d, column %d: ",
                        before.split("\n", -1).length, onLine.codePoints().count() + 1)
                .hasMessageContaining(reason)
                .hasMessageNotContainingAny("Source:", "Feature", "jackson");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ^"colections": []                           | The key "colections" is not known here. Did you mean "collections"?
            "name": "이름😀", ^"Budget": 1              | Did you mean "budget"?
            "database": {^"region": "eur3"}             | The keys are: id, edition, location, pointInTimeRecovery, backups.
            "name": "a", ^"name": "b"                   | The key "name" appears twice in this object.
            "variables": {"이\\u0061": 1, ^"이a" : 2}   | The key "이a" appears twice
            "name": ^7                                  | "name" must be text in double quotes, not 7.
            "name": ^null                               | not null.
            "collections": ^{}                          | "collections" must be a list, not an object.
            "collections": [^"users"]                   | This item of "collections" must be an object, not the text "users".
            "collections": [^{"count": 1}]              | The key "path" is missing here.
            "database": {"edition": ^"Standard"}        | "edition" cannot be "Standard". Did you mean "standard"?
            "budget": ^1e999                            | This number is out of range
            "budget": ^1e-999999999                     | This number is out of range
            "budget": ^1e99999999999                    | This number is out of range
            "layout": {"notes": [{"text": "", "x": ^3000000000, "y": 0}]} | between -2147483648 and 2147483647
            "name": "a" ^"budget": 1                    | was expecting comma
            "name": ^'a'                                | not valid JSON
            "name": ^“a”                                | not valid JSON
            "budget": NaN^                              | not valid JSON
            "budget": ^dau * 5                          | not valid JSON
            "collections": [^}                          | not valid JSON
            "collections": [{"path": "a", "count": {"max": 1, ^"limit": 2}}]        | but not both
            "collections": [{"path": "a", "count": {"limit": ^"dau"}}]              | must be a whole number
            "collections": [{"path": "a", "count": {"limit": ^1.5}}]                | must be a whole number
            "collections": [{"path": "a", "access": {"read": ^true}}]               | must be a grant
            "collections": [{"path": "a", "access": {"read": {"anyone": ^false}}}]  | must be true, not false
            "collections": [{"path": "a", "access": {"read": {"owner": "a", ^"claim": "b"}}}]    | cannot stand together
            "collections": [{"path": "a", "access": {"read": {"owner": "a", ^"equals": "b"}}}]   | goes only with
            "collections": [{"path": "a", "access": {"read": {"claim": "a", ^"document": "b"}}}] | goes only with
            "patterns": [{"name": "p", "steps": [{^"qeury": "a"}]}]                 | Did you mean "query"?
            "patterns": [{"name": "p", "steps": [^{"limit": 1}]}]                   | needs one of the keys get, query
            "patterns": [{"name": "p", "steps": [{"get": "a", ^"where": []}]}]      | "where" is not known here
            "patterns": [{"name": "p", "steps": [{"query": "a", "where": [^["a", "=="]]}]}]    | has 2 items
            "patterns": [{"name": "p", "steps": [{"query": "a", "where": [["a", ^"=", 1]]}]}]  | Did you mean "=="?
            "patterns": [{"name": "p", "steps": [{"query": "a", "orderBy": [^"a", "desc"]}]}]  | must be a list such as
            "patterns": [{"name": "p", "steps": [{"set": "a", "values": {"a": 1, ^"`a`": 2}}]}] | given a value twice
            """)
    void namesTheLineTheColumnAndTheCause(String members, String reason) {
        assertRefused("{\"formatVersion\": 1,\n  " + members + "}", reason);
        assertRefused("\uFEFF/* é */ {\"formatVersion\": 1, " + members + "}", reason);
        assertRefused("// é\r\n{\"formatVersion\": 1,\r\n\t" + members + "}", reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"novelty": 1, "formatVersion": ^2}  | format version 2, and this Firedraft reads version 1
            {"formatVersion": ^0}                | must be 1, not 0
            ^{"indexes": []}                     | This is not a Firedraft model
            ^[]                                  | The file must be an object, not a list.
            {"formatVersion": 1} ^{}             | More text follows the end of the JSON.
            {"formatVersion": 1, "name": "a^     | The file ends too soon
            {"formatVersion": 1,^                | The file ends too soon
            """)
    void judgesTheFileAsAWhole(String text, String reason) {
        assertRefused(text, reason);
    }

    @Test
    void refusesDeepNesting() {
        assertRefused("[".repeat(200) + "^" + "[".repeat(100_000), "nested more than 200 deep");
    }

    @Test
    void readsAndWritesTheDeepestFileThatItAccepts() throws Exception {
        // The model, its collections, a collection, its fields and a field are five levels.
        String field = "{\"name\": \"a\", \"type\": \"array\"" + ", \"items\": {\"type\": \"array\"".repeat(195)
                + "}".repeat(196);
        Model model = ModelFiles.parse(
                        "m",
                        ("{\"formatVersion\": 1, \"collections\": [{\"path\": \"a\", \"fields\": [" + field + "]}]}")
                                .getBytes(UTF_8))
                .model();
        assertThat(ModelFiles.text(model).split("\"items\"")).hasSize(196);
    }

    @Test
    void explainsFilesThatHoldNoJson(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("m.json");
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessage(file + ": There is no such file.");
        assertThatThrownBy(() -> ModelFiles.read(folder)).hasMessage(folder + ": This is a folder, not a file.");
        Files.writeString(file, " \n");
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessage(file + ": The file is empty.");
        Files.writeString(file, "{\n\"name\": \"café\"}", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessageContainingAll("line 2", "Save the file as UTF-8.");
        try (RandomAccessFile large = new RandomAccessFile(file.toFile(), "rw")) {
            large.setLength(8_000_001);
        }
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessageContaining("larger than 8 MB");
    }

    @Property(tries = 1000, seed = "20260602")
    void aDamagedFileOpensOrIsRefusedButNeverCrashes(@ForAll long seed) {
        Dice dice = new Dice(seed);
        byte[] bytes = ModelFiles.text(RandomModels.of(dice.below(20))).getBytes(UTF_8);
        bytes[dice.below(dice.oneIn(10) ? 4 : bytes.length)] =
                (byte) (dice.oneIn(2) ? dice.below(256) : "\"{}[],:/\\e-\0".charAt(dice.below(12)));
        try {
            Model model = ModelFiles.parse("m", bytes).model();
            assertThat(ModelFiles.parse("m", ModelFiles.text(model).getBytes(UTF_8))
                            .model())
                    .isEqualTo(model);
        } catch (FileProblem problem) {
            assertThat(problem.getMessage())
                    .matches("m(, line \\d+, column \\d+)?: (?s).*[.?]")
                    .doesNotContain("Source:", "Feature");
        }
    }
}
