package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.NOBODY;
import static dev.firedraft.generate.rules.Rig.doc;
import static dev.firedraft.generate.rules.Rig.withClaim;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Firestore;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Life cycles, {@code sets}, roles, {@code not} and the constraints on values, on the emulator. */
@NeedsEmulator
class LanguageRulesTest {
    @Test
    void anOrderMovesOnlyAlongItsTransitions() throws Exception {
        Rig rig = new Rig(
                Designs.of("""
                {'path': 'couriers/{u}'},
                {'path': 'orders/{o}', 'access': {'create': {'owner': 'by'}, 'update': {'claim': 'staff'}}, 'fields': [{'name': 'by', 'type': 'string'},
                  {'name': 'courier', 'type': 'string', 'nullable': true}, {'name': 'reason', 'type': 'string', 'optional': true},
                  {'name': 'status', 'type': 'string', 'enum': ['placed', 'claimed', 'done', 'cancelled', 'refunded'], 'start': ['placed'], 'transitions': [
                    {'from': 'placed', 'to': 'claimed', 'by': {'exists': 'couriers/$uid', 'sets': {'courier': '$uid'}}},
                    {'from': 'claimed', 'to': 'done', 'by': {'owner': 'courier'}},
                    {'from': ['placed', 'claimed'], 'to': 'cancelled', 'by': {'owner': 'by'}, 'fields': ['reason']},
                    {'from': 'done', 'to': 'refunded'}]}]}""", "{'name': 'P', 'steps': [{'create': 'orders/{o}', 'values': {'courier': null}}]}"));
        Caller staff = withClaim("staff", true);
        Caller dan = Caller.user("dan");
        rig.seed("couriers/bob");
        rig.seed("couriers/dan");
        String order = "orders/o";

        rig.takesOnlyAsItIs(
                ANN,
                order,
                doc("by", "ann", "status", "placed", "courier", null),
                "status",
                "done",
                "courier",
                "ann",
                "reason",
                "early");
        assertThat(List.of(
                        rig.update(ANN, order, "status", "claimed", "courier", "ann"),
                        rig.update(BOB, order, "status", "claimed"),
                        rig.update(BOB, order, "status", "claimed", "courier", "dan"),
                        rig.update(BOB, order, "courier", "bob"),
                        rig.update(BOB, order, "status", "done", "courier", "bob"),
                        rig.update(BOB, order, "status", "claimed", "courier", "bob", "reason", "x"),
                        rig.update(staff, order, "status", "done"),
                        rig.update(staff, order, "courier", "cat"),
                        rig.update(ANN, order, "reason", "x")))
                .containsOnly(false);
        assertThat(rig.update(BOB, order, "status", "claimed", "courier", "bob"))
                .isTrue();
        assertThat(List.of(
                        rig.update(dan, order, "status", "claimed", "courier", "dan"),
                        rig.update(dan, order, "status", "done"),
                        rig.update(BOB, order, "status", "done", "courier", "dan")))
                .containsOnly(false);
        assertThat(rig.update(staff, order, "reason", "noted")).isFalse();
        assertThat(rig.update(BOB, order, "status", "done")).isTrue();
        assertThat(List.of(
                        rig.update(ANN, order, "status", "cancelled"), rig.update(staff, order, "status", "refunded")))
                .containsOnly(false);
        rig.seed(order, "by", "ann", "status", "claimed", "courier", "bob");
        assertThat(rig.update(ANN, order, "status", "cancelled", "reason", "late"))
                .isTrue();
    }

