package dev.firedraft.lesson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.structure.StructureRefactorings;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import java.util.List;

/** The built-in lessons, and ways to change their models as a learner would. */
public final class Lessons {
    public static final List<Lesson> ALL = LessonFiles.bundled();

    private Lessons() {}

    public static Lesson number(int number) {
        return ALL.get(number - 1);
    }

    /** Each goal that is missed, with its remarks; empty for a pass. */
    static String missed(Lesson lesson, Model design) {
        return lesson.judge(design).stream()
                .filter(mark -> !mark.met())
                .map(mark -> mark.goal() + ": " + String.join(" ", mark.notes()))
                .collect(joining("\n"));
    }

    /** Changes the model's file, on one line and with single quotes: pairs of an old text and its replacement. */
    static Model rewritten(Model model, String... pairs) throws FileProblem {
        String text = ModelFiles.text(model).replaceAll("\\s+", " ").replaceAll("(?<=[\\[{]) | (?=[]}])", "");
        for (int at = 0; at < pairs.length; at += 2) {
            String old = pairs[at].replace('\'', '"');
            assertThat(text).contains(old);
            text = text.replace(old, pairs[at + 1].replace('\'', '"'));
        }
        return ModelFiles.parse("design", text.getBytes(UTF_8)).model();
    }

    /** By an item of a collection's Refactor menu. */
    static Model refactored(Model design, String collectionId, String partOfTitle) {
        Analysis analysis = Analysis.of(design, "");
        List<Refactoring> moves = StructureRefactorings.at(
                analysis, Place.of(analysis.catalog().group(collectionId).get(0).path()));
        assertThat(moves).map(Refactoring::title).anyMatch(title -> title.contains(partOfTitle));
        return moves.stream()
                .filter(move -> move.title().contains(partOfTitle))
                .findFirst()
                .orElseThrow()
                .apply(analysis)
                .model();
    }
}
