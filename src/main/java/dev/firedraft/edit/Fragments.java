package dev.firedraft.edit;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Copy and paste. A fragment is a small model, so it travels between windows as a model file's text. */
public final class Fragments {
    private static final int CARD_OFFSET = 40;

    /** A model, and the paths of the collections that were pasted into it, the shallowest first. */
    public record Pasted(Model model, List<PathTemplate> paths) {}

    private Fragments() {}

    /** These collections with their descendants, their cards and the variables that their formulas need. */
    public static Model extract(Model model, Collection<PathTemplate> paths) {
        Set<PathTemplate> taken = paths.stream()
                .flatMap(path -> CollectionEdits.withDescendants(model, path).stream())
                .collect(toSet());
        Map<PathTemplate, Layout.Card> cards =
                new LinkedHashMap<>(model.layout().cards());
        cards.keySet().retainAll(taken);
        Model fragment = Model.named(model.name())
                .withCollections(model.collections().stream()
                        .filter(collection -> taken.contains(collection.path()))
                        .toList())
                .withLayout(new Layout(Collections.unmodifiableMap(cards), List.of()));
        while (true) {
            Set<String> used = VariableEdits.namesUsedIn(fragment);
            List<Variable> needed = model.variables().stream()
                    .filter(variable -> used.contains(variable.name()))
                    .toList();
            if (needed.equals(fragment.variables())) {
                return fragment;
            }
            fragment = fragment.withVariables(needed);
        }
    }

    /** An id that is taken gets a number, and the fragment's own uses of it follow. The model's variables win. */
    public static Pasted paste(Model model, Model fragment) {
        Model free = fragment.withCollections(fragment.collections().stream()
                .sorted(Comparator.comparingInt(collection -> collection.path().depth()))
                .toList());
        for (int i = 0; i < free.collections().size(); i++) {
            PathTemplate path = free.collections().get(i).path();
            if (model.collections().stream()
                    .anyMatch(other -> other.path().shape().equals(path.shape()))) {
                Model both = model.withCollections(Lists.concat(model.collections(), free.collections()));
                Function<String, PathTemplate> called =
                        id -> new PathTemplate(Lists.replace(path.segments(), path.depth() * 2 - 2, id));
                String id = Names.unique(
                        path.collectionId(),
                        candidate -> CollectionEdits.isTaken(
                                both, called.apply(candidate).collection()));
                free = Relocation.apply(free, path, called.apply(id));
            }
        }
        Model pasted = model.withCollections(Lists.concat(model.collections(), free.collections()))
                .withVariables(Lists.concat(
                        model.variables(),
                        free.variables().stream()
                                .filter(variable -> !VariableEdits.isVariable(model, variable.name()))
                                .toList()));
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

    private static boolean covers(Layout existing, Layout pasted, int offset) {
        return pasted.cards().values().stream()
                .anyMatch(card -> existing.cards().values().stream()
                        .anyMatch(other -> other.x() == card.x() + offset && other.y() == card.y() + offset));
    }
}
