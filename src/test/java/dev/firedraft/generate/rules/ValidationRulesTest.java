package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.Timestamp;
import com.google.cloud.firestore.Blob;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.GeoPoint;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

@NeedsEmulator
class ValidationRulesTest {
    private static Rig things(String fields) throws EmulatorException {
        return new Rig("{'path': 'things/{id}', 'access': {'write': 'signedIn'}, 'fields': [" + fields + "]}");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.EnumSource(
            value = FieldType.class,
            mode = org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE,
            names = "ONE_OF")
    void aFieldTakesItsOwnTypeAndNoOther(FieldType type) throws Exception {
        String keys = "'type': '" + Words.of(type) + "'";
        Rig rig = things("{'name': 'needed', " + keys + "}, {'name': 'maybe', 'optional': true, " + keys + "},"
                + " {'name': 'void', 'nullable': true, " + keys + "}");
        List<Object> values = List.of(
                "text",
                1L,
                1.5,
                true,
                Timestamp.now(),
                new GeoPoint(1, 2),
                Blob.fromBytes(new byte[1]),
                rig.as(ANN).document("a/b"),
                List.of("x"),
                Map.of("k", 1),
                FieldValue.vector(new double[] {1, 2}));
        Object own = values.get(type.ordinal());

        for (FieldType other : EnumSet.complementOf(EnumSet.of(FieldType.ONE_OF))) {
            boolean fits = other == type || (type == FieldType.DOUBLE && other == FieldType.INTEGER);
            Object value = values.get(other.ordinal());
            assertThat(rig.set(ANN, "things/a", "needed", value, "void", null))
                    .as("needed %s", other)
                    .isEqualTo(fits);
            assertThat(rig.set(ANN, "things/a", "needed", own, "void", own, "maybe", value))
                    .as("maybe %s", other)
                    .isEqualTo(fits);
        }
        assertThat(rig.set(ANN, "things/b", "void", null)).isFalse();
        assertThat(rig.set(ANN, "things/b", "needed", own)).isFalse();
        assertThat(rig.set(ANN, "things/b", "needed", null, "void", null)).isFalse();
        assertThat(rig.set(ANN, "things/b", "needed", own, "void", null, "maybe", null))
                .isFalse();
        assertThat(rig.set(ANN, "things/b", "needed", own, "void", null, "extra", 1))
                .isFalse();
    }

    @Test
    void aLimitCountsBytesExactlyInAnyScript() throws Exception {
        Rig rig = things("""
                {'name': 's', 'type': 'string', 'size': {'limit': 12}, 'optional': true},
                {'name': 'estimate', 'type': 'string', 'size': {'typical': 1, 'max': 2}, 'optional': true},
                {'name': 'b', 'type': 'bytes', 'size': {'limit': 2}, 'optional': true},
                {'name': 'a', 'type': 'array', 'length': {'limit': 1}, 'optional': true},
                {'name': 'm', 'type': 'map', 'values': {'type': 'integer'}, 'length': {'limit': 1}, 'optional': true}""");

        for (String full : List.of("twelve bytes", "김개발자", "😀😀😀")) {
            assertThat(rig.set(ANN, "things/a", "s", full)).as(full).isTrue();
            assertThat(rig.set(ANN, "things/a", "s", full + "!")).as(full).isFalse();
        }
        assertThat(rig.set(ANN, "things/a", "s", List.of("x"))).isFalse();
        assertThat(rig.set(
                        ANN,
                        "things/a",
                        "estimate",
                        "long",
                        "b",
                        Blob.fromBytes(new byte[2]),
                        "a",
                        List.of("x"),
                        "m",
                        doc("k", 1)))
                .isTrue();
        assertThat(rig.set(ANN, "things/a", "b", Blob.fromBytes(new byte[3]))).isFalse();
        assertThat(rig.set(ANN, "things/a", "a", List.of("x", "y"))).isFalse();
        assertThat(rig.set(ANN, "things/a", "m", doc("k", 1, "l", 2))).isFalse();
        assertThat(rig.rules.unenforced())
                .extracting(left -> left.field() + " " + left.check() + " " + left.reason())
                .containsExactly("a SIZE NO_LIMIT");
    }

    @Test
    void anEnumHoldsForEveryTypeThatHasLiterals() throws Exception {
        Rig rig = things("""
                {'name': 's', 'type': 'string', 'enum': ['a', 'b'], 'optional': true},
                {'name': 'n', 'type': 'integer', 'enum': [-1, 5], 'optional': true},
                {'name': 'd', 'type': 'double', 'enum': [1, 2.5, 1e30], 'optional': true},
                {'name': 't', 'type': 'timestamp', 'enum': ['1970-01-01T00:00:01.000005Z'], 'optional': true},
                {'name': 'tags', 'type': 'array', 'items': {'type': 'string', 'enum': ['x', 'y']}, 'optional': true}""");

        assertThat(rig.set(
                        ANN,
                        "things/a",
                        "s",
                        "b",
                        "n",
                        -1,
                        "d",
                        1,
                        "t",
                        Timestamp.ofTimeMicroseconds(1_000_005),
                        "tags",
                        List.of("y")))
                .isTrue();
        assertThat(rig.set(ANN, "things/a", "d", 1.0)).isTrue();
        assertThat(rig.set(ANN, "things/a", "d", 1e30)).isTrue();
        assertThat(rig.set(ANN, "things/a", "s", "c")).isFalse();
        assertThat(rig.set(ANN, "things/a", "n", 1)).isFalse();
        assertThat(rig.set(ANN, "things/a", "d", 2)).isFalse();
        assertThat(rig.set(ANN, "things/a", "t", Timestamp.ofTimeMicroseconds(1_000_000)))
                .isFalse();
        assertThat(rig.set(ANN, "things/a", "tags", List.of("x", "z"))).isFalse();
    }

    @Test
    void eachVariantHasItsOwnKeysAndNestedMapsTheirs() throws Exception {
        Rig rig = new Rig("""
                {'path': 'events/{id}', 'access': {'write': 'signedIn'}, 'fields': [{'name': 'n', 'type': 'integer'}],
                 'variants': {'by': 'type', 'cases': {'ping': [], 'view': [{'name': 'at', 'type': 'string'}],
                    'click': [{'name': 'at', 'type': 'map', 'fields': [{'name': 'x', 'type': 'integer'}]}]}}}""");

        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "ping")).isTrue();
        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "view", "at", "home"))
                .isTrue();
        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "click", "at", doc("x", 1)))
                .isTrue();
        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "other")).isFalse();
        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "ping", "at", "home"))
                .isFalse();
        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "click", "at", "home"))
                .isFalse();
        assertThat(rig.set(ANN, "events/a", "n", 1, "type", "click", "at", doc()))
                .isFalse();
        assertThat(rig.update(ANN, "events/a", "at.y", 1)).isFalse();
        assertThat(rig.update(ANN, "events/a", "at.x", "one")).isFalse();
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(booleans = {true, false})
    void guardedFieldsHoldWithOrWithoutValidation(boolean validate) throws Exception {
        Rig rig = new Rig("{'validate': " + validate + """
                , 'path': 'things/{id}', 'access': {'write': 'signedIn'}, 'fields': [
                    {'name': 'born', 'type': 'timestamp', 'serverTime': true, 'immutable': true},
                    {'name': 'seen', 'type': 'timestamp', 'serverTime': true, 'optional': true},
                    {'name': 'role', 'type': 'string', 'serverOnly': true},
                    {'name': 'parent', 'type': 'string', 'references': 'things/{id}', 'optional': true},
                    {'name': 'copy', 'type': 'string', 'optional': true, 'copyOf': {'via': 'parent', 'field': 'role', 'sync': 'snapshot'}},
                    {'name': 'synced', 'type': 'string', 'optional': true, 'copyOf': {'via': 'parent', 'field': 'role', 'sync': 'trigger'}},
                    {'name': 'plan', 'type': 'map', 'optional': true, 'fields': [{'name': 'note', 'type': 'string'},
                        {'name': 'paid', 'type': 'boolean', 'serverOnly': true, 'nullable': true}]}]}""");
        FieldValue now = FieldValue.serverTimestamp();

        assertThat(rig.set(ANN, "things/a", "born", Timestamp.ofTimeMicroseconds(1)))
                .isFalse();
        assertThat(rig.set(ANN, "things/a", "born", now, "role", "admin")).isFalse();
        assertThat(rig.set(ANN, "things/a", "born", now, "plan", doc("note", "", "paid", null)))
                .isFalse();
        rig.seed("things/source", "role", "c");
        assertThat(rig.set(ANN, "things/a", "born", now, "copy", "c", "synced", "c"))
                .isFalse();
        assertThat(rig.set(
                        ANN,
                        "things/a",
                        "born",
                        now,
                        "parent",
                        "source",
                        "copy",
                        "c",
                        "synced",
                        "c",
                        "plan",
                        doc("note", "")))
                .isTrue();
        assertThat(rig.update(Caller.OWNER, "things/a", "role", "user", "plan.paid", false))
                .isTrue();
        assertThat(rig.update(ANN, "things/a", "seen", now, "plan.note", "mine"))
                .isTrue();
        assertThat(rig.update(ANN, "things/a", "seen", Timestamp.ofTimeMicroseconds(1)))
                .isFalse();
        assertThat(rig.update(ANN, "things/a", "born", now)).isFalse();
        assertThat(rig.update(ANN, "things/a", "role", FieldValue.delete())).isFalse();
        assertThat(rig.update(ANN, "things/a", "copy", "other")).isFalse();
        assertThat(rig.update(ANN, "things/a", "synced", "other")).isFalse();
        assertThat(rig.update(ANN, "things/a", "plan.paid", true)).isFalse();
        assertThat(rig.update(ANN, "things/a", "plan", FieldValue.delete())).isFalse();
        assertThat(rig.update(ANN, "things/a", "unknown", 1, "plan.note", 2)).isEqualTo(!validate);
    }
}
