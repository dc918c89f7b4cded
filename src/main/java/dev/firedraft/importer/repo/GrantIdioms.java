package dev.firedraft.importer.repo;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.repo.condition.FieldUse;
import dev.firedraft.importer.repo.condition.KnownTerms;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** Recognises the single tests that a grant can say, for one operation on one collection. */
record GrantIdioms(PathTemplate guarded, Operation operation) {
    private static final TermPattern EXISTS = new TermPattern("exists(_)");
    private static final TermPattern CHANGES_ONLY_INSIDE = new TermPattern("_.diff(_).affectedKeys().hasOnly(_)");

    /** A limit on what an update changes comes as a grant to anyone. */
    Optional<Grant> read(Term test) {
        if (test.equals(Terms.SIGNED_IN)) {
            return Optional.of(new Grant.SignedIn());
        }
        if (test.is("==") && test.part(0).equals(Terms.CALLER)) {
            OptionalInt position = KnownTerms.position(test.part(1));
            return position.isPresent()
                    ? Optional.of(new Grant.Owner(FieldOrWildcard.at(guarded, position.getAsInt())))
                    : onField(test.part(1), field -> Grant.Owner.of(field));
        }
        if (test.is("==")) {
            return KnownTerms.literal(test.part(1)).flatMap(value -> equalTo(test.part(0), value));
        }
        if (test.is("in") && test.part(0).equals(Terms.CALLER)) {
            return onField(test.part(1), Grant.Member::new);
        }
        return EXISTS.first(test)
                .flatMap(this::document)
                .<Grant>map(Grant.Exists::new)
                .or(() -> changeable(test)
                        .filter(fields -> operation == Operation.UPDATE)
                        .map(fields -> new Grant.OnlyFields(new Grant.Anyone(), fields)));
    }

    /** The fields that an update may change: of the document, or of a map that otherwise stays as it is. */
    private static Optional<List<FieldPath>> changeable(Term test) {
        if (!test.is("||") || test.parts().size() > 2) {
            return KnownTerms.CHANGES_ONLY.first(test).flatMap(names -> inside(List.of(), names));
        }
        return KnownTerms.kept(test.part(0))
                .flatMap(map ->
                        CHANGES_ONLY_INSIDE.match(test.part(1)).flatMap(found -> inside(map.segments(), found.get(2))));
    }

    private static Optional<List<FieldPath>> inside(List<String> map, Term names) {
        boolean plain = names.kind() == Term.Kind.LIST
                && !names.parts().isEmpty()
                && Lists.all(
                        names.parts(), name -> FieldUse.isName(name) || (!map.isEmpty() && name.equals(Terms.CALLER)));
        List<FieldPath> keys = Lists.map(names.parts(), name -> new FieldPath(Lists.append(map, FieldUse.key(name))));
        return plain ? Optional.of(keys) : Optional.empty();
    }

    private Optional<Grant> equalTo(Term left, Value value) {
        if (left.kind() == Term.Kind.MEMBER && left.part(0).equals(Terms.TOKEN)) {
            return value instanceof Value.Null ? Optional.empty() : Optional.of(new Grant.Claim(left.text(), value));
        }
        return onField(left, field -> new Grant.FieldMatch(field, value));
    }

    private Optional<Grant> onField(Term term, Function<FieldPath, Grant> test) {
        return FieldUse.of(term)
                .filter(use -> use.isField() && use.fallback() == null)
                .flatMap(use -> use.data().equals(operation == Operation.CREATE ? Terms.INCOMING : Terms.STORED)
                        ? Optional.of(test.apply(use.path()))
                        : FieldUse.LOOKUP
                                .first(use.data())
                                .flatMap(this::document)
                                .map(other -> new Grant.OnDocument(other, test.apply(use.path()))));
    }

    private Optional<PathTemplate> document(Term path) {
        List<String> segments = new ArrayList<>();
        for (Term id : KnownTerms.belowRoot(path).orElse(List.of())) {
            OptionalInt position = KnownTerms.position(id);
            if (position.isEmpty() && !id.equals(Terms.CALLER) && !KnownTerms.isId(id)) {
                return Optional.empty();
            }
            segments.add(position.isPresent() ? guarded.segments().get(position.getAsInt()) : FieldUse.key(id));
        }
        return KnownTerms.documents(path).map(valid -> new PathTemplate(segments));
    }
}
