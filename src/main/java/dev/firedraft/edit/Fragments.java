package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copy and paste. A fragment is a small model, so it travels between windows as a model file's text. */
public final class Fragments {
    private static final int CARD_OFFSET = 40;

    /** A model, and the paths of the collections that were pasted into it, the shallowest first. */
    public record Pasted(Model model, List<PathTemplate> paths) {}

    private Fragments() {}

    /** These collections with their descendants, their cards, their roles and the variables that their formulas need. */
    public static Model extract(Model model, Collection<PathTemplate> paths) {
        List<PathTemplate> taken =
                Lists.flatMap(List.copyOf(paths), path -> CollectionEdits.withDescendants(model, path));
        Model part = CollectionEdits.keeping(model, taken::contains);
        Set<String> roles = Roles.usedBy(model, Lists.flatMap(part.collections(), Roles::statedBy));
        Model fragment = Model.named(model.name())
                .withRoles(Lists.filter(model.roles(), role -> roles.contains(role.name())))
                .withCollections(part.collections())
                .withLayout(part.layout().withNotes(List.of()));
        while (true) {
            Set<String> used = VariableEdits.namesUsedIn(fragment);
            List<Variable> needed = Lists.filter(model.variables(), variable -> used.contains(variable.name()));
            if (needed.equals(fragment.variables())) {
                return fragment;
            }
            fragment = fragment.withVariables(needed);
        }
    }

    /** An id that is taken gets a number, and the fragment's own uses of it follow. The model's variables win. */
    public static Pasted paste(Model model, Model fragment) {
        Model free = fragment.withCollections(Lists.sorted(
                fragment.collections(),
                Comparator.comparingInt(collection -> collection.path().depth())));
        for (int i = 0; i < free.collections().size(); i++) {
            PathTemplate path = free.collections().get(i).path();
            if (Lists.any(model.collections(), other -> other.path().shape().equals(path.shape()))) {
                Model both = model.withCollections(Lists.concat(model.collections(), free.collections()));
                String id = Names.unique(
                        path.collectionId(),
                        candidate ->
                                CollectionEdits.isTaken(both, path.collection().withCollectionId(candidate)));
                free = Relocation.apply(free, path, path.withCollectionId(id));
            }
        }
        free = withFreeRoles(model, free);
        List<Variable> added =
                Lists.filter(free.variables(), variable -> !VariableEdits.isVariable(model, variable.name()));
        Model pasted = model.withCollections(Lists.concat(model.collections(), free.collections()))
                .withVariables(Lists.concat(model.variables(), added))
                .withRoles(Lists.union(model.roles(), free.roles()));
        int offset = 0;
        while (covers(model.layout(), free.layout(), offset)) {
            offset += CARD_OFFSET;
        }
        for (Map.Entry<PathTemplate, Layout.Card> entry : free.layout().cards().entrySet()) {
            Layout.Card card = entry.getValue();
            pasted = LayoutEdits.place(
                    pasted,
                    entry.getKey(),
                    new Layout.Card(card.x() + offset, card.y() + offset, card.colour(), card.collapsed()));
        }
        return new Pasted(pasted, Lists.map(free.collections(), CollectionDef::path));
    }

    /** A role that means something else in the model gets a number. That changes the roles which use it, so they come next. */
    private static Model withFreeRoles(Model model, Model fragment) {
        return Lists.first(
                        fragment.roles(),
                        role -> model.role(role.name())
                                .filter(other -> !other.equals(role))
                                .isPresent())
                .map(role -> withFreeRoles(
                        model,
                        RoleEdits.rename(
                                fragment,
                                role.name(),
                                Names.unique(
                                        role.name(),
                                        name -> model.role(name).isPresent()
                                                || fragment.role(name).isPresent()))))
                .orElse(fragment);
    }

    private static boolean covers(Layout existing, Layout pasted, int offset) {
        return pasted.cards().values().stream()
                .anyMatch(card -> existing.cards().values().stream()
                        .anyMatch(other -> other.x() == card.x() + offset && other.y() == card.y() + offset));
    }
}