    @Test
    void aGrantWritesExactlyWhatItSets() throws Exception {
        Rig rig = new Rig("""
                {'path': 'rooms/{r}', 'fields': [{'name': 'members', 'type': 'array'}, {'name': 'seats', 'type': 'integer', 'minimum': 0}, {'name': 'paid', 'type': 'boolean'}], 'access': {
                  'get': {'member': 'members'}, 'create': {'signedIn': true, 'sets': {'paid': false, 'members': ['$uid']}}, 'update': [
                    {'signedIn': true, 'fields': ['members'], 'sets': {'members': {'arrayUnion': '$uid'}, 'seats': {'increment': -1}}},
                    {'member': 'members', 'fields': ['members'], 'sets': {'members': {'arrayRemove': '$uid'}}}]}}""");
        String room = "rooms/r";

        rig.takesOnlyAsItIs(
                ANN,
                room,
                doc("members", List.of("ann"), "seats", 1, "paid", false),
                "paid",
                true,
                "members",
                List.of("ann", "bob"));
        for (List<String> members : List.of(List.of("bob"), List.of("ann", "cat"), List.of("ann", "bob", "cat"))) {
            assertThat(rig.update(BOB, room, "members", members, "seats", 0)).isFalse();
        }
        assertThat(rig.update(BOB, room, "members", FieldValue.arrayUnion("bob")))
                .isFalse();
        assertThat(rig.update(BOB, room, "members", FieldValue.arrayUnion("bob"), "seats", FieldValue.increment(-1)))
                .isTrue();
        assertThat(rig.update(BOB, room, "members", FieldValue.arrayRemove("ann")))
                .isFalse();
        assertThat(rig.update(BOB, room, "members", FieldValue.arrayRemove("bob")))
                .isTrue();
        assertThat(rig.update(BOB, room, "members", FieldValue.arrayUnion("bob"), "seats", FieldValue.increment(-1)))
                .isFalse();
    }

