package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.cli.call.Call;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.PathArgument;
import dev.firedraft.cli.call.Surroundings;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.cli.design.CheckCommand;
import dev.firedraft.cli.design.DiffCommand;
import dev.firedraft.cli.design.EstimateCommand;
import dev.firedraft.cli.design.FixCommand;
import dev.firedraft.cli.design.LessonCommand;
import dev.firedraft.cli.design.ReportCommand;
import dev.firedraft.cli.design.SampleCommand;
import dev.firedraft.cli.imports.ImportCommand;
import dev.firedraft.cli.record.RecordCommand;
import dev.firedraft.cli.ship.DeployCommand;
import dev.firedraft.cli.ship.ExportCommand;
import dev.firedraft.cli.ship.GenerateCommand;
import dev.firedraft.cli.ship.VerifyCommand;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.WindowLauncher;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** Parses a call and runs its command. With no command it opens the window. */
@Command(
        name = "firedraft",
        description = "Designs Cloud Firestore databases. With no command, opens the window.",
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Fine.",
            "1:The check, drift test, verification or deployment found a fault.",
            "2:The input or the call is unusable."
        })
public final class Cli implements Callable<Integer>, Call {
    private static final List<Class<?>> COMMANDS = List.of(
            CheckCommand.class,
            EstimateCommand.class,
            ExportCommand.class,
            GenerateCommand.class,
            FixCommand.class,
            DiffCommand.class,
            ImportCommand.class,
            RecordCommand.class,
            ReportCommand.class,
            SampleCommand.class,
            LessonCommand.class,
            VerifyCommand.class,
            DeployCommand.class);

    private final Terminal terminal;
    private final Surroundings surroundings;

    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "A model file to open in the window.")
    private @Nullable Path model;

    private Cli(Terminal terminal, Surroundings surroundings) {
        this.terminal = terminal;
        this.surroundings = surroundings;
    }

    /** Results go to {@code out} and messages to {@code err}, both as UTF-8 with LF. Returns the exit code. */
    public static int run(String[] arguments, OutputStream out, OutputStream err) {
        return run(arguments, out, err, Surroundings.system());
    }

    static int run(String[] arguments, OutputStream out, OutputStream err, Surroundings surroundings) {
        if (arguments.length > 0 && arguments[0].equals("help")) {
            String[] asOption = ArrayUtils.add(ArrayUtils.remove(arguments, 0), "--help");
            return run(asOption, out, err, surroundings);
        }
        Terminal terminal = new Terminal(new PrintWriter(out, true, UTF_8), new PrintWriter(err, true, UTF_8));
        Cli cli = new Cli(terminal, surroundings);
        // Opening the window takes no parser, and would wait a tenth of a second for one.
        if (arguments.length == 0 || (arguments.length == 1 && namesModel(arguments[0]))) {
            cli.model = arguments.length == 0 ? null : Path.of(arguments[0]);
            try {
                return cli.call();
            } catch (Unusable | RuntimeException failure) {
                return new Failures(terminal).explain(failure);
            }
        }
        Failures failures = new Failures(terminal);
        CommandLine line = new CommandLine(cli);
        for (Class<?> command : commandsFor(arguments)) {
            line.addSubcommand(command);
        }
        line.setOut(terminal.out())
                .setErr(terminal.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .registerConverter(Path.class, new PathArgument())
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
        try {
            return line.execute(arguments);
        } catch (OutOfMemoryError | LinkageError full) {
            // A class that ran out of memory while it was set up fails to link from then on.
            return failures.explain(full);
        } finally {
            terminal.out().flush();
        }
    }

    @Override
    public Surroundings surroundings() {
        return surroundings;
    }

    @Override
    public Terminal terminal() {
        return terminal;
    }

    @Override
    public Integer call() throws Unusable {
        if (model != null && !Files.exists(model)) {
            throw new Unusable(model + " is neither a command nor a file. See firedraft --help.");
        }
        if (!WindowLauncher.open(model)) {
            throw new Unusable(
                    "The window cannot open, because there is no display. The commands need none: see firedraft --help.");
        }
        return Exit.FINE;
    }

    /** Setting a command up is a good part of a short run, so a call that names one gets only that one. */
    private static List<Class<?>> commandsFor(String[] arguments) {
        List<Class<?>> named = Lists.filter(
                COMMANDS, command -> command.getAnnotation(Command.class).name().equals(arguments[0]));
        // With none, a stray word before a command is an error, and is not taken for the window's MODEL.
        return named.isEmpty()
                        && (arguments[0].startsWith("-") || List.of(arguments).contains("--help"))
                ? COMMANDS
                : named;
    }

    private static boolean namesModel(String argument) {
        return argument.endsWith(".json") && !argument.startsWith("-") && new File(argument).isFile();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Firedraft " + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
