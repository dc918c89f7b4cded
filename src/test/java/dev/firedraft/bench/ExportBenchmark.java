package dev.firedraft.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The installed command's export against typesync's generate-rules, as whole processes on one schema of 50 collections
 * with 20 fields each. Takes the two commands. Exits with 1 if Firedraft takes more than half the time.
 */
public final class ExportBenchmark {
    private static final int WARM_UP = 2;
    private static final int ROUNDS = 15;

    private ExportBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, FileProblem {
        Path folder = Files.createTempDirectory("firedraft-export");
        Model model = LargeModels.of(50, 20, 150);
        Path file = folder.resolve("model.firedraft.json");
        ModelFiles.save(model, file);
        Path schema = Files.writeString(
                folder.resolve("schema.json"), typesyncSchema(model).toPrettyString());
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            Path out = Files.createDirectory(folder.resolve("round" + round));
            Path rules = Files.writeString(out.resolve("typesync.rules"), "// typesync-start\n// typesync-end\n");
            ours.add(millis(arguments[0], "export", file, "--out", out));
            theirs.add(millis(arguments[1], "generate-rules", "--definition", schema, "--outFile", rules));
        }
        System.out.println("The files are in " + folder);
        System.exit(
                Ratios.report(
                                "Export to typesync, ms",
                                Ratios.median(ours.subList(WARM_UP, ours.size())),
                                Ratios.median(theirs.subList(WARM_UP, theirs.size())),
                                0.5)
                        ? 0
                        : 1);
    }

    private static double millis(Object... words) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Stream.of(words).map(String::valueOf).toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        long start = System.nanoTime();
        if (command.start().waitFor() != 0) {
            throw new IOException("This failed: " + command.command());
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static ObjectNode typesyncSchema(Model model) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        for (CollectionDef collection : model.collections()) {
            schema.putObject("Model" + schema.size())
                    .put("model", "document")
                    .put("path", collection.path().toString())
                    .set("type", object(collection.fields()));
        }
        return schema;
    }

    private static JsonNode object(List<Field> fields) {
        ObjectNode type = JsonNodeFactory.instance.objectNode().put("type", "object");
        ObjectNode members = type.putObject("fields");
        fields.forEach(field -> members.putObject(field.name()).set("type", typeOf(field)));
        return type;
    }

    private static JsonNode typeOf(Field field) {
        return switch (field.type()) {
            case MAP -> object(field.fields());
            case ARRAY ->
                JsonNodeFactory.instance.objectNode().put("type", "list").put("elementType", "string");
            case INTEGER -> TextNode.valueOf("int");
            // typesync has no such type.
            case GEOPOINT -> TextNode.valueOf("unknown");
            default -> TextNode.valueOf(Words.of(field.type()));
        };
    }
}
