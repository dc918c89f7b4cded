package dev.firedraft.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Models for tests, written as the file is but with single quotes. */
public final class Models {
    private Models() {}

    /** The members of a model file other than its version and name. */
    public static Model of(String members) {
        return parse(text(members).getBytes(UTF_8));
    }

    public static String text(String members) {
        return ("{'formatVersion': 1, 'name': 'Test', " + members + "}").replace('\'', '"');
    }

    /** The workload of Google's billing example. */
    public static Model billingExample() {
        return resource("models/billing-example");
    }

    /** A model among the tests' resources, by its path without {@code .firedraft.json}. */
    public static Model resource(String name) {
        try (InputStream in = Models.class.getResourceAsStream("/" + name + ".firedraft.json")) {
            return parse(in.readAllBytes());
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private static Model parse(byte[] content) {
        try {
            return ModelFiles.parse("test.firedraft.json", content).model();
        } catch (FileProblem problem) {
            throw new IllegalArgumentException(problem.getMessage(), problem);
        }
    }
}
