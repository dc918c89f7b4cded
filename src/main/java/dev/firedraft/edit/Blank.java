package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A wildcard that a grant uses, and that the guarded path or a {@code with} has to fill.
 *
 * @param document the one whose id it is, where the grant looks one up
 */
public record Blank(String name, @Nullable PathTemplate document) {
    /** Those of the roles that it names too. */
    public static List<Blank> allOf(Grant grant, Model model) {
        return allOf(grant, model, List.of());
    }

    public static List<Blank> allOf(PathTemplate path) {
        return Lists.map(
                path.wildcardPositions(),
                at -> new Blank(FieldOrWildcard.at(path, at).name(), path.upTo(at)));
    }

    /** What surely holds this id in a collection: a field or a wildcard that leads to the same documents, or else a field of its name. */
    public Optional<FieldOrWildcard> holderIn(CollectionDef guarded, Catalog catalog) {
        Optional<CollectionDef> wanted = Optional.ofNullable(document).flatMap(catalog::document);
        List<FieldOrWildcard> holders = IdHolders.in(List.of(guarded));
        List<FieldOrWildcard> leading = Lists.filter(
                holders,
                holder -> wanted.isPresent()
                        && IdHolders.namedBy(holder, guarded, catalog).equals(wanted));
        Predicate<FieldOrWildcard> namesake = holder -> stem(holder.name()).equals(stem(name));
        return Lists.first(leading, namesake)
                .or(() -> leading.stream().findFirst())
                .or(() -> Lists.first(holders, namesake));
    }

    private static String stem(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT).replaceFirst("(id|ref)$", "");
    }

    private static List<Blank> allOf(Grant grant, Model model, List<String> openRoles) {
        if (grant instanceof Grant.HasRole role) {
            List<Grant> grants = model.role(role.name())
                    .filter(found -> !openRoles.contains(found.name()))
                    .map(Role::grants)
                    .orElse(List.of());
            return Lists.flatMap(grants, part -> allOf(part, model, Lists.append(openRoles, role.name())));
        }
        List<Grant> parts = grant instanceof Grant.OnDocument other ? List.of(other.test()) : grant.parts();
        List<String> bound = grant instanceof Grant.With with ? with.bound() : List.of();
        List<Blank> inside = Lists.filter(
                Lists.flatMap(parts, part -> allOf(part, model, openRoles)), blank -> !bound.contains(blank.name));
        List<Blank> named = Lists.map(
                Lists.ofType(holdersIn(grant), FieldOrWildcard.Wildcard.class),
                wildcard -> new Blank(wildcard.name(), null));
        return Lists.concat(grant.lookup().map(Blank::allOf).orElse(List.of()), Lists.concat(inside, named));
    }

    private static List<FieldOrWildcard> holdersIn(Grant grant) {
        if (grant instanceof Grant.Owner owner) {
            return List.of(owner.holder());
        }
        if (grant instanceof Grant.With with) {
            return Lists.concat(List.copyOf(with.bindings().values()), with.sourceIds());
        }
        return grant.comparison().flatMap(Match::operand).stream().toList();
    }
}
