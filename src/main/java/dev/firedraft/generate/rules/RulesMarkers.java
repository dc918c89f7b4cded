package dev.firedraft.generate.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Digest;
import java.util.StringJoiner;

/**
 * The two comment lines round the generated part of a rules file. The closing one carries a digest of that part, by
 * which an export knows whether somebody has edited it.
 */
public final class RulesMarkers {
    /** What the opening line starts with, after its indentation. */
    public static final String BEGIN = "// firedraft:begin";

    /** What the closing line starts with, after its indentation. */
    public static final String END = "// firedraft:end";

    /** The line above the first of the model's matches, after its indentation. */
    public static final String MATCHES = "// The model's matches";

    /** The line above the model's own rules, after its indentation. */
    public static final String CUSTOM = "// The model's customRules";

    private static final String INDENT = "    ";
    private static final int DIGEST_LENGTH = 12;

    private RulesMarkers() {}

    /**
     * Whole lines to put inside {@code match /databases/{database}/documents}.
     *
     * @param body the generated lines, already indented, each ending in a line feed
     */
    public static String wrap(String body) {
        // Custom rules that were imported from an earlier export bring its markers with them.
        String lines = body.contains(BEGIN) || body.contains(END)
                ? body.lines()
                        .filter(line -> !isMarker(line, BEGIN) && !isMarker(line, END))
                        .map(line -> line + "\n")
                        .collect(joining())
                : body;
        return INDENT + BEGIN + " (generated from the model; write your own rules outside the markers)\n" + lines
                + INDENT + endLine(lines) + "\n";
    }

    public static boolean isMarker(String line, String marker) {
        return line.contains(marker) && (line.strip() + " ").startsWith(marker + " ");
    }

    /** The closing line for a body. Line endings, indentation and blank lines, which editors change, do not count. */
    public static String endLine(String body) {
        StringJoiner content = new StringJoiner("\n");
        body.lines().forEach(line -> {
            if (!line.isBlank()) {
                content.add(line.strip());
            }
        });
        return END + " " + Digest.of(content.toString().getBytes(UTF_8)).substring(0, DIGEST_LENGTH);
    }
}
