package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.Hit;
import dev.firedraft.diagram.figures.Narration;
import dev.firedraft.ui.theme.Fonts;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Cursor;
import javafx.scene.control.Tooltip;

/** What shows under a resting pointer: a card's handles, and a tooltip with what the card has no room for. */
public final class Hover {
    private final Sheet sheet;
    private final Supplier<Narration> narration;
    private final Tooltip tooltip = new Tooltip();
    private Hit shown = new Hit.Nothing();

    public Hover(Board board, Sheet sheet, Supplier<Narration> narration) {
        this.sheet = sheet;
        this.narration = narration;
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(420);
        tooltip.setShowDuration(javafx.util.Duration.seconds(30));
        board.diagramProperty().addListener((property, before, now) -> clear());
    }

    public void clear() {
        over(new Hit.Nothing());
    }

    public void over(Hit hit) {
        if (hit.equals(shown)) {
            return;
        }
        shown = hit;
        sheet.showHover(hit instanceof Hit.Nothing ? null : cues -> cues.hover(hit));
        boolean clickable = hit instanceof Hit.OnHandle || (hit instanceof Hit.OnRow row && row.onFold());
        sheet.setCursor(clickable ? Cursor.HAND : Cursor.DEFAULT);
        Tooltip.uninstall(sheet, tooltip);
        tooltip.hide();
        words(hit).ifPresent(text -> {
            tooltip.setText(text);
            tooltip.setStyle(Fonts.styleFor(text));
            Tooltip.install(sheet, tooltip);
        });
    }

    private Optional<String> words(Hit hit) {
        if (hit instanceof Hit.OnRow on) {
            return Optional.of(narration.get().of(on.card(), on.index()));
        }
        if (hit instanceof Hit.Body on) {
            return Optional.of(narration.get().of(on.card()));
        }
        return hit instanceof Hit.OnLine on
                ? Optional.of(narration.get().of(on.line().edge()))
                : Optional.empty();
    }
}
