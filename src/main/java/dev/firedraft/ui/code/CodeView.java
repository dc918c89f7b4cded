package dev.firedraft.ui.code;

import dev.firedraft.rules.TextRange;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import java.util.Collection;
import java.util.List;
import java.util.function.IntUnaryOperator;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.richtext.model.TwoDimensional;
import org.jspecify.annotations.Nullable;

/** Text to read and copy. It is highlighted off the UI thread, and keeps its place when it is replaced. */
public final class CodeView extends StackPane {
    public enum Language {
        RULES,
        JSON,
        TYPESCRIPT,
        DIFF,
        PLAIN
    }

    private final Language language;
    private final CodeArea area = new CodeArea();
    private final LatestOnly<StyledDocument<Collection<String>, String, Collection<String>>> documents =
            new LatestOnly<>(this::show);
    private String text = "";
    /** The line to select once the text is on show; 0 for none. */
    private int wanted;

    private List<TextRange> lit = List.of();
    private String light = "";
    private @Nullable StyledDocument<Collection<String>, String, Collection<String>> plain;

    public CodeView(Language language) {
        this.language = language;
        Nodes.style(this, "code-view", "code.css");
        area.setEditable(false);
        area.setUndoManager(null);
        area.accessibleTextProperty().bind(accessibleTextProperty());
        if (language != Language.DIFF && language != Language.PLAIN) {
            area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        }
        MenuItem copy = new MenuItem("Copy");
        copy.setOnAction(event -> area.copy());
        copy.disableProperty().bind(area.selectionProperty().map(range -> range.getLength() == 0));
        MenuItem copyAll = new MenuItem("Copy All");
        copyAll.setOnAction(event -> copyAll());
        area.setContextMenu(new ContextMenu(copy, copyAll));
        getChildren().add(new VirtualizedScrollPane<>(area));
        setMinSize(0, 0);
    }

    /** For a narrow place, where the end of a line matters. */
    public CodeView wrapping() {
        area.setWrapText(true);
        return this;
    }

    public String getText() {
        return text;
    }

    public void setText(String shown) {
        if (!shown.equals(text)) {
            text = shown;
            documents.submit(() -> Highlighter.document(language, shown));
        }
    }

    /** For a next text that is not a new version of this one. */
    public void startAtTop() {
        area.scrollXToPixel(0);
        area.scrollYToPixel(0);
    }

    /** Selects a line, counted from 1, and scrolls to it. */
    public void showLine(int line) {
        wanted = line;
        if (!text.isEmpty() && isOnShow()) {
            selectWanted();
        }
    }

    /** Gives these parts of the text a style, in place of any that had one, and scrolls to the first. */
    public void light(List<TextRange> parts, String style) {
        boolean same = parts.equals(lit) && style.equals(light);
        lit = parts;
        light = style;
        if (!same && plain != null) {
            show(plain);
        }
    }

    private void showLit() {
        // The area has one character for the end of a line.
        IntUnaryOperator position = at -> text.substring(0, text.offsetByCodePoints(0, at))
                .replace("\r\n", "\n")
                .length();
        List<TextRange> parts =
                isOnShow() ? Lists.filter(lit, part -> part.end() <= text.codePointCount(0, text.length())) : List.of();
        for (TextRange part : parts) {
            int start = position.applyAsInt(part.start());
            area.setStyleSpans(
                    start,
                    area.getStyleSpans(start, position.applyAsInt(part.end()))
                            .mapStyles(styles -> Lists.append(List.copyOf(styles), light)));
        }
        parts.stream()
                .findFirst()
                .ifPresent(first -> area.showParagraphAtTop(Math.max(
                        0,
                        area.offsetToPosition(position.applyAsInt(first.start()), TwoDimensional.Bias.Forward)
                                        .getMajor()
                                - 2)));
    }

    /** The area gets the text a little later, and without the line break at its end. */
    private boolean isOnShow() {
        return area.getText().equals(String.join("\n", text.lines().toList()));
    }

    private void selectWanted() {
        if (wanted > 0 && wanted <= area.getText().lines().count()) {
            area.selectRange(wanted - 1, area.getParagraphLength(wanted - 1), wanted - 1, 0);
            area.showParagraphAtCenter(wanted - 1);
        }
        wanted = 0;
    }

    public void copyAll() {
        Nodes.copyToClipboard(text);
    }

    @Override
    public void requestFocus() {
        area.requestFocus();
    }

    private void show(StyledDocument<Collection<String>, String, Collection<String>> document) {
        double scrolled = area.getEstimatedScrollY();
        plain = document;
        area.replace(document);
        area.moveTo(0);
        if (lit.isEmpty()) {
            area.scrollYToPixel(scrolled);
        }
        showLit();
        selectWanted();
    }
}
