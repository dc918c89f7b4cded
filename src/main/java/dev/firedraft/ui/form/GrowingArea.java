package dev.firedraft.ui.form;

import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;

/** A text area that is as tall as its text, up to a point, and that Tab leaves as it leaves any other box. */
public sealed class GrowingArea extends TextArea permits LineArea {
    private static final int MOST_LINES = 14;

    private final Text ruler = new Text();
    private final int fewestLines;

    public GrowingArea(int fewestLines) {
        this.fewestLines = fewestLines;
        setWrapText(true);
        setPrefRowCount(fewestLines);
        setMinHeight(USE_PREF_SIZE);
        InvalidationListener changed = source -> fit();
        textProperty().addListener(changed);
        widthProperty().addListener(changed);
        fontProperty().addListener(changed);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isControlDown()) {
                event.consume();
                fireEvent(new KeyEvent(
                        KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, event.isShiftDown(), true, false, false));
            }
        });
    }

    /** The part of its width that the text cannot have. */
    double margin() {
        return getFont().getSize() + 6;
    }

    final void fit() {
        ruler.setFont(getFont());
        ruler.setText("x");
        double line = ruler.getLayoutBounds().getHeight();
        ruler.setWrappingWidth(Math.max(0, getWidth() - margin()));
        ruler.setText(getText());
        int lines = (int) Math.round(ruler.getLayoutBounds().getHeight() / line);
        int rows = Math.max(fewestLines, Math.min(MOST_LINES, lines));
        if (rows != getPrefRowCount()) {
            setPrefRowCount(rows);
            // The width comes in the middle of a layout, which is deaf to a new height.
            Platform.runLater(this::requestLayout);
        }
    }
}
