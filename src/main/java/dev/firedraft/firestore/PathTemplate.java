package dev.firedraft.firestore;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A path whose document ids may be wildcards: {@code posts/{postId}/comments/{commentId}}. It names documents when it
 * has an even number of segments and a collection when it has an odd one. Any text parses; {@link #fault} judges it.
 */
public record PathTemplate(List<String> segments) {
    private static final Pattern RESERVED = Pattern.compile("__.*__|\\.\\.?", Pattern.DOTALL);

    public PathTemplate {
        segments = List.copyOf(segments);
    }

    public static PathTemplate parse(String text) {
        return new PathTemplate(List.of(text.split("/", -1)));
    }

    public static boolean isWildcard(String segment) {
        return segment.length() > 2 && segment.charAt(0) == '{' && segment.charAt(segment.length() - 1) == '}';
    }

    /** {@code userId} for {@code {userId}}. */
    public static String wildcardName(String segment) {
        return segment.substring(1, segment.length() - 1);
    }

    public boolean namesDocuments() {
        return segments.size() % 2 == 0;
    }

    /** 1 for a root collection, 2 for its subcollection. */
    public int depth() {
        return (segments.size() + 1) / 2;
    }

    public String collectionId() {
        return segments.get((depth() - 1) * 2);
    }

    public PathTemplate withCollectionId(String id) {
        return new PathTemplate(Lists.replace(segments, (depth() - 1) * 2, id));
    }

    public String lastSegment() {
        return segments.get(segments.size() - 1);
    }

    /** Whether the last id is fixed, so that there is one such document under each parent. */
    public boolean isSingleDocument() {
        return namesDocuments() && !isWildcard(lastSegment());
    }

    /** The path without its last document id: what a query names. */
    public PathTemplate collection() {
        return new PathTemplate(segments.subList(0, depth() * 2 - 1));
    }

    public Optional<PathTemplate> parentDocument() {
        return depth() < 2 ? Optional.empty() : Optional.of(new PathTemplate(segments.subList(0, (depth() - 1) * 2)));
    }

    /** The document above this one, or this one itself, that is so many levels from the root. */
    public PathTemplate atDepth(int depth) {
        return new PathTemplate(segments.subList(0, depth * 2));
    }

    /** How many levels of parent documents two paths have in common. */
    public int sharedDepth(PathTemplate other) {
        int shared = Math.min(depth(), other.depth()) - 1;
        while (shared > 0
                && !atDepth(shared).shape().equals(other.atDepth(shared).shape())) {
            shared--;
        }
        return shared;
    }

    public PathTemplate child(String... more) {
        return new PathTemplate(Lists.concat(segments, List.of(more)));
    }

    /** The names of the wildcards, without braces, from the root down. */
    public List<String> wildcards() {
        return Lists.map(Lists.filter(segments, PathTemplate::isWildcard), PathTemplate::wildcardName);
    }

    /** Equal for two paths that differ only in what their wildcards are called. */
    public String shape() {
        return Lists.join(segments, segment -> isWildcard(segment) ? "{}" : segment, "/");
    }

    /** Whether every document that {@code other} names is one of these; it may go on below them if it is longer. */
    public boolean isPrefixOf(PathTemplate other) {
        if (segments.size() > other.segments.size()) {
            return false;
        }
        for (int at = 0; at < segments.size(); at++) {
            if (isWildcard(segments.get(at)) ? at % 2 == 0 : !segments.get(at).equals(other.segments.get(at))) {
                return false;
            }
        }
        return true;
    }

    /** Why Firestore would refuse this path. */
    public Optional<String> fault() {
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            if (segment.isEmpty()) {
                return Optional.of("it has an empty segment; a path neither starts nor ends with a slash");
            }
            if (i % 2 == 0 && isWildcard(segment)) {
                return Optional.of(segment + " stands where a collection id belongs");
            }
            if (!isWildcard(segment) && (segment.startsWith("{") || segment.endsWith("}"))) {
                return Optional.of(segment + " is not a whole wildcard such as {userId}");
            }
            if ((segment.charAt(0) == '_' || segment.charAt(0) == '.')
                    && RESERVED.matcher(segment).matches()) {
                return Optional.of("Firestore reserves the id " + segment);
            }
            if (StorageSize.utf8(segment) > Limits.ID_BYTES) {
                return Optional.of("an id is longer than " + Limits.ID_BYTES + " bytes");
            }
        }
        if (depth() > Limits.COLLECTION_DEPTH) {
            return Optional.of("it is more than " + Limits.COLLECTION_DEPTH + " collections deep");
        }
        List<String> wildcards = wildcards();
        return Lists.distinct(wildcards).size() < wildcards.size()
                ? Optional.of("two wildcards have the same name")
                : Optional.empty();
    }

    @Override
    public String toString() {
        return String.join("/", segments);
    }

    public boolean isWildcardAt(int position) {
        return isWildcard(segments.get(position));
    }

    public List<Integer> wildcardPositions() {
        return IntStream.range(0, segments.size())
                .filter(this::isWildcardAt)
                .boxed()
                .toList();
    }

    /** With each wildcard, given by its name, replaced. */
    public PathTemplate filled(UnaryOperator<String> segmentFor) {
        return new PathTemplate(Lists.map(
                segments, segment -> isWildcard(segment) ? segmentFor.apply(wildcardName(segment)) : segment));
    }

    /** As far as the segment at this position, and with it. */
    public PathTemplate upTo(int position) {
        return new PathTemplate(segments.subList(0, position + 1));
    }
}
