package dev.firedraft.access.verdict;

import static dev.firedraft.access.verdict.StepAccess.Verdict.ALLOWED;
import static dev.firedraft.access.verdict.StepAccess.Verdict.DENIED;
import static dev.firedraft.access.verdict.StepAccess.Verdict.NOT_APPLICABLE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.Designs;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The wording and the cases that the comparison with the emulator, in RulesPropertyTest, does not reach. */
class AccessJudgeTest {
    private static final String FORUM = """
            {'path': 'users/{userId}', 'access': {'read': {'owner': '{userId}'}, 'write': {'owner': '{userId}'}},
             'fields': [{'name': 'name', 'type': 'string'}, {'name': 'born', 'type': 'timestamp', 'immutable': true}]},
            {'path': 'rooms/{roomId}', 'access': {'read': {'member': 'members'}, 'write': {'member': 'members'}}, 'fields': [
                {'name': 'members', 'type': 'array'}, {'name': 'views', 'type': 'integer', 'derived': {'shards': 4}},
                {'name': 'posts', 'type': 'integer', 'derived': {'count': 'rooms/{roomId}/posts/{postId}'}}]},
            {'path': 'rooms/{roomId}/meta/stats', 'access': {'read': 'anyone'}},
            {'path': 'rooms/{roomId}/posts/{postId}', 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'text', 'type': 'string'},
                {'name': 'likes', 'type': 'integer', 'derived': {'count': 'rooms/{roomId}/posts/{postId}/likes/{userId}'}}],
             'access': {'read': [{'document': 'rooms/{roomId}', 'member': 'members'}, {'owner': 'by'}, {'claim': 'admin'}],
                        'create': {'all': [{'owner': 'by'}, {'document': 'rooms/{roomId}', 'member': 'members'}]},
                        'update': {'owner': 'by', 'fields': ['text']}, 'delete': {'custom': 'request.auth.token.level > 2'}}},
            {'path': 'rooms/{roomId}/posts/{postId}/likes/{userId}', 'access': {'write': {'owner': '{userId}'}}}""";

    private static Model with(String actor, String steps) {
        return Designs.of(FORUM, "{'name': 'P', 'actor': " + actor + ", 'steps': [" + steps + "]}");
    }

    private static List<StepAccess> judge(Model model) {
        return Designs.judge(model).judge(model.patterns().get(0));
    }

    private static StepAccess last(String steps) {
        List<StepAccess> all = judge(with("'user'", steps));
        return all.get(all.size() - 1);
    }

