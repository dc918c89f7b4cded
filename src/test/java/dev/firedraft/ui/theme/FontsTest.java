package dev.firedraft.ui.theme;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.ui.diagram.view.CanvasSurface;
import dev.firedraft.ui.window.WholeWindow;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FontsTest extends WholeWindow {
    @Test
    void theWindowIsSetInTheBundledFonts() {
        assertThat(control("RECENT", Label.class).getFont().getName()).startsWith("Inter");
        assertThat(Font.font(Fonts.text(), FontWeight.BOLD, 13).getName()).isEqualTo("Inter Bold");
        assertThat(Font.font(Fonts.code(), FontWeight.BOLD, 13).getName()).isEqualTo("JetBrains Mono Bold");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "timestamp",
                "not indexed",
                "unbounded",
                "→ restaurants",
                "count × 10",
                "copy, kept in sync",
                "пользователи"
            })
    void theRoomThatACardKeepsHoldsItsText(String text) {
        for (TextStyle style : List.of(TextStyle.TITLE, TextStyle.BODY, TextStyle.BADGE, TextStyle.NAME)) {
            Text drawn = new Text(text);
            drawn.setFont(Font.font(
                    CanvasSurface.family(text, style),
                    style.bold() ? FontWeight.BOLD : FontWeight.NORMAL,
                    style.size()));

            assertThat(drawn.getLayoutBounds().getWidth())
                    .as("%s", style)
                    .isLessThanOrEqualTo(TextMeasure.ESTIMATE.width(text, style));
        }
    }
}
