package dev.firedraft.cli.imports;

import dev.firedraft.cli.call.EmulatorArgument;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.database.DatabaseImport;
import dev.firedraft.importer.database.sample.DatabaseSample;
import dev.firedraft.importer.database.sample.SampleSource;
import dev.firedraft.importer.database.sample.Sampler;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.model.Database;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "database",
        description = "Infers a model from a sample of an emulator's or a live database's documents.")
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
final class ImportDatabaseCommand extends SourceCommand {

    @Option(
            names = "--project",
            required = true,
            paramLabel = "ID",
            description = "The project's id, or an alias in .firebaserc.")
    private String project;

    @Option(
            names = "--emulator",
            paramLabel = "HOST:PORT",
            description = "Read this emulator, and not the live project.")
    private @Nullable String emulator;

    @Option(names = "--database", paramLabel = "ID", description = "A named database of a live project.")
    private String database = Database.DEFAULT.id();

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "A service account's key, in the place of the default credentials.")
    private @Nullable Path keyFile;

    @Option(names = "--budget", paramLabel = "READS", description = "The most reads to make; 2000 by default.")
    private int budget = Sampler.DEFAULT_BUDGET;

    @Option(names = "--yes", description = "Accept the billed reads of a live project.")
    private boolean yes;

    @Override
    public Integer call() throws FileProblem, Unusable, EmulatorException, LiveException, InterruptedException {
        Terminal terminal = cli().terminal();
        requireFree();
        if (budget < Sampler.LEAST_BUDGET) {
            throw new Unusable("A budget of " + budget + " reads cannot read one collection. Give "
                    + Sampler.LEAST_BUDGET + " at least.");
        }
        SampleSource source = source();
        terminal.say(source.warning(budget));
        if (emulator == null && !yes) {
            throw new Unusable("Nothing was read. Add --yes to go ahead.");
        }
        DatabaseSample sample = source.sample(
                budget, (collection, reads) -> terminal.say("Reading " + collection + " (" + reads + " reads so far)"));
        return write(
                DatabaseImport.of(sample, source.project(), source.database()),
                Json.object().put("reads", sample.reads()));
    }

    private SampleSource source() throws FileProblem, Unusable, LiveException.BadSetting {
        if (emulator != null) {
            if (!database.equals(Database.DEFAULT.id())) {
                throw new Unusable("On an emulator, only the default database can be read.");
            }
            return SampleSource.Emulator.of(EmulatorArgument.address(emulator), project);
        }
        LiveTarget target = LiveTarget.of(
                project, LiveTarget.aliasesNear(List.of(Path.of("").toAbsolutePath())), database);
        return new SampleSource.Live(target, cli().surroundings().live(), keyFile);
    }
}
