package dev.firedraft.edit;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Follows grants into the roles that they use. */
public final class Roles {
    /** A grant whose roles go deeper lets nobody through. */
    private static final int DEEPEST = 8;

    private Roles() {}
    /** The grants that a collection states: for its operations, and in its transitions. */
    public static List<Grant> statedBy(CollectionDef collection) {
        List<Grant> stated = new ArrayList<>();
        Parts.wholeGrants(collection, grant -> {
            stated.add(grant);
            return grant;
        });
        return Lists.distinct(stated);
    }
    /** The names of the roles that these grants use, directly or through other roles. */
    public static Set<String> usedBy(Model model, List<Grant> grants) {
        Set<String> names = new LinkedHashSet<>();
        Deque<Grant> open = new ArrayDeque<>(grants);
        while (!open.isEmpty()) {
            Grant grant = open.remove();
            open.addAll(grant.parts());
            if (grant instanceof Grant.HasRole role && names.add(role.name())) {
                open.addAll(grantsOf(model, role.name()));
            }
        }
        return names;
    }
    /** These grants, every one inside them, and all that their roles hold. */
    public static List<Grant> partsOf(Model model, List<Grant> grants) {
        List<Grant> inRoles = Lists.flatMap(List.copyOf(usedBy(model, grants)), name -> grantsOf(model, name));
        return Lists.concat(grants, inRoles).stream().flatMap(Grant::flatten).toList();
    }
    /** What a grant says, with each role's grants in the role's place. One that is unknown, or defined through itself, stays. */
    public static Grant inlined(Model model, Grant grant) {
        return inlined(model, grant, List.of());
    }

    private static Grant inlined(Model model, Grant grant, List<String> open) {
        return grant.rewritten(part -> {
            if (!(part instanceof Grant.HasRole role) || open.contains(role.name()) || open.size() == DEEPEST) {
                return part;
            }
            List<Grant> ways = Lists.map(
                    grantsOf(model, role.name()), way -> inlined(model, way, Lists.append(open, role.name())));
            return ways.isEmpty() ? part : ways.size() == 1 ? ways.get(0) : new Grant.Any(ways);
        });
    }
    /** None for a role that the model lacks. */
    public static List<Grant> grantsOf(Model model, String role) {
        return model.role(role).map(Role::grants).orElse(List.of());
    }
    /**
     * The model's roles with each grant inside them changed. A role's own fields are those of whatever it guards, so the change is made
     * for each collection that uses it, or for none where no collection does.
     *
     * @throws EditRefused where two of those collections need different things of it
     */
    static List<Role> rewritten(Model model, BiFunction<Optional<CollectionDef>, Grant, Grant> change) {
        if (model.roles().isEmpty()) {
            return model.roles();
        }
        Map<String, List<CollectionDef>> users = new HashMap<>();
        for (CollectionDef collection : model.collections()) {
            usedBy(model, statedBy(collection))
                    .forEach(name -> users.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(collection));
        }
        return Lists.map(model.roles(), role -> {
            List<CollectionDef> guarded = users.getOrDefault(role.name(), List.of());
            if (guarded.isEmpty()) {
                return Parts.grants(role, grant -> change.apply(Optional.empty(), grant));
            }
            List<Role> wanted =
                    Lists.map(guarded, user -> Parts.grants(role, grant -> change.apply(Optional.of(user), grant)));
            for (int at = 1; at < wanted.size(); at++) {
                if (!wanted.get(at).equals(wanted.get(0))) {
                    throw new EditRefused("The role " + role.name() + " names it both for "
                            + guarded.get(0).path() + " and for "
                            + guarded.get(at).path()
                            + ", and would lose its meaning for one of them. Give each a role of its own first.");
                }
            }
            return wanted.get(0);
        });
    }
}
