package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.figures.Heat;
import dev.firedraft.diagram.figures.Readings;
import dev.firedraft.diagram.figures.Spotlight;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a diagram is drawn, apart from where things are.
 *
 * @param selectedField within the one selected card
 */
public record Look(
        Colours palette,
        Readings readings,
        Map<PathTemplate, Heat.Glow> heat,
        Spotlight spotlight,
        Set<Item> selected,
        @Nullable FieldPath selectedField) {
    public static Look plain(Colours palette, Readings readings) {
        return new Look(palette, readings, Map.of(), Spotlight.NONE, Set.of(), null);
    }

    public Look unselected() {
        return new Look(palette, readings, heat, spotlight, Set.of(), null);
    }

    Ink ink(Colours.Role role) {
        return palette.ink(role);
    }

    public boolean lights(Item item) {
        return selected.contains(item)
                || (item instanceof Item.OfCard card && spotlight.cards().contains(card.path()));
    }

    /** A line of the selected pattern, of the selected field, or of the one selected card. */
    boolean lights(Edge edge) {
        return spotlight.lights(edge) || (selected.size() == 1 && (isSelected(edge.from()) || isSelected(edge.to())));
    }

    private boolean isSelected(Edge.End end) {
        return selected.contains(new Item.OfCard(end.card()))
                && (selectedField == null || selectedField.equals(end.field()));
    }
}
