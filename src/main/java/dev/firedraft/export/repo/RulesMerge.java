package dev.firedraft.export.repo;

import static java.util.stream.Collectors.joining;

import dev.firedraft.generate.rules.RulesMarkers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The generated rules, put between the markers of an existing rules file.
 *
 * @param ownRules whether the text keeps rules of the user's outside the markers
 */
public record RulesMerge(String text, Loss loss, boolean ownRules, boolean lacksVersion2) {
    private static final Pattern VERSION_2 = Pattern.compile("(?m)^\\W*rules_version\\s*=\\s*['\"]2['\"]");
    private static final Pattern AFTER_LINE_BREAK = Pattern.compile("(?<=\\n)");

    /** A rules file cut at its markers. The parts are whole lines, and together they are the file. */
    private record Parts(String above, String beginLine, String body, String endLine, String below) {
        /** Empty unless there is one marker of each kind, in order. */
        static Optional<Parts> of(String text) {
            List<String> lines = List.of(AFTER_LINE_BREAK.split(text));
            int[] begins = find(lines, RulesMarkers.BEGIN);
            int[] ends = find(lines, RulesMarkers.END);
            if (begins.length != 1 || ends.length != 1 || ends[0] < begins[0]) {
                return Optional.empty();
            }
            return Optional.of(new Parts(
                    String.join("", lines.subList(0, begins[0])),
                    lines.get(begins[0]),
                    String.join("", lines.subList(begins[0] + 1, ends[0])),
                    lines.get(ends[0]),
                    String.join("", lines.subList(ends[0] + 1, lines.size()))));
        }

        private static int[] find(List<String> lines, String marker) {
            return IntStream.range(0, lines.size())
                    .filter(i -> RulesMarkers.isMarker(lines.get(i), marker))
                    .toArray();
        }

        /** The whole text, with other names for those of its functions that the other file's own part defines too. */
        String avoiding(Parts other) {
            String renamed = FunctionNames.avoiding(body, other.above + other.below);
            return above + (renamed.equals(body) ? beginLine + body + endLine : RulesMarkers.wrap(renamed)) + below;
        }

        boolean isUntouched() {
            return endLine.strip().equals(RulesMarkers.endLine(body));
        }

        boolean hasSameBody(Parts other) {
            return RulesMarkers.endLine(body).equals(RulesMarkers.endLine(other.body));
        }
    }

    /** What of the user's own work the merged text lacks. */
    public enum Loss {
        NONE,
        /** The whole file, which has no markers. */
        UNMARKED_FILE,
        /** The whole file, whose markers are not one of each kind, in order. */
        DAMAGED_MARKERS,
        EDIT_BETWEEN_MARKERS
    }

    public static RulesMerge of(String old, String generated) {
        if (old.lines().toList().equals(generated.lines().toList())) {
            return new RulesMerge(old, Loss.NONE, false, false);
        }
        Parts existing = Parts.of(old).orElse(null);
        String beside = existing == null
                ? generated
                : Parts.of(generated).map(parts -> parts.avoiding(existing)).orElse(generated);
        Parts fresh = Parts.of(old.contains("\r\n") ? beside.replace("\n", "\r\n") : beside)
                .orElse(null);
        if (existing == null || fresh == null) {
            boolean marked = old.contains(RulesMarkers.BEGIN) || old.contains(RulesMarkers.END);
            return new RulesMerge(generated, marked ? Loss.DAMAGED_MARKERS : Loss.UNMARKED_FILE, false, false);
        }
        boolean edited = !existing.isUntouched()
                && !existing.hasSameBody(fresh)
                && !existing.body().isBlank();
        return new RulesMerge(
                existing.isUntouched() && existing.hasSameBody(fresh)
                        ? old
                        : existing.above() + fresh.beginLine() + fresh.body() + fresh.endLine() + existing.below(),
                edited ? Loss.EDIT_BETWEEN_MARKERS : Loss.NONE,
                !code(existing.above() + existing.below()).equals(code(fresh.above() + fresh.below())),
                !VERSION_2.matcher(code(existing.above())).find());
    }

    static PlannedFile merge(RepoFile file, String generated, ExportNotes notes) {
        RulesMerge merge = of(file.content().orElse(generated), generated);
        String name = file.name();
        notes.warnings().addAll(merge.warnings(name));
        switch (merge.loss) {
            case NONE -> {}
            case UNMARKED_FILE ->
                notes.requireForce(name + " was not written by Firedraft. A forced export replaces the whole file.");
            case DAMAGED_MARKERS ->
                notes.requireForce(name + " has damaged markers: it needs one \"" + RulesMarkers.BEGIN
                        + "\" line and, below it, one \"" + RulesMarkers.END
                        + "\" line. A forced export replaces the whole file.");
            case EDIT_BETWEEN_MARKERS ->
                notes.requireForce(
                        name
                                + " was edited between the markers. Move the edit outside them or into the model; a forced export discards it.");
        }
        return file.becoming(merge.text);
    }

    /** Whole sentences about the merged text, each starting with its name. */
    public List<String> warnings(String name) {
        List<String> warnings = new ArrayList<>();
        if (ownRules) {
            warnings.add(
                    name
                            + " has rules of its own outside the markers. They are kept, and they can widen access: Firestore allows a request if any one rule does.");
        }
        if (lacksVersion2) {
            warnings.add(name + " does not start with rules_version = '2', which the generated rules need.");
        }
        return warnings;
    }

    /** The text without its layout and its comment lines. */
    private static String code(String text) {
        return text.replace("\uFEFF", "")
                .lines()
                .filter(line -> !line.strip().startsWith("//"))
                .collect(joining())
                .replaceAll("\\s", "")
                .replace('"', '\'');
    }
}
