package dev.firedraft.ui.ship;

import dev.firedraft.review.Part;
import dev.firedraft.ui.nodes.Nodes;
import java.util.Set;
import java.util.function.BiFunction;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;

/** The window's {@code --only}: both parts, or one of them. */
final class PartChoice {
    private PartChoice() {}

    /** Rules that may not leave cannot be chosen. */
    static Node row(Shipment shipment, ObjectProperty<Set<Part>> chosen) {
        boolean blocked = !shipment.review().blocking().isEmpty();
        ToggleGroup group = new ToggleGroup();
        BiFunction<String, Set<Part>, Node> option = (text, parts) -> {
            RadioButton radio = new RadioButton(text);
            radio.setToggleGroup(group);
            radio.setSelected(parts.equals(chosen.get()));
            radio.setDisable(blocked && parts.contains(Part.RULES));
            radio.selectedProperty().subscribe((before, selected) -> {
                if (selected) {
                    chosen.set(parts);
                }
            });
            return radio;
        };
        return Nodes.hbox(
                "part-choice",
                option.apply("Rules and indexes", Part.ALL),
                option.apply("Rules only", Set.of(Part.RULES)),
                option.apply("Indexes only", Set.of(Part.INDEXES)));
    }
}
