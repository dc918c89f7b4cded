package dev.firedraft.access.verdict;

import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The document that a step names, as far as the pattern says. */
record Address(List<Id> ids) {
    static final Id CALLER = new Id(Kind.CALLER, "$uid");
    static final Id ANY = new Id(Kind.ANY, "id");

    enum Kind {
        LITERAL,
        CALLER,
        /** A wildcard that nothing binds, so it may be the caller's uid. */
        UNBOUND,
        /** A parameter or an earlier result that the pattern names in place of the caller. */
        OTHER,
        /** The id of whatever a query finds, which rules cannot test. */
        ANY
    }

    record Id(Kind kind, String text) {
        static Id of(Value value) {
            if (value instanceof Value.Caller) {
                return CALLER;
            }
            if (value instanceof Value.Text text) {
                return new Id(Kind.LITERAL, text.value());
            }
            return value.notation()
                    .map(name -> new Id(Kind.OTHER, name.substring(1)))
                    .orElseGet(() -> new Id(Kind.LITERAL, Literals.describe(value)));
        }

        boolean mayBeCaller() {
            return kind == Kind.CALLER || kind == Kind.UNBOUND;
        }

        String segment() {
            return kind == Kind.LITERAL || kind == Kind.CALLER ? text : "{" + text + "}";
        }
    }

    Address child(Id id) {
        return new Address(Lists.append(ids, id));
    }

    Id last() {
        return ids.get(ids.size() - 1);
    }

    PathTemplate path() {
        return new PathTemplate(Lists.map(ids, Id::segment));
    }

    /** Where a look-up from this document leads, given what its fields are known to hold. */
    Address resolve(DocumentRef document, Function<FieldPath, Optional<Value>> fields) {
        return new Address(Lists.map(document.segments(), term -> resolve(term, fields)));
    }

    Id resolve(IdTerm term, Function<FieldPath, Optional<Value>> fields) {
        if (term instanceof IdTerm.Fixed fixed) {
            return new Id(Kind.LITERAL, fixed.id());
        }
        if (term instanceof IdTerm.Segment segment) {
            return ids.get(segment.index());
        }
        if (term instanceof IdTerm.FieldValue value) {
            return fields.apply(value.field())
                    .map(Id::of)
                    .orElse(new Id(Kind.UNBOUND, value.field().toString()));
        }
        if (term instanceof IdTerm.ReferenceId reference) {
            return new Id(Kind.UNBOUND, reference.field() + "." + reference.index());
        }
        if (term instanceof IdTerm.Joined joined) {
            List<Id> parts = Lists.map(joined.parts(), part -> resolve(part, fields));
            boolean literal = Lists.all(parts, part -> part.kind() == Kind.LITERAL);
            return new Id(literal ? Kind.LITERAL : Kind.OTHER, Lists.join(parts, Id::text, "_"));
        }
        return CALLER;
    }
}
