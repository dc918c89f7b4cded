package dev.firedraft.importer.repo.shape;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.Bounds;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds again what an export ties a document to: its path, the time, the sources of its copies and the claims of its unique values. A wrong reading fails the import's proof. */
public final class TieRecovery {
    private static final TermPattern PLAIN_ID_PART = new TermPattern("_.matches('[^_]*')");
    private static final TermPattern AFTER = new TermPattern("getAfter(_).data");
    private static final TermPattern RELEASED = new TermPattern("!existsAfter(_)");
    private static final TermPattern IS_NULL = new TermPattern("_.get(_, null) == null");
    private static final TermPattern SHORTER = new TermPattern("_.size() < _");

    private final PathTemplate path;
    private final ShapeReader shape;
    private final FieldEvidence evidence;
    private @Nullable IdScheme id;

    TieRecovery(PathTemplate path, ShapeReader shape, FieldEvidence evidence) {
        this.path = path;
        this.shape = shape;
        this.evidence = evidence;
    }

    /** Whether a collection has a path that the claims of the holder's unique values could get. */
    public static boolean mayHoldClaims(PathTemplate claims, PathTemplate holder) {
        return claims.parentDocument()
                        .map(PathTemplate::shape)
                        .equals(holder.parentDocument().map(PathTemplate::shape))
                && claims.collectionId().startsWith(holder.collectionId() + "By");
    }

    /** Whether it keeps the underscore out of a part of the id. */
    public static boolean isPlainIdPart(Term test) {
        return PLAIN_ID_PART.match(test).isPresent();
    }

    /** Where a copy shows that the id is that of another document. */
    Optional<IdScheme> id() {
        return Optional.ofNullable(id);
    }

    /** Whether this condition, which every write must meet, is one that the model's fields now say. */
    boolean read(Term test) {
        Term tie = KnownTerms.join("||", Lists.filter(test.joinedBy("||"), part -> !isEscape(part)));
        List<Term> parts = tie.joinedBy("&&");
        return isPlainIdPart(tie)
                || parentId(tie)
                || Lists.all(parts, this::timeRange)
                || Lists.all(parts, this::unique)
                || copies(test);
    }

    /** A tie passes over a field that stays as it is, or has no value. */
    private static boolean isEscape(Term part) {
        return KnownTerms.kept(part).isPresent() || IS_NULL.match(part).isPresent();
    }

    private boolean parentId(Term test) {
        if (!test.is("==")) {
            return false;
        }
        int position = KnownTerms.position(test.part(0)).orElse(-1);
        Optional<PathTemplate> above =
                position < 0 ? evidence.collectionAt(test.part(1)) : Optional.of(path.atDepth((position + 1) / 2));
        FieldUse use =
                FieldUse.of(test.part(position < 0 ? 0 : 1), Terms.INCOMING).orElse(null);
        if (use == null || use.keys().size() > 1 || above.isEmpty()) {
            return false;
        }
        Field named = Field.of(use.path().first(), FieldType.STRING).withReferences(above.get());
        return Links.ancestorNamedBy(CollectionDef.at(path), named).equals(above)
                && edit(use.path(), field -> field.withReferences(above.get()));
    }

    private boolean timeRange(Term test) {
        return Bounds.of(test)
                .filter(Bounds::isOfTime)
                .flatMap(end -> FieldUse.of(test.part(0), Terms.INCOMING)
                        .filter(use -> Terms.NULL.equals(use.fallback()))
                        .filter(use -> edit(use.path(), field -> Bounds.within(field, end))))
                .isPresent();
    }

    private boolean unique(Term check) {
        Term test = Lists.last(check.joinedBy("||")).orElseThrow();
        Optional<Term> claimed = test.is("==")
                        && test.part(0).equals(KnownTerms.id(path.segments().size() - 1))
                ? FieldUse.of(test.part(1))
                        .filter(use -> use.path().equals(Claims.HOLDER))
                        .flatMap(use -> AFTER.first(use.data()))
                : Optional.empty();
        return claimed.or(() -> RELEASED.first(test))
                .filter(claim -> evidence.collectionAt(claim)
                        .filter(claims -> mayHoldClaims(claims, path))
                        .isPresent())
                .flatMap(claim ->
                        FieldUse.of(KnownTerms.idSource(claim.part(claim.parts().size() - 1))))
                .filter(use -> use.isField()
                        && edit(use.path(), field -> field.with(Flag.UNIQUE).withReferences(null)))
                .isPresent();
    }

