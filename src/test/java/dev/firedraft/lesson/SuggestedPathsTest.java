package dev.firedraft.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each lesson as its hints lead through it: by the fixes that they name, and by the edits that they spell out. */
class SuggestedPathsTest {
    private interface Move {
        Model from(Model design) throws FileProblem;
    }

    private static final String BARISTA = "{'role': 'barista', 'with': {'cafeId': 'cafe'}}";

    static Stream<Named<Integer>> lessons() {
        return IntStream.rangeClosed(1, Lessons.ALL.size())
                .mapToObj(number -> Named.of(Lessons.number(number).id(), number));
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void noMoveLosesAGoalAndTheLastMeetsThemAll(int number) throws FileProblem {
        Lesson lesson = Lessons.number(number);
        Model design = lesson.start();
        for (Move move : path(number)) {
            List<String> before = met(lesson, design);
            design = move.from(design);
            assertThat(met(lesson, design)).as(Lessons.missed(lesson, design)).containsAll(before);
        }
        assertThat(Lessons.missed(lesson, design)).isEmpty();
    }

    private static List<Move> path(int lesson) {
        return switch (lesson) {
            case 1 ->
                List.of(
                        design -> Lessons.refactored(design, "ingredients", "under"),
                        fix("embed-candidate", "Embed"),
                        design -> Lessons.refactored(design, "utensils", "under"),
                        fix("embed-candidate", "Embed"));
            case 2 -> List.of(fix("n-plus-one", ""));
            case 3 -> List.of(fix("costly-sync", ""), fix("n-plus-one", ""));
            case 4 -> List.of(fix("embed-candidate", ""), fix("query-per-parent", ""));
            case 5 ->
                List.of(
                        fix("unbounded-array", ""),
                        fix("unbounded-map", ""),
                        edit("'orderBy'", "'limit': 10, 'orderBy'"),
                        edit("{'query': 'posts/{postId}/likes'},", ""));
            case 6 -> List.of(fix("", "relation"), edit("'orderBy'", "'limit': 20, 'orderBy'"));
            case 7 -> List.of(edit("'by': 'trigger'", "'by': 'trigger', 'shards': 7"));
            case 8 ->
                List.of(
                        edit("'uses': ['__name__']", "'aggregate': [['count']]"),
                        edit("{'name': 'priceCents'", """
                            {'name': 'reviewCount', 'type': 'integer', 'derived': {'count': 'products/{productId}/reviews/{userId}', 'by': 'trigger'}},
                            {'name': 'ratingSum', 'type': 'integer', 'derived': {'sum': 'products/{productId}/reviews/{userId}', 'field': 'rating', 'by': 'trigger'}},
                            {'name': 'priceCents'"""),
                        design -> PatternEdits.update(design, "Product list", pattern -> StepEdits.remove(pattern, 1)));
            case 9 -> List.of(fix("", "Fan"));
            case 10 -> List.of(fix("offset-paging", ""), fix("needless-index", ""), fix("needless-index", ""));
            case 11 ->
                List.of(
                        edit(
                                "{'id': 'event', 'get': 'events/{eventId}', 'uses': ['seatsLeft']}, {'transaction': [",
                                "{'transaction': [{'id': 'event', 'get': 'events/{eventId}', 'uses': ['seatsLeft']}, "),
                        edit(
                                "]}, {'create': 'events/{eventId}/tickets/{ticketId}'}",
                                ", {'create': 'events/{eventId}/tickets/{ticketId}'}]}"),
                        edit(
                                "{'effect': 'email the ticket'}, ",
                                "",
                                "{ticketId}'}]}",
                                "{ticketId}'}]}, {'effect': 'email the ticket'}"));
            case 12 ->
                List.of(
                        edit(
                                "'query': 'articles', 'orderBy'",
                                "'query': 'articles', 'where': [['status', '==', 'published']], 'orderBy'"),
                        edit("['status', '==', 'draft']", "['status', '==', 'draft'], ['authorId', '==', '$uid']"),
                        edit(
                                "'query': 'notes',",
                                "'query': 'notes', 'where': [['sharedWith', 'array-contains', '$uid']],"));
            case 13 ->
                List.of(
                        edit("'read': {'owner': 'customerId'}", "'read': [{'owner': 'customerId'}, " + BARISTA + "]"),
                        edit("'update': {'role': 'barista'},", "'update': {'role': 'manager'},"),
                        edit(
                                "'enum': ['placed', 'paid', 'ready']",
                                "'enum': ['placed', 'paid', 'ready'], 'start': ['placed'], 'transitions': [{'from': 'placed', 'to': 'paid', 'by': "
                                        + BARISTA + "}, {'from': 'paid', 'to': 'ready', 'by': " + BARISTA + "}]"));
            default -> throw new AssertionError("Lesson " + lesson + " has no path here");
        };
    }

    /** The first fix on offer whose finding's rule and whose own title contain these. */
    private static Move fix(String rule, String title) {
        return design -> {
            Review review = Review.of(design, "");
            return review.findings().stream()
                    .filter(finding -> finding.rule().contains(rule))
                    .flatMap(finding -> review.fixesFor(finding).stream())
                    .filter(fix -> fix.title().contains(title))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("No such fix among " + review.findings()))
                    .apply(review.analysis())
                    .model();
        };
    }

    private static Move edit(String... pairs) {
        return design -> Lessons.rewritten(design, pairs);
    }

    private static List<String> met(Lesson lesson, Model design) {
        return Lists.map(Lists.filter(lesson.judge(design), Mark::met), Mark::goal);
    }
}
