package dev.firedraft.ui.diagram;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.diagram.gesture.ContextMenus;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Fonts;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;

/** The patterns that touch the selected collection, dearest first. A click lights one on the diagram. */
final class PatternStrip extends HBox {
    private static final int MOST_SHOWN = 3;
    private static final int MOST_IN_MENU = 25;

    private final Session session;

    PatternStrip(Session session) {
        this.session = session;
        getStyleClass().add("pattern-strip");
        session.selectionProperty().addListener((property, before, now) -> refill());
        session.reviewProperty().addListener((property, before, now) -> refill());
        refill();
    }

    private void refill() {
        Analysis analysis = session.review().analysis();
        List<PathTemplate> selected = session.selection().collections();
        List<PatternEstimate> patterns = selected.size() != 1
                ? List.of()
                : analysis.patternsTouching(selected.get(0)).stream()
                        .map(pattern ->
                                Map.entry(pattern, -analysis.cost(pattern).monthlyUsd()))
                        .sorted(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .toList();
        setVisible(!patterns.isEmpty());
        getChildren().setAll(Views.firm(new Label("Used by")));
        for (PatternEstimate pattern : Lists.take(patterns, MOST_SHOWN)) {
            Button button = new Button(
                    pattern.pattern().name() + " · " + pattern.perCall().brief());
            button.setMnemonicParsing(false);
            button.setStyle(Fonts.styleFor(button.getText()));
            button.setOnAction(event -> light(pattern));
            getChildren().add(button);
        }
        if (patterns.size() > MOST_SHOWN) {
            MenuButton more = Views.firm(new MenuButton((patterns.size() - MOST_SHOWN) + " more"));
            for (PatternEstimate pattern : Lists.take(patterns.subList(MOST_SHOWN, patterns.size()), MOST_IN_MENU)) {
                more.getItems().add(ContextMenus.item(pattern.pattern().name(), () -> light(pattern)));
            }
            int rest = patterns.size() - MOST_SHOWN - MOST_IN_MENU;
            if (rest > 0) {
                more.getItems().add(Menus.disabled(new MenuItem("and " + rest + " that cost less"), true));
            }
            getChildren().add(more);
        }
    }

    private void light(PatternEstimate pattern) {
        session.select(new Selection.OfPattern(pattern.pattern().name()));
    }
}
