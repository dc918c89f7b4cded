package dev.firedraft.cli.ship;

import dev.firedraft.cli.call.Unusable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a deployment to a live project. */
final class LiveOptions {
    @Option(names = "--database", paramLabel = "ID", description = "Another database than the model's.")
    @Nullable
    String database;

    @Option(
            names = "--prune",
            description = "Remove the indexes, overrides and TTL policies that the model does not have.")
    boolean prune;

    @Option(names = "--force", description = "Replace live rules that Firedraft did not write.")
    boolean force;

    @Option(
            names = "--no-wait",
            description =
                    "Do not wait for index builds: release the rules at once, and leave removals for a later run.")
    boolean noWait;

    @Option(
            names = "--restore",
            arity = "0..1",
            paramLabel = "RULESET",
            description = "Put back the rules from before the last deployment, or this ruleset.")
    @Nullable
    String restore;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "A service account's key, in place of other credentials.")
    @Nullable
    Path keyFile;

    @Option(names = "--quota-project", paramLabel = "ID", description = "The project that the API calls count against.")
    String quotaProject = "";

    /** An emulator must not silently get something other than what was asked for. */
    void refuseForEmulator() throws Unusable {
        if (restore != null || database != null) {
            throw new Unusable((restore == null ? "--database" : "--restore")
                    + " is for a live project, and does not go with --emulator.");
        }
    }
}
