package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.model.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnboundedArrayTest {
    private static final Case FOLLOWERS = new Case("unbounded-array", """
    'collections': [{'path': 'users/{userId}', 'id': 'uid', 'count': 1000, 'fields': [
        {'name': 'name', 'type': 'string', 'size': 20},
        {'name': 'followers', 'type': 'array', 'length': {'typical': 200, 'max': 'unbounded'},
         'items': {'type': 'string', 'size': 28, 'references': 'users/{userId}'}}],
      'access': {'read': 'signedIn', 'create': {'owner': '{userId}'}, 'delete': {'owner': '{userId}'},
        'update': [{'owner': '{userId}', 'fields': ['name']}, {'signedIn': true, 'fields': ['followers']}]}}],
    'patterns': [
      {'name': 'Join', 'steps': [{'create': 'users/{userId}', 'with': {'userId': '$uid'}}]},
      {'name': 'Name', 'steps': [{'get': 'users/{userId}', 'uses': ['name']}]},
      {'name': 'Followers', 'steps': [{'get': 'users/{userId}', 'uses': ['name', 'followers']}]},
      {'name': 'Followed', 'steps': [{'query': 'users', 'where': [['followers', 'array-contains', '$uid']], 'limit': 20, 'uses': ['name']}]},
      {'name': 'Follow', 'steps': [{'update': 'users/{userId}', 'values': {'followers': {'arrayUnion': ['$uid']}}}]},
      {'name': 'Unfollow', 'steps': [{'update': 'users/{userId}', 'values': {'followers': {'arrayRemove': ['$uid']}}}]},
      {'name': 'Leave', 'steps': [{'delete': 'users/{userId}', 'with': {'userId': '$uid'}}]}]""");
    private static final Case HISTORY = new Case("unbounded-array", """
    'collections': [{'path': 'tickets/{ticketId}', 'count': 500, 'fields': [
        {'name': 'ownerId', 'type': 'string', 'size': 28},
        {'name': 'history', 'type': 'array', 'length': {'typical': 8}, 'items': {'type': 'map', 'fields': [
          {'name': 'at', 'type': 'timestamp'}, {'name': 'what', 'type': 'string', 'size': 50}]}}],
      'access': {'read': {'owner': 'ownerId'}, 'write': {'owner': 'ownerId'}}}],
    'patterns': [
      {'name': 'Open', 'steps': [{'get': 'tickets/{ticketId}'}]},
      {'name': 'Log', 'steps': [{'update': 'tickets/{ticketId}', 'values': {'history': {'arrayUnion': [{'at': '$now', 'what': '$what'}]}}}]}]""");

    @Test
    void saysAtHowManyTheDocumentIsFull() {
        // The name takes 6 + 29 + 16, the fields 5 + 21 and 10, and a document 32: (1,048,576 − 119) / 29 = 36,153.
        assertThat(FOLLOWERS.finding().message())
                .contains("users.followers grows without bound", "passes 1 MiB at about 36,000 followers");
    }

    @Test
    void aWorstCaseOrALimitIsQuiet() {
        FOLLOWERS.with("'max': 'unbounded'", "'max': 5000").assertQuiet();
        FOLLOWERS.with("'max': 'unbounded'", "'limit': 5000").assertQuiet();
    }

    @Test
    void anArrayThatIsOnlyAddedToGrows() {
        assertThat(HISTORY.finding().detail()).startsWith("“Log” adds to it");
        FOLLOWERS.with(", 'max': 'unbounded'", "").assertQuiet();
    }

    @Test
    void followersBecomeASubcollectionOrARelation() {
        assertThat(FOLLOWERS.offers())
                .containsExactly("Move followers to a subcollection", "Move followers to a relation collection");
        List<Fixed> fixes = FOLLOWERS.fixes();
        assertThat(fixes.get(0).documents("users/{userId}/followers/{followerId}"))
                .isEqualTo(1000 * 200);
        assertThat(fixes.get(1).documents("userFollowers/{userFollowerId}")).isEqualTo(1000 * 200);
        assertThat(fixes).allSatisfy(fixed -> {
            assertThat(fixed.fields("users/{userId}")).containsExactly("name");
            assertThat(fixed.perCall("Name").reads()).isEqualTo(1);
            assertThat(fixed.perCall("Followers").reads()).isEqualTo(1 + 200);
            assertThat(fixed.perCall("Followed").reads()).isEqualTo(20 + 20);
            assertThat(fixed.perCall("Follow").writes()).isEqualTo(1);
            assertThat(fixed.perCall("Unfollow").deletes()).isEqualTo(1);
            assertThat(fixed.perCall("Clean up after Leave").deletes()).isEqualTo(200);
        });
    }

    @Test
    void theMembersOfElementsBecomeFields() {
        Fixed fixed = HISTORY.fix();
        assertThat(fixed.fields("tickets/{ticketId}/history/{historyId}")).containsExactly("at", "what");
        // The ticket, its eight entries, and the rules' look at the ticket's owner.
        assertThat(fixed.perCall("Open").reads()).isEqualTo(1 + 8 + 1);
        assertThat(fixed.outcome().notes())
                .anyMatch(note -> note.endsWith("list the fields that the screen uses in “Open”."));
    }

    @Test
    void twoElementsAddedAtOnceAreTwoDocuments() {
        Fixed fixed = HISTORY.with("'what': '$what'}", "'what': '$what'}, {'at': '$now', 'what': 'seen'}")
                .fix();

        assertThat(fixed.model().patterns().get(1).allSteps().stream()
                        .flatMap(step -> step instanceof Step.Write write ? Stream.of(write.path()) : Stream.empty()))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aRuleWrittenByHandKeepsTheFieldInPlace() {
        Case custom = HISTORY.with(
                "'write': {'owner': 'ownerId'}", "'write': {'custom': 'request.resource.data.history.size() > 0'}");
        assertThat(custom.offers()).isEmpty();
        assertThat(custom.finding().detail()).endsWith("A rule written by hand names history.");
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        FOLLOWERS.assertFixedByCommand(folder);
    }
}
