package dev.firedraft.edit.line;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A path with the values of its wildcards. {@code users/$uid} is short for {@code users/{userId} with userId = $uid}. */
record BoundPath(PathTemplate path, Map<String, Value> bindings) {
    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.{}$/-]+");
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{M}\\p{N}_.{}/-]+");
    private static final Pattern REFERENCE =
            Pattern.compile("\\$" + Variable.NAME.pattern() + "(?:\\.[\\p{L}\\p{M}\\p{N}_]++)*+");

    static BoundPath read(Scanner in) {
        Optional<String> verbatim = in.inQuotes('"');
        if (verbatim.isPresent()) {
            return new BoundPath(PathTemplate.parse(verbatim.get()), Map.of());
        }
        int start = in.position();
        PathTemplate typed = PathTemplate.parse(in.match(TOKEN).orElseThrow(() -> in.expected("A path")));
        List<String> segments = new ArrayList<>(typed.segments());
        Map<String, Value> bindings = new LinkedHashMap<>();
        for (int at = 0; at < segments.size(); at++) {
            String segment = segments.get(at);
            if (segment.startsWith("$")) {
                if (at % 2 == 0 || !REFERENCE.matcher(segment).matches()) {
                    throw in.fault(
                            start,
                            "The path",
                            "has “" + segment + "”, but a $ and a name stand only for a document's id");
                }
                String name = Names.unique(usualName(typed, at), taken -> segments.contains("{" + taken + "}"));
                bindings.put(name, Value.ofNotation(segment));
                segments.set(at, "{" + name + "}");
            }
        }
        return new BoundPath(new PathTemplate(segments), bindings);
    }

    /** The path, with each value in it that reads back under its wildcard's name. */
    String text() {
        Set<String> inline = inline();
        return isPlain()
                ? path.filled(name -> inline.contains(name)
                                ? Atoms.value(requireNonNull(bindings.get(name)))
                                : "{" + name + "}")
                        .toString()
                : Scanner.quoted(path.toString(), '"');
    }

    /** The values that {@link #text} leaves out. */
    Map<String, Value> rest() {
        Map<String, Value> rest = new HashMap<>(bindings);
        rest.keySet().removeAll(inline());
        return rest;
    }

    private Set<String> inline() {
        Set<String> names = new HashSet<>();
        for (int at : path.wildcardPositions()) {
            String name = PathTemplate.wildcardName(path.segments().get(at));
            Value value = bindings.get(name);
            if (isPlain()
                    && at % 2 == 1
                    && name.equals(usualName(path, at))
                    && Collections.frequency(path.wildcards(), name) == 1
                    && value != null
                    && REFERENCE.matcher(Atoms.value(value)).matches()) {
                names.add(name);
            }
        }
        return names;
    }

    private boolean isPlain() {
        return PLAIN.matcher(path.toString()).matches();
    }

    private static String usualName(PathTemplate path, int at) {
        return Words.singular(path.segments().get(at - 1)) + "Id";
    }
}
