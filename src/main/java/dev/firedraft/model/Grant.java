package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reason to let a client through. A create tests the incoming document, everything else the stored one. */
public sealed interface Grant {
    record Anyone() implements Grant {}

    record SignedIn() implements Grant {}

    /** The caller's uid is in this field, or in this {@code {wildcard}} of the path. */
    record Owner(FieldOrWildcard holder) implements Grant {
        public static Owner of(FieldPath field) {
            return new Owner(FieldOrWildcard.of(field));
        }

        /** Of a top-level field. */
        public static Owner of(String field) {
            return of(FieldPath.of(field));
        }

        public static Owner ofId(PathTemplate document) {
            return new Owner(FieldOrWildcard.idOf(document));
        }
    }

    /** The caller's uid is an element of this array, or a key of this map. */
    record Member(FieldPath field) implements Grant {}

    /** The caller's token has a claim like this. */
    record Claim(String name, Match test) implements Grant {
        public Claim(String name, Value value) {
            this(name, new Match.Equals(value));
        }

        /** Where the token holds it. Firebase's own claims, such as {@code firebase.sign_in_provider}, lie in a map. */
        public FieldPath path() {
            return name.startsWith("firebase.") ? FieldPath.of(name.split("[.]", -1)) : FieldPath.of(name);
        }

        /** Whether it only asks that the claim is true. */
        public boolean isPlain() {
            return test.equals(new Match.Equals(new Value.Bool(true)));
        }
    }

    record FieldMatch(FieldPath field, Match test) implements Grant {
        public FieldMatch(FieldPath field, Value value) {
            this(field, new Match.Equals(value));
        }
    }

    /** A document exists. Its path may hold wildcards of the guarded one, and {@code $uid}. */
    record Exists(PathTemplate document) implements Grant {}

    /** An owner, member or field grant, asked of another document. */
    record OnDocument(PathTemplate document, Grant test) implements Grant {}

    record All(List<Grant> grants) implements Grant {}

    record Custom(String expression) implements Grant {}

    /** An update that may touch only these fields. */
    record OnlyFields(Grant grant, List<FieldPath> fields) implements Grant {}

    /** A real account and not an anonymous one; with a domain, one that has a verified address there. */
    record Account(String emailDomain) implements Grant {}

    record HasRole(String name) implements Grant {}

    record Any(List<Grant> grants) implements Grant {}

    /** Where the grant is about the caller, this is a signed-in user whom it does not let through. */
    record Not(Grant grant) implements Grant {}

    /**
     * A grant whose wildcards, by their names, are filled.
     *
     * @param bindings from the guarded document
     * @param sources from other documents and from claims. Their paths may use the bindings
     */
    record With(Grant grant, Map<String, FieldOrWildcard> bindings, Map<String, Source> sources) implements Grant {
        public With(Grant grant, Map<String, FieldOrWildcard> bindings) {
            this(grant, bindings, Map.of());
        }

        /** The wildcards of its sources' paths that its own bindings leave open. */
        public List<FieldOrWildcard> sourceIds() {
            List<String> bound = Lists.map(
                    List.copyOf(bindings.keySet()),
                    key -> FieldOrWildcard.parse(key).name());
            return sources.values().stream()
                    .flatMap(source -> Stream.ofNullable(source.document()))
                    .flatMap(document -> document.wildcards().stream())
                    .filter(name -> !bound.contains(name))
                    .<FieldOrWildcard>map(FieldOrWildcard.Wildcard::new)
                    .toList();
        }

        /** The wildcards that it fills, which the file may write with or without braces. */
        public List<String> bound() {
            return Stream.concat(bindings.keySet().stream(), sources.keySet().stream())
                    .map(key -> FieldOrWildcard.parse(key).name())
                    .toList();
        }

        /** What fills its wildcards, in words. */
        public List<String> fillers() {
            return Stream.concat(new TreeMap<>(bindings).values().stream(), new TreeMap<>(sources).values().stream())
                    .map(Object::toString)
                    .toList();
        }
    }

    /** A field of another document or, with no document, a claim. */
    record Source(@Nullable PathTemplate document, FieldPath field) {
        @Override
        public String toString() {
            return document == null ? "the claim " + field.first() : field + " of " + document;
        }
    }

    /** A test of the document as a write would leave it. Its {@code sameAs} names a stored field. */
    record Incoming(FieldPath field, Match test) implements Grant {}

    /** An update leaves these fields as they are. */
    record Unchanged(List<FieldPath> fields) implements Grant {}

    /** A create or an update that must write these values. */
    record Sets(Grant grant, List<Assignment> values) implements Grant {}

    /** Without its own limit to some fields. */
    default Grant unlimited() {
        return this instanceof OnlyFields limited ? limited.grant() : this;
    }

    /** This grant and every one inside it. */
    default Stream<Grant> flatten() {
        return Stream.concat(Stream.of(this), parts().stream().flatMap(Grant::flatten));
    }

    /** Whether it lets an update write a field by listing it or by setting it. */
    default boolean names(FieldPath field) {
        return flatten()
                .anyMatch(part -> (part instanceof OnlyFields limited && Lists.any(limited.fields(), field::startsWith))
                        || (part instanceof Sets sets
                                && Lists.any(sets.values(), value -> field.startsWith(value.field()))));
    }

