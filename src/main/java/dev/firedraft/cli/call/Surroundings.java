package dev.firedraft.cli.call;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.live.LiveEnvironment;
import java.io.Console;
import java.util.Optional;

/** What a call takes from the machine beside its arguments and files. */
public record Surroundings(LiveEnvironment live, Keyboard keyboard) {
    @FunctionalInterface
    public interface Keyboard {
        /** The line typed in answer; empty, at once, where there is no terminal. */
        Optional<String> ask(String question);
    }

    public static Surroundings system() {
        return new Surroundings(
                LiveEnvironment.system(),
                question -> Optional.ofNullable(System.console())
                        .filter(Surroundings::isTerminal)
                        .map(console -> requireNonNullElse(console.readLine("%s", question), "")));
    }

    /** Java 22 to 24 give a console for a pipe too, and add the method that tells them apart. */
    private static boolean isTerminal(Console console) {
        try {
            return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException before22) {
            return true;
        }
    }
}
