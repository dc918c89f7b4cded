package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.cli.call.Surroundings;
import dev.firedraft.live.LiveEnvironment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One call of the command line, in this process. */
public record Run(int exit, String out, String err) {
    /** With no variables, no credentials and nobody at the keyboard. */
    public static Run of(Object... arguments) {
        return in(
                new Surroundings(LiveEnvironment.isolated(Map.of(), time -> {}), question -> Optional.empty()),
                arguments);
    }

    static Run in(Surroundings surroundings, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Cli.run(Stream.of(arguments).map(String::valueOf).toArray(String[]::new), out, err, surroundings);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    public JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }
}
