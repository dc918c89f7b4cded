package dev.firedraft.cli.imports;

import dev.firedraft.cli.call.Call;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The parent of one command for each kind of source. */
@Command(
        name = "import",
        description = "Makes a model from what exists.",
        subcommands = {ImportSqlCommand.class, ImportRepoCommand.class, ImportDatabaseCommand.class})
// Picocli sets the annotated field.
@SuppressWarnings("NullAway.Init")
public final class ImportCommand {
    @ParentCommand
    Call cli;
}
