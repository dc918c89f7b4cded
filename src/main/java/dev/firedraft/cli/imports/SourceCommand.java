package dev.firedraft.cli.imports;

import static java.util.Objects.requireNonNull;

import dev.firedraft.cli.call.Call;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The import of one kind of source: where its model goes, and what is said of it. */
abstract class SourceCommand implements Callable<Integer> {
    @ParentCommand
    private @Nullable ImportCommand parent;

    @Option(names = "--out", required = true, paramLabel = "MODEL", description = "The model file to write.")
    private Path out = Path.of("");

    @Option(names = "--force", description = "Replace MODEL if it exists.")
    private boolean force;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private ModelCommand.Format format = ModelCommand.Format.TEXT;

    /** To be called before slow or billed work. */
    void requireFree() throws Unusable {
        if (!force && Files.exists(out)) {
            throw new Unusable(
                    out + " exists. Import to another file and compare the two with firedraft diff, or add --force.");
        }
    }

    Call cli() {
        return requireNonNull(parent).cli;
    }

    boolean isJson() {
        return format == ModelCommand.Format.JSON;
    }

    /** {@code more} holds what a source adds to the JSON result. */
    int write(Imported imported, Json.Members more) throws FileProblem, Unusable {
        Terminal terminal = cli().terminal();
        requireFree();
        Model model = imported.model();
        ModelFiles.save(model, out);
        if (isJson()) {
            more.putStrings(
                    "collections",
                    Lists.map(
                            model.collections(), collection -> collection.path().toString()));
            terminal.print(more.putStrings("notes", imported.notes()).build());
        } else {
            imported.notes().forEach(terminal::print);
            terminal.print("Wrote " + out + ", with "
                    + Figures.count(model.collections().size(), "collection") + " and "
                    + Figures.count(model.patterns().size(), "access pattern") + ".");
        }
        return Exit.FINE;
    }
}
