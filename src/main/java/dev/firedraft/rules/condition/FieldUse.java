package dev.firedraft.rules.condition;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CallerKey;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A term that reads a document, or a field of one.
 *
 * @param data {@code resource.data}, {@code request.resource.data} or {@code get(path).data}
 * @param keys none for the whole document
 * @param fallback the default of a closing {@code .get(key, default)}
 */
public record FieldUse(
        Term data, List<String> keys, @Nullable Term fallback) {
    public static final TermPattern LOOKUP = new TermPattern("get(_).data");
    private static final TermPattern LOOKUP_AFTER = new TermPattern("getAfter(_).data");
    private static final TermPattern WITH_DEFAULT = new TermPattern("_.get(_, _)");

    public static Optional<FieldUse> of(Term term) {
        FieldUse whole = new FieldUse(term, List.of(), null);
        if (term.equals(Terms.STORED)
                || term.equals(Terms.INCOMING)
                || whole.lookup().isPresent()) {
            return Optional.of(whole);
        }
        if (term.kind() == Term.Kind.MEMBER) {
            return inside(term.part(0), List.of(Terms.string(term.text())), null);
        }
        if (term.is("[]") && term.parts().size() == 2) {
            return inside(term.part(0), List.of(term.part(1)), null);
        }
        return WITH_DEFAULT.match(term).flatMap(found -> {
            Term key = found.get(1);
            return inside(found.get(0), key.kind() == Term.Kind.LIST ? key.parts() : List.of(key), found.get(2));
        });
    }

    /** A field of this document. */
    public static Optional<FieldUse> of(Term term, Term data) {
        return of(term).filter(use -> use.isField() && use.data.equals(data));
    }

    private static Optional<FieldUse> inside(Term map, List<Term> keys, @Nullable Term fallback) {
        if (keys.isEmpty() || !Lists.all(keys, key -> key.equals(Terms.CALLER) || isName(key))) {
            return Optional.empty();
        }
        return of(map).filter(outer -> outer.fallback == null
                        && outer.keys.size() + keys.size() <= Limits.FIELD_DEPTH
                        && (outer.isField() || !keys.get(0).equals(Terms.CALLER)))
                .map(outer ->
                        new FieldUse(outer.data, Lists.concat(outer.keys, Lists.map(keys, FieldUse::key)), fallback));
    }

    /** How a model spells a string or the caller's uid that stands as a key or an id. */
    public static String key(Term term) {
        return term.equals(Terms.CALLER) ? CallerKey.TEXT : term.text();
    }

    /** The other document that a term reads. */
    public static Optional<Term> lookupIn(Term term) {
        return of(term).flatMap(FieldUse::lookup);
    }

    /** Whether it is a string that can name a field of a model. */
    public static boolean isName(Term key) {
        FieldPath path = FieldPath.of(key.text());
        return key.kind() == Term.Kind.STRING
                && !key.text().equals(CallerKey.TEXT)
                && !path.isDocumentName()
                && path.fault().isEmpty();
    }

    public boolean isField() {
        return !keys.isEmpty();
    }

    public FieldPath path() {
        return new FieldPath(keys);
    }

    /** The path of the other document that it reads. */
    public Optional<Term> lookup() {
        return LOOKUP.first(data).or(() -> LOOKUP_AFTER.first(data));
    }
}
