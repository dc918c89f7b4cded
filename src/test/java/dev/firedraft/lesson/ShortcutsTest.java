package dev.firedraft.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes that bring a figure down by giving the app less than it needs. */
class ShortcutsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        1  | solution | {'name': 'amount', 'type': 'string', 'size': {'typical': 6, 'max': 20}} | {'name': 'x', 'type': 'boolean'} | ingredients.amount is no longer stored
        1  | solution | 'typical': 10, 'limit': 40     | 'typical': 10, 'limit': 12        | One of the recipes can have 40 ingredients
        1  | solution | 'typical': 900                 | 'typical': 9                      | recipes.method takes 900 B
        1  | start    | 'name': 'Recipes'              | 'name': 'R', 'prices': {'reads': 0} | the prices and the assumptions must stay
        2  | solution | 'copyOf': {'via': 'authorId', 'field': 'name', 'sync': 'trigger'}, | "" | Front page no longer reads users.name
        2  | solution | 'orderBy': [['createdAt', 'desc']], | ""                           | no longer chooses its posts by posts.createdAt
        2  | start    | 'limit': 20}                   | 'limit': 10}                      | needs posts.title 20 times a call, and gets to 10
        3  | solution | 'field': 'name', 'sync': 'trigger' | 'field': 'name'               | no longer shows users.name as it is today
        3  | solution | 'read': {'owner': 'accountId'} | 'read': 'signedIn'                | orders shows a copy of private accounts
        4  | solution | 'where': [['assigneeId', '==', '$uid']], | ""                      | no longer chooses its tasks by users
        5  | start    | 'max': 'unbounded'             | 'limit': 200                      | can have any number of comments
        5  | solution | 'create': {'owner': '{userId}'} | 'write': 'anyone'                | Anyone can create
        6  | start    | 'typical': 1000, 'max': 150000 | 'typical': 1000, 'max': 1000      | One of the courses can have 150,000 studentIds
        6  | solution | 'students * 5'                 | 1000                              | enrolments holds 1,000. State its count
        7  | start    | 'skew': 0.1                    | 'skew': 0.001                     | the assumptions must stay
        7  | start    | 'derived': {'count': 'videos/{videoId}/likes/{userId}', 'by': 'trigger'} | 'optional': true | no longer gets the number of likes
        7  | solution | 'uses': ['title', 'likeCount'] | 'uses': ['title']                 | no longer gets the number of likes
        7  | solution | 'shards': 8                    | 'shards': 100                     | Now 101 reads
        8  | start    | 'uses': ['__name__']           | 'returns': 5                      | Now 200,000 reads
        8  | start    | 'uses': ['__name__']           | 'limit': 400                      | Nightly report no longer gets the number of reviews
        8  | solution | 'aggregate': [['count']]       | 'where': [['rating', '==', 5]], 'aggregate': [['count']] | no longer gets the number of reviews
        9  | start    | 'where': [['authorId', 'in', '$following.followedId']], | ""       | no longer chooses its posts by follows
        9  | start    | 'uses': ['followedId']         | 'limit': 1                        | no longer chooses its posts by follows
        9  | solution | {'create': 'posts/{postId}'}   | {'update': 'posts/{postId}'}      | Publish a post no longer adds to posts
        10 | solution | , 'cursor': true               | ""                                | can no longer start at a later page
        11 | solution | 'transaction'                  | 'batch'                           | which is no transaction
        12 | start    | 'read': {'member': 'sharedWith'} | 'read': 'signedIn'              | lets every signed-in user read notes
        12 | start    | {'field': 'status', 'equals': 'published'} | 'anyone'              | lets anyone read articles
        12 | start    | 'read': {'member': 'sharedWith'} | 'read': {'custom': 'true'}      | lets anyone read notes
        12 | start    | 'anonymous'                    | 'server'                          | Front page must keep its actor
        """)
    void isMissedWithItsReason(int number, String from, String old, String replacement, String reason)
            throws FileProblem {
        Lesson lesson = Lessons.number(number);
        Model design = Lessons.rewritten(from.equals("start") ? lesson.start() : lesson.solution(), old, replacement);

        assertThat(Lessons.missed(lesson, design)).contains(reason);
    }
}
