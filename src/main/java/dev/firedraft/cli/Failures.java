package dev.firedraft.cli;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.Memory;
import dev.firedraft.live.LiveException;
import picocli.CommandLine;

/** Says what went wrong with a call, and picks its exit code. Not lambdas, which would keep picocli out of a class-data archive. */
record Failures(Terminal terminal)
        implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(CommandLine.ParameterException wrong, String[] arguments) {
        terminal.say(complaint(wrong, arguments) + "\nSee "
                + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
        return Exit.UNUSABLE;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
        return explain(failure);
    }

    int explain(Throwable failure) {
        if (Memory.ranOut(failure)) {
            terminal.say(Memory.advice());
            return Exit.UNUSABLE;
        }
        if (failure instanceof RuntimeException || failure instanceof LinkageError) {
            terminal.say("Firedraft has a fault of its own. Please report it with these details:");
            failure.printStackTrace(terminal.err());
            terminal.err().flush();
            return Exit.UNUSABLE;
        }
        terminal.say(String.valueOf(failure.getMessage()));
        return failure instanceof FileProblem
                        || failure instanceof Unusable
                        || failure instanceof LiveException.BadSetting
                ? Exit.UNUSABLE
                : Exit.FAULT;
    }

    /** A mistyped command is taken for the window's MODEL, so the parser would blame the argument after it. */
    private static String complaint(CommandLine.ParameterException wrong, String[] arguments) {
        boolean mistyped = wrong instanceof CommandLine.UnmatchedArgumentException
                && wrong.getCommandLine().getParent() == null
                && !arguments[0].startsWith("-");
        return mistyped ? arguments[0] + " is not a command." : String.valueOf(wrong.getMessage());
    }
}
