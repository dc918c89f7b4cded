package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.firedraft.Firedraft;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.emulator.ChildJvm;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A project folder as other editors, systems and locales leave it, through every command that needs no emulator. */
class EverydayInputTest {
    private static final String MODEL = "m.firedraft.json";
    private static final String INDEXES = "db/indexes.json";
    private static final String RULES = "db/main.rules";
    private static final Map<String, String> PROJECT = new TreeMap<>();

    private static String expected = "";

    @TempDir
    Path folder;

    @BeforeAll
    static void exportOnce(@TempDir Path first, @TempDir Path second) throws IOException {
        PROJECT.put(MODEL, Models.text("""
                'variables': {'İller': 81, 'kullanıcı': 'İller * 1234.5'},
                'collections': [{'path': 'ITEMS/{ID}', 'count': 'kullanıcı', 'access': {'read': 'signedIn', 'write': {'owner': 'UID'}},
                  'fields': [{'name': 'UID', 'type': 'string'}, {'name': 'TITLE', 'type': 'string', 'size': 40.5}, {'name': '이름', 'type': 'integer'}]}],
                'patterns': [{'name': 'LIST ITEMS', 'perDay': 'kullanıcı * 2.5',
                  'steps': [{'query': 'ITEMS', 'where': [['TITLE', 'in', ['I', 'ı']]], 'orderBy': [['이름', 'desc']]}]}]
                """));
        PROJECT.put(
                "firebase.json",
                "{\n  \"firestore\": [{\"target\": \"main\", \"rules\": \"" + RULES + "\", \"indexes\": \"" + INDEXES
                        + "\"}]\n}\n");
        PROJECT.put(".firebaserc", "{\n  \"targets\": {\"demo-x\": {\"firestore\": {\"main\": [\"(default)\"]}}}\n}\n");
        PROJECT.put(
                "schema.sql",
                "CREATE TABLE ITEMS (\n  ID INT PRIMARY KEY,\n  TITLE VARCHAR(40),\n  PRICE DECIMAL(8, 2)\n);\n");
        write(first, text -> text);
        assertThat(Run.of("export", first.resolve(MODEL), "--out", first).exit())
                .isZero();
        PROJECT.put(RULES, Files.readString(first.resolve(RULES)));
        PROJECT.put(INDEXES, Files.readString(first.resolve(INDEXES)));
        expected = everyCommand(write(second, text -> text));
    }

    static Stream<Named<UnaryOperator<String>>> savings() {
        return Stream.of(
                named("CRLF and a byte order mark", text -> "\uFEFF" + text.replace("\n", "\r\n")),
                named("mixed line ends", text -> text.replaceFirst("\n", "\r\n")),
                named("no last line end", String::stripTrailing),
                named("spaces at line ends", text -> text.replace("\n", " \n")));
    }

