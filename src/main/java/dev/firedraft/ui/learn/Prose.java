package dev.firedraft.ui.learn;

import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** The Markdown of a lesson: paragraphs, headings, bullets, bold and code. Anything else is shown as it is written. */
final class Prose {
    private static final Pattern BLOCK_START =
            Pattern.compile("\\R\\s*\\R|\\R(?=[-*] |#+ )|(?<=^#{1,6} .{1,200})\\R", Pattern.MULTILINE);
    private static final Pattern SPAN = Pattern.compile("\\*\\*([^*]+)\\*\\*|`([^`]+)`");

    private Prose() {}

    static VBox of(String markdown) {
        VBox prose = Nodes.vbox("prose");
        BLOCK_START
                .splitAsStream(markdown)
                .map(block -> block.strip().replaceAll("\\s+", " "))
                .filter(block -> !block.isEmpty())
                .forEach(block -> prose.getChildren().add(block(block)));
        return prose;
    }

    private static Node block(String text) {
        if (text.matches("#+ .*")) {
            return Views.label(text.replaceFirst("#+ ", ""), "pane-title", "wrap");
        }
        return text.matches("[-*] .*")
                ? Nodes.hbox("bullet", Nodes.firmLabel("•"), Views.grow(paragraph(text.substring(2))))
                : paragraph(text);
    }

    private static TextFlow paragraph(String text) {
        TextFlow flow = new TextFlow();
        Matcher span = SPAN.matcher(text);
        int done = 0;
        while (span.find()) {
            flow.getChildren().add(run(text.substring(done, span.start()), "plain"));
            flow.getChildren().add(span.group(1) == null ? run(span.group(2), "code") : run(span.group(1), "strong"));
            done = span.end();
        }
        flow.getChildren().add(run(text.substring(done), "plain"));
        return flow;
    }

    private static Text run(String words, String style) {
        Text run = Views.styled(new Text(words), "run", style);
        return Views.legible(run, run.textProperty());
    }
}
