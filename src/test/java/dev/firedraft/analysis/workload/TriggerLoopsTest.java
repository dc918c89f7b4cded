package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TriggerLoopsTest {
    private static final String TEAMS = """
            {'path': 'teams/{teamId}', 'fields': [
              {'name': 'name', 'type': 'string'},
              {'name': 'total', 'type': 'integer',
               'derived': {'sum': 'teams/{teamId}/players/{id}', 'field': 'points', 'by': 'trigger'}}]},
            {'path': 'teams/{teamId}/players/{id}', 'fields': [
              {'name': 'bonus', 'type': 'integer'},
              {'name': 'points', 'type': 'integer', 'copyOf': {'via': '{teamId}', 'field': 'total', 'sync': 'trigger'}}]}""";

    private static final String FOLDERS = """
            {'path': 'folders/{id}', 'fields': [
              {'name': 'parentId', 'type': 'string', 'references': 'folders/{id}'},
              {'name': 'bytes', 'type': 'integer',
               'derived': {'sum': 'folders/{id}', 'field': 'bytes', 'via': 'parentId', 'by': 'trigger'}}]}""";

    private static String feed(String id, String from, String on) {
        return """
                {'path': 'users/{uid}/%s/{id}', 'fields': [{'name': 'text', 'type': 'string'}],
                 'fanOut': {'from': 'users/{uid}/%s/{id}', 'audience': {'query': 'users'}, 'recipient': '{uid}', 'on': [%s]}}""".formatted(id, from, on);
    }

    private static String members(String... collections) {
        return "'collections': [{'path': 'users/{uid}'}, " + String.join(", ", collections) + "]";
    }

    private static List<String> loops(String... collections) {
        return Lists.map(
                TriggerLoops.certain(new Schema(Models.of(members(collections)))),
                loop -> Lists.join(loop.collections(), PathTemplate::collectionId, " "));
    }

    private static List<Boolean> certainty(String collections) {

        return Lists.map(
                TriggerLoops.possible(new Schema(Models.of(members(collections)))), TriggerLoops.Loop::certain);
    }

    @Test
    void aFeedThatFillsItselfLoops() {
        assertThat(loops(feed("a", "a", "'create'"))).containsExactly("a");
    }

    @Test
    void namesTheCollectionsInTheOrderOfTheWritesAndLeavesOutThoseThatOnlyListen() {
        assertThat(loops(
                        feed("tail", "a", "'create'"),
                        feed("a", "c", "'create'"),
                        feed("b", "a", "'create'"),
                        feed("c", "b", "'create'")))
                .containsExactly("a b c");
    }

    @Test
    void findsALoopOfAnyLength() {
        String ring = IntStream.range(0, 3_000)
                .mapToObj(at -> feed("f" + at, "f" + (at + 1) % 3_000, "'create'"))
                .collect(Collectors.joining(", "));

        assertThat(loops(ring))
                .singleElement()
                .satisfies(ids -> assertThat(ids.split(" ")).hasSize(3_000));
    }

    @Test
    void updatesAndDeletesOfAFeedSettle() {
        assertThat(loops(feed("a", "b", "'create', 'update', 'delete'"), feed("b", "a", "'update', 'delete'")))
                .isEmpty();
    }

    @Test
    void feedsSettleOnlyIfNoneOfThemMakesNewIds() {
        String keyed = "'id': {'references': 'users/{uid}'}, 'fields'";
        String a = feed("a", "b", "'create'").replace("'fields'", keyed);
        String b = feed("b", "a", "'create'");

        assertThat(loops(a, b)).hasSize(1);
        assertThat(loops(a, b.replace("'fields'", keyed))).isEmpty();
    }

    @Test
    void aSumOfItsOwnCopiesLoops() {
        assertThat(loops(TEAMS)).containsExactly("teams players");
    }

    @Test
    void settlesWhereTheNextTriggerWatchesAnotherField() {
        assertThat(certainty(TEAMS.replace("'field': 'points'", "'field': 'bonus'")))
                .isEmpty();
        assertThat(certainty(TEAMS.replace("'field': 'total'", "'field': 'name'")))
                .isEmpty();
    }

    @Test
    void settlesWhereNoTriggerCarriesTheChangeOn() {
        assertThat(certainty(TEAMS.replace("'sync': 'trigger'", "'sync': 'snapshot'")))
                .isEmpty();
        assertThat(certainty(TEAMS.replace("'by': 'trigger'", "'by': 'client'")))
                .isEmpty();
        assertThat(certainty(TEAMS.replace("'by': 'trigger'", "'by': 'trigger', 'shards': 4")))
                .isEmpty();
        assertThat(certainty(TEAMS.replace("'sum'", "'count'").replace("'field': 'points', ", "")))
                .isEmpty();
    }

    @Test
    void copiesOfEachOtherSettle() {
        assertThat(certainty("""
                {'path': 'people/{id}', 'fields': [
                  {'name': 'partnerId', 'type': 'string', 'references': 'people/{id}'},
                  {'name': 'rent', 'type': 'integer', 'copyOf': {'via': 'partnerId', 'field': 'rent', 'sync': 'trigger'}},
                  {'name': 'rents', 'type': 'integer',
                   'derived': {'sum': 'people/{id}', 'field': 'rent', 'via': 'partnerId', 'by': 'trigger'}}]}""")).isEmpty();
    }

    @Test
    void followsAValueThroughAFeedAndACopiedMap() {
        String mixed = """
                {'path': 'posts/{postId}', 'fields': [{'name': 'stats', 'type': 'map', 'fields': [
                  {'name': 'views', 'type': 'integer'},
                  {'name': 'score', 'type': 'integer',
                   'derived': {'sum': 'cards/{id}', 'field': 'seen.score', 'via': 'postId', 'by': 'trigger'}}]}]},
                {'path': 'feed/{id}', 'fields': [{'name': 'stats', 'type': 'map'}],
                 'fanOut': {'from': 'posts/{postId}', 'audience': {'query': 'users'}, 'recipient': '{uid}', 'on': ['update']}},
                {'path': 'cards/{id}', 'fields': [
                  {'name': 'postId', 'type': 'string', 'references': 'posts/{postId}'},
                  {'name': 'entryId', 'type': 'string', 'references': 'feed/{id}'},
                  {'name': 'seen', 'type': 'map', 'copyOf': {'via': 'entryId', 'field': 'stats', 'sync': 'trigger'}}]}""";

        assertThat(loops(mixed)).containsExactly("posts feed cards");
        assertThat(loops(mixed.replace("seen.score", "seen.views"))).isEmpty();
        assertThat(loops(mixed.replace("'update'", "'create'"))).isEmpty();
    }

    @Test
    void aSumUpATreeEndsWhereTheTreeHasATop() {
        assertThat(loops(FOLDERS)).containsExactly("folders");
        assertThat(certainty(FOLDERS.replace("'references'", "'nullable': true, 'references'")))
                .isEmpty();
    }

    @Test
    void aSumOfCopiesFromOtherDocumentsDependsOnTheData() {
        String overlaps = TEAMS.replace("'via': '{teamId}'", "'via': 'rivalId'")
                .replace("'bonus', 'type': 'integer'", "'rivalId', 'type': 'string', 'references': 'teams/{teamId}'");

        assertThat(certainty(overlaps)).containsExactly(false);
        assertThat(loops(overlaps)).isEmpty();
        assertThat(certainty(overlaps.replace("rivalId", "teamId"))).containsExactly(true);
    }
}
