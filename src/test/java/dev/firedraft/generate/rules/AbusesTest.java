package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.NOBODY;
import static dev.firedraft.generate.rules.Rig.doc;
import static dev.firedraft.generate.rules.Rig.withClaim;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.Timestamp;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ways in which users have abused exported rules. Either the rules refuse each, or the export does. */
@NeedsEmulator
class AbusesTest {
    private static final String MEGABYTE = "x".repeat(1_000_000);

    private static Model fault(String name) {
        return Models.resource("faults/open-rules/" + name);
    }

    /** Of a model that can be exported as it is. */
    private static Rig shipped(Model model) throws EmulatorException {
        assertThat(Review.of(model, "").blocking()).isEmpty();
        return new Rig(model);
    }

    @ParameterizedTest
    @CsvSource({
        "order, unguarded-start, status",
        "admins, privilege-escalation, admins",
        "own-role, privilege-escalation, role",
        "moderation, unguarded-start, status",
        "recreate, privilege-escalation, banned",
        "loose-counter, client-counter, votes"
    })
    void whatOnlyTheDesignerCanSayStopsTheExport(String name, String rule, String field) {
        assertThat(Review.of(fault(name), "").blocking()).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.rule()).isEqualTo(rule);
            assertThat(finding.place().field()).hasToString(field);
        });
    }

    @Test
    void anOrderHasItsProductsPriceAndOnceTheModelSaysSoAStartAndAQuantity() throws Exception {
        Model open = fault("order");
        CollectionDef orders = open.collections().get(1);
        Rig rig = shipped(open.withCollections(List.of(
                open.collections().get(0), orders.withFields(Lists.map(orders.fields(), field -> switch (field.name()) {
                    case "status" -> field.with(new Lifecycle(List.of(new Value.Text("pending")), List.of()));
                    case "quantity" -> field.with(new Constraint.Range(new Value.Decimal(BigDecimal.ONE), null));
                    default -> field;
                })))));
        rig.seed("products/p", "title", "Piano", "priceCents", 99_900, "stock", 1);
        Map<String, Object> order = doc(
                "buyerId",
                "ann",
                "productId",
                "p",
                "priceCents",
                99_900,
                "title",
                "Piano",
                "quantity",
                1,
                "status",
                "pending");

        rig.takesOnlyAsItIs(
                ANN,
                "orders/o",
                order,
                "priceCents",
                1,
                "title",
                "Pen",
                "productId",
                "none",
                "quantity",
                -5,
                "status",
                "paid");
        assertThat(rig.update(withClaim("staff", true), "orders/o", "status", "paid"))
                .isTrue();
    }

    @Test
    void aStrangerCannotAddThemselvesToACopiedMemberList() throws Exception {
        Rig rig = shipped(fault("copied-members"));
        rig.seed("chats/c", "members", List.of("ann"));

        assertThat(rig.set(BOB, "chats/c/messages/m", "text", "", "senderId", "bob", "members", List.of("ann", "bob")))
                .isFalse();
        assertThat(rig.set(ANN, "chats/c/messages/m", "text", "", "senderId", "ann", "members", List.of("ann")))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"Infinity, false", "-Infinity, false", "NaN, false", "4.5, true"})
    void aSumTakesOnlyFiniteNumbers(double stars, boolean allowed) throws Exception {
        Rig rig = shipped(fault("rating"));
        rig.seed("places/p", "name", "", "n", 0, "total", 0);

        assertThat(rig.commit(
                        ANN,
                        c -> c.set("places/p/ratings/ann", doc("stars", stars))
                                .update("places/p", doc("n", 1, "total", stars))))
                .isEqualTo(allowed);
    }

    @Test
    void aStockMovesOnlyAsThePatternsMoveIt() throws Exception {
        Rig rig = shipped(fault("stock"));
        rig.seed("products/p", "title", "", "stock", 5);

        for (int stock : List.of(0, 3, 6, 999)) {
            assertThat(rig.update(ANN, "products/p", "stock", stock)).isFalse();
        }
        assertThat(rig.commit(ANN, c -> c.add("products/p", "stock", -1))).isTrue();
        assertThat(rig.update(withClaim("staff", true), "products/p", "stock", 999))
                .isTrue();
    }

    @Test
    void falseIsNoMembership() throws Exception {
        Rig rig = shipped(fault("member-false"));
        rig.seed("docs/d", "t", "", "members", doc("ann", true, "bob", false));

        assertThat(List.of(
                        rig.get(BOB, "docs/d"),
                        rig.query(BOB, db -> db.collection("docs").whereEqualTo("members.bob", false))))
                .containsOnly(false);
        assertThat(List.of(
                        rig.get(ANN, "docs/d"),
                        rig.query(ANN, db -> db.collection("docs").whereEqualTo("members.ann", true))))
                .containsOnly(true);
    }

    @Test
    void neitherAnElementNorAShortTextTakesAMegabyte() throws Exception {
        shipped(fault("array-element"))
                .takesOnlyAsItIs(
                        ANN,
                        "notes/n",
                        doc("ownerId", "ann", "tags", List.of("a", "x".repeat(30))),
                        "tags",
                        List.of(MEGABYTE),
                        "tags",
                        List.of("a", "b", "x".repeat(31)),
                        "tags",
                        List.of(doc("k", "v")));
        shipped(fault("short-text"))
                .takesOnlyAsItIs(
                        ANN,
                        "notes/n",
                        doc("ownerId", "ann", "title", "x".repeat(800)),
                        "title",
                        MEGABYTE,
                        "title",
                        "x".repeat(801));
    }

    @Test
    void twoSetsOfValuesNeverWantOneId() throws Exception {
        Rig rig = shipped(fault("id-collision"));

        assertThat(rig.set(BOB, "bookings/a_b_c", "room", "a_b", "slot", "c", "by", "bob"))
                .isFalse();
        assertThat(rig.set(ANN, "bookings/a_b_c", "room", "a", "slot", "b_c", "by", "ann"))
                .isTrue();
    }

    @Test
    void theBlogTakesNoBorrowedNameNoLoweredViewsAndNoListOutsideTheModel() throws Exception {
        Rig rig = new Rig(Designs.of("""
                {'path': 'users/{u}', 'fields': [{'name': 'name', 'type': 'string'}]},
                {'path': 'posts/{p}', 'access': {'create': {'owner': 'by'}, 'update': {'signedIn': true, 'fields': ['views']}}, 'fields': [
                  {'name': 'by', 'type': 'string', 'references': 'users/{u}'}, {'name': 'views', 'type': 'integer', 'derived': {}},
                  {'name': 'name', 'type': 'string', 'copyOf': {'via': 'by', 'field': 'name', 'sync': 'trigger'}}]},
                {'path': 'posts/{p}/comments/{c}', 'access': {'read': 'anyone'}, 'fields': [{'name': 'by', 'type': 'string'}]}""", """
                {'name': 'View', 'steps': [{'update': 'posts/{p}', 'values': {'views': {'increment': 1}}}]},
                {'name': 'Mine', 'steps': [{'queryGroup': 'comments', 'where': [['by', '==', '$uid']]}]}"""));
        rig.seed("users/ann", "name", "Ann");

        rig.takesOnlyAsItIs(ANN, "posts/p", doc("by", "ann", "name", "Ann", "views", 0), "name", "The Queen");
        assertThat(rig.commit(BOB, c -> c.add("posts/p", "views", -1))).isFalse();
        assertThat(rig.commit(BOB, c -> c.add("posts/p", "views", 1))).isTrue();
        assertThat(List.of(
                        rig.list(NOBODY, "tickets/t1/comments"),
                        rig.list(ANN, "tickets/t1/comments"),
                        rig.query(ANN, db -> db.collectionGroup("comments").whereEqualTo("by", "bob"))))
                .containsOnly(false);
        assertThat(rig.query(ANN, db -> db.collectionGroup("comments").whereEqualTo("by", "ann")))
                .isTrue();
    }

    @Test
    void aLogExpiresWithinItsRange() throws Exception {
        Rig rig = new Rig(
                "{'path': 'logs/{id}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true, 'minimum': 'now', 'maximum': 'now+30d'}]}");
        IntFunction<Timestamp> inDays =
                days -> Timestamp.ofTimeSecondsAndNanos(Instant.now().getEpochSecond() + days * 86_400L, 0);

        rig.takesOnlyAsItIs(
                ANN,
                "logs/l",
                doc("until", inDays.apply(29)),
                "until",
                inDays.apply(31),
                "until",
                inDays.apply(-1),
                "until",
                Timestamp.parseTimestamp("9999-01-01T00:00:00Z"));
    }

    @Test
    void anOwnerOfARestaurantDismissesOthersAndNeverThemselves() throws Exception {
        Rig rig = shipped(ModelFiles.read(Path.of("sample-models/delivery.firedraft.json"))
                .model());
        rig.seed("restaurants/r/staff/ann", "role", "owner");
        rig.seed("restaurants/r/staff/bob", "role", "owner");

        assertThat(rig.delete(ANN, "restaurants/r/staff/bob")).isTrue();
        assertThat(rig.delete(ANN, "restaurants/r/staff/ann")).isFalse();
        assertThat(rig.update(ANN, "restaurants/r/staff/ann", "role", "cook")).isFalse();
        for (String role : List.of("Owner", "Manager", "Cook", "Courier")) {
            assertThat(rig.rules.text()).containsOnlyOnce("function is" + role);
        }
    }
}
