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

/** Times the installed command against typesync, as whole processes on one schema of 50 collections with 20 fields each. */
final class TypesyncRace {
    private static final int WARM_UP = 2;
    private static final int ROUNDS = 15;
    private static final double AIM = 0.5;

    /** A command line, from the file that describes the schema and an empty folder. */
    interface Call {
        List<Object> words(Path definition, Path out) throws IOException;
    }

    private TypesyncRace() {}

    /** Prints the medians and their ratio, and says whether Firedraft took at most half the time. */
    static boolean run(String name, Call firedraft, Call typesync)
            throws IOException, InterruptedException, FileProblem {
        Path folder = Files.createTempDirectory("firedraft-race");
        Model model = LargeModels.of(50, 20, 150);
        Path file = folder.resolve("model.firedraft.json");
        ModelFiles.save(model, file);
        Path schema = Files.writeString(
                folder.resolve("schema.json"), typesyncSchema(model).toPrettyString());
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            ours.add(millis(firedraft.words(file, Files.createDirectory(folder.resolve("firedraft" + round)))));
            theirs.add(millis(typesync.words(schema, Files.createDirectory(folder.resolve("typesync" + round)))));
        }
        System.out.println("The files are in " + folder);
        return Ratios.report(
                name + " to typesync, ms",
                Ratios.median(ours.subList(WARM_UP, ours.size())),
                Ratios.median(theirs.subList(WARM_UP, theirs.size())),
                AIM);
    }

    private static double millis(List<Object> words) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        words.stream().map(String::valueOf).toList())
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
