package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.NOBODY;
import static dev.firedraft.generate.rules.Rig.doc;
import static dev.firedraft.generate.rules.Rig.withClaim;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.Timestamp;
import com.google.cloud.firestore.FieldValue;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Every grant, and every way round one, on the emulator. */
@NeedsEmulator
class GrantRulesTest {
    @Test
    void chatLetsAParticipantReadAGroupAndRefusesAStranger() throws Exception {
        Rig rig = new Rig(ModelFiles.read(Path.of("sample-models/google/chat.firedraft.json"))
                .model());
        rig.seed("groups/g", "title", "Lunch", "participants", List.of("ann"), "lastUpdated", Timestamp.now());

        assertThat(rig.get(ANN, "groups/g")).isTrue();
        assertThat(rig.get(BOB, "groups/g")).isFalse();
        assertThat(rig.get(NOBODY, "groups/g")).isFalse();
        assertThat(rig.query(ANN, db -> db.collection("groups").whereArrayContains("participants", "ann")))
                .isTrue();
        assertThat(rig.list(ANN, "groups")).isFalse();
        assertThat(rig.update(BOB, "groups/g", "participants", FieldValue.arrayUnion("bob")))
                .isFalse();
        assertThat(rig.commit(
                        ANN,
                        commit -> commit.set(
                                        "groups/g/messages/m",
                                        doc("senderId", "ann", "text", "Hi", "sentTime", FieldValue.serverTimestamp()))
                                .update("groups/g", doc("lastUpdated", Timestamp.now()))))
                .isTrue();
        assertThat(rig.delete(ANN, "groups/g/messages/m")).isFalse();
    }

    @Test
    void deniesWhateverNoGrantAllows() throws Exception {
        Rig rig = new Rig("""
                {'path': 'open/{id}', 'access': {'get': 'anyone', 'create': 'signedIn'}}, {'path': 'shut/{id}'}""");

        assertThat(rig.get(NOBODY, "open/a")).isTrue();
        assertThat(rig.list(ANN, "open")).isFalse();
        assertThat(rig.set(NOBODY, "open/a")).isFalse();
        assertThat(rig.set(ANN, "open/a")).isTrue();
        assertThat(rig.set(ANN, "open/a")).isFalse();
        assertThat(rig.delete(ANN, "open/a")).isFalse();
        assertThat(rig.get(ANN, "shut/a")).isFalse();
        assertThat(rig.get(ANN, "open/a/below/b")).isFalse();
        assertThat(new Rig("").get(ANN, "any/a")).isFalse();
    }

    @Test
    void anOwnerIsNeitherForgedNorReassigned() throws Exception {
        Rig rig = new Rig("""
                {'path': 'posts/{id}', 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'text', 'type': 'string'}],
                 'access': {'write': [{'owner': 'by'}, {'claim': 'admin'}]}},
                {'path': 'users/{userId}/notes/{id}', 'access': {'read': {'owner': '{userId}'}}}""");

        assertThat(rig.set(BOB, "posts/p", "by", "ann", "text", "")).isFalse();
        assertThat(rig.set(ANN, "posts/p", "by", "ann", "text", "")).isTrue();
        assertThat(rig.update(ANN, "posts/p", "text", "new")).isTrue();
        assertThat(rig.update(ANN, "posts/p", "by", "bob")).isFalse();
        assertThat(rig.set(BOB, "posts/p", "by", "bob", "text", "")).isFalse();
        assertThat(rig.update(withClaim("admin", true), "posts/p", "text", "moderated"))
                .isTrue();
        assertThat(rig.update(withClaim("admin", true), "posts/p", "by", "cat")).isFalse();
        assertThat(rig.commit(BOB, commit -> commit.delete("posts/p").set("posts/p", doc("by", "bob", "text", ""))))
                .isFalse();
        assertThat(rig.delete(BOB, "posts/p")).isFalse();
        assertThat(rig.delete(ANN, "posts/p")).isTrue();
        assertThat(rig.list(ANN, "users/ann/notes")).isTrue();
        assertThat(rig.list(BOB, "users/ann/notes")).isFalse();
    }

