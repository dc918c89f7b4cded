package dev.firedraft.ui.form;

import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Skin;
import javafx.scene.control.TextFormatter;
import javafx.scene.control.skin.TextAreaSkin;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;

/** A box for one line, which wraps where a text field would hide the end. Enter fires an action, as it does there. */
public final class LineArea extends GrowingArea {
    private final StackPane side = new StackPane();
    /** Whether the keyboard last left for another window, so that the typing goes on where it was. */
    private boolean leftWithWindow;

    public LineArea() {
        super(1);
        getStyleClass().add("line-area");
        setPrefColumnCount(10);
        side.setMouseTransparent(true);
        side.widthProperty().addListener(width -> fit());
        focusedProperty().addListener((property, before, focused) -> {
            if (!focused) {
                leftWithWindow = getScene() != null && equals(getScene().getFocusOwner());
                if (!leftWithWindow) {
                    deselect();
                }
            }
        });
        // What is typed after a Tab replaces the value, as it does in a text field. A click goes on to place the caret.
        focusVisibleProperty().addListener((property, before, byKeyboard) -> {
            if (byKeyboard && !leftWithWindow) {
                selectAll();
            }
        });
        setTextFormatter(new TextFormatter<>(change -> {
            change.setText(change.getText().replace('\n', ' '));
            return change;
        }));
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && !event.isAltDown()) {
                event.consume();
                fireEvent(new ActionEvent());
            }
        });
    }

    /** Puts a remark inside the box, at its right end. */
    void setRight(Node remark) {
        side.getChildren().setAll(remark);
    }

    ReadOnlyDoubleProperty rightWidthProperty() {
        return side.widthProperty();
    }

    @Override
    double margin() {
        return super.margin() + side.getWidth();
    }

    @Override
    protected Skin<?> createDefaultSkin() {
        return new SideSkin();
    }

    private final class SideSkin extends TextAreaSkin {
        SideSkin() {
            super(LineArea.this);
            getChildren().add(side);
        }

        @Override
        protected void layoutChildren(double x, double y, double width, double height) {
            double taken = snapSizeX(side.prefWidth(-1));
            super.layoutChildren(x, y, width - taken, height);
            side.resizeRelocate(x + width - taken, y, taken, height);
        }
    }
}
