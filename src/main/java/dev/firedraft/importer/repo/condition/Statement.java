package dev.firedraft.importer.repo.condition;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Term;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One {@code allow}, in its place. */
public final class Statement {
    private static final TermPattern EQUAL = new TermPattern("_ == _");
    private static final Pattern PLAIN_ID = Pattern.compile("\\w[\\w-]*");

    private final Declaration.Allow allow;
    private final MatchBlock block;
    private final Term inlined;
    private final Term meaning;
    private final List<String> path;
    private final int rest;

    Statement(Declaration.Allow allow, MatchBlock block, Term inlined) {
        this.allow = allow;
        this.block = block;
        this.inlined = inlined;
        meaning = NormalForm.of(inlined, Operation.LIST);
        List<String> segments = new ArrayList<>(block.path());
        rest = IntStream.range(0, segments.size())
                .filter(at -> isRecursive(segments.get(at)))
                .findFirst()
                .orElse(-1);
        // A path cannot spell every id, so rules hold a wildcard to it.
        for (Term part : meaning.joinedBy("&&")) {
            EQUAL.match(part)
                    .filter(sides -> KnownTerms.isId(sides.get(1))
                            && !PLAIN_ID.matcher(sides.get(1).text()).matches())
                    .ifPresent(sides -> KnownTerms.position(sides.get(0))
                            .ifPresent(at -> segments.set(at, sides.get(1).text())));
        }
        path = List.copyOf(segments);
    }

    public static boolean isRecursive(String segment) {
        return segment.endsWith("=**}");
    }

    public Declaration.Allow allow() {
        return allow;
    }

    public MatchBlock block() {
        return block;
    }

    public List<String> path() {
        return path;
    }

    public long size() {
        return inlined.size();
    }

    /** The condition, with its wildcards at the positions of its own path. */
    public Term meaning() {
        return meaning;
    }

    /** The one collection or fixed document that it guards; empty where it reaches several, or none. */
    public Optional<PathTemplate> collection() {
        return rest < 0 ? KnownTerms.documents(path) : Optional.empty();
    }

    /** Whether it guards every document that this path names. */
    public boolean covers(PathTemplate documents) {
        List<String> other = documents.segments();
        int gap = other.size() - path.size();
        if (rest < 0 ? gap != 0 : gap < -1) {
            return false;
        }
        for (int at = 0; at < path.size(); at++) {
            if (!PathTemplate.isWildcard(path.get(at)) && !path.get(at).equals(other.get(moved(at, other)))) {
                return false;
            }
        }
        return true;
    }

    /** The condition for documents that it covers, with their fixed ids in the place of its wildcards. */
    public Term meaning(PathTemplate documents, Operation operation) {
        return NormalForm.of(bound(inlined, documents.segments()), operation);
    }

    /** The same for a part of the condition as it is written. */
    public Term meaning(Term part, PathTemplate documents, Operation operation) {
        return NormalForm.of(bound(new Inliner().inline(part, block), documents.segments()), operation);
    }

    private Term bound(Term term, List<String> other) {
        OptionalInt position = KnownTerms.position(term);
        if (position.isEmpty()) {
            return term.parts().isEmpty() ? term : term.withParts(Lists.map(term.parts(), part -> bound(part, other)));
        }
        int at = moved(position.getAsInt(), other);
        return PathTemplate.isWildcard(other.get(at)) ? KnownTerms.id(at) : KnownTerms.string(other.get(at));
    }

    private int moved(int at, List<String> other) {
        return rest >= 0 && at > rest ? at + other.size() - path.size() : at;
    }
}
