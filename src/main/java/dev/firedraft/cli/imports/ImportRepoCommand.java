package dev.firedraft.cli.imports;

import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.repo.RepoImport;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "repo", description = "Makes a model from a Firebase project folder: its rules and its indexes.")
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
final class ImportRepoCommand extends SourceCommand {

    @Parameters(paramLabel = "DIR", description = "The folder that holds firebase.json.")
    private Path folder;

    @Option(
            names = "--database",
            paramLabel = "ID",
            description = "Which of several databases; the default one by default.")
    private @Nullable String database;

    @Option(
            names = "--keep-rules",
            description = "Leave the rules in their own file, which the model then names as its rulesFile.")
    private boolean keepRules;

    @Override
    public Integer call() throws FileProblem, Unusable {
        requireFree();
        return write(
                keepRules ? RepoImport.keepingRules(folder, database) : RepoImport.of(folder, database), Json.object());
    }
}
