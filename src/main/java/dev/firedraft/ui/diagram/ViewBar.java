package dev.firedraft.ui.diagram;

import dev.firedraft.diagram.figures.Heat;
import dev.firedraft.support.Words;
import dev.firedraft.ui.diagram.view.Arranger;
import dev.firedraft.ui.diagram.view.Camera;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** The buttons in the diagram's corner: zoom, fit, arrange and heat. */
final class ViewBar extends HBox {
    ViewBar(Camera camera, Arranger arranger, ObjectProperty<Heat> heat) {
        getStyleClass().add("view-bar");
        Button percent = button("", "Zoom to 100 %", "zoom-actual", () -> camera.zoomTo(1));
        percent.textProperty()
                .bind(camera.viewportProperty().map(view -> Math.round(camera.statedZoom() * 100) + " %"));
        Button arrange = button("Arrange", "Arrange all cards", "arrange", arranger::arrange);
        arrange.textProperty().bind(arranger.busyProperty().map(busy -> busy ? "Arranging…" : "Arrange"));
        getChildren()
                .addAll(
                        button("−", "Zoom out", "zoom-out", camera::zoomOut),
                        percent,
                        button("+", "Zoom in", "zoom-in", camera::zoomIn),
                        button("Fit", "Show the whole diagram", "fit", camera::fit),
                        arrange,
                        heatMenu(heat));
    }

    private static Button button(String text, String purpose, String name, Runnable action) {
        Button button = new Button(text);
        button.setId("diagram-" + name);
        button.setAccessibleText(purpose);
        button.setTooltip(new Tooltip(purpose));
        button.setMinWidth(USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    private static MenuButton heatMenu(ObjectProperty<Heat> heat) {
        MenuButton menu = new MenuButton();
        menu.setId("diagram-heat");
        menu.setPopupSide(javafx.geometry.Side.TOP);
        menu.textProperty().bind(heat.map(shown -> "Heat: " + Words.of(shown)));
        ToggleGroup group = new ToggleGroup();
        for (Heat kind : Heat.values()) {
            RadioMenuItem item = new RadioMenuItem(
                    switch (kind) {
                        case OFF -> "Off";
                        case COST -> "Cost a month";
                        case WRITES -> "Writes and deletes a day";
                        case SIZE -> "Size of documents and indexes";
                    });
            item.setToggleGroup(group);
            item.setSelected(kind == heat.get());
            item.setOnAction(event -> heat.set(kind));
            menu.getItems().add(item);
        }
        return menu;
    }
}
