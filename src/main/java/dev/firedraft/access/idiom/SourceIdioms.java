package dev.firedraft.access.idiom;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Recognises tests that take an id, a key or a value from another document or from a claim. Each such value is read as one more wildcard. */
public final class SourceIdioms {
    private final GrantIdioms idioms;
    private final Map<Term, String> names = new LinkedHashMap<>();
    private final Map<String, FieldOrWildcard> bindings = new LinkedHashMap<>();
    private final Map<String, Grant.Source> sources = new LinkedHashMap<>();

    public SourceIdioms(GrantIdioms idioms) {
        this.idioms = idioms;
    }

    Optional<Grant> read(Term test) {
        Term named = withIdsNamed(test);
        Optional<Grant> grant = names.isEmpty() ? Optional.empty() : widened().plain(named);
        if (grant.isEmpty() && (named.is("==") || named.is("in"))) {
            // What is the caller's goes into the wildcard, so that the test reads as one of the other document.
            boolean second = named.is("==") && (source(named.part(0)).isEmpty() || isCallers(named.part(1)));
            Term value = named.part(second ? 1 : 0);
            Term other = named.part(second ? 0 : 1);
            grant = wildcardFor(value)
                    .flatMap(id -> widened().plain(named.is("in") ? id.op("in", other) : other.op("==", id)));
        }
        return grant.filter(found -> !(found instanceof Grant.Not)).map(found -> filled(found, Map.of()));
    }

    /** Has a role's parameter filled from where an argument is read, if a {@code with} can say that. */
    public boolean fills(String parameter, Term argument) {
        Optional<Grant.Source> source = source(argument);
        source.ifPresent(found -> sources.put(parameter, found));
        return source.isPresent();
    }

    /** The grant with all that has been filled here, and these bindings too. */
    public Grant filled(Grant grant, Map<String, FieldOrWildcard> more) {
        Map<String, FieldOrWildcard> all = new LinkedHashMap<>(bindings);
        all.putAll(more);
        Grant bare = grant;
        if (grant instanceof Grant.With with) {
            all.putAll(with.bindings());
            bare = with.grant();
        }
        return all.isEmpty() && sources.isEmpty() ? bare : new Grant.With(bare, all, new LinkedHashMap<>(sources));
    }

    private Term withIdsNamed(Term term) {
        if (term.kind() == Term.Kind.PATH) {
            return term.withParts(Lists.map(term.parts(), id -> wildcardFor(id).orElse(id)));
        }
        if (term.is("[]")
                && term.parts().size() == 2
                && wildcardFor(term.part(1)).isPresent()) {
            return withIdsNamed(term.part(0)).member("{" + names.get(term.part(1)) + "}");
        }
        return term.parts().isEmpty() ? term : term.withParts(Lists.map(term.parts(), this::withIdsNamed));
    }

    private Optional<Term> wildcardFor(Term value) {
        if (!names.containsKey(value)) {
            source(value).ifPresent(source -> {
                String field = source.field().last().replaceAll("\\W", "");
                String name = Names.unique(
                        isCallers(value)
                                ? "my" + StringUtils.capitalize(field)
                                : Terms.isIdentifier(field) ? field : "value",
                        taken -> idioms.guarded().wildcards().contains(taken)
                                || sources.containsKey(taken)
                                || bindings.containsKey(taken));
                names.put(value, name);
                sources.put(name, source);
            });
        }
        int at = List.copyOf(names.keySet()).indexOf(value);
        return at < 0
                ? Optional.empty()
                : Optional.of(KnownTerms.id(idioms.guarded().segments().size() + at));
    }

    private GrantIdioms widened() {
        PathTemplate longer = new PathTemplate(Lists.concat(
                idioms.guarded().segments(), Lists.map(List.copyOf(names.values()), name -> "{" + name + "}")));
        return new GrantIdioms(longer, idioms.operation(), idioms.catalog(), false);
    }

    private Optional<Grant.Source> source(Term value) {
        if (value.kind() == Term.Kind.MEMBER && value.part(0).equals(Terms.TOKEN)) {
            return Optional.of(new Grant.Source(null, FieldPath.of(value.text())));
        }
        return FieldUse.of(value)
                .filter(use -> use.isField() && use.fallback() == null)
                .flatMap(use -> FieldUse.LOOKUP
                        .first(use.data())
                        .filter(path -> Lists.none(path.flatten(), this::isNamedHere))
                        .flatMap(path -> idioms.document(path, Grant.Exists::new))
                        .flatMap(found -> {
                            if (found instanceof Grant.With with) {
                                bindings.putAll(with.bindings());
                            }
                            return found.flatten()
                                    .flatMap(part -> part.lookup().stream())
                                    .findFirst();
                        })
                        .map(document -> new Grant.Source(document, use.path())));
    }

    /** One source cannot be found by another of the same {@code with}. */
    private boolean isNamedHere(Term term) {
        return KnownTerms.position(term).orElse(-1)
                >= idioms.guarded().segments().size();
    }

    private static boolean isCallers(Term value) {
        return Lists.any(value.flatten(), part -> part.equals(Terms.CALLER) || part.equals(Terms.TOKEN));
    }
}
