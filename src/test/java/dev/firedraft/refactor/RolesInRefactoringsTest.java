package dev.firedraft.refactor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.FixContract;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.structure.embed.Embed;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.refactor.structure.relocate.MoveToRoot;
import dev.firedraft.refactor.structure.relocate.MoveUnderParent;
import dev.firedraft.review.Checks;
import dev.firedraft.review.Review;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Kitchen;
import dev.firedraft.testing.Models;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A refactoring carries roles, life cycles and constraints over, or says in its check why it cannot. */
class RolesInRefactoringsTest {
    private static Optional<String> obstacle(Model model, Refactoring move) {
        return move.obstacle(new Usages(Analysis.of(model, "")));
    }

    @Test
    void atTheRootAFieldFillsTheRoleThatThePathDid() {
        Model moved = FixContract.assertKept(Kitchen.model(), analysis -> new MoveToRoot(Kitchen.DISHES))
                .model();
        assertThat(moved.roles()).isEqualTo(Kitchen.model().roles());
        assertThat(CollectionEdits.require(moved, PathTemplate.parse("dishes/{dishId}"))
                        .access()
                        .of(Operation.CREATE))
                .containsExactly(new Grant.With(
                        new Grant.HasRole("manager"), Map.of("shopId", FieldOrWildcard.field("shopId"))));
        assertThat(Review.of(moved, "").findings()).noneMatch(finding -> finding.severity() == Severity.ERROR);
    }

    @Test
    void whatCannotBeCarriedIsRefusedInTheCheck() {
        Model model = Kitchen.model();
        assertThat(obstacle(model, new MoveToRoot(Kitchen.STAFF)).orElseThrow()).contains("looks up staff");
        assertThat(obstacle(model, new Embed(Kitchen.STAFF)).orElseThrow()).contains("A role", "rank");
        assertThat(obstacle(model, new Embed(Kitchen.DISHES)).orElseThrow()).contains("orders.lines copy cents");
        assertThat(obstacle(model, new MoveUnderParent(Kitchen.ORDERS, "shop", Kitchen.SHOPS))
                        .orElseThrow())
                .contains("names shop of orders");
        assertThat(obstacle(model, new ExtractField.FieldToDocument(Kitchen.ORDERS, FieldPath.of("why")))
                        .orElseThrow())
                .contains("life cycle", "why");
        assertThat(obstacle(model, new ExtractField.FieldToDocument(Kitchen.SHOPS, FieldPath.of("slug")))
                        .orElseThrow())
                .contains("slug is unique");
    }

    @Test
    void anEmbeddingDoesNotHandTheOwnerFieldToWhoeverUpdatesTheParent() {
        Model model = Models.of("""
'collections': [
{'path': 'lists/{listId}', 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'done', 'type': 'boolean'}], 'access': {'get': 'anyone', 'update': {'owner': 'by'}}},
{'path': 'lists/{listId}/marks/{id}', 'count': {'typical': 2, 'max': 5}, 'fields': [{'name': 'stars', 'type': 'integer', 'maximum': 5}], 'access': {'read': 'anyone', 'write': {'claim': 'judge'}}}]""");
        CollectionDef lists = FixContract.assertKept(
                        model, analysis -> new Embed(PathTemplate.parse("lists/{listId}/marks/{id}")))
                .model()
                .collections()
                .get(0);
        assertThat(Grants.fields(lists.access().of(Operation.UPDATE).get(0))).containsExactly(FieldPath.of("done"));
        assertThat(lists.field(FieldPath.of("marks")).orElseThrow().length().limit())
                .hasValue(5);
    }

    @Test
    void everyMoveThatIsOfferedKeepsTheContract() {
        assertThat(FixContract.assertAllKeptOnPaper(
                        Kitchen.model(),
                        analysis -> Lists.flatMap(
                                analysis.model().collections(),
                                collection -> Lists.flatMap(
                                        Lists.insert(
                                                Lists.map(
                                                        PlacedField.allOf(collection),
                                                        placed -> Place.of(collection.path(), placed.path())),
                                                0,
                                                Place.of(collection.path())),
                                        place -> Checks.refactoringsAt(analysis, place)))))
                .isNotEmpty();
    }
}
