package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.rules.RulesEdits;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts another wildcard, or a field, in the place of a wildcard in grants.
 *
 * @param leaving a document that is about to leave the wildcard behind, so that look-ups at it or under it will not need one
 */
record WildcardSwap(
        Model model,
        FieldOrWildcard wildcard,
        FieldOrWildcard replacement,
        @Nullable PathTemplate leaving) {
    /** Whether a grant takes the wildcard from the path that it guards, itself or through a role. */
    boolean isNeededBy(Grant grant) {
        return !needing(grant, new HashSet<>()).isEmpty();
    }
    /** Roles stay as they are for their other users, and are given the replacement by {@code with}. */
    Grant inOwn(CollectionDef holder, Grant grant) {
        if (!isNeededBy(grant)) {
            return grant;
        }
        UnaryOperator<Grant> inner = part -> inOwn(holder, part);
        UnaryOperator<Grant> lookUp =
                part -> replacement.field().isPresent() ? bound(holder, new Grant.With(part, Map.of())) : inTest(part);
        return grant.match(
                this::inTest,
                this::inTest,
                this::inTest,
                this::inTest,
                this::inTest,
                this::inTest,
                lookUp::apply,
                lookUp::apply,
                all -> new Grant.All(Lists.map(all.grants(), inner)),
                custom -> {
                    if (replacement.field().isPresent()) {
                        throw needed(holder);
                    }
                    return inTest(custom);
                },
                limited -> new Grant.OnlyFields(inner.apply(limited.grant()), limited.fields()),
                this::inTest,
                role -> bound(holder, new Grant.With(role, Map.of())),
                any -> new Grant.Any(Lists.map(any.grants(), inner)),
                not -> new Grant.Not(inner.apply(not.grant())),
                with -> bound(holder, with),
                sets -> new Grant.Sets(inner.apply(sets.grant()), sets.values()),
                this::inTest,
                this::inTest);
    }
    /**
     * The model with the wildcard renamed inside the roles too, and so in every {@code with} that fills it. Empty where some collection
     * that keeps the old name needs it of a role, or where the new name is in use.
     */
    Optional<Model> throughRoles(Predicate<CollectionDef> within) {
        WildcardSwap back = new WildcardSwap(model, replacement, wildcard, null);
        List<Grant> own = Lists.flatMap(Lists.filter(model.collections(), within), Roles::statedBy);
        List<Grant> others = Lists.flatMap(Lists.filter(model.collections(), within.negate()), Roles::statedBy);
        Predicate<Grant> isShared =
                grant -> grant.flatten().anyMatch(part -> part instanceof Grant.HasRole && isNeededBy(part));
        List<Grant> renamed = Stream.of(own, Lists.filter(others, isShared), Lists.flatMap(model.roles(), Role::grants))
                .flatMap(List::stream)
                .toList();
        if (Lists.none(own, isShared)
                || Lists.any(model.matches(), match -> Lists.any(Roles.statedBy(match.asCollection()), isShared))
                || Lists.any(others, isShared.and(this::isNeededBy))
                || Lists.any(renamed, grant -> !back.everywhere(grant).equals(grant))) {
            return Optional.empty();
        }
        return Optional.of(Parts.collections(
                        model,
                        holder -> Parts.wholeGrants(
                                holder,
                                grant -> within.test(holder) || isShared.test(grant) ? everywhere(grant) : grant))
                .withRoles(Lists.map(
                        model.roles(), role -> new Role(role.name(), Lists.map(role.grants(), this::everywhere)))));
    }

    private Grant everywhere(Grant grant) {
        return grant.rewritten(part -> part instanceof Grant.With with
                ? new Grant.With(
                        with.grant(),
                        Parts.entries(with.bindings(), key -> isKey(key) ? replacement.name() : key, this::swapped),
                        Parts.entries(
                                with.sources(),
                                key -> isKey(key) ? replacement.name() : key,
                                source -> new Grant.Source(
                                        Parts.ifPresent(source.document(), this::inPath), source.field())))
                : inTest(part));
    }

    private Grant bound(CollectionDef holder, Grant.With with) {
        Map<String, FieldOrWildcard> bindings =
                new LinkedHashMap<>(Parts.entries(with.bindings(), key -> key, this::swapped));
        List<Grant> tests = binds(with) ? List.of() : needing(with.grant(), new HashSet<>());
        if (Lists.any(tests, Grant.Custom.class::isInstance)) {
            throw needed(holder);
        }
        if (!tests.isEmpty() || with.sourceIds().contains(wildcard)) {
            bindings.put(wildcard.name(), replacement);
        }
        return new Grant.With(with.grant(), Collections.unmodifiableMap(bindings), with.sources());
    }
    /** The parts of a grant, and of its roles, that take the wildcard from the guarded path. */
    private List<Grant> needing(Grant grant, Set<String> seenRoles) {
        if (grant instanceof Grant.With with) {
            return Lists.concat(
                    with.bindings().containsValue(wildcard) || with.sourceIds().contains(wildcard)
                            ? List.of(grant)
                            : List.<Grant>of(),
                    binds(with) ? List.<Grant>of() : needing(with.grant(), seenRoles));
        }
        List<Grant> parts = grant instanceof Grant.HasRole role && seenRoles.add(role.name())
                ? Roles.grantsOf(model, role.name())
                : grant.parts();
        return inTest(grant).equals(grant) ? Lists.flatMap(parts, part -> needing(part, seenRoles)) : List.of(grant);
    }
    /** One test, whatever lies around it. */
    private Grant inTest(Grant grant) {
        return grant.match(
                anyone -> anyone,
                signedIn -> signedIn,
                owner -> new Grant.Owner(swapped(owner.holder())),
                member -> member,
                claim -> new Grant.Claim(claim.name(), Parts.sameAs(claim.test(), this::swapped)),
                field -> new Grant.FieldMatch(field.field(), Parts.sameAs(field.test(), this::swapped)),
                exists -> new Grant.Exists(inPath(exists.document())),
                other -> new Grant.OnDocument(
                        inPath(other.document()), other.test().rewritten(this::inTest)),
                all -> all,
                custom -> new Grant.Custom(RulesEdits.inExpression(
                        custom.expression(),
                        Parts.replacing(
                                wildcard.name(), replacement.match(field -> "", FieldOrWildcard.Wildcard::name)),
                        function -> function)),
                limited -> limited,
                account -> account,
                role -> role,
                any -> any,
                not -> not,
                with -> with,
                sets -> sets,
                incoming -> new Grant.Incoming(incoming.field(), Parts.sameAs(incoming.test(), this::swapped)),
                unchanged -> unchanged);
    }

    private boolean binds(Grant.With with) {
        return Stream.concat(with.bindings().keySet().stream(), with.sources().keySet().stream())
                .anyMatch(this::isKey);
    }

    private boolean isKey(String key) {
        return key.equals(wildcard.name()) || key.equals(wildcard.toString());
    }

    private FieldOrWildcard swapped(FieldOrWildcard found) {
        return found.equals(wildcard) ? replacement : found;
    }

    private PathTemplate inPath(PathTemplate path) {
        boolean leaves = leaving != null
                && Lists.take(path.segments(), leaving.segments().size()).equals(leaving.segments());
        return leaves ? path : Wildcards.inPath(path, wildcard.toString(), replacement.toString());
    }

    private EditRefused needed(CollectionDef holder) {
        return new EditRefused("A grant of " + holder.path() + " needs " + wildcard
                + ", which its path would no longer have. Change that grant first.");
    }
}
