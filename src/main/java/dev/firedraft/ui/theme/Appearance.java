package dev.firedraft.ui.theme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import javafx.application.Application;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.paint.Color;
import javafx.stage.Window;

/** The theme, the fonts and the presentation zoom, which every window and the diagram follow. */
public final class Appearance {
    public static final double FONT_SIZE = 13;
    private static final String THEME =
            requireNonNull(Appearance.class.getResource("theme.css")).toExternalForm();
    private static final String GENERATED = "data:text/css;base64,";
    /** Without a compositor, a popup's shadow and the outside of its round corners are drawn white. */
    private static final String OPAQUE_POPUPS = """
            .context-menu, .tooltip, .combo-box-popup > .list-view { -fx-effect: null; -fx-background-radius: 0; }
            .popup-frame { -fx-background-radius: 0 !important; }
            """;

    private final BooleanProperty dark = new SimpleBooleanProperty();
    private final DoubleProperty zoom = new SimpleDoubleProperty(1);
    private final Set<Scene> scenes = Collections.newSetFromMap(new WeakHashMap<>());
    private final ListChangeListener<Window> windowsOpening = change -> {
        while (change.next()) {
            change.getAddedSubList().stream()
                    .map(Window::getScene)
                    .filter(Objects::nonNull)
                    .forEach(this::style);
        }
    };
    private String textFamily = Fonts.text();
    private String codeFamily = Fonts.code();

    public Appearance() {
        zoom.addListener((property, before, factor) -> restyle());
    }

    public BooleanProperty darkProperty() {
        return dark;
    }

    /** For a scene, which shows it wherever a window has grown and its controls have not yet. */
    public ObservableValue<Color> background() {
        return dark.map(isDark -> isDark ? Color.web("#0d1117") : Color.WHITE);
    }

    /** 1 at a desk, more on a projector. It scales the root font, so sizes in em follow. */
    public DoubleProperty zoomProperty() {
        return zoom;
    }

    /** From now on every control uses a font that has the letters of this text. */
    public void makeLegible(String text) {
        String family = Fonts.showing(text, textFamily);
        if (!family.equals(textFamily)) {
            textFamily = family;
            codeFamily = Fonts.showing(text, codeFamily);
            restyle();
        }
    }

    /** Gives the scene of this root the product's styles, and keeps it in step from then on. */
    public void style(Parent root) {
        root.sceneProperty().subscribe(scene -> {
            if (scene != null) {
                style(scene);
            }
        });
    }

    /** Makes the application follow {@link #darkProperty}, and styles each dialog and popup as it opens. */
    public void install() {
        dark.subscribe(isDark -> Application.setUserAgentStylesheet(
                (isDark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        Window.getWindows().addListener(windowsOpening);
    }

    /** Leaves windows that open from now on alone. */
    public void uninstall() {
        Window.getWindows().removeListener(windowsOpening);
    }

    /** The sheets go on the scene, from which a popup takes them before it is measured and placed. */
    private void style(Scene scene) {
        if (!scene.getStylesheets().contains(THEME)) {
            scene.getStylesheets().addAll(0, List.of(THEME, generatedSheet()));
        }
        if (scenes.add(scene)) {
            scene.focusOwnerProperty()
                    .flatMap(owner -> owner instanceof TextInputControl box ? box.textProperty() : null)
                    .orElse("")
                    .subscribe(this::makeLegible);
        }
    }

    private void restyle() {
        String generated = generatedSheet();
        List.copyOf(scenes)
                .forEach(scene ->
                        scene.getStylesheets().replaceAll(sheet -> sheet.startsWith(GENERATED) ? generated : sheet));
    }

    /** JavaFX's CSS has no variables for fonts, and popups do not inherit theirs. */
    private String generatedSheet() {
        String css = """
                .root, .context-menu, .tooltip, .combo-box-popup { -fx-font-family: '%1$s'; -fx-font-size: %3$spx; }
                .remark { -fx-font-family: '%1$s'; }
                .axis { -fx-tick-label-font-family: '%1$s'; }
                .code-view .code-area, .code-view .lineno { -fx-font-family: '%2$s'; }
                .code-view .lineno { -fx-font-style: normal; -fx-font-size: %4$spx; }
                .ikonli-font-icon { -fx-icon-size: %5$spx; }
                """.formatted(
                        textFamily,
                        codeFamily,
                        FONT_SIZE * zoom.get(),
                        (FONT_SIZE - 1) * zoom.get(),
                        Math.round((FONT_SIZE + 1) * zoom.get()));
        String popups = Platform.isSupported(ConditionalFeature.TRANSPARENT_WINDOW) ? "" : OPAQUE_POPUPS;
        return GENERATED + Base64.getEncoder().encodeToString((css + popups).getBytes(UTF_8));
    }
}
