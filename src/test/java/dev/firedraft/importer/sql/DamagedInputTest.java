package dev.firedraft.importer.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.files.FileProblem;
import dev.firedraft.finding.Severity;
import dev.firedraft.importer.sql.design.Choices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** Whatever a file holds, the import gives a sound model or says what is wrong with the file. */
class DamagedInputTest {
    private static final List<String> DUMPS = List.of("mysql", "postgresql", "sqlserver", "oracle", "sqlite", "music");
    private static final List<String> SPLINTERS = List.of(
            "(",
            ")",
            "()",
            "'",
            "\"",
            "\"\"",
            "`",
            "[",
            "$$",
            "/*",
            "--",
            ";",
            ",",
            ".",
            "\\",
            "\0",
            "\n",
            "\nGO\n",
            "\nDELIMITER ",
            " NULL ",
            " NOT ",
            " OR ",
            "*",
            "99999999999999999999",
            "商");
    private static final Pattern PIECES = Pattern.compile("\\b");

    @Property(tries = 300, seed = "8", shrinking = ShrinkingMode.OFF)
    void aDamagedDump(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        check(
                damaged(Path.of("src/test/resources/sql", DUMPS.get(random.nextInt(DUMPS.size())) + ".sql"), random),
                null);
    }

    @Property(tries = 150, seed = "8", shrinking = ShrinkingMode.OFF)
    void damagedStatements(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        check(
                random.nextInt(4) == 0 ? damaged(SqlFixtures.MUSIC, random) : Files.readString(SqlFixtures.MUSIC),
                damaged(SqlFixtures.QUERIES, random));
    }

    private static String damaged(Path file, Random random) throws IOException {
        List<String> pieces =
                PIECES.splitAsStream(Files.readString(file)).collect(Collectors.toCollection(ArrayList::new));
        for (int blows = 1 + random.nextInt(8); blows > 0 && !pieces.isEmpty(); blows--) {
            int at = random.nextInt(pieces.size());
            switch (random.nextInt(9)) {
                case 0, 1 ->
                    pieces.subList(at, Math.min(pieces.size(), at + 1 + random.nextInt(6)))
                            .clear();
                case 2, 3 -> pieces.add(at, SPLINTERS.get(random.nextInt(SPLINTERS.size())));
                case 4 ->
                    pieces.subList(Math.max(at, pieces.size() / 2), pieces.size())
                            .clear();
                default -> pieces.set(at, pieces.get(at % 2 + 2 * random.nextInt(Math.max(1, pieces.size() / 2))));
            }
        }
        return String.join("", pieces);
    }

    private static void check(String dump, @Nullable String queries) throws IOException {
        Path dumpFile = Files.writeString(Files.createTempFile("dump", ".sql"), dump);
        Path queryFile = Files.writeString(Files.createTempFile("queries", ".sql"), requireNonNullElse(queries, ""));
        try {
            SqlImport source = SqlImport.read(List.of(dumpFile), queries == null ? null : queryFile, UTF_8);
            SqlDesign design = source.design(Choices.NONE);
            SideBySide sides = SideBySide.of(design);
            assertThat(design.relationships()).hasSameSizeAs(source.schema().keys());
            assertThat(Stream.of(sides.plain(), sides.designed())
                            .flatMap(analysis -> ModelFaults.in(analysis).stream()))
                    .as("%s%n%s", dump, queries)
                    .noneMatch(finding -> finding.severity() == Severity.ERROR);
        } catch (FileProblem refused) {
            assertThat(refused).hasMessageContaining(".sql");
        } finally {
            Files.delete(dumpFile);
            Files.delete(queryFile);
        }
    }
}
