package dev.firedraft.edit;

import static dev.firedraft.edit.Forum.COMMENTS;
import static dev.firedraft.edit.Forum.MODEL;
import static dev.firedraft.edit.Forum.POSTS;
import static dev.firedraft.edit.Forum.USERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.testing.Models;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FieldEditsTest {
    static Stream<FieldRef> everyField() {
        Stream<FieldRef> named = MODEL.collections().stream()
                .flatMap(collection -> PlacedField.allOf(collection).stream()
                        .map(placed -> FieldRef.of(MODEL, collection.path(), placed.path())))
                .filter(ref -> ref.find(MODEL).isPresent());
        return Stream.concat(
                named, Stream.of(Forum.field(POSTS, "votes").element().child("weight")));
    }

    /** No two fields of the model share a name, so replacing the word in the file is what a rename must do. */
    @ParameterizedTest
    @MethodSource("everyField")
    void renameReplacesTheNameEverywhere(FieldRef field) {
        String name = field.path().last();
        String renamed = name.toUpperCase(Locale.ROOT);

        assertThat(ModelFiles.text(FieldEdits.rename(MODEL, field, renamed)))
                .isEqualTo(ModelFiles.text(MODEL).replaceAll("\\b" + name + "\\b", renamed));
    }

    @Test
    void nestingAndUnnestingTakeTheUsesAlong() {
        FieldRef address = Forum.field(USERS, "address");
        Model nested = FieldEdits.nest(MODEL, Forum.field(USERS, "nick"), address);

        assertThat(ModelFiles.text(nested)).contains("\"field\": \"address.nick\"", "[\"address.nick\"]");
        assertThat(FieldEdits.reorder(FieldEdits.unnest(nested, address.child("nick")), Forum.field(USERS, "nick"), 0))
                .isEqualTo(MODEL);
    }

    @Test
    void aUseStaysWhileAnotherVariantHasTheName() {
        Model both = FieldEdits.add(MODEL, FieldRef.top(COMMENTS, "picture"), Field.of("body", FieldType.STRING));
        Model renamed =
                FieldEdits.rename(both, FieldRef.top(COMMENTS, "picture").child("body"), "caption");

        assertThat(renamed.patterns()).isEqualTo(MODEL.patterns());
    }

    @Test
    void aRenamedVariantIsPickedByItsNewName() {
        assertThat(ModelFiles.text(VariantEdits.rename(MODEL, COMMENTS, "picture", "drawing")))
                .isEqualTo(ModelFiles.text(MODEL).replace("picture", "drawing"));
    }

    @Test
    void anArrayBecomesAnArrayOfReferences() {
        Model changed = FieldEdits.makeReference(MODEL, POSTS, FieldPath.of("editors"), COMMENTS);

        assertThat(FieldEdits.require(changed, Forum.field(POSTS, "editors"))
                        .element()
                        .references())
                .isEqualTo(COMMENTS);
    }

    @Test
    void refusesNamesThatAreTakenOrReserved() {
        FieldRef stars = Forum.field(COMMENTS, "stars");

        assertThatThrownBy(() -> FieldEdits.rename(MODEL, stars, "url")).hasMessageContaining("already called url");
        assertThatThrownBy(() -> FieldEdits.rename(MODEL, stars, "__name__")).hasMessageContaining("reserves");
        assertThatThrownBy(() -> FieldEdits.rename(MODEL, stars, " ")).hasMessageContaining("needs a name");
    }

    @Test
    void saysWhatDependsOnAField() {
        assertThat(Dependents.of(MODEL, Forum.field(USERS, "nick")))
                .containsExactly("posts/{postId} › authorNick copies from it", "Audit uses it");
    }

    @Test
    void theKeysOfAnExampleFollowARename() {
        Model model = Models.of("""
  'collections': [{'path': 'shops/{id}', 'fields': [
   {'name': 'address', 'type': 'map', 'fields': [{'name': 'city', 'type': 'string'}], 'examples': [{'city': 'Oslo'}]},
   {'name': 'hours', 'type': 'array', 'items': {'type': 'map', 'fields': [{'name': 'day', 'type': 'string'}]}, 'examples': [[{'day': 'Monday'}]]}]}]""");
        PathTemplate shops = PathTemplate.parse("shops/{id}");
        Model renamed = FieldEdits.rename(
                FieldEdits.rename(model, FieldRef.of(model, shops, FieldPath.parse("address.city")), "town"),
                FieldRef.of(model, shops, FieldPath.of("hours")).element().child("day"),
                "weekday");
        assertThat(ModelFiles.text(renamed))
                .doesNotContain("\"city\"", "\"day\"")
                .contains("\"town\": \"Oslo\"", "\"weekday\": \"Monday\"");
    }
}
