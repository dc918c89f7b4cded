package dev.firedraft.firestore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A path to a field: dotted, with back-quotes round any segment that is not a plain identifier. */
public record FieldPath(List<String> segments) implements Comparable<FieldPath> {
    public static final FieldPath DOCUMENT_NAME = of("__name__");
    /** In a field override, every field of the collection group. */
    public static final FieldPath EVERY_FIELD = of("*");

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z_0-9]*");

    private static final Pattern RESERVED = Pattern.compile("__.+__", Pattern.DOTALL);

    public FieldPath {
        segments = List.copyOf(segments);
    }

    public static FieldPath of(String... segments) {
        return new FieldPath(List.of(segments));
    }

    public static FieldPath of(String name) {
        return new FieldPath(List.of(name));
    }

    /** Never fails: text that is no well-formed path gives one that names no field, which is then reported. */
    public static FieldPath parse(String text) {
        List<String> segments = new ArrayList<>();
        StringBuilder segment = new StringBuilder();
        boolean quoted = false;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '`') {
                quoted = !quoted;
            } else if (quoted && next == '\\' && at < text.length()) {
                segment.append(text.charAt(at++));
            } else if (next == '.' && !quoted) {
                segments.add(segment.toString());
                segment.setLength(0);
            } else {
                segment.append(next);
            }
        }
        segments.add(segment.toString());
        return new FieldPath(segments);
    }

    public FieldPath child(String name) {
        return new FieldPath(Lists.append(segments, name));
    }

    public Optional<FieldPath> parent() {
        return segments.size() < 2
                ? Optional.empty()
                : Optional.of(new FieldPath(segments.subList(0, segments.size() - 1)));
    }

    public String first() {
        return segments.get(0);
    }

    public String last() {
        return segments.get(segments.size() - 1);
    }

    public boolean startsWith(FieldPath prefix) {
        int length = prefix.segments.size();
        return length <= segments.size() && segments.subList(0, length).equals(prefix.segments);
    }

    /** Whether the two are the same, or one lies inside the other. */
    public boolean overlaps(FieldPath other) {
        return startsWith(other) || other.startsWith(this);
    }

    /** The segments that are left after as many as a prefix has. */
    public List<String> after(FieldPath prefix) {
        return segments.subList(Math.min(prefix.segments.size(), segments.size()), segments.size());
    }

    public boolean isDocumentName() {
        return equals(DOCUMENT_NAME);
    }

    /** Why Firestore would refuse this path in a query or an index. */
    public Optional<String> fault() {
        if (segments.contains("")) {
            return Optional.of("a name in its path is empty");
        }
        if (segments.size() > Limits.FIELD_DEPTH) {
            return Optional.of("its path is more than " + Limits.FIELD_DEPTH + " names deep");
        }
        if (StorageSize.string(String.join(".", segments)) > Limits.FIELD_PATH_BYTES) {
            return Optional.of("its path takes more than " + Limits.FIELD_PATH_BYTES + " bytes");
        }
        Predicate<String> reserved =
                name -> !isDocumentName() && RESERVED.matcher(name).matches();
        return Lists.first(segments, reserved).map(name -> "Firestore reserves the name " + name);
    }

    /** Firestore orders paths by their unquoted segments, as UTF-8. */
    @Override
    public int compareTo(FieldPath other) {
        return Arrays.compare(
                segments.toArray(String[]::new),
                other.segments.toArray(String[]::new),
                (a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8)));
    }

    /** The form that Firestore's APIs and index files take. */
    public String canonical() {
        return equals(EVERY_FIELD) ? "*" : quoting(PLAIN.asMatchPredicate().negate());
    }

    /** The form for people and for the model file: quoted only where the path would otherwise read differently. */
    @Override
    public String toString() {
        return quoting(segment -> segment.contains(".") || segment.contains("`"));
    }

    private String quoting(Predicate<String> needsQuotes) {
        UnaryOperator<String> quoted = name -> '`' + name.replace("\\", "\\\\").replace("`", "\\`") + '`';
        return Lists.join(segments, name -> needsQuotes.test(name) ? quoted.apply(name) : name, ".");
    }
}
