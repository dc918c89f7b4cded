package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.FieldValue;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unique values, copies and parents' ids on the emulator. */
@NeedsEmulator
class TieRulesTest {
    private static final String PRODUCTS =
            "{'path': 'products/{p}', 'fields': [{'name': 'price', 'type': 'integer'}, {'name': 'maker', 'type': 'string', 'references': 'makers/{m}'}]}, {'path': 'makers/{m}', 'fields': [{'name': 'name', 'type': 'string'}]}";
    private static final String PRODUCT =
            "{'name': 'product', 'type': 'string', 'references': 'products/{p}'%s}, {'name': 'price', 'type': 'integer', 'copyOf': {'via': 'product', 'field': 'price'}%s}";

    private static String orders(String fields) {
        return PRODUCTS + ", {'path': 'orders/{o}', 'access': {'write': 'signedIn'}, 'fields': [" + fields + "]}";
    }

    private static Rig stocked(String collections) throws Exception {
        Rig rig = new Rig(collections);
        rig.seed("products/pen", "price", 1, "maker", "acme");
        rig.seed("products/piano", "price", 900, "maker", "acme");
        rig.seed("makers/acme", "name", "Acme");
        return rig;
    }

    @ParameterizedTest
    @ValueSource(strings = {"string", "integer"})
    void aUniqueValueCannotBeStolenSquattedOrLeftBehind(String type) throws Exception {
        Rig rig = new Rig(
                "{'path': 'orgs/{org}/users/{u}', 'access': {'write': {'owner': '{u}'}}, 'fields': [{'name': 'handle', 'type': '"
                        + type + "', 'unique': true, 'optional': true}]}");
        IntFunction<Map<String, Object>> holding = value -> doc("handle", type.equals("string") ? "" + value : value);
        String ann = "orgs/o/users/ann";
        String bob = "orgs/o/users/bob";
        String one = "orgs/o/usersByHandle/1";
        String two = "orgs/o/usersByHandle/2";

        assertThat(rig.commit(ANN, c -> c.set(ann, holding.apply(1))))
                .as("no claim")
                .isFalse();
        assertThat(rig.set(BOB, one, "id", "bob")).as("no holder").isFalse();
        assertThat(rig.commit(
                        ANN,
                        c -> c.set(ann, holding.apply(1))
                                .set(one, doc("id", "ann"))
                                .set(two, doc("id", "ann"))))
                .as("two claims")
                .isFalse();
        assertThat(rig.commit(ANN, c -> c.set(ann, holding.apply(1)).set(one, doc("id", "ann"))))
                .isTrue();
        assertThat(rig.commit(BOB, c -> c.set(bob, holding.apply(1))))
                .as("on hers")
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(bob, holding.apply(1)).set(one, doc("id", "bob"))))
                .as("over hers")
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.delete(one).set(bob, holding.apply(1)).set(one, doc("id", "bob"))))
                .as("after hers")
                .isFalse();
        assertThat(List.of(
                        rig.delete(BOB, one),
                        rig.delete(ANN, one),
                        rig.delete(ANN, ann),
                        rig.get(BOB, one),
                        rig.update(ANN, ann, "handle", FieldValue.delete())))
                .containsOnly(false);
        assertThat(rig.commit(
                        BOB,
                        c -> c.set("orgs/p/users/bob", holding.apply(1))
                                .set("orgs/p/usersByHandle/1", doc("id", "bob"))))
                .as("another parent")
                .isTrue();
        assertThat(rig.commit(ANN, c -> c.update(ann, holding.apply(2)).set(two, doc("id", "ann"))))
                .as("keeps the old")
                .isFalse();
        assertThat(rig.commit(
                        ANN,
                        c -> c.update(ann, holding.apply(2))
                                .set(two, doc("id", "ann"))
                                .delete(one)))
                .isTrue();
        assertThat(rig.set(BOB, bob)).isTrue();
        assertThat(rig.commit(BOB, c -> c.update(bob, holding.apply(1)).set(one, doc("id", "bob"))))
                .isTrue();
        assertThat(rig.commit(ANN, c -> c.delete(ann).delete(two))).isTrue();
    }

    @Test
    void aCopyChangesOnlyWithItsSource() throws Exception {
        Rig rig = stocked(orders(PRODUCT.formatted("", "") + ", {'name': 'note', 'type': 'string', 'optional': true}"));

        rig.takesOnlyAsItIs(
                ANN,
                "orders/o",
                doc("product", "pen", "price", 1),
                "product",
                "piano",
                "product",
                "none",
                "product",
                "",
                "product",
                "x/../pen");
        assertThat(rig.update(ANN, "orders/o", "product", "piano")).isFalse();
        assertThat(rig.update(ANN, "orders/o", "price", 0)).isFalse();
        assertThat(rig.update(ANN, "orders/o", "product", "piano", "price", 900))
                .isTrue();
        rig.seed("products/piano", "price", 5);
        assertThat(rig.update(ANN, "orders/o", "price", 5)).isFalse();
        assertThat(rig.update(ANN, "orders/o", "note", "soon")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withNoSourceThereIsNoCopy(boolean nullable) throws Exception {
        String design = orders(PRODUCT.formatted(", 'nullable': true", ", 'nullable': " + nullable));
        Rig rig = stocked(design);
        Model model =
                Designs.of(design, "{'name': 'P', 'steps': [{'create': 'orders/{o}', 'values': {'product': null}}]}");

        assertThat(rig.set(ANN, "orders/o", "product", null, "price", 1)).isFalse();
        assertThat(rig.set(ANN, "orders/o", "product", "pen", "price", null)).isFalse();
        assertThat(rig.set(ANN, "orders/o", "product", null, "price", null)).isEqualTo(nullable);
        assertThat(Designs.judge(model).judge(model.patterns().get(0)).get(0).verdict())
                .isEqualTo(nullable ? StepAccess.Verdict.ALLOWED : StepAccess.Verdict.DENIED);
    }

    @Test
    void aCopyThroughACopyStaysToo() throws Exception {
        Rig rig = stocked(orders("""
                {'name': 'product', 'type': 'string', 'references': 'products/{p}', 'immutable': true},
                {'name': 'maker', 'type': 'string', 'references': 'makers/{m}', 'copyOf': {'via': 'product', 'field': 'maker'}},
                {'name': 'brand', 'type': 'string', 'copyOf': {'via': 'maker', 'field': 'name'}}"""));

        rig.takesOnlyAsItIs(ANN, "orders/o", doc("product", "pen", "maker", "acme", "brand", "Acme"), "brand", "Other");
        assertThat(rig.update(ANN, "orders/o", "brand", "Other")).isFalse();
    }

    @Test
    void everyLineHasItsOwnProductsPrice() throws Exception {
        Rig rig = stocked(
                orders("{'name': 'lines', 'type': 'array', 'length': {'limit': 3}, 'items': {'type': 'map', 'fields': ["
                        + PRODUCT.formatted("", "") + "]}}"));
        Map<String, Object> pen = doc("product", "pen", "price", 1);
        Map<String, Object> cheap = doc("product", "piano", "price", 1);

        rig.takesOnlyAsItIs(
                ANN,
                "orders/o",
                doc("lines", List.of(pen, doc("product", "piano", "price", 900))),
                "lines",
                List.of(cheap),
                "lines",
                List.of(pen, pen, cheap),
                "lines",
                List.of(pen, pen, pen, cheap),
                "lines",
                List.of(doc("product", "none", "price", 1)));
        assertThat(rig.update(ANN, "orders/o", "lines", FieldValue.arrayUnion(cheap)))
                .isFalse();
        assertThat(rig.update(ANN, "orders/o", "lines", List.of(pen))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type': 'array', 'length': {'limit': 11}, 'items': %s",
                "'type': 'map', 'length': {'limit': 2}, 'values': %s",
                "'type': 'array', 'length': {'limit': 2}, 'items': {'type': 'map', 'fields': [{'name': 'item', 'type': 'array', 'items': %s}]}"
            })
    void aCopyOutOfReachIsAnError(String shape) {
        String design = orders("{'name': 'lines', "
                + shape.formatted("{'type': 'map', 'fields': [" + PRODUCT.formatted("", "") + "]}") + "}");

        assertThat(Designs.judge(Designs.of(design)).findings())
                .extracting(Finding::rule)
                .containsOnlyOnce("unchecked-copy");
        assertThat(Designs.judge(Designs.of(design.replace("'field': 'price'", "'field': 'price', 'checked': false")))
                        .findings())
                .extracting(Finding::rule)
                .doesNotContain("unchecked-copy");
    }

    @Test
    void leavingOutACopyIsNoWayRoundAGrant() throws Exception {
        Rig rig = new Rig("""
                {'path': 'rooms/{roomId}', 'fields': [{'name': 'locked', 'type': 'boolean'}]},
                {'path': 'rooms/{roomId}/posts/{p}', 'access': {'create': {'not': {'field': 'locked', 'equals': true}}}, 'fields': [{'name': 'roomId', 'type': 'string'},
                  {'name': 'locked', 'type': 'boolean', 'optional': true, 'copyOf': {'via': '{roomId}', 'field': 'locked', 'sync': 'trigger', 'checked': false}}]}""");
        rig.seed("rooms/shut", "locked", true);
        rig.seed("rooms/open", "locked", false);

        assertThat(rig.set(ANN, "rooms/shut/posts/p", "roomId", "shut")).isFalse();
        assertThat(rig.set(ANN, "rooms/shut/posts/p", "roomId", "shut", "locked", false))
                .isFalse();
        rig.takesOnlyAsItIs(ANN, "rooms/open/posts/p", doc("roomId", "open", "locked", false), "roomId", "shut");
    }

    @Test
    void aVariantNeedsNeitherTheCopyNorTheStartOfAnother() throws Exception {
        Rig rig = stocked(PRODUCTS + """
                , {'path': 'events/{e}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'product', 'type': 'string', 'references': 'products/{p}'}],
                  'variants': {'by': 'type', 'cases': {'view': [], 'sale': [{'name': 'price', 'type': 'integer', 'copyOf': {'via': 'product', 'field': 'price'}},
                    {'name': 'state', 'type': 'string', 'enum': ['new', 'paid'], 'start': ['new']}]}}}""");

        rig.takesOnlyAsItIs(ANN, "events/a", doc("type", "view", "product", "pen"), "type", "sale");
        rig.takesOnlyAsItIs(
                ANN,
                "events/b",
                doc("type", "sale", "product", "pen", "price", 1, "state", "new"),
                "price",
                0,
                "price",
                null,
                "state",
                "paid");
    }
}
