package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FieldFormTest extends Inspecting {
    private static final String MORE = "+ constraint, copy or counter";

    @BeforeEach
    void openClinic() {
        now(() -> session.open(Clinic.MODEL));
    }

    @Test
    void aRangeIsOfNumbersOrOfTimes() {
        open("weight");
        assertThat(offers(MORE)).doesNotContain("Pattern to match");
        choose(MORE, "Minimum");
        choose(MORE, "Maximum");
        enter("Maximum", "90");
        assertThat(file()).contains("\"type\": \"integer\", \"minimum\": 0, \"maximum\": 90");
        push("Remove minimum");
        push("Remove maximum");
        assertThat(session.model()).isEqualTo(Clinic.MODEL);

        choose(MORE, "List of allowed values");
        write("5, 6\n", 0);
        assertThat(file()).contains("\"type\": \"integer\", \"enum\": [5, 6]");

        open("at");
        choose(MORE, "Maximum");
        enter("Maximum", "soon");
        assertThat(labels()).contains("Enter a number, or a time such as now, now-5m or now+30d.");
        enter("Maximum", "now+2h");
        assertThat(file()).contains("\"type\": \"timestamp\", \"maximum\": \"now+2h\"");
    }

    @Test
    void aStringHasAMinimumAPatternAFormatAndIsUnique() {
        select(new Selection.OfField(Clinic.USERS, FieldPath.of("handle")));
        choose("Add to Size in bytes", "Minimum that the rules enforce");
        enter("Size in bytes, at least", "3");
        choose(MORE, "Pattern to match");
        retype(box("Pattern"), "[a-z");
        assertThat(labels()).anyMatch(line -> line.startsWith("This is no RE2 expression"));
        write("]+", 0);
        choose(MORE, "Format, such as e-mail");
        choose("Format", "id");
        push("Unique: no two documents share a value");

        assertThat(file())
                .contains("\"size\": { \"min\": 3 }, \"pattern\": \"[a-z]+\", \"format\": \"id\", \"unique\": true");
        assertThat(labels()).anyMatch(line -> line.contains("usersByHandle"));
    }

    @Test
    void aLifeCycleIsBuiltAndFollowsARenamedState() {
        open("state");
        choose("+ start or transition", "States to start in");
        choose("States to start in", "booked");
        assertThat(file()).contains("\"start\": [\"booked\"]");

        choose("+ start or transition", "Transition");
        assertThat(labels()).contains("servers only");
        choose("+ by", "Has a role");
        choose("+ with or sets", "Value that it must write");
        choose("+ start or transition", "Transition");
        choose("From the states", "booked");
        choose("+ by", "Owner");
        choose("+ fields", "Other fields that it may change");
        choose("Other fields that it may change", "note");
        choose(MORE, "Share of each value");
        enter("Share of paid", "0.4");
        enter("Allowed values", "new, seen, paid");

        assertThat(field("state"))
                .isEqualTo(Models.of("""
                'collections': [{'path': 'a/{b}', 'fields': [{'name': 'state', 'type': 'string', 'enum': ['new', 'seen', 'paid'],
                  'shares': {'new': 0.5, 'paid': 0.4}, 'start': ['new'], 'transitions': [
                    {'from': 'new', 'to': 'seen', 'by': {'role': 'vet', 'with': {'clinicId': 'place'}, 'sets': {'seenBy': '$uid'}}},
                    {'from': ['seen', 'new'], 'to': 'paid', 'by': {'owner': 'keeper'}, 'fields': ['seenBy', 'note']}]}]}]
                """).collections().get(0).fields().get(0));
    }

    @Test
    void alternativesAreEditedAtAnyDepth() {
        open("weight");
        choose("Type", "oneOf");
        assertThat(offers("+ constraint")).contains("Minimum").doesNotContain("Counter or sum");
        choose("+ Add an alternative", "map");
        push("+ Add a member");
        enter("Member name", "kg");
        choose("Type", "double");
        push("Optional");

        assertThat(field("weight").oneOf()).extracting(Field::type).containsExactly(FieldType.INTEGER, FieldType.MAP);
        assertThat(field("weight").oneOf().get(1).fields())
                .containsExactly(Field.of("kg", FieldType.DOUBLE).with(Flag.OPTIONAL));

        open("weight", "kg");
        assertThat(box("Field name").getText()).isEqualTo("weight");
        open("weight");
        push("Remove the alternative");
        push("Remove the alternative");
        assertThat(field("weight").oneOf()).containsExactly(Field.of("", FieldType.INTEGER));
    }

    @Test
    void aCopyInAnElementGoesThroughItsSiblingAndStaysUnchecked() {
        open("lines", "", "cents");
        choose(MORE, "Copy from another document");
        push("Rules compare it with its source, for a read");
        choose("How the copy is kept", "in sync by a trigger");

        assertThat(file())
                .contains(
                        "\"copyOf\": { \"via\": \"drug\", \"field\": \"cents\", \"sync\": \"trigger\", \"checked\": false }");
    }

    @Test
    void typedAndPastedFieldsStartWithALimit() {
        select(Selection.of(Clinic.VISITS));
        enter("New field", "typed");
        enter("New field", "{\"pasted\": [\"a\"]}");

        assertThat(List.of(
                        field("typed").size(),
                        field("pasted").length(),
                        field("pasted").element().size()))
                .allMatch(spread -> spread.limit().isPresent());
    }

    private void open(String... path) {
        select(new Selection.OfField(Clinic.VISITS, FieldPath.of(path)));
    }

    private Field field(String name) {
        return FieldEdits.require(session.model(), FieldRef.top(Clinic.VISITS).child(name));
    }

    @Test
    void typedExamplesAreKept() {
        open("note");
        enter("Examples", "Pad thai, 42");
        assertThat(file()).contains("\"examples\": [\"Pad thai\", \"42\"]");

        retype(box("Examples"), "");
        type(KeyCode.BACK_SPACE, KeyCode.ENTER);
        assertThat(file()).doesNotContain("examples");
    }
}