    @Test
    void anAllowedStepSaysWhenItHoldsOnlyForTheCallersOwnDocuments() {
        assertThat(last("{'update': 'rooms/{r}/posts/{p}', 'fields': ['text']}").reason())
                .isEqualTo("Only where the caller is in the document's by.");
        assertThat(last("{'get': 'rooms/{r}'}").reason())
                .isEqualTo("Only where the caller is in the document's members.");
        assertThat(last("{'get': 'rooms/{r}/posts/{p}'}").reason()).isEmpty();
        assertThat(last("{'get': 'rooms/{r}/meta/stats'}").reason()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'query': 'rooms'} | the filter members array-contains $uid
            {'query': 'users'} | rules cannot test the id of each result
            {'query': 'users', 'where': [['__name__', 'in', '$ids']]} | $uid in place of {ids}
            {'queryGroup': 'posts'} | the filter by == $uid, or an actor whose claim admin is true
            {'queryGroup': 'likes'} | would open rooms/{roomId}/posts/{postId}/likes/{userId}
            {'query': 'rooms/{roomId}/meta'} | only fixed documents
            {'get': 'rooms/{r}', 'expect': 'missing'} | as the document is missing
            {'get': 'rooms/{r}/posts/{p}/likes/{u}'} | No grant lets a client get
            {'id': 'p', 'get': 'rooms/{r}/posts/{p}'}, {'get': 'users/{u}', 'with': {'u': '$p.by'}} | $uid in place of {p.by}
            {'update': 'rooms/{r}/posts/{p}', 'fields': ['by']} | a grant tests it as an owner
            {'update': 'rooms/{r}/posts/{p}', 'values': {'by': '$uid'}} | a grant tests it as an owner
            {'update': 'rooms/{r}', 'fields': ['posts']} | moves only with a create or delete in rooms/{roomId}/posts/{postId}
            {'update': 'rooms/{r}', 'values': {'views': 5}} | increment of 1 or -1
            {'set': 'users/{u}', 'merge': true, 'fields': ['born']} | it is immutable
            {'batch': [{'create': 'rooms/{r}'}, {'create': 'rooms/{r}/posts/{p}'}]} | rooms/{r} to exist before this commit
            {'batch': [{'create': 'rooms/{r}/posts/{p}'}, {'create': 'rooms/{r}/posts/{q}'}]} | moves posts of rooms/{r} twice
            """)
    void aDeniedStepIsAnErrorThatNamesWhatIsMissing(String steps, String reason) {
        assertThat(last(steps).verdict()).isEqualTo(DENIED);
        assertThat(Designs.judge(with("'user'", steps)).findings())
                .filteredOn(finding -> finding.rule().equals("denied-by-rules"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.severity()).isEqualTo(Severity.ERROR);
                    assertThat(finding.place().pattern()).isEqualTo("P");
                    assertThat(finding.detail()).contains(reason);
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'get': 'rooms/{r}/posts/{p}'} | rooms/{r}
            {'query': 'rooms/{r}/posts', 'where': [['by', '==', '$uid']]} | ""
            {'query': 'rooms/{r}/posts'} | rooms/{r}
            {'query': 'rooms/{r}/posts', 'with': {'r': '$room'}} | rooms/{r}
            {'query': 'rooms/{r}/posts', 'with': {'r': 'lobby'}} | rooms/lobby
            {'query': 'rooms', 'where': [['__name__', 'in', '$ids']]} | ""
            {'id': 'q', 'queryGroup': 'posts', 'where': [['by', '==', '$uid']]}, {'get': 'users/{u}', 'with': {'u': '$q.by'}} | ""
            {'set': 'users/{u}', 'fields': ['born']} | ""
            {'update': 'rooms/{r}/posts/{p}'} | ""
            {'update': 'rooms/{r}', 'fields': ['views']} | rooms/{r}
            {'create': 'rooms/{r}/posts/{p}'} | rooms/{r}
            {'create': 'rooms/{r}/posts/{p}/likes/{u}'} | rooms/{r}/posts/{p} rooms/{r}/posts/{p}/likes/{u}
            {'batch': [{'create': 'rooms/{r}/posts/{p}'}, {'update': 'rooms/{r}', 'fields': ['posts']}]} | ""
            """)
    void anAllowedStepListsTheDocumentsThatItsRulesRead(String steps, String lookups) {
        assertThat(last(steps).verdict()).isEqualTo(ALLOWED);
        assertThat(last(steps).lookups().stream().map(PathTemplate::toString).collect(joining(" ")))
                .isEqualTo(lookups);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'user' | {'get': 'docs/{u}'} | 1 | true
            'user' | {'get': 'docs/{u}', 'with': {'u': '$uid'}} | 0 | false
            {'claims': {'admin': true}} | {'get': 'docs/{u}'} | 0 | false
            'user' | {'query': 'docs'} | 1 | false
            'user' | {'query': 'docs', 'where': [['by', '==', '$uid']]} | 0 | false
            'user' | {'id': 'q', 'query': 'docs', 'where': [['by', '==', '$uid']]}, {'delete': 'docs/{u}', 'forEach': 'q'} | 0 | false
            'user' | {'id': 'q', 'query': 'docs'}, {'delete': 'docs/{u}', 'forEach': 'q'} | 1 | true
            'user' | {'create': 'docs/{u}'} | 1 | true
            'user' | {'create': 'docs/{u}', 'values': {'by': '$uid'}} | 0 | false
            'user' | {'set': 'docs/{u}', 'values': {'by': '$uid', 'text': 'x'}, 'with': {'u': '$uid'}} | 0 | false
            'user' | {'set': 'docs/{u}', 'fields': ['text']} | 1 | true
            """)
    void lookUpsAreCountedUnlessThePatternShowsACheaperGrant(String actor, String steps, int lookups, boolean assumed) {
        String grants = "[{'exists': 'staff/$uid'}, {'owner': 'by'}, {'owner': '{id}'}, {'claim': 'admin'}]";
        List<StepAccess> all = judge(Designs.of(
                "{'path': 'staff/{id}'}, {'path': 'docs/{id}', 'access': {'read': " + grants + ", 'write': " + grants
                        + "}, 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'text', 'type': 'string'}]}",
                "{'name': 'P', 'actor': " + actor + ", 'steps': [" + steps + "]}"));

        assertThat(all).extracting(StepAccess::verdict).containsOnly(ALLOWED);
        assertThat(all.get(all.size() - 1).lookups()).hasSize(lookups);
        assertThat(all.get(all.size() - 1).lookupsAssumed()).isEqualTo(assumed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'transaction': [{'get': 'rooms/{r}'}, {'create': 'rooms/{r}'}]} | true
            {'get': 'rooms/{r}'}, {'set': 'rooms/{r}'} | true
            {'get': 'rooms/{r}'}, {'set': 'rooms/{r}', 'merge': true} | true
            {'id': 'g', 'get': 'rooms/{r}'}, {'create': 'rooms/{s}', 'with': {'s': '$g.__name__'}} | true
            {'get': 'rooms/{r}'}, {'create': 'rooms/{copy}'} | false
            {'get': 'rooms/{r}'}, {'update': 'rooms/{r}'} | false
            {'get': 'rooms/{r}'}, {'set': 'rooms/{r}', 'merge': true, 'fields': ['views']} | false
            {'get': 'rooms/{r}'}, {'delete': 'rooms/{r}'}, {'create': 'rooms/{r}'} | false
            {'create': 'rooms/{r}'}, {'get': 'rooms/{r}'}, {'set': 'rooms/{r}'} | false
            {'get': 'users/{u}'}, {'set': 'users/{u}'} | false
            {'id': 'q', 'query': 'rooms', 'where': [['members', 'array-contains', '$uid']]}, {'get': 'rooms/{r}', 'forEach': 'q'}, {'set': 'rooms/{r}', 'forEach': 'q'} | false
            """)
    void aGetIsDeniedWhereThePatternShowsThatItsDocumentMayNotExistYet(String steps, boolean denied) {
        assertThat(judge(with("'user'", steps)))
                .filteredOn(access -> access.verdict() == DENIED)
                .hasSize(denied ? 1 : 0)
                .allMatch(access -> access.reason().contains("may not exist yet"));
    }

