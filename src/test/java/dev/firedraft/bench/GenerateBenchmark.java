package dev.firedraft.bench;

import dev.firedraft.files.FileProblem;
import java.io.IOException;
import java.util.List;

/** The installed command's generate for the web against typesync's generate-ts. Takes the two commands. Exits with 1 if Firedraft takes more than half the time. */
public final class GenerateBenchmark {
    private GenerateBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, FileProblem {
        boolean reached = TypesyncRace.run(
                "Generate",
                (model, out) -> List.of(arguments[0], "generate", model, "--target", "web", "--out", out),
                (schema, out) -> List.of(
                        arguments[1],
                        "generate-ts",
                        "--definition",
                        schema,
                        "--target",
                        "firebase@10",
                        "--outFile",
                        out.resolve("models.ts")));
        System.exit(reached ? 0 : 1);
    }
}
