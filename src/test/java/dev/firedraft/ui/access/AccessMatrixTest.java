package dev.firedraft.ui.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.access.Policy;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.HandWritten;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessMatrixTest {
    private static final Model DELIVERY = Lists.first(
                    Samples.all(), sample -> sample.id().equals("delivery"))
            .orElseThrow()
            .model();
    private static final AccessMatrix MATRIX = new AccessMatrix(new Policy(new Schema(DELIVERY)));

    private static List<String> words(AccessMatrix matrix, String collection, Grant caller, Operation operation) {
        return Lists.map(
                Lists.filter(
                        matrix.of(matrix.policy()
                                .schema()
                                .catalog()
                                .group(collection)
                                .get(0)),
                        entry -> entry.caller().equals(caller) && entry.operation() == operation),
                AccessMatrix.Entry::words);
    }

    @Test
    void saysWhatACookMayDo() {
        Grant cook = new Grant.HasRole("cook");
        assertThat(words(MATRIX, "orders", cook, Operation.UPDATE))
                .containsExactly("accepted → ready, for its restaurant");
        assertThat(words(MATRIX, "orders", cook, Operation.DELETE)).isEmpty();
    }

    @Test
    void aSeniorRoleCountsAsAJuniorOneAndNotTheOtherWayRound() {
        assertThat(MATRIX.counts(new Grant.HasRole("owner"), new Grant.HasRole("manager")))
                .isTrue();
        assertThat(MATRIX.counts(new Grant.HasRole("cook"), new Grant.HasRole("manager")))
                .isFalse();
        assertThat(MATRIX.counts(new Grant.Anyone(), new Grant.SignedIn())).isFalse();
    }

    @Test
    void matchesAndARulesFileHaveTheirCells() {
        AccessMatrix studio = new AccessMatrix(new Policy(new Schema(HandWritten.studio())));
        assertThat(words(studio, "users", new Grant.SignedIn(), Operation.GET))
                .containsExactly("their own, by {userId}, by the match users/{userId}/**");
        Model kept = HandWritten.kept("\"collections\": [{\"path\": \"people/{person}\"}]", HandWritten.TENANTS);
        assertThat(words(
                        new AccessMatrix(new Policy(new Schema(kept))),
                        "people",
                        new Grant.SignedIn(),
                        Operation.UPDATE))
                .containsExactly("their own, by {person}");
    }
}
