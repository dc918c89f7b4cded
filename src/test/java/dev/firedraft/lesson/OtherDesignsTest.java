package dev.firedraft.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sound designs that are not the lesson's own solution. */
class OtherDesignsTest {
    @Test
    void tasksCanGoToTheRoot() throws FileProblem {
        Lesson lesson = Lessons.number(4);

        Model design = Lessons.rewritten(
                lesson.solution(),
                "'query': 'projects/{projectId}/tasks'",
                "'query': 'tasks', 'where': [['project', '==', '$projectId'], ['team', 'array-contains', '$uid']]",
                "'queryGroup'",
                "'query'",
                "projects/{projectId}/tasks",
                "tasks",
                "{'typical': 100, 'max': 20000}",
                "6000000",
                "{'name': 'dueAt',",
                "{'name': 'project', 'type': 'string', 'references': 'projects/{projectId}'}, {'name': 'team', 'type': 'array'}, {'name': 'dueAt',",
                "{'document': 'projects/{projectId}', 'member': 'members'}",
                "{'member': 'team'}");

        assertThat(Lessons.missed(lesson, design)).isEmpty();
    }

    @Test
    void aRelationNeedsNoCopies() throws FileProblem {
        Lesson lesson = Lessons.number(6);
        Review review = Review.of(lesson.start(), "");
        Model design = review.fixesFor(review.findings().get(0)).stream()
                .filter(fix -> fix.title().contains("relation"))
                .findFirst()
                .orElseThrow()
                .apply(review.analysis())
                .model();

        assertThat(Lessons.missed(lesson, Lessons.rewritten(design, "'orderBy'", "'limit': 20, 'orderBy'")))
                .isEmpty();
    }

    @Test
    void theArrayCanGoToTheShortSide() throws FileProblem {
        Model design = Models.of("""
            'collections': [
              {'path': 'students/{studentId}', 'count': 400000, 'id': 'uid', 'access': {'read': 'signedIn', 'update': {'owner': '{studentId}'}}, 'fields': [
                {'name': 'name', 'type': 'string', 'size': 16},
                {'name': 'takes', 'type': 'array', 'items': {'type': 'string', 'references': 'courses/{courseId}'},
                 'length': {'typical': 5, 'limit': 60}, 'perTarget': {'typical': 1000, 'max': 150000}}]},
              {'path': 'courses/{courseId}', 'count': 2000, 'access': {'read': 'signedIn'}, 'fields': [{'name': 'title', 'type': 'string', 'size': 40}]}],
            'patterns': [
              {'name': 'My courses', 'perDay': 40000, 'steps': [{'id': 'me', 'get': 'students/{studentId}', 'with': {'studentId': '$uid'}},
                {'query': 'courses', 'where': [['__name__', 'in', '$me.takes']], 'chunkSize': 30}]},
              {'name': 'Class list', 'perDay': 4000, 'steps': [{'query': 'students', 'where': [['takes', 'array-contains', '$course']], 'limit': 20}]},
              {'name': 'Enrol', 'perDay': 2000, 'steps': [{'update': 'students/{studentId}', 'with': {'studentId': '$uid'}, 'fields': ['takes']}]}]""");

        assertThat(Lessons.missed(Lessons.number(6), design)).isEmpty();
    }

    @Test
    void collectionsAndFieldsCanBeRenamedAndCopiesCanBeSnapshots() throws FileProblem {
        Lesson lesson = Lessons.number(2);
        Model design = Lessons.rewritten(
                lesson.solution(),
                "posts",
                "stories",
                "'title'",
                "'headline'",
                "authorName",
                "byline",
                ", 'sync': 'trigger'",
                "");

        assertThat(Lessons.missed(lesson, design)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "2, snapshot, true",
        "7, shards, true",
        "9, Fan, true",
        "8, group query, false",
        "8, pages of, false",
        "8, summary, false"
    })
    void aFixKeepsTheAppWhetherOrNotItIsEnough(int number, String partOfTitle, boolean enough) {
        Lesson lesson = Lessons.number(number);
        Review review = Review.of(lesson.start(), "");
        Refactoring fix = review.findings().stream()
                .flatMap(finding -> review.fixesFor(finding).stream())
                .filter(each -> each.title().contains(partOfTitle))
                .findFirst()
                .orElseThrow();

        String missed = Lessons.missed(lesson, fix.apply(review.analysis()).model());

        assertThat(missed).doesNotContain(Lesson.SAME_APP);
        assertThat(missed.isEmpty()).as(missed).isEqualTo(enough);
    }

    @Test
    void triggersCannotBeMadeCheaperByAPrice() {

        Lesson lesson = Lessons.number(2);

        assertThat(Lessons.missed(lesson, lesson.solution().withPrices(Map.of(Rate.TRIGGERS, new Amount("0.4")))))
                .contains("the prices and the assumptions must stay");
    }
}
