package dev.firedraft.ui.code;

import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import java.util.Collection;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyledDocument;

/** Text to read and copy. It is highlighted off the UI thread, and keeps its place when it is replaced. */
public final class CodeView extends StackPane {
    public enum Language {
        RULES,
        JSON,
        DIFF,
        PLAIN
    }

    private final Language language;
    private final CodeArea area = new CodeArea();
    private final LatestOnly<StyledDocument<Collection<String>, String, Collection<String>>> documents =
            new LatestOnly<>(this::show);
    private String text = "";

    public CodeView(Language language) {
        this.language = language;
        Nodes.style(this, "code-view", "code.css");
        area.setEditable(false);
        area.setUndoManager(null);
        area.accessibleTextProperty().bind(accessibleTextProperty());
        if (language == Language.RULES || language == Language.JSON) {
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

    public String getText() {
        return text;
    }

    public void setText(String shown) {
        if (!shown.equals(text)) {
            text = shown;
            documents.submit(() -> Highlighter.document(language, shown));
        }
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
        area.replace(document);
        area.moveTo(0);
        area.scrollYToPixel(scrolled);
    }
}