    @Test
    void aLockedFieldIsWrittenThroughTheMapRoundIt() {
        Model model = Designs.of(
                "{'path': 'a/{id}', 'access': {'update': 'signedIn'}, 'fields': [{'name': 'meta', 'type': 'map', 'fields':"
                        + " [{'name': 'kind', 'type': 'string', 'immutable': true}]}]}",
                "{'name': 'P', 'steps': [{'update': 'a/{id}', 'values': {'meta': {'kind': 'x'}}}]}");

        assertThat(judge(model).get(0).reason()).isEqualTo("No client can change meta.kind, because it is immutable.");
    }

    @Test
    void readingAShardedTotalIsBilledForItsRulesToo() {
        Model model = with("'user'", "{'get': 'rooms/{r}'}");

        assertThat(last("{'get': 'rooms/{r}'}").shardLookups()).containsExactly(PathTemplate.parse("rooms/{roomId}"));
        assertThat(last("{'get': 'rooms/{r}', 'uses': ['members']}").shardLookups())
                .isEmpty();
        // The room, its four shards, and the room again to decide who may list them.
        assertThat(Analysis.of(model, "").patterns().get(0).perCall().reads()).isEqualTo(6);
    }

    @Test
    void rulesApplyOnlyToAClientsStepsOnKnownPaths() {
        String steps = "{'transaction': [{'get': 'users/{u}'}, {'effect': 'mail'}]}, {'get': 'unknown/{id}'}";

        assertThat(judge(with("'anonymous'", steps)))
                .extracting(StepAccess::verdict)
                .containsExactly(NOT_APPLICABLE, DENIED, NOT_APPLICABLE, NOT_APPLICABLE);
        assertThat(judge(with("'server'", steps))).hasSize(4).containsOnly(StepAccess.NOT_APPLICABLE);
    }

