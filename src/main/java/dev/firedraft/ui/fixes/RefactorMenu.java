package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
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
    private record Found(Analysis analysis, Place place, List<Refactoring> refactorings) {}

    public void offerForSelection() {
        bench.session().selection().place().ifPresent(place -> find(place, found -> offer(found, 0)));
    }

    /** A submenu that fills in while its parent is open. */
    public MenuItem menuAt(Place place) {
        Menu menu = new Menu("Refactor");
        menu.setDisable(true);
        find(place, found -> {
            for (Refactoring refactoring : found.refactorings()) {
                int index = menu.getItems().size();
                menu.getItems().add(Menus.item(refactoring.title() + "…", () -> offer(found, index)));
            }
            menu.setDisable(found.refactorings().isEmpty());
        });
        return menu;
    }

    private void find(Place place, Consumer<Found> receiver) {
        // The session's own analysis may be an edit behind.
        Model model = bench.model();
        String scenario = bench.session().scenarioProperty().get();
        new LatestOnly<>(receiver).submit(() -> {
            Analysis analysis = Analysis.of(model, scenario);
            return new Found(analysis, place, Checks.refactoringsAt(analysis, place));
        });
    }

    private void offer(Found found, int first) {
        String place = found.place().describe();
        if (found.refactorings().isEmpty()) {
            bench.say("No refactoring applies to " + place + ".");
        } else {
            FixDialog.show(
                    bench.session(),
                    bench.dialogs(),
                    "Refactor " + place,
                    found.analysis(),
                    found.refactorings(),
                    first);
        }
    }
}
