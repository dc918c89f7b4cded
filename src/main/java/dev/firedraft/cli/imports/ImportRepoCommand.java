package dev.firedraft.cli.imports;

import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.repo.RepoImport;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "repo", description = "Makes a model from a Firebase project folder: its rules and its indexes.")
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
final class ImportRepoCommand implements Callable<Integer> {
    @ParentCommand
    private ImportCommand parent;

    @Mixin
    private final ImportOutput output = new ImportOutput();

    @Parameters(paramLabel = "DIR", description = "The folder that holds firebase.json.")
    private Path folder;

    @Option(
            names = "--database",
            paramLabel = "ID",
            description = "Which of several databases; the default one by default.")
    private @Nullable String database;

    @Override
    public Integer call() throws FileProblem, Unusable {
        output.requireFree();
        return output.write(RepoImport.of(folder, database), parent.terminal());
    }
}
