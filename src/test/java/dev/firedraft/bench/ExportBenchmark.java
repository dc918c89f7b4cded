package dev.firedraft.bench;

import dev.firedraft.files.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The installed command's export against typesync's generate-rules. Takes the two commands. Exits with 1 if Firedraft takes more than half the time. */
public final class ExportBenchmark {
    private ExportBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, FileProblem {
        boolean reached = TypesyncRace.run(
                "Export",
                (model, out) -> List.of(arguments[0], "export", model, "--out", out),
                (schema, out) -> List.of(
                        arguments[1],
                        "generate-rules",
                        "--definition",
                        schema,
                        "--outFile",
                        Files.writeString(out.resolve("typesync.rules"), "// typesync-start\n// typesync-end\n")));
        System.exit(reached ? 0 : 1);
    }
}