    @ParameterizedTest
    @MethodSource("savings")
    void howAFileWasSavedChangesNothing(UnaryOperator<String> saving) throws IOException {
        assertThat(everyCommand(write(folder, saving))).isEqualTo(expected);
        assertThat(Files.readString(folder.resolve(RULES))).isEqualTo(saving.apply(PROJECT.get(RULES)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "de-DE", "ar-EG"})
    void theLocaleChangesNothing(String tag) throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            // 81 × 1,234.5 × 2.5 calls a day.
            assertThat(everyCommand(write(folder, text -> text)))
                    .isEqualTo(expected)
                    .contains("249,986.25");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aFoldersNameChangesNothing() throws IOException {
        assertThat(everyCommand(write(folder.resolve("My files (copy 2) & more"), text -> text)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"firebase.json", INDEXES, RULES})
    void anExportLeavesAnotherEncodingAloneEvenByForce(String name) throws IOException {
        for (Charset charset : List.of(UTF_16, UTF_16LE, ISO_8859_1)) {
            // UTF-16 of plain letters, with no byte order mark, also decodes as UTF-8.
            byte[] content = (charset.equals(ISO_8859_1) ? "{} // é" : "{}").getBytes(charset);
            Path file = Files.write(write(folder, text -> text).resolve(name), content);

            Run run = Run.of("export", folder.resolve(MODEL), "--out", folder, "--force");

            assertThat(run.exit()).isEqualTo(Exit.UNUSABLE);
            assertThat(run.err()).startsWith(file + ": The text is not UTF-8.");
            assertThat(file).hasBinaryContent(content);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"a\": “x”}|7|U+201C (left double quotation mark)",
                "{\"a\": 1\u00A0}|8|U+00A0 (no-break space)",
                "{\"a\"：1}|5|U+FF1A (fullwidth colon)"
            })
    void aLookAlikeCharacterIsNamed(String text, int column, String cause) throws IOException {
        assertThat(Run.of("check", Files.writeString(folder.resolve(MODEL), text))
                        .err())
                .contains("line 1, column " + column + ":", cause);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anAsciiLocaleIsNamedAndNothingIsWrittenBesideTheWorkingFolder() throws IOException, InterruptedException {
        ProcessBuilder call = ChildJvm.running(
                Firedraft.class,
                "export",
                Path.of("sample-models/google/chat.firedraft.json")
                        .toAbsolutePath()
                        .toString(),
                "--out",
                ".");
        // The shell makes the folder, since this process may itself be unable to spell it.
        call.command()
                .addAll(
                        0,
                        List.of(
                                "sh",
                                "-c",
                                "d=$(printf 'M\\303\\274ller'); mkdir $d; (cd $d; exec \"$@\"); rmdir $d",
                                "sh"));
        call.directory(folder.toFile()).environment().put("LC_ALL", "C");

        Process process = call.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();

        assertThat(said).contains("Set LC_ALL=C.UTF-8.").doesNotContain("Exception");
        assertThat(folder).isEmptyDirectory();
    }

    private static Path write(Path project, UnaryOperator<String> saving) throws IOException {
        Files.createDirectories(project.resolve("db"));
        for (Map.Entry<String, String> file : PROJECT.entrySet()) {
            Files.writeString(project.resolve(file.getKey()), saving.apply(file.getValue()));
        }
        return project;
    }

    /** All that the commands print and write. */
    private static String everyCommand(Path project) throws IOException {
        Path model = project.resolve(MODEL);
        Path out = project.resolve("out");
        Path fixed = out.resolve("fixed.json");
        List<Run> runs = List.of(
                Run.of("check", model, "--fail-on", "error", "--indexes", project.resolve(INDEXES)),
                Run.of("check", model, "--format", "json"),
                Run.of("estimate", model, "--explain"),
                Run.of("estimate", model, "--format", "json"),
                Run.of("estimate", model, "--format", "csv"),
                Run.of("export", model, "--out", project, "--check"),
                Run.of("export", model, "--out", project),
                Run.of("export", model, "--out", out),
                Run.of("fix", model, "--rule", "unlimited-query", "--out", fixed),
                Run.of("diff", model, fixed, "--format", "markdown"),
                Run.of("report", model, "--out", out.resolve("report.HTML")),
                Run.of("report", model, "--out", out.resolve("report.md")),
                Run.of("report", model, "--out", out.resolve("report.svg")),
                Run.of("import", "sql", project.resolve("schema.sql"), "--out", out.resolve("sql.json")),
                Run.of("import", "repo", out, "--out", out.resolve("repo.json")),
                Run.of("lesson"));
        StringBuilder all = new StringBuilder();
        for (Run run : runs) {
            assertThat(run.exit()).as(run.toString()).isZero();
            all.append(run.out()).append(run.err());
        }
        try (Stream<Path> files = Files.list(out)) {
            for (Path file : files.sorted().toList()) {
                all.append(Files.readString(file));
            }
        }
        return all.toString().replace(project.toString(), "");
    }
}
