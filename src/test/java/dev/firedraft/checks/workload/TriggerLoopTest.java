package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriggerLoopTest {
    private static final Case FEED = new Case("trigger-loop", """
            'collections': [{'path': 'users/{uid}', 'fields': [{'name': 'n', 'type': 'string'}]},
              {'path': 'posts/{id}', 'fields': [{'name': 'text', 'type': 'string'}]},
              {'path': 'users/{uid}/feed/{id}', 'fields': [{'name': 'text', 'type': 'string'}],
               'fanOut': {'from': 'users/{uid}/feed/{id}', 'audience': {'query': 'users'}, 'recipient': '{uid}'}}],
            'patterns': [{'name': 'Post', 'actor': 'server', 'steps': [{'create': 'users/{uid}/feed/{id}'}]}]""");

    private static final Case TEAMS = new Case("trigger-loop", """
            'collections': [
              {'path': 'teams/{teamId}', 'fields': [{'name': 'total', 'type': 'integer',
                'derived': {'sum': 'players/{id}', 'field': 'points', 'via': 'teamId', 'by': 'trigger'}}]},
              {'path': 'players/{id}', 'fields': [
                {'name': 'teamId', 'type': 'string', 'references': 'teams/{teamId}'},
                {'name': 'rivalId', 'type': 'string', 'references': 'teams/{teamId}'},
                {'name': 'points', 'type': 'integer', 'copyOf': {'via': 'teamId', 'field': 'total', 'sync': 'trigger'}}]}],
            'patterns': [{'name': 'Join', 'actor': 'server', 'steps': [{'create': 'players/{id}'}]}]""");

    @Test
    void aFeedThatFillsItselfIsAnError() {
        assertThat(FEED.finding().severity()).isEqualTo(Severity.ERROR);
        assertThat(FEED.fix().perCall("Post").writes()).isEqualTo(1);
    }

    @Test
    void aFeedOfAnotherCollectionIsQuiet() {
        FEED.with("'from': 'users/{uid}/feed/{id}'", "'from': 'posts/{id}'").assertQuiet();
    }

    @Test
    void tellsOneRoundAndBreaksItAtTheCopy() {
        assertThat(TEAMS.finding().detail())
                .contains("teams.total is copied to players.points, then players.points is summed into teams.total");
        assertThat(TEAMS.fix().field("players/{id}", "points").copyOf().sync()).isEqualTo(CopyOf.Sync.SNAPSHOT);
    }

    @Test
    void aLoopThatDependsOnTheDataIsAWarning() {
        assertThat(TEAMS.with("{'via': 'teamId'", "{'via': 'rivalId'").finding().severity())
                .isEqualTo(Severity.WARNING);
    }

    @Test
    void aFeedThatCarriesTheValueStopsFollowingUpdates() {
        Case fed = TEAMS.with("{'path': 'players/{id}',", """
                {'path': 'players/{id}', 'fanOut': {'from': 'teams/{teamId}', 'audience': {'query': 'teams'},
                 'recipient': '{teamId}', 'on': ['create', 'update']},""");

        assertThat(fed.fix().collection("players/{id}").fanOut().on()).containsExactly(FanOut.Event.CREATE);
    }

    @Test
    void aTreeGetsATop() {
        Case tree = new Case("trigger-loop", """
                'collections': [{'path': 'folders/{id}', 'fields': [
                  {'name': 'parentId', 'type': 'string', 'references': 'folders/{id}'},
                  {'name': 'bytes', 'type': 'integer',
                   'derived': {'sum': 'folders/{id}', 'field': 'bytes', 'via': 'parentId', 'by': 'trigger'}}]}]""");

        assertThat(tree.fix().field("folders/{id}", "parentId").nullable()).isTrue();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        FEED.assertFixedByCommand(folder);
    }
}
