package dev.firedraft.rules;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What the path of a match fits, in version 2 of the language. */
public final class MatchPaths {
    /** What the language, or the match of the database, already means by a name. */
    public static final Set<String> RESERVED = Set.of("request", "resource", "database");

    private MatchPaths() {}

    public static boolean isRecursive(String segment) {
        return segment.endsWith("=**}");
    }

    /** {@code rest} for {@code {rest=**}}. */
    public static String variable(String wildcard) {
        return wildcard.replaceAll("\\W", "");
    }

    /** Whether it fits every document that the other path names. */
    public static boolean covers(List<String> match, List<String> documents) {
        int gap = documents.size() - match.size();
        return (Lists.any(match, MatchPaths::isRecursive) ? gap >= -1 : gap == 0)
                && IntStream.range(0, match.size())
                        .allMatch(at -> PathTemplate.isWildcard(match.get(at))
                                || match.get(at).equals(documents.get(position(at, match, documents))));
    }

    /** Where a segment of a match falls in a path that it covers. */
    public static int position(int at, List<String> match, List<String> documents) {
        return Lists.any(match.subList(0, at), MatchPaths::isRecursive) ? at + documents.size() - match.size() : at;
    }

    /** As a model spells it, with {@code **} for a recursive wildcard. */
    public static PathTemplate plain(List<String> match) {
        return new PathTemplate(Lists.map(match, segment -> isRecursive(segment) ? "**" : segment));
    }
}