    @Test
    void anOpenUpdateGrantDoesNotReachWhatOtherGrantsTest() throws Exception {
        Rig rig = new Rig("""
                {'path': 'rooms/{roomId}', 'validate': false, 'access': {'update': ['signedIn', {'member': 'members'}]},
                 'fields': [{'name': 'members', 'type': 'array'}, {'name': 'host', 'type': 'string'},
                            {'name': 'roles', 'type': 'map', 'values': {'type': 'string'}}]},
                {'path': 'rooms/{roomId}/files/{id}', 'access': {'get': [
                    {'document': 'rooms/{roomId}', 'owner': 'host'},
                    {'document': 'rooms/{roomId}', 'field': 'roles.$uid', 'equals': 'editor'}]}}""");
        rig.seed("rooms/r", "members", List.of("ann"), "host", "hal", "roles", doc("ann", "editor", "bob", "guest"));

        assertThat(rig.update(BOB, "rooms/r", "topic", "anything")).isTrue();
        assertThat(rig.update(BOB, "rooms/r", "members", FieldValue.arrayUnion("bob")))
                .isFalse();
        assertThat(rig.update(BOB, "rooms/r", "roles.bob", "editor")).isFalse();
        assertThat(rig.update(BOB, "rooms/r", "host", "bob")).isFalse();
        assertThat(rig.get(ANN, "rooms/r/files/f")).isTrue();
        assertThat(rig.get(Caller.user("hal"), "rooms/r/files/f")).isTrue();
        assertThat(rig.get(BOB, "rooms/r/files/f")).isFalse();
        assertThat(rig.update(ANN, "rooms/r", "members", FieldValue.arrayUnion("bob")))
                .isTrue();
    }

    @Test
    void claimsFieldsAndLookUpsEachHaveToHold() throws Exception {
        Rig rig = new Rig("""
                {'path': 'orgs/{orgId}/members/{userId}', 'access': {'create': {'exists': 'orgs/{orgId}/members/$uid'}}},
                {'path': 'orgs/{orgId}/docs/{id}',
                 'fields': [{'name': 'status', 'type': 'string'}, {'name': 'readers', 'type': 'map', 'values': {'type': 'boolean'}}],
                 'access': {'get': [{'field': 'status', 'equals': 'public'}, {'member': 'readers'}],
                            'list': {'exists': 'orgs/{orgId}/members/$uid'},
                            'update': {'custom': 'request.auth.uid.size() == 1 /* short */'},
                            'delete': {'all': [{'claim': 'role', 'equals': 'editor'}, {'field': 'status', 'equals': 'draft'}]}}}""");
        rig.seed("orgs/o/members/ann");
        rig.seed("orgs/o/docs/public", "status", "public", "readers", doc());
        rig.seed("orgs/o/docs/draft", "status", "draft", "readers", doc("ann", true));

        assertThat(rig.get(NOBODY, "orgs/o/docs/public")).isTrue();
        assertThat(rig.get(ANN, "orgs/o/docs/draft")).isTrue();
        assertThat(rig.get(BOB, "orgs/o/docs/draft")).isFalse();
        assertThat(rig.list(ANN, "orgs/o/docs")).isTrue();
        assertThat(rig.list(ANN, "orgs/other/docs")).isFalse();
        assertThat(rig.set(BOB, "orgs/o/members/bob")).isFalse();
        assertThat(rig.update(Caller.user("x"), "orgs/o/docs/draft", "status", "draft"))
                .isTrue();
        assertThat(rig.update(ANN, "orgs/o/docs/draft", "status", "draft")).isFalse();
        assertThat(rig.delete(withClaim("role", "viewer"), "orgs/o/docs/draft")).isFalse();
        assertThat(rig.delete(withClaim("role", "editor"), "orgs/o/docs/public"))
                .isFalse();
        assertThat(rig.delete(withClaim("role", "editor"), "orgs/o/docs/draft")).isTrue();
    }