    @Test
    void aRoleIsOneFunctionWhereverItIsUsed() throws Exception {
        Rig rig = new Rig(Models.of("""
                'roles': {'manager': [{'claim': 'admin'}, {'document': 'shops/{shop}/staff/$uid', 'field': 'role', 'in': ['owner', 'manager']}], 'author': [{'claim': 'admin'}, {'owner': 'by'}]},
                'collections': [{'path': 'shops/{shop}', 'access': {'read': {'role': 'manager'}}}, {'path': 'shops/{shop}/staff/{u}', 'fields': [{'name': 'role', 'type': 'string'}]},
                  {'path': 'notes/{n}', 'fields': [{'name': 'by', 'type': 'string'}], 'access': {'read': {'role': 'author'}}},
                  {'path': 'orders/{o}', 'fields': [{'name': 'at', 'type': 'string'}, {'name': 'n', 'type': 'integer'}], 'access': {
                    'read': {'role': 'manager', 'with': {'shop': 'at'}}, 'write': {'role': 'manager', 'with': {'shop': 'at'}}}}]"""));
        Caller admin = withClaim("admin", true);
        rig.seed("shops/a/staff/ann", "role", "manager");
        rig.seed("shops/a/staff/bob", "role", "cook");

        assertThat(rig.rules.text()).containsOnlyOnce("function isManager").containsOnlyOnce("/staff/$(");
        rig.takesOnlyAsItIs(ANN, "orders/o", doc("at", "a", "n", 1), "at", "b");
        assertThat(List.of(
                        rig.get(ANN, "shops/a"),
                        rig.update(ANN, "orders/o", "n", 2),
                        rig.query(ANN, db -> db.collection("orders").whereEqualTo("at", "a"))))
                .containsOnly(true);
        assertThat(List.of(
                        rig.get(ANN, "shops/b"),
                        rig.get(BOB, "orders/o"),
                        rig.update(ANN, "orders/o", "at", "b"),
                        rig.list(ANN, "orders"),
                        rig.list(ANN, "shops"),
                        rig.query(ANN, db -> db.collection("orders").whereIn("at", List.of("a", "b")))))
                .containsOnly(false);
        // The claim needs neither the id nor the field that the rest of the role does.
        assertThat(List.of(
                        rig.list(admin, "orders"),
                        rig.list(admin, "shops"),
                        rig.get(admin, "orders/none"),
                        rig.list(admin, "notes"),
                        rig.get(admin, "notes/none")))
                .containsOnly(true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'field': 'state', 'equals': 'x'}                         | true
            {'field': 'state', 'in': ['x', 'y']}                      | true
            {'field': 'state', 'absent': false}                       | true
            {'field': 'meta.kind', 'equals': 'x'}                     | true
            {'field': 'list', 'contains': 'cat'}                      | true
            {'member': 'list'}                                        | false
            {'member': 'map'}                                         | false
            {'owner': 'by'}                                           | false
            {'claim': 'state', 'equals': 'x'}                         | false
            {'claim': 'list', 'contains': 'x'}                        | false
            {'emailDomain': 'example.com'}                            | false
            {'exists': 'users/$uid'}                                  | false
            {'document': 'users/$uid', 'field': 'state', 'equals': 'x'} | false
            {'any': [{'owner': 'by'}, {'exists': 'users/$uid'}]}      | false
            """)
    void notHoldsWhereAFieldAClaimOrADocumentIsMissing(String grant, boolean signedOut) throws Exception {
        Rig rig = new Rig(
                "{'path': 'users/{u}', 'fields': [{'name': 'state', 'type': 'string'}]}, {'path': 'a/{id}', 'access': {'get': {'not': "
                        + grant + """
                }}, 'fields': [{'name': 'state', 'type': 'string'}, {'name': 'by', 'type': 'string'}, {'name': 'list', 'type': 'array'}, {'name': 'map', 'type': 'map'},
                  {'name': 'meta', 'type': 'map', 'fields': [{'name': 'kind', 'type': 'string'}]}]}""");
        rig.seed("a/bare");
        rig.seed(
                "a/full",
                "state",
                "x",
                "by",
                "cat",
                "list",
                List.of("cat"),
                "map",
                doc("cat", 1),
                "meta",
                doc("kind", "x"));
        rig.seed("users/cat", "state", "x");

        assertThat(rig.get(ANN, "a/bare")).isTrue();
        assertThat(rig.get(NOBODY, "a/bare")).isEqualTo(signedOut);
        assertThat(rig.get(
                        Rig.user(
                                "cat",
                                doc(
                                        "state",
                                        "x",
                                        "list",
                                        List.of("x"),
                                        "email",
                                        "Cat@Example.com",
                                        "email_verified",
                                        true)),
                        "a/full"))
                .isFalse();
    }

    @Test
    void anAccountIsRealAndAnAddressVerified() throws Exception {
        Rig rig = new Rig(
                "{'path': 'a/{id}', 'access': {'get': {'emailDomain': 'example.com'}, 'list': {'signedIn': true, 'anonymous': false}}}");

        for (String email : List.of(
                "a@example.com",
                "a@examplexcom",
                "a@example.com.evil.org",
                "a@evil-example.com",
                "a@example.com@evil.org")) {
            assertThat(rig.get(Rig.user("ann", doc("email", email, "email_verified", true)), "a/a"))
                    .as(email)
                    .isEqualTo(email.equals("a@example.com"));
        }
        assertThat(rig.get(Rig.user("ann", doc("email", "a@example.com", "email_verified", false)), "a/a"))
                .isFalse();
        assertThat(rig.list(withClaim("firebase", doc("sign_in_provider", "anonymous")), "a"))
                .isFalse();
        assertThat(rig.list(withClaim("firebase", doc("sign_in_provider", "password")), "a"))
                .isTrue();
    }

    private static final String CONSTRAINED = """
                {'path': 'a/{id}', 'access': {'create': 'signedIn'}, 'fields': [
                  {'name': 'stars', 'type': 'double', 'minimum': 1, 'maximum': 5}, {'name': 'code', 'type': 'string', 'pattern': '[a-z]+|[0-9]+', 'size': {'min': 2}},
                  {'name': 'mail', 'type': 'string', 'format': 'email', 'optional': true}, {'name': 'site', 'type': 'string', 'format': 'url'}, {'name': 'hash', 'type': 'string', 'format': 'geohash'},
                  {'name': 'either', 'oneOf': [{'type': 'string', 'size': {'limit': 2}}, {'type': 'integer', 'minimum': 0}]},
                  {'name': 'other', 'type': 'reference', 'references': 'a/{id}'}, {'name': 'otherId', 'type': 'string', 'references': 'a/{id}'},
                  {'name': 'tags', 'type': 'array', 'items': {'type': 'string', 'size': {'limit': 3}}, 'length': {'min': 1, 'limit': 50}},
                  {'name': 'scores', 'type': 'map', 'values': {'type': 'integer', 'maximum': 9}, 'keySize': {'limit': 2}, 'length': {'limit': 2}}]}""";

    @Test
    void eachConstraintHoldsAtItsEdge() throws Exception {
        Rig rig = new Rig(CONSTRAINED);
        Firestore db = rig.as(ANN);

        rig.takesOnlyAsItIs(
                ANN,
                "a/a",
                doc(
                        "stars",
                        5,
                        "code",
                        "ab",
                        "mail",
                        "a@b.co",
                        "site",
                        "https://b.co/x",
                        "hash",
                        "u4pru",
                        "either",
                        0,
                        "other",
                        db.document("a/b"),
                        "otherId",
                        "b",
                        "tags",
                        List.of("abc", ""),
                        "scores",
                        doc("ab", 9, "c", 0)),
                "stars",
                5.01,
                "stars",
                0,
                "stars",
                Double.NaN,
                "code",
                "a",
                "code",
                "a1",
                "code",
                "ab\n",
                "mail",
                "a@b",
                "mail",
                1,
                "site",
                "javascript:x",
                "hash",
                "a",
                "either",
                -1,
                "either",
                "abc",
                "either",
                true,
                "other",
                db.document("b/b"),
                "other",
                db.document("a/b/c/d"),
                "otherId",
                "b/c/d",
                "otherId",
                "",
                "tags",
                List.of(),
                "tags",
                List.of("abcd", ""),
                "tags",
                List.of(1),
                "tags",
                List.of("a\u001fb"),
                "scores",
                doc("a", 0, "b", 10),
                "scores",
                doc("abc", 1),
                "scores",
                doc("a", "x"));
    }

    @Test
    void whatATransitionFillsIsClosedToAGrantThatDoesNotNameIt() throws Exception {
        Rig rig = new Rig("""
        {'path': 'work/{id}', 'access': {'create': 'signedIn', 'update': {'field': 'state', 'equals': 'in'}}, 'fields': [
          {'name': 'answer', 'type': 'string'}, {'name': 'grade', 'type': 'integer', 'optional': true},
          {'name': 'state', 'type': 'string', 'enum': ['in', 'done'], 'start': ['in'],
           'transitions': [{'from': 'in', 'to': 'done', 'by': {'claim': 'teacher'}, 'fields': ['grade']}]}]}""");
        rig.seed("work/w", "answer", "a", "state", "in");

        assertThat(rig.update(ANN, "work/w", "answer", "b")).isTrue();
        assertThat(rig.update(ANN, "work/w", "grade", 100)).isFalse();
        assertThat(rig.update(withClaim("teacher", true), "work/w", "state", "done", "grade", 70))
                .isTrue();
    }

    @Test
    void whatSameAsNamesChangesOnlyByAGrantThatNamesIt() throws Exception {
        Rig rig = new Rig("""
        {'path': 'members/{id}', 'fields': [{'name': 'name', 'type': 'string'}, {'name': 'role', 'type': 'string'}],
         'access': {'create': {'claim': 'invitedAs', 'sameAs': 'role'}, 'update': ['signedIn', {'claim': 'admin', 'fields': ['role']}]}}""");
        rig.seed("members/m", "name", "a", "role", "agent");

        assertThat(rig.update(ANN, "members/m", "name", "b")).isTrue();
        assertThat(rig.update(ANN, "members/m", "role", "admin")).isFalse();
        assertThat(rig.update(withClaim("admin", true), "members/m", "role", "admin"))
                .isTrue();
    }
}
