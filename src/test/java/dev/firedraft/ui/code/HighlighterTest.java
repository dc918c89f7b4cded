package dev.firedraft.ui.code;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HighlighterTest {
    @Test
    void typeScriptsWordsAreKeywordsOnlyWhereTheyAreNoNames() {
        String line = "const a: Post = { type: x.from, 한as: `if`, ...await load('//') }; // new";

        assertThat(Highlighter.document(CodeView.Language.TYPESCRIPT, line)
                        .getParagraph(0)
                        .getStyledSegments())
                .filteredOn(piece -> !piece.getStyle().isEmpty())
                .map(piece -> piece.getSegment() + " " + String.join("", piece.getStyle()))
                .containsExactly(
                        "const keyword",
                        "Post name",
                        "`if` string",
                        "await keyword",
                        "load call",
                        "'//' string",
                        "// new comment");
    }
}
