package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.session.Selection;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GrantFormTest extends Inspecting {
    @BeforeEach
    void openVisits() {
        now(() -> session.open(Clinic.MODEL));
        select(Selection.of(Clinic.VISITS));
    }

    @Test
    void aRoleGetsItsWildcardFromTheFieldThatRefersThere() {
        choose("+ Add a grant", "Has a role");
        tick(" may get");
        assertThat(file()).contains("\"get\": { \"role\": \"vet\", \"with\": { \"clinicId\": \"place\" } }");

        push("Remove what fills clinicId");
        assertThat(labels()).contains("The path has no {clinicId}, so a field has to fill it.");
        assertThat(offers("+ with or sets")).startsWith("Field that fills {clinicId}");
        choose("+ with or sets", "Field that fills {clinicId}");
        choose("What fills clinicId", "note");
        assertThat(file()).contains("\"with\": { \"clinicId\": \"note\" }");

        choose("Kind of grant", "Owner");
        assertThat(file()).contains("\"get\": { \"owner\": \"keeper\" }");
    }

    @Test
    void aFieldTakesEachTestThatSuitsIt() {
        choose("+ Add a grant", "A field has a value");
        tick(" may get");
        enter("Value of the field", "seen");
        choose("Test of the field", "in");
        assertThat(file()).contains("{ \"field\": \"state\", \"in\": [\"seen\"] }");
        enter("Value of the field", "seen, paid");
        assertThat(file()).contains("\"in\": [\"seen\", \"paid\"]");
        assertThat(offers("Test of the field")).doesNotContain("contains");
        choose("Test of the field", "is absent");
        assertThat(file()).contains("{ \"field\": \"state\", \"absent\": true }");

        choose("Tested field", "guests");
        enter("Value of the field", "7");
        assertThat(file()).contains("{ \"field\": \"guests\", \"contains\": \"7\" }");
    }

    @Test
    void aClaimKeepsItsTestThroughARename() {
        choose("+ Add a grant", "Has a claim");
        tick(" may get");
        choose("Test of the claim", "same as");
        enter("Claim", "clinic");
        choose("Same as", "{visitId}");

        assertThat(file()).contains("{ \"claim\": \"clinic\", \"sameAs\": \"{visitId}\" }");
    }

    @Test
    void anotherDocumentIsFoundThroughAFieldInsideANot() {
        choose("+ Add a grant", "Not");
        tick(" may get");
        choose("Kind of grant", "Ask another document");
        enter("Document to look at", "clinics/{clinicId}");

        assertThat(file())
                .contains(
                        "\"not\": { \"document\": \"clinics/{clinicId}\", \"member\": \"friends\", \"with\": { \"clinicId\": \"place\" } }");
    }

    @Test
    void onlyAWriteSetsValues() {
        choose("+ Add a grant", "An e-mail domain");
        enter("E-mail domain", "vets.example");
        enter("E-mail domain", " ");
        assertThat(labels()).contains("Enter a domain, such as example.com.");
        type(KeyCode.ESCAPE);
        assertThat(named("+ with or sets", MenuButton.class)).isEmpty();
        tick(" may create");
        choose("+ with or sets", "Value that it must write");
        choose("+ with or sets", "Value that it must write");
        choose("Written field", "weight");
        choose("How it changes", "increment");

        assertThat(file())
                .contains(
                        "{ \"emailDomain\": \"vets.example\", \"sets\": { \"seenBy\": \"$uid\", \"weight\": { \"increment\": 1 } } }");
        assertThat(controls())
                .filteredOn(control -> control instanceof CheckBox && control.isDisabled())
                .extracting(control -> control.getAccessibleText().replaceFirst(".* may ", ""))
                .containsExactly("get", "list", "delete");
    }

    @Test
    void aRoleIsAddedUsedRenamedAndRemoved() {
        select(Selection.nothing());
        push("Roles");
        push("+ Add a role");
        choose("+ who", "Has a claim");
        choose("+ who", "Has a role");
        assertThat(offers("Role")).containsExactly("vet");
        select(new Selection.OfPattern("See"));
        choose("Who", "Role admin");

        select(Selection.nothing());
        enter("Role name", "boss");
        assertThat(file())
                .contains(
                        "\"boss\": [{ \"claim\": \"admin\" }, { \"role\": \"vet\" }]",
                        "\"actor\": { \"role\": \"boss\" }");
        push("Remove the role");
        assertThat(session.messageProperty().get()).contains("still used by the pattern See");

        select(new Selection.OfPattern("See"));
        choose("Who", "Signed-in user");
        select(Selection.nothing());
        push("Remove the role");
        assertThat(session.model()).isEqualTo(Clinic.MODEL);
    }

    @Test
    void aRoleIsGrantedWithItsTicksInOneChoice() {
        Menu role = Lists.ofType(itemsOf(control("+ Add a grant", MenuButton.class)), Menu.class)
                .get(0);
        assertThat(role.getText()).isEqualTo("Role vet for place");
        now(role.getItems().get(0)::fire);
        assertThat(file()).contains("\"read\": { \"role\": \"vet\", \"with\": { \"clinicId\": \"place\" } }");
    }
}
