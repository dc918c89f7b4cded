package dev.firedraft.schema;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.List;

/** The document that a step names, as far as the pattern says. */
public record Address(List<Id> ids) {

    public static final Id CALLER = new Id(Kind.CALLER, CallerKey.TEXT);

    public static final Id ANY = new Id(Kind.ANY, "id");

    public enum Kind {
        LITERAL,
        CALLER,
        /** A wildcard that nothing binds, so it may be the caller's uid. */
        UNBOUND,
        /** A parameter or an earlier result that the pattern names in place of the caller. */
        OTHER,
        /** The id of whatever a query finds, which rules cannot test. */
        ANY
    }

    public record Id(Kind kind, String text) {

        public static Id of(Value value) {
            if (value instanceof Value.Caller) {
                return CALLER;
            }
            if (value instanceof Value.Text text) {
                return new Id(Kind.LITERAL, text.value());
            }
            return value.notation()
                    .map(name -> new Id(Kind.OTHER, name.substring(1)))
                    .orElseGet(() -> new Id(Kind.LITERAL, value.describe()));
        }

        public boolean mayBeCaller() {
            return kind == Kind.CALLER || kind == Kind.UNBOUND;
        }

        public String segment() {
            return kind == Kind.LITERAL || kind == Kind.CALLER ? text : "{" + text + "}";
        }
    }

    public Address child(Id id) {
        return new Address(Lists.append(ids, id));
    }

    public Id last() {
        return ids.get(ids.size() - 1);
    }

    public PathTemplate path() {
        return new PathTemplate(Lists.map(ids, Id::segment));
    }
}
