package dev.firedraft.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.model.Value;
import dev.firedraft.testing.Kitchen;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rename has to give the model that a search and replace of its text gives. */
class RolesInEditsTest {
    private final Model model = Kitchen.model();

    private FieldRef field(PathTemplate collection, String path) {
        return FieldRef.of(model, collection, FieldPath.parse(path));
    }

    @ParameterizedTest
    @CsvSource({"buyerId, buyerId", "takenBy, takenBy", "why, why", "state, state", "lines, lines", "lines..dish, dish"
    })
    void aFieldIsFollowedIntoRolesSetsTransitionsAndSiblings(String path, String name) {
        assertThat(FieldEdits.rename(model, field(Kitchen.ORDERS, path), "other"))
                .isEqualTo(Kitchen.with(name, "other"));
    }

    @Test
    void aFieldIsFollowedIntoWithAndSameAs() {
        assertThat(FieldEdits.rename(model, field(Kitchen.ORDERS, "shop"), "other"))
                .isEqualTo(Models.of(
                        Kitchen.TEXT.replace("'shop'", "'other'").replace("'claim': 'other'", "'claim': 'shop'")));
    }

    @Test
    void whatARoleLooksUpOrAnElementCopiesIsFollowed() {
        assertThat(FieldEdits.rename(model, field(Kitchen.STAFF, "rank"), "other"))
                .isEqualTo(Kitchen.with("rank", "other"));
        assertThat(FieldEdits.rename(model, field(Kitchen.DISHES, "cents"), "other"))
                .isEqualTo(Kitchen.with("cents", "other"));
        assertThat(CollectionEdits.rename(model, Kitchen.STAFF, "crew").model())
                .isEqualTo(Kitchen.with("staff", "crew"));
        assertThat(CollectionEdits.renameDocument(model, Kitchen.SHOPS, "{placeId}")
                        .model())
                .isEqualTo(Kitchen.with("shopId", "placeId"));
    }

    @Test
    void valuesVariablesAndRolesAreFollowed() {
        assertThat(EnumEdits.rename(model, field(Kitchen.ORDERS, "state"), text("new"), text("fresh")))
                .isEqualTo(Kitchen.with("new", "fresh"));
        assertThat(EnumEdits.set(
                        model, field(Kitchen.ORDERS, "state"), List.of(text("new"), text("held"), text("off"))))
                .isEqualTo(Kitchen.with("taken", "held"));
        assertThat(EnumEdits.rename(model, field(Kitchen.STAFF, "rank"), text("lead"), text("chef")))
                .isEqualTo(Kitchen.with("lead", "chef"));
        assertThat(VariableEdits.rename(model, "open", "waiting")).isEqualTo(Kitchen.with("open", "waiting"));
        assertThat(RoleEdits.rename(model, "manager", "head")).isEqualTo(Kitchen.with("manager", "head"));
    }

    @Test
    void aDroppedValueLeavesTheLifeCycleUnlessThatWouldOpenIt() {
        FieldRef state = field(Kitchen.ORDERS, "state");
        Lifecycle cycle = FieldEdits.require(EnumEdits.set(model, state, List.of(text("new"), text("off"))), state)
                .constraint(Lifecycle.class)
                .orElseThrow();
        assertThat(cycle.transitions()).map(Lifecycle.Transition::to).containsExactly(text("off"));
        assertThatThrownBy(() -> EnumEdits.set(model, state, List.of(text("taken"), text("off"))))
                .hasMessageContaining("no state left to start in");
    }

    @Test
    void aSharedRoleKeepsItsMeaningForEveryUser() {
        Model shared = Models.of(
                Kitchen.TEXT.replace(
                        "'collections': [",
                        "'collections': [{'path': 'tills/{shopId}', 'fields': [{'name': 'buyerId', 'type': 'string'}], 'access': {'get': {'role': 'buyer'}, 'delete': {'role': 'manager'}}},"));
        assertThatThrownBy(() -> FieldEdits.rename(shared, field(Kitchen.ORDERS, "buyerId"), "other"))
                .isInstanceOf(EditRefused.class)
                .hasMessageContaining("The role buyer");
        Model renamed = CollectionEdits.renameDocument(shared, PathTemplate.parse("tills/{shopId}"), "{tillId}")
                .model();
        assertThat(renamed.roles()).isEqualTo(shared.roles());
        assertThat(renamed.collections().get(0).access().of(Operation.DELETE))
                .containsExactly(new Grant.With(
                        new Grant.HasRole("manager"), Map.of("shopId", FieldOrWildcard.parse("{tillId}"))));
    }

    @Test
    void aRoleStaysWhileItIsUsed() {
        assertThatThrownBy(() -> RoleEdits.remove(model, "manager"))
                .hasMessageContainingAll("orders/{orderId}", "the pattern Take");
        assertThatThrownBy(() -> RoleEdits.add(model, "buyer")).hasMessageContaining("already called buyer");
        assertThatThrownBy(() -> RoleEdits.setGrants(model, "buyer", List.of(new Grant.HasRole("buyer"))))
                .hasMessageContaining("through itself");
        Model added = RoleEdits.setGrants(RoleEdits.add(model, "user"), "user", List.of(new Grant.SignedIn()));
        assertThat(added.role("user")).contains(new Role("user", List.of(new Grant.SignedIn())));
        assertThat(RoleEdits.remove(added, "user")).isEqualTo(model);
    }

    @Test
    void aDuplicateGetsARoleOfItsOwn() {
        Model both = CollectionEdits.duplicate(model, Kitchen.SHOPS).model();
        assertThat(Roles.grantsOf(both, "manager2").get(0).lookup())
                .contains(PathTemplate.parse("shops2/{shopId}/staff/$uid"));
        assertThat(CollectionEdits.require(both, PathTemplate.parse("shops2/{shopId}/dishes/{dishId}"))
                        .access()
                        .of(Operation.GET))
                .containsExactly(new Grant.HasRole("manager2"));
    }

    @Test
    void whatWouldLoseAFieldIsListed() {
        assertThat(Dependents.of(model, field(Kitchen.ORDERS, "why")))
                .containsExactly("orders/{orderId} › state has a transition that changes it");
        assertThat(Dependents.of(model, Kitchen.STAFF)).contains("orders/{orderId} has a grant that tests it");
    }

    private static Value text(String value) {
        return new Value.Text(value);
    }
}