    @Test
    void customRulesAreJudgedAsGrantsAre() {
        Model model = with("'user'", "{'delete': 'rooms/{r}/posts/{p}'}, {'query': 'users'}, {'query': 'rooms'}")
                .withCustomRules("match /users/{u} { allow read: if true; } match /rooms/{r} { allow get: if true; }"
                        + " match /{all=**} { allow read: if false; }");

        assertThat(judge(model)).extracting(StepAccess::verdict).containsExactly(DENIED, ALLOWED, DENIED);
    }

    @Test
    void aCommitHasTwentyLookUps() {
        String posts = IntStream.range(0, 21)
                .mapToObj(at -> "{'create': 'rooms/r" + at + "/posts/{p}'}")
                .collect(joining(", "));

        assertThat(judge(with("'user'", "{'batch': [" + posts + "]}")).subList(20, 22))
                .extracting(StepAccess::verdict)
                .containsExactly(ALLOWED, DENIED);
    }

    @Test
    void aCounterWhoseDocumentsHaveNoDerivableIdOffersATrigger() {
        assertThat(Designs.judge(Designs.of(FORUM)).findings())
                .filteredOn(finding -> finding.place().field() != null)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.rule()).isEqualTo("client-counter");
                    assertThat(finding.place().describe()).isEqualTo("rooms/{roomId} › posts");
                    assertThat(finding.detail()).contains("Keep it by trigger");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'write': 'anyone'} | Anyone can create, update, delete a/{id}
            {'delete': {'field': 'by', 'equals': 'nobody'}} | Anyone can delete a/{id}
            {'write': 'signedIn'} | Any signed-in user can update, delete a/{id}
            {'get': {'member': 'team'}, 'update': {'signedIn': true, 'fields': ['team']}} | A stranger can join team
            {'create': 'signedIn', 'update': {'owner': 'by'}} | A new document of a/{id} can name anybody as by
            {'read': 'anyone', 'create': 'signedIn', 'update': {'signedIn': true, 'fields': ['by']}} | ""
            {'write': [{'owner': 'by'}, {'claim': 'admin'}]} | ""
            """)
    void warnsOfWritesThatAreOpenToStrangers(String access, String title) {
        Model model = Designs.of("{'path': 'a/{id}', 'access': " + access
                + ", 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'team', 'type': 'array'}]}");
        List<Finding> findings = Designs.judge(model).findings();

        assertThat(findings.stream().map(Finding::title).collect(joining())).isEqualTo(title);
        assertThat(findings)
                .allMatch(finding -> finding.rule().equals("open-write") && finding.severity() == Severity.WARNING);
    }

    @Test
    void aSetThatPassesOnlyAsACreateSaysSo() {
        Model rated = Designs.of("""
   {'path': 'films/{filmId}', 'access': {'read': 'anyone'}, 'fields': [
     {'name': 'total', 'type': 'integer', 'derived': {'sum': 'films/{filmId}/ratings/{userId}', 'field': 'stars'}}]},
   {'path': 'films/{filmId}/ratings/{userId}', 'access': {'write': {'owner': '{userId}'}},
    'fields': [{'name': 'stars', 'type': 'integer', 'minimum': 1, 'maximum': 5}]}""", "{'name': 'P', 'steps': [{'set': 'films/{f}/ratings/$uid'}]}");
        assertThat(judge(rated).get(0).reason())
                .startsWith("Only where the document is new. Over one that exists: No client can change stars");
        assertThat(last("{'set': 'users/$uid'}").reason()).doesNotContain("is new");
    }
}