    /** The grants directly inside it that are about the same document. */
    default List<Grant> parts() {
        return match(
                anyone -> List.of(),
                signedIn -> List.of(),
                owner -> List.of(),
                member -> List.of(),
                claim -> List.of(),
                equals -> List.of(),
                exists -> List.of(),
                other -> List.of(),
                All::grants,
                custom -> List.of(),
                limited -> List.of(limited.grant()),
                account -> List.of(),
                role -> List.of(),
                Any::grants,
                not -> List.of(not.grant()),
                with -> List.of(with.grant()),
                sets -> List.of(sets.grant()),
                incoming -> List.of(),
                unchanged -> List.of());
    }

    /** With each grant inside it changed, inner ones first, and then itself. The test of another document is left alone. */
    default Grant rewritten(UnaryOperator<Grant> change) {
        List<Grant> parts = Lists.map(parts(), part -> part.rewritten(change));
        return change.apply(match(
                anyone -> anyone,
                signedIn -> signedIn,
                owner -> owner,
                member -> member,
                claim -> claim,
                equals -> equals,
                exists -> exists,
                other -> other,
                all -> new All(parts),
                custom -> custom,
                limited -> new OnlyFields(parts.get(0), limited.fields()),
                account -> account,
                role -> role,
                any -> new Any(parts),
                not -> new Not(parts.get(0)),
                with -> new With(parts.get(0), with.bindings(), with.sources()),
                sets -> new Sets(parts.get(0), sets.values()),
                incoming -> incoming,
                unchanged -> unchanged));
    }

    /** The field of its document that this one test reads. */
    default Optional<FieldPath> testedField() {
        return match(
                anyone -> Optional.empty(),
                signedIn -> Optional.empty(),
                owner -> owner.holder().field(),
                member -> Optional.of(member.field()),
                claim -> Optional.empty(),
                equals -> Optional.of(equals.field()),
                exists -> Optional.empty(),
                other -> Optional.empty(),
                all -> Optional.empty(),
                custom -> Optional.empty(),
                limited -> Optional.empty(),
                account -> Optional.empty(),
                role -> Optional.empty(),
                any -> Optional.empty(),
                not -> Optional.empty(),
                with -> Optional.empty(),
                sets -> Optional.empty(),
                incoming -> Optional.empty(),
                unchanged -> Optional.empty());
    }

    /** The other document that this one test looks up. */
    default Optional<PathTemplate> lookup() {
        return Optional.ofNullable(match(
                anyone -> null,
                signedIn -> null,
                owner -> null,
                member -> null,
                claim -> null,
                equals -> null,
                Exists::document,
                OnDocument::document,
                all -> null,
                custom -> null,
                limited -> null,
                account -> null,
                role -> null,
                any -> null,
                not -> null,
                with -> null,
                sets -> null,
                incoming -> null,
                unchanged -> null));
    }

    /** What this one test asks of a field or a claim. */
    default Optional<Match> comparison() {
        return Optional.ofNullable(
                this instanceof Claim claim
                        ? claim.test()
                        : this instanceof FieldMatch field
                                ? field.test()
                                : this instanceof Incoming incoming ? incoming.test() : null);
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Anyone, R> ifAnyone,
            Function<SignedIn, R> ifSignedIn,
            Function<Owner, R> ifOwner,
            Function<Member, R> ifMember,
            Function<Claim, R> ifClaim,
            Function<FieldMatch, R> ifFieldMatch,
            Function<Exists, R> ifExists,
            Function<OnDocument, R> ifOnDocument,
            Function<All, R> ifAll,
            Function<Custom, R> ifCustom,
            Function<OnlyFields, R> ifOnlyFields,
            Function<Account, R> ifAccount,
            Function<HasRole, R> ifHasRole,
            Function<Any, R> ifAny,
            Function<Not, R> ifNot,
            Function<With, R> ifWith,
            Function<Sets, R> ifSets,
            Function<Incoming, R> ifIncoming,
            Function<Unchanged, R> ifUnchanged) {
        if (this instanceof Anyone it) {
            return ifAnyone.apply(it);
        }
        if (this instanceof SignedIn it) {
            return ifSignedIn.apply(it);
        }
        if (this instanceof Owner it) {
            return ifOwner.apply(it);
        }
        if (this instanceof Member it) {
            return ifMember.apply(it);
        }
        if (this instanceof Claim it) {
            return ifClaim.apply(it);
        }
        if (this instanceof FieldMatch it) {
            return ifFieldMatch.apply(it);
        }
        if (this instanceof Exists it) {
            return ifExists.apply(it);
        }
        if (this instanceof OnDocument it) {
            return ifOnDocument.apply(it);
        }
        if (this instanceof All it) {
            return ifAll.apply(it);
        }
        if (this instanceof Custom it) {
            return ifCustom.apply(it);
        }
        if (this instanceof OnlyFields it) {
            return ifOnlyFields.apply(it);
        }
        if (this instanceof Account it) {
            return ifAccount.apply(it);
        }
        if (this instanceof HasRole it) {
            return ifHasRole.apply(it);
        }
        if (this instanceof Any it) {
            return ifAny.apply(it);
        }
        if (this instanceof Not it) {
            return ifNot.apply(it);
        }
        if (this instanceof With it) {
            return ifWith.apply(it);
        }
        if (this instanceof Sets it) {
            return ifSets.apply(it);
        }
        if (this instanceof Incoming it) {
            return ifIncoming.apply(it);
        }
        return ifUnchanged.apply((Unchanged) this);
    }
}
