package dev.firedraft.files.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.files.json.Comments;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.model.Model;
import dev.firedraft.support.Digest;
import dev.firedraft.support.Figures;
import java.nio.file.Path;
import java.util.Optional;

/** Reads and writes {@code NAME.firedraft.json}. */
public final class ModelFiles {
    public static final String EXTENSION = ".firedraft.json";

    /** A collection takes few values to state, and much memory to analyse and draw. */
    public static final int MAX_COLLECTIONS = 10_000;

    private ModelFiles() {}

    /** For a file that will not be saved again, which spares its digest. */
    public static Model readModel(Path file) throws FileProblem {
        return KeptRulesFiles.loaded(modelOf(JsonFile.read(file)), file);
    }

    public static LoadedModel read(Path file) throws FileProblem {
        LoadedModel read = parse(file.toString(), InputFiles.read(file));
        return new LoadedModel(KeptRulesFiles.loaded(read.model(), file), read.comments(), read.digest());
    }

    /** Reads a model from memory; the name stands for the file in messages. */
    public static LoadedModel parse(String name, byte[] content) throws FileProblem {
        JsonFile json = JsonFile.parse(name, content);
        Model model = modelOf(json);
        return new LoadedModel(model, json.commentsFor(() -> ModelFormat.write(model)), Digest.of(content));
    }

    private static Model modelOf(JsonFile json) throws FileProblem {
        if (json.root().node().path("collections").size() > MAX_COLLECTIONS) {
            throw new FileProblem(
                    json.name(),
                    "The model has more than " + Figures.number(MAX_COLLECTIONS)
                            + " collections, the most that Firedraft reads.");
        }
        return ModelFormat.read(json.root());
    }

    /** The comments of one model, by the same things in a changed one. The smaller the change, the surer the match. */
    public static Comments follow(Comments comments, Model before, Model after) {
        return comments.isEmpty() ? comments : comments.follow(ModelFormat.write(before), ModelFormat.write(after));
    }

    /** The canonical text: equal models give equal text. */
    public static String text(Model model) {
        return text(model, Comments.NONE);
    }

    public static String text(Model model, Comments comments) {
        return comments.print(ModelFormat.write(model)) + "\n";
    }

    /** For a model that comes from no file, and so has no comments. */
    public static String save(Model model, Path file) throws FileProblem {
        return save(model, Comments.NONE, file);
    }

    /**
     * Saves atomically, and returns the digest of what was written. A model that would not open again, such as one with
     * two variables of one name, is refused and the file stays as it was.
     */
    public static String save(Model model, Comments comments, Path file) throws FileProblem {
        byte[] content = readable(model, comments, file);
        AtomicFiles.write(file, content);
        return Digest.of(content);
    }

    /** As {@link #save}, unless the file no longer has this digest, which is empty for a file that was missing. */
    public static String replace(Model model, Comments comments, Path file, Optional<String> digest)
            throws FileProblem {
        byte[] content = readable(model, comments, file);
        AtomicFiles.replace(file, content, digest);
        return Digest.of(content);
    }

    private static byte[] readable(Model model, Comments comments, Path file) throws FileProblem {
        byte[] content = text(KeptRulesFiles.savedAt(model, file), comments).getBytes(UTF_8);
        String name = file + ": The model was not saved, because it would not open again. In the new text";
        modelOf(JsonFile.parse(name, content));
        return content;
    }

    public static ModelPositions positions(Path file) throws FileProblem {
        return new ModelPositions(JsonFile.read(file));
    }
}
