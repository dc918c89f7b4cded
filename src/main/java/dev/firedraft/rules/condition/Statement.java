package dev.firedraft.rules.condition;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** One {@code allow}, in its place. */
public final class Statement {
    private static final TermPattern EQUAL = new TermPattern("_ == _");

    private final Declaration.Allow allow;
    private final MatchBlock block;
    private final Term inlined;
    private final Term meaning;
    private final List<String> path;

    Statement(Declaration.Allow allow, MatchBlock block, Term inlined) {
        this.allow = allow;
        this.block = block;
        this.inlined = inlined;
        meaning = NormalForm.of(inlined, Operation.LIST);
        List<String> segments = new ArrayList<>(block.path());
        // A path cannot spell every id, so rules hold a wildcard to it.
        for (Term part : meaning.joinedBy("&&")) {
            if (EQUAL.match(part).isPresent()
                    && KnownTerms.isId(part.part(1))
                    && !Terms.isPlainSegment(part.part(1).text())) {
                KnownTerms.position(part.part(0))
                        .ifPresent(at -> segments.set(at, part.part(1).text()));
            }
        }
        path = List.copyOf(segments);
    }

    public Declaration.Allow allow() {
        return allow;
    }

    public boolean allows(Operation operation) {
        return allow.operations().contains(operation);
    }

    /** The functions that its condition calls itself. */
    public List<MatchBlock.Defined> calls() {
        return block.calls(allow.condition());
    }

    /** What these statements together allow of one operation. */
    public static Term anyOf(List<Statement> statements, PathTemplate documents, Operation operation) {
        List<Statement> allowing = Lists.filter(statements, statement -> statement.allows(operation));
        return KnownTerms.join("||", Lists.map(allowing, statement -> statement.meaning(documents, operation)));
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
        return Lists.none(path, MatchPaths::isRecursive) ? KnownTerms.documents(path) : Optional.empty();
    }

    /** Whether it guards every document that this path names. */
    public boolean covers(PathTemplate documents) {
        return MatchPaths.covers(path, documents.segments());
    }

    /** The condition for documents that it covers, with their fixed ids in the place of its wildcards. */
    public Term meaning(PathTemplate documents, Operation operation) {
        return normal(inlined, documents, operation);
    }

    /** The condition with its functions written out, and its wildcards at their positions in a path of this length. */
    public Term inlinedAt(int segments) {
        return segments == path.size() ? inlined : bound(inlined, Collections.nCopies(segments, KnownTerms.ANY_ID));
    }

    /** The same for a part of the condition as it is written. */
    public Term meaning(Term part, PathTemplate documents, Operation operation) {
        return normal(new Inliner().inline(part, block), documents, operation);
    }

    /** A look-up of the very document that is asked for gives what {@code resource} holds. */
    private Term normal(Term term, PathTemplate documents, Operation operation) {
        Term meaning = Constants.folded(bound(term, documents.segments()));
        if (operation == Operation.CREATE || operation == Operation.LIST) {
            return NormalForm.of(meaning, operation);
        }
        List<Term> ids = IntStream.range(0, documents.segments().size())
                .mapToObj(at -> documents.isWildcardAt(at)
                        ? KnownTerms.id(at)
                        : Terms.string(documents.segments().get(at)))
                .toList();
        Term itself = KnownTerms.replaced(Terms.document(ids), Terms.name("database"), MatchBlock.DATABASE);
        return NormalForm.of(KnownTerms.replaced(meaning, FieldUse.LOOKUP.filled(itself), Terms.STORED), operation);
    }

    private Term bound(Term term, List<String> other) {
        OptionalInt position = KnownTerms.position(term);
        if (position.isEmpty()) {
            return term.parts().isEmpty() ? term : term.withParts(Lists.map(term.parts(), part -> bound(part, other)));
        }
        int at = MatchPaths.position(position.getAsInt(), path, other);
        return PathTemplate.isWildcard(other.get(at)) ? KnownTerms.id(at) : Terms.string(other.get(at));
    }

    /** The documents that it guards, with one more collection where it has a recursive wildcard. Empty where it guards none. */
    public Optional<PathTemplate> someDocuments() {
        List<String> filled = Lists.flatMap(
                path,
                segment -> !MatchPaths.isRecursive(segment)
                        ? List.of(segment)
                        : path.size() % 2 == 0
                                ? List.of(KnownTerms.ANY_ID)
                                : List.of(KnownTerms.ANY_ID, KnownTerms.ANY_ID));
        return KnownTerms.documents(IntStream.range(0, filled.size())
                .mapToObj(
                        at -> at % 2 == 0 && PathTemplate.isWildcard(filled.get(at)) ? "anyCollection" : filled.get(at))
                .toList());
    }

    /** Whether it guards documents of every collection at the root. */
    public boolean isCatchAll() {
        return !path.isEmpty() && Lists.all(path, PathTemplate::isWildcard);
    }
}