    @Test
    void aGrantLimitedToFieldsReachesNoOthers() throws Exception {
        Rig rig = new Rig("""
                {'path': 'posts/{id}', 'fields': [{'name': 'text', 'type': 'string'}, {'name': 'flagged', 'type': 'boolean'},
                    {'name': 'meta', 'type': 'map', 'fields': [{'name': 'seen', 'type': 'boolean'}, {'name': 'rank', 'type': 'integer'}]},
                    {'name': 'reactions', 'type': 'map', 'values': {'type': 'string'}}],
                 'access': {'write': {'signedIn': true, 'fields': ['flagged', 'meta.seen', 'reactions.$uid']}}}""");
        Object[] post = {
            "text", "", "flagged", false, "meta", doc("seen", false, "rank", 1), "reactions", doc("ann", "like")
        };
        rig.seed("posts/p", post);

        assertThat(rig.update(BOB, "posts/p", "flagged", true, "meta.seen", true, "reactions.bob", "wow"))
                .isTrue();
        assertThat(rig.update(BOB, "posts/p", "flagged", false, "text", "mine")).isFalse();
        assertThat(rig.update(BOB, "posts/p", "meta.rank", 2)).isFalse();
        assertThat(rig.update(BOB, "posts/p", "reactions.ann", FieldValue.delete()))
                .isFalse();
        assertThat(rig.set(BOB, "posts/new", post)).isFalse();
        assertThat(rig.delete(BOB, "posts/p")).isFalse();
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "{'owner': 'missing'}",
                "{'owner': '{missing}'}",
                "{'owner': 'n'}",
                "{'member': 'name'}",
                "{'all': []}",
                "{'field': 'n', 'equals': 'one'}",
                "{'exists': 'things'}",
                "{'exists': 'nowhere/$uid'}",
                "{'exists': 'things/{missing}'}",
                "{'document': 'things/{id}', 'member': 'missing'}",
                "{'all': ['anyone', {'owner': 'missing'}]}",
                "{'custom': ''}",
                "{'custom': 'false) || (true'}",
                "{'custom': 'false; allow get: if true'}",
                "{'custom': 'true /*'}",
                "{'custom': 'true ||'}"
            })
    void anUnsoundGrantIsAnErrorAndLetsNobodyThrough(String grant) throws Exception {
        Model model = Designs.of("{'path': 'things/{id}', 'fields': [{'name': 'name', 'type': 'string'},"
                + " {'name': 'n', 'type': 'integer'}], 'access': {'get': " + grant + "}}");
        Rig rig = new Rig(model);
        rig.seed("things/ann", "name", "ann", "n", "ann", "missing", "ann");

        assertThat(rig.get(ANN, "things/ann")).isFalse();
        assertThat(Designs.judge(model).findings())
                .extracting(Finding::rule, Finding::severity)
                .containsExactly(org.assertj.core.api.Assertions.tuple("invalid-grant", Severity.ERROR));
    }

    @Test
    void anIdMadeOfFieldsIsEnforcedAndThoseFieldsStay() throws Exception {
        Rig rig = new Rig("""
                {'path': 'shows/{id}'},
                {'path': 'seats/{id}', 'id': {'from': ['show', 'row', 'seat']}, 'access': {'write': 'signedIn'}, 'fields': [
                    {'name': 'show', 'type': 'reference', 'references': 'shows/{id}'}, {'name': 'row', 'type': 'string'},
                    {'name': 'seat', 'type': 'integer'}, {'name': 'paid', 'type': 'boolean'}]}""");
        Object[] seat = {"show", rig.as(ANN).document("shows/s"), "row", "B", "seat", 7, "paid", false};

        assertThat(rig.set(ANN, "seats/s_B_8", seat)).isFalse();
        assertThat(rig.set(ANN, "seats/s_B_7", seat)).isTrue();
        assertThat(rig.update(ANN, "seats/s_B_7", "paid", true)).isTrue();
        assertThat(rig.update(ANN, "seats/s_B_7", "seat", 8)).isFalse();
    }

    @Test
    void onlyServersCreateInACollectionThatATriggerFills() throws Exception {
        Rig rig = new Rig("""
                {'path': 'posts/{id}'}, {'path': 'users/{userId}'},
                {'path': 'users/{userId}/feed/{id}', 'access': {'write': {'owner': '{userId}'}},
                 'fanOut': {'from': 'posts/{id}', 'audience': {'query': 'users'}, 'recipient': '{userId}'}}""");
        rig.seed("users/ann/feed/old");

        assertThat(rig.set(ANN, "users/ann/feed/new")).isFalse();
        assertThat(rig.delete(ANN, "users/ann/feed/old")).isTrue();
    }

    @Test
    void customRulesAreIncludedAndNoGeneratedNameHidesTheirs() throws Exception {
        Rig rig = new Rig(
                Designs.of("""
                {'path': 'posts/{id}', 'fields': [{'name': 'n', 'type': 'integer'}],
                 'access': {'create': {'custom': 'valid(request.resource.data)'}}}""")
                        .withCustomRules(
                                "function valid(data) { return data.n > 5; }\r\nmatch /extra/{id} { allow get: if true; } // end"));

        assertThat(rig.set(ANN, "posts/a", "n", 6)).isTrue();
        assertThat(rig.set(ANN, "posts/b", "n", 5)).isFalse();
        assertThat(rig.set(ANN, "posts/c", "n", 6.5)).isFalse();
        assertThat(rig.get(NOBODY, "extra/a")).isTrue();
    }
}
