package dev.firedraft.generate.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Schema;
import java.util.stream.IntStream;

/** Models for tests, from JSON written with single quotes. */
public final class Designs {
    private Designs() {}

    public static Model of(String collections) {
        return of(collections, "");
    }

    public static Model of(String collections, String patterns) {
        String json = "{'formatVersion': 1, 'name': 'Test', 'collections': [" + collections + "], 'patterns': ["
                + patterns + "]}";
        try {
            return ModelFiles.parse("test", json.replace('\'', '"').getBytes(UTF_8))
                    .model();
        } catch (FileProblem problem) {
            throw new AssertionError(problem.getMessage(), problem);
        }
    }

    /** The JSON of fields named f0, f1 and so on, each with these keys. */
    public static String fields(int count, String keys) {
        return IntStream.range(0, count)
                .mapToObj(at -> "{'name': 'f" + at + "', " + keys + "}")
                .collect(joining(", "));
    }

    public static AccessJudge judge(Model model) {
        return new AccessJudge(new Policy(new Schema(model)));
    }
}
