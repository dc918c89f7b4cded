package dev.firedraft.cli.call;

import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.io.PrintWriter;
import java.util.regex.Pattern;

/** Standard output and standard error, with the same line ending on every platform. */
public record Terminal(PrintWriter out, PrintWriter err) {
    /** A name in a model must not be able to move the cursor or change colours. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t\\r]]");

    public void print(String result) {
        out.print(line(result));
        out.flush();
    }

    public void print(Json result) {
        out.print(JsonLayout.compact(result) + "\n");
        out.flush();
    }

    public void say(String message) {
        err.print(line(message));
        err.flush();
    }

    private static String line(String text) {
        return CONTROL.matcher(text).replaceAll("\uFFFD") + (text.endsWith("\n") ? "" : "\n");
    }
}
