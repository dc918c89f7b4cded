package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.review.Checks;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** The refactorings that a place allows, for exploring with no finding. They are worked out off the UI thread. */
public record RefactorMenu(Workbench bench) {
    private record Found(Analysis analysis, Place place, List<Offer> offers) {}

    public void offerForSelection() {
        bench.session().selection().place().ifPresent(place -> find(place, found -> offer(found, "")));
    }

    /** A submenu that fills in while its parent is open. */
    public MenuItem menuAt(Place place) {
        Menu menu = new Menu("Refactor");
        menu.setDisable(true);
        find(place, found -> {
            for (Offer offer : found.offers()) {
                menu.getItems().add(Menus.item(offer.title() + "…", () -> offer(found, offer.title())));
            }
            menu.setDisable(found.offers().isEmpty());
        });
        return menu;
    }

    private void find(Place place, Consumer<Found> receiver) {
        // The session's own analysis may be an edit behind.
        Model model = bench.model();
        String scenario = bench.session().scenarioProperty().get();
        new LatestOnly<>(receiver).submit(() -> {
            Analysis analysis = Analysis.of(model, scenario);
            return new Found(
                    analysis,
                    place,
                    Offer.among(Checks.refactoringsAt(analysis, place), analysis)
                            .toList());
        });
    }

    private void offer(Found found, String first) {
        String place = found.place().describe();
        if (found.offers().isEmpty()) {
            bench.say("No refactoring applies to " + place + ".");
        } else {
            FixDialog.show(
                    bench.session(), bench.dialogs(), "Refactor " + place, found.analysis(), found.offers(), first);
        }
    }
}
