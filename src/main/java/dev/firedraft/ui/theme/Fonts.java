package dev.firedraft.ui.theme;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.text.Font;

/** The bundled font families, and stand-ins for Korean. JavaFX takes only one name for a font, so the choice is made here. */
public final class Fonts {
    private static final String TEXT = load("System", "Inter-Regular.otf", "Inter-Bold.otf");
    private static final String CODE = load("Monospaced", "JetBrainsMono-Regular.ttf", "JetBrainsMono-Bold.ttf");
    private static final Pattern HANGUL = Pattern.compile("\\p{IsHangul}");

    private Fonts() {}

    public static String text() {
        return TEXT;
    }

    public static String code() {
        return CODE;
    }

    /** On Linux, JavaFX falls back to another font for Chinese and Japanese but draws Korean as boxes. */
    public static String showing(String text, String preferred) {
        if (!HANGUL.matcher(text).find()) {
            return preferred;
        }
        String korean = first(preferred, "Noto Sans CJK KR", "NanumGothic");
        return preferred.equals(code()) ? first(korean, "Noto Sans Mono CJK KR", "NanumGothicCoding") : korean;
    }

    /** CSS for a control that shows the designer's own words, in whatever script. */
    public static String styleFor(String text) {
        return "-fx-font-family: '" + showing(text, text()) + "';";
    }

    /** A letter of the text that {@link #showing} would change the font for; empty where there is none. */
    public static String hardLetterIn(String text) {
        Matcher letter = HANGUL.matcher(text);
        return letter.find() ? letter.group() : "";
    }

    private static String first(String fallback, String... wanted) {
        return Stream.of(wanted)
                .filter(Font.getFamilies()::contains)
                .findFirst()
                .orElse(fallback);
    }

    /** The files' family. JavaFX loads a font through a temporary file, so a full disk leaves only the fallback. */
    private static String load(String fallback, String... files) {
        String family = fallback;
        for (String file : files) {
            try (InputStream bytes = requireNonNull(Fonts.class.getResourceAsStream("fonts/" + file))) {
                Font font = Font.loadFont(bytes, Appearance.FONT_SIZE);
                if (font == null) {
                    return fallback;
                }
                family = font.getFamily();
            } catch (IOException unreadable) {
                return fallback;
            }
        }
        return family;
    }
}
