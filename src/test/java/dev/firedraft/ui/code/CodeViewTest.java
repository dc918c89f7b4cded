package dev.firedraft.ui.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.rules.TextRange;
import dev.firedraft.testing.WindowGuard;
import dev.firedraft.ui.theme.Appearance;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.scene.Scene;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

@Tag(WindowGuard.TAG)
class CodeViewTest extends ApplicationTest {
    private CodeView view;
    private CodeArea area;

    @Override
    public void start(Stage stage) {
        view = new CodeView(CodeView.Language.RULES);
        Appearance appearance = new Appearance();
        appearance.install();
        appearance.style(view);
        stage.setScene(new Scene(view, 400, 200));
        stage.show();
        area = (CodeArea) view.lookup(".code-area");
    }

    @Test
    void aTextThatEndsInALineBreakIsLitAndFollowed() throws TimeoutException {
        interact(() -> view.setText("one\ntwo\nthree\n"));
        WaitForAsyncUtils.waitFor(20, TimeUnit.SECONDS, () -> area.getLength() > 0);
        interact(() -> {
            view.light(List.of(new TextRange(4, 7)), "holds");
            view.showLine(3);
        });

        assertThat(area.getStyleOfChar(4)).contains("holds");
        assertThat(area.getStyleOfChar(0)).doesNotContain("holds");
        assertThat(area.getSelectedText()).isEqualTo("three");
    }
}
