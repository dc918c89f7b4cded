package dev.firedraft.edit;

import dev.firedraft.model.Actor;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Adds, renames, changes and removes roles. */
public final class RoleEdits {
    private RoleEdits() {}
    /** Nobody has it until it is given grants. */
    public static Model add(Model model, String name) {
        requireName(model, name);
        return model.withRoles(Lists.append(model.roles(), new Role(name, List.of())));
    }
    /** Grants, transitions, other roles and the actors of patterns follow. */
    public static Model rename(Model model, String old, String name) {
        Role role = require(model, old);
        if (old.equals(name)) {
            return model;
        }
        requireName(model, name);
        UnaryOperator<Grant> inGrant = Parts.replacing(new Grant.HasRole(old), new Grant.HasRole(name));
        UnaryOperator<Actor> inActor = Parts.replacing(new Actor.InRole(old), new Actor.InRole(name));
        Model renamed = replace(model, role, new Role(name, role.grants()));
        return Parts.patterns(
                        Parts.collections(renamed, collection -> Parts.grants(collection, inGrant)),
                        pattern -> pattern.withActor(inActor.apply(pattern.actor())))
                .withRoles(Lists.map(renamed.roles(), each -> Parts.grants(each, inGrant)))
                .withMatches(Parts.matchGrants(model, inGrant));
    }
    /** A role that is used stays. */
    public static Model remove(Model model, String name) {
        Role role = require(model, name);
        List<String> users = usersOf(model, name);
        if (!users.isEmpty()) {
            throw new EditRefused(
                    "The role " + name + " is still used by " + String.join(", ", users) + ". Change that first.");
        }
        return model.withRoles(Lists.remove(model.roles(), model.roles().indexOf(role)));
    }

    public static Model setGrants(Model model, String name, List<Grant> grants) {
        EditRefused.require(
                !Roles.usedBy(model, grants).contains(name), "The role " + name + " cannot be defined through itself.");
        return replace(model, require(model, name), new Role(name, List.copyOf(grants)));
    }
    /** The collections, other roles and patterns that name a role, in words. */
    public static List<String> usersOf(Model model, String name) {
        Predicate<List<Grant>> names =
                grants -> grants.stream().flatMap(Grant::flatten).anyMatch(new Grant.HasRole(name)::equals);
        return Stream.of(
                        model.collections().stream()
                                .filter(collection -> names.test(Roles.statedBy(collection)))
                                .map(collection -> collection.path().toString()),
                        model.matches().stream()
                                .filter(match -> names.test(Roles.statedBy(match.asCollection())))
                                .map(match -> "the match " + match.path()),
                        model.roles().stream()
                                .filter(role -> !role.name().equals(name) && names.test(role.grants()))
                                .map(role -> "the role " + role.name()),
                        model.patterns().stream()
                                .filter(pattern -> pattern.actor().equals(new Actor.InRole(name)))
                                .map(pattern -> "the pattern " + pattern.name()))
                .flatMap(some -> some)
                .toList();
    }

    private static Model replace(Model model, Role old, Role role) {
        return model.withRoles(Lists.replace(model.roles(), model.roles().indexOf(old), role));
    }

    private static Role require(Model model, String name) {
        return model.role(name).orElseThrow(() -> new EditRefused("The model has no role " + name + "."));
    }

    private static void requireName(Model model, String name) {
        Names.requireFree(name, "role", taken -> model.role(taken).isPresent());
    }
}
