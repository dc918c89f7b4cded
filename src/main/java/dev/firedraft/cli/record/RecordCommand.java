package dev.firedraft.cli.record;

import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Call;
import dev.firedraft.cli.call.EmulatorArgument;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.PathArgument;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.cli.ship.EmulatorOffer;
import dev.firedraft.diff.Comparison;
import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.emulator.EmulatorProcess;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.OutputFiles;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Edition;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Model;
import dev.firedraft.record.RecordedDrift;
import dev.firedraft.record.Recorder;
import dev.firedraft.record.Recording;
import dev.firedraft.support.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "record",
        description =
                "Watches an app on an emulator, and learns its access patterns, its fields and its missing indexes.",
        sortOptions = false,
        customSynopsis = "firedraft record [MODEL] [OPTIONS] [-- COMMAND...]")
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class RecordCommand implements Callable<Integer> {
    private static final int LAST_PORT = 65_535;

    @ParentCommand
    private Call cli;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "MODEL, COMMAND",
            description =
                    "A model to compare with. After --, a command to run with FIRESTORE_EMULATOR_HOST set; without one, it records until Ctrl+C.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--emulator",
            paramLabel = "HOST:PORT",
            description = "Relay to this running emulator, and start none.")
    private @Nullable String emulator;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The loopback port to listen on; any free one by default.")
    private int port;

    @Option(
            names = "--indexes",
            paramLabel = "FILE",
            description = "Exit with 1 if a query lacks its index in this firestore.indexes.json.")
    private @Nullable Path indexes;

    @Option(
            names = "--out",
            paramLabel = "MODEL",
            description = "Write the model, with what was recorded, to this file.")
    private @Nullable Path out;

    @Option(names = "--force", description = "Replace the --out file if it is another than MODEL, and exists.")
    private boolean force;

    @Option(names = "--download", description = "Where no emulator is installed, download Google's without asking.")
    private boolean download;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private ModelCommand.Format format = ModelCommand.Format.TEXT;

    @Override
    public Integer call() throws Exception {
        // Picocli drops the "--", and with it the place at which the command starts.
        List<String> given = spec.commandLine().getParent().getParseResult().originalArgs();
        List<String> command = given.contains("--") ? given.subList(given.indexOf("--") + 1, given.size()) : List.of();
        List<String> files = words.subList(0, words.size() - command.size());
        if (files.size() > 1 || (command.isEmpty() && given.contains("--"))) {
            throw new Unusable(
                    "Name one model at most, and put the command after --, as in: firedraft record -- npm test");
        }
        if (port < 0 || port > LAST_PORT) {
            throw new Unusable("The port must be a number from 1 to " + LAST_PORT + ".");
        }
        Path file = files.isEmpty() ? null : new PathArgument().convert(files.get(0));
        Analysis design = Analysis.of(file == null ? Model.named("Recorded app") : ModelFiles.readModel(file), "");
        Recording recording =
                new Recording(design, indexes == null ? design.indexes().file() : IndexFiles.read(indexes));
        requireWritable(file);
        try (Watch watch = new Watch(cli.terminal(), format == ModelCommand.Format.JSON)) {
            Watch.Ending ending;
            try (EmulatorProcess own = emulator == null ? startEmulator(design.edition()) : null;
                    Recorder recorder = new Recorder(
                            own != null ? own.address() : EmulatorArgument.address(requireNonNull(emulator)),
                            port,
                            recording)) {
                ending = watch.until(recorder, command);
            }
            return watch.exitWith(finish(recording, design, file, ending));
        }
    }

    private EmulatorProcess startEmulator(Edition edition) throws EmulatorException {
        EmulatorLocator locator = EmulatorLocator.ofThisMachine();
        Path jar = new EmulatorOffer(
                        locator,
                        new EmulatorDownload(locator),
                        cli.terminal(),
                        cli.surroundings().keyboard())
                .jar(download);
        cli.terminal().say("Starting the emulator…");
        return EmulatorProcess.start(jar, edition);
    }

    /** Before the recording, which would be lost otherwise. */
    private void requireWritable(@Nullable Path file) throws Unusable, IOException {
        if (out == null) {
            return;
        }
        if (!force && !isInPlace(file) && OutputFiles.holdsWork(out)) {
            throw new Unusable(out + " exists. Name it as MODEL too, to merge into it, or add --force.");
        }
        if (Files.isDirectory(out)
                || !Files.isWritable(requireNonNull(out.toAbsolutePath().getParent()))) {
            throw new Unusable(out + " cannot be written. Name a file in a folder that exists.");
        }
    }

    private boolean isInPlace(@Nullable Path file) throws IOException {
        return out != null && file != null && Files.exists(out) && Files.isSameFile(out, file);
    }

    private int finish(Recording recording, Analysis design, @Nullable Path file, Watch.Ending ending)
            throws FileProblem, Unusable, IOException {
        // The model may have been edited while the app ran.
        LoadedModel loaded = file == null ? null : ModelFiles.read(file);
        Model before = loaded == null ? design.model() : loaded.model();
        Recording.Traffic traffic = recording.traffic();
        Imported found = recording.found(before.name());
        RecordedDrift drift = file == null && out == null ? null : RecordedDrift.of(before, found, traffic.requests());
        RecordOutput output = new RecordOutput(
                traffic,
                design.edition(),
                indexes,
                drift == null ? List.of() : found.notes(),
                file == null ? null : drift,
                drift == null || file == null
                        ? null
                        : Comparison.of(
                                Analysis.of(before, ""),
                                Analysis.of(drift.drift().merged(), "")));
        if (format == ModelCommand.Format.JSON) {
            cli.terminal().print(output.json());
        } else {
            cli.terminal().print(output.text());
        }
        if (out != null && drift != null) {
            Model merged = drift.drift().merged();
            if (loaded == null) {
                ModelFiles.save(merged, out);
            } else if (!isInPlace(file)) {
                ModelFiles.save(merged, ModelFiles.follow(loaded.comments(), before, merged), out);
            } else if (!merged.equals(before)) {
                ModelFiles.replace(
                        merged,
                        ModelFiles.follow(loaded.comments(), before, merged),
                        out,
                        Optional.of(loaded.digest()));
            }
            cli.terminal()
                    .say(out + " has " + Figures.count(merged.collections().size(), "collection") + " and "
                            + Figures.count(merged.patterns().size(), "access pattern") + ".");
        }
        Optional.of(ending.message()).filter(message -> !message.isEmpty()).ifPresent(cli.terminal()::say);
        return ending.exit() != Exit.FINE ? ending.exit() : output.exit();
    }
}
