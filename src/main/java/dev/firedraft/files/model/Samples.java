package dev.firedraft.files.model;

import static java.util.Objects.requireNonNull;

import dev.firedraft.files.Bundled;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The sample models that come with the program. */
public final class Samples {
    private static final String FOLDER = "/dev/firedraft/samples";
    /** One sample; its id is its file's name without the ending. */
    public record Sample(String id, Model model) {
        public String title() {
            return model.name();
        }

        public String description() {
            return model.description();
        }
    }

    private Samples() {}

    /** Every sample in the order of their ids. Each is safe to ship. */
    public static List<Sample> all() {
        return in(requireNonNull(Samples.class.getResource(FOLDER), "The build bundles the samples"));
    }

    static List<Sample> in(URL folder) {
        return Bundled.read(folder, Samples::in);
    }

    private static List<Sample> in(Path folder) throws IOException, FileProblem {
        List<Sample> samples = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + ModelFiles.EXTENSION)) {
            for (Path file : files) {
                String id = file.getFileName().toString().replace(ModelFiles.EXTENSION, "");
                samples.add(new Sample(id, ModelFiles.read(file).model()));
            }
        }
        return samples.stream().sorted(Comparator.comparing(Sample::id)).toList();
    }
}