    private boolean copies(Term test) {
        List<Term> all = test.flatten();
        // Inside an element, the copies are read as if they were fields of the stored document.
        Optional<List<Term>> element = Lists.firstFound(all, SHORTER::match)
                .filter(found -> found.get(1).text().matches("[1-9]\\d?"));
        Optional<FieldPath> array = element.flatMap(found -> FieldUse.of(found.get(0), Terms.INCOMING))
                .map(FieldUse::path);
        Term checks = element.filter(found -> array.isPresent())
                .map(found -> KnownTerms.replaced(
                        test,
                        found.get(0)
                                .op(
                                        "[]",
                                        Terms.number(Long.parseLong(found.get(1).text()) - 1)),
                        Terms.STORED))
                .orElse(test);
        List<Term> terms = checks.flatten();
        return !Lists.filter(terms, term -> term.is("==") && copy(term, array, terms))
                .isEmpty();
    }

    private boolean copy(Term equal, Optional<FieldPath> array, List<Term> around) {
        FieldUse copy = FieldUse.of(equal.part(0), array.isPresent() ? Terms.STORED : Terms.INCOMING)
                .orElse(null);
        FieldUse original = FieldUse.of(equal.part(1)).filter(FieldUse::isField).orElse(null);
        Term document = original == null ? null : AFTER.first(original.data()).orElse(null);
        PathTemplate source =
                document == null ? null : evidence.collectionAt(document).orElse(null);
        if (copy == null
                || original == null
                || document == null
                || source == null
                || source.wildcardPositions().isEmpty()) {
            return false;
        }
        List<Term> ids = KnownTerms.belowRoot(document).orElseThrow();
        FieldOrWildcard via = null;
        for (int at : source.wildcardPositions()) {
            Term held = KnownTerms.idSource(ids.get(at));
            PathTemplate target = ids.get(at).is("[]") ? source : source.atDepth((at + 1) / 2);
            Optional<FieldUse> pointer = FieldUse.of(held).filter(FieldUse::isField);
            pointer.ifPresent(use -> edit(
                    array.filter(inside -> use.data().equals(Terms.STORED)),
                    use.path(),
                    field -> field.withReferences(target)));
            OptionalInt position = KnownTerms.position(held);
            via = position.isPresent()
                    ? FieldOrWildcard.at(path, position.getAsInt())
                    : pointer.map(use -> FieldOrWildcard.of(use.path())).orElse(null);
        }
        if (via == null) {
            return false;
        }
        if (via.equals(FieldOrWildcard.idOf(path))) {
            id = new IdScheme.References(source);
        }
        // Only a trigger can fill a copy that a client leaves out.
        boolean mayBeMissing = Lists.any(
                around,
                term -> term.is("||")
                        && term.parts().contains(equal)
                        && term.parts().contains(equal.part(0).op("==", Terms.NULL)));
        CopyOf copyOf =
                new CopyOf(via, original.path(), mayBeMissing ? CopyOf.Sync.TRIGGER : CopyOf.Sync.SNAPSHOT, true);
        return edit(array, copy.path(), field -> field.withCopyOf(copyOf));
    }

    private boolean edit(Optional<FieldPath> array, FieldPath field, UnaryOperator<Field> change) {
        return array.isEmpty()
                ? edit(field, change)
                : edit(
                        array.get(),
                        list -> list.withItems(list.element()
                                .withFields(Lists.map(
                                        list.element().fields(),
                                        member ->
                                                member.name().equals(field.first()) ? change.apply(member) : member))));
    }

    private boolean edit(FieldPath field, UnaryOperator<Field> change) {
        shape.holders(field).forEach(holder -> holder.at(field.segments()).edit(change));
        return true;
    }
}
