package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.NOBODY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.model.Model;
import dev.firedraft.testing.HandWritten;
import dev.firedraft.verify.Verified;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The grants that take values from elsewhere, test what is written, or reach many collections. */
@NeedsEmulator
class EvaluatedGrantsTest {
    private static final Model MODEL = HandWritten.studio();

    private Rig rig;

    @BeforeEach
    void seed() throws Exception {
        rig = new Rig(MODEL);
        rig.seed("users/ann", "orgId", "acme");
        rig.seed("users/bob", "orgId", "other");
        rig.seed("orgs/acme", "roles", Map.of("ann", "admin", "bob", "admin"));
        rig.seed(
                "films/f",
                "orgIds",
                List.of("acme"),
                "acl",
                Map.of("eve@example.com", "viewer"),
                "status",
                "draft",
                "title",
                "A");
    }

    @Test
    void aValueFromTheCallersDocumentOrTokenIsAnElementOrAKey() throws Exception {
        assertThat(rig.get(ANN, "films/f")).isTrue();
        assertThat(rig.get(BOB, "films/f")).isFalse();
        assertThat(rig.get(NOBODY, "films/f")).isFalse();
        assertThat(rig.get(Rig.withClaim("email", "eve@example.com"), "films/f"))
                .isTrue();
        assertThat(rig.get(Rig.user("zed", Map.of("email", "zed@example.com")), "films/f"))
                .isFalse();
        assertThat(rig.query(ANN, db -> db.collection("films").whereArrayContains("orgIds", "acme")))
                .isTrue();
        assertThat(rig.query(BOB, db -> db.collection("films").whereArrayContains("orgIds", "acme")))
                .isFalse();
    }

    @Test
    void aRoleIsHandedAValueFromElsewhere() throws Exception {
        assertThat(rig.rules.text()).contains("function isOrgAdmin(orgId)");
        assertThat(rig.update(ANN, "films/f", "title", "B")).isTrue();
        // Bob is an admin of acme, and his own organisation is another.
        assertThat(rig.update(BOB, "films/f", "title", "C")).isFalse();
    }

    @Test
    void anUpdateIsHeldToWhatItWritesAndWhatItKeeps() throws Exception {
        assertThat(rig.update(ANN, "films/f", "status", "accepted")).isFalse();
        assertThat(rig.update(ANN, "films/f", "orgIds", List.of("acme", "other")))
                .isFalse();
        assertThat(rig.update(ANN, "films/f", "status", "submitted")).isTrue();
    }

    @Test
    void onlyAChangeableOwnerCanBeHandedOn() throws Exception {
        rig.seed("tickets/t", "holder", "ann");
        rig.seed("notes/n", "holder", "ann");
        assertThat(rig.update(ANN, "notes/n", "holder", "bob")).isFalse();
        assertThat(rig.update(ANN, "tickets/t", "holder", "bob")).isTrue();
        assertThat(rig.update(ANN, "tickets/t", "holder", "ann")).isFalse();
    }

    @Test
    void aMatchReachesCollectionsThatTheModelDoesNotList() throws Exception {
        rig.seed("users/ann/drafts/d/parts/p", "text", "");
        assertThat(rig.get(ANN, "users/ann/drafts/d/parts/p")).isTrue();
        assertThat(rig.get(ANN, "users/ann")).isTrue();
        assertThat(rig.get(BOB, "users/ann/drafts/d/parts/p")).isFalse();
        assertThat(rig.set(ANN, "users/ann", "orgId", "other")).isFalse();
    }

    @Test
    void verifyDecidesEveryRow() throws Exception {
        Report report = Verified.report(MODEL, null);
        assertThat(report.checks())
                .hasSizeGreaterThan(40)
                .filteredOn(row -> row.outcome() != TestResult.Outcome.PASSED
                        && !row.detail().contains("\"validate\": false"))
                .isEmpty();
    }
}
