package dev.firedraft.ui.fixes;

import dev.firedraft.support.Figures;
import dev.firedraft.ui.form.Views;
import javafx.scene.control.Label;

/** What a change does to the monthly bill. */
public final class CostChip {
    private CostChip() {}

    public static Label of(double usdMore) {
        return Views.firm(
                usdMore == 0
                        ? Views.label("same bill", "chip", "plain")
                        : Views.label(
                                Figures.usdChange(usdMore) + " / month", "chip", usdMore < 0 ? "success" : "warning"));
    }
}
