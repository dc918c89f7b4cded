package dev.firedraft.edit;

import static dev.firedraft.edit.Forum.COMMENTS;
import static dev.firedraft.edit.Forum.MODEL;
import static dev.firedraft.edit.Forum.POSTS;
import static dev.firedraft.edit.Forum.USERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import dev.firedraft.model.Waiver;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectionEditsTest {
    @ParameterizedTest
    @CsvSource({
        "categories, categories/{categoryId}",
        "addresses, addresses/{addressId}",
        "order-items, order-items/{orderItemId}",
        "status, status/{statusId}",
        "posts, posts2/{postId}",
        "2024, 2024/{docId}"
    })
    void addsWithAFreeIdAndAWildcardFromTheSingular(String id, String path) {
        assertThat(CollectionEdits.add(MODEL, null, id).path()).hasToString(path);
    }

    @Test
    void renameReplacesTheIdAndItsWildcardEverywhere() {
        String expected = ModelFiles.text(MODEL)
                .replace("posts/", "notes/")
                .replace("\"posts\"", "\"notes\"")
                .replace("{postId}", "{noteId}")
                .replace("&& postId", "&& noteId");

        assertThat(ModelFiles.text(CollectionEdits.rename(MODEL, POSTS, "notes").model()))
                .isEqualTo(expected);
    }

    @Test
    void aGroupQueryOnASharedIdGoesWithTheCollectionWhoseFieldsItNames() {
        CollectionEdits.Placed namesake = CollectionEdits.add(MODEL, USERS, "comments");
        Function<PathTemplate, String> renaming = path -> ModelFiles.text(
                CollectionEdits.rename(namesake.model(), path, "replies").model());

        assertThat(renaming.apply(namesake.path())).contains("\"queryGroup\": \"comments\"");
        assertThat(renaming.apply(COMMENTS)).contains("\"queryGroup\": \"replies\"");
    }

    @Test
    void leavingAParentTurnsItsWildcardIntoAReference() {
        CollectionEdits.Placed moved = CollectionEdits.moveUnder(MODEL, COMMENTS, null);
        CollectionDef comments = CollectionEdits.require(moved.model(), moved.path());

        assertThat(moved.path()).hasToString("comments/{commentId}");
        assertThat(comments.field(FieldPath.of("postId")).orElseThrow().references())
                .isEqualTo(POSTS);
        assertThat(comments.field(FieldPath.of("postTitle"))
                        .orElseThrow()
                        .copyOf()
                        .via())
                .isEqualTo(FieldOrWildcard.field("postId"));
        assertThat(FieldEdits.require(moved.model(), Forum.field(POSTS, "starTotal"))
                        .derived())
                .extracting(Derived::via, Derived::sourcePath)
                .containsExactly(FieldOrWildcard.field("postId"), Optional.of(moved.path()));
    }

    @Test
    void aMoveRenamesAWildcardThatTheNewParentHas() {
        CollectionEdits.Placed people = CollectionEdits.add(MODEL, null, "people");
        people = CollectionEdits.renameDocument(people.model(), people.path(), "{userId}");

        assertThat(CollectionEdits.moveUnder(people.model(), people.path(), USERS)
                        .path())
                .hasToString("users/{userId}/people/{personId}");
    }

    @Test
    void refusesWhatWouldBreakThePathOrAGrant() {
        PathTemplate likes = POSTS.child("likes", "{likerId}");

        assertThatThrownBy(() -> CollectionEdits.moveUnder(MODEL, POSTS, COMMENTS))
                .hasMessageContaining("under itself");
        Model custom = CollectionEdits.update(
                MODEL,
                likes,
                old -> old.withAccess(old.access().with(Operation.GET, List.of(new Grant.Custom("postId != 'x'")))));
        assertThatThrownBy(() -> CollectionEdits.moveUnder(custom, likes, null)).hasMessageContaining("needs {postId}");
        assertThatThrownBy(() -> CollectionEdits.moveUnder(MODEL, USERS, PathTemplate.parse("follows/{followId}")))
                .hasMessageContaining("which {followId}");
        assertThatThrownBy(() -> CollectionEdits.rename(MODEL, POSTS, "users"))
                .hasMessageContaining("already has users");
        assertThatThrownBy(() -> CollectionEdits.rename(MODEL, POSTS, "__x__")).hasMessageContaining("reserves");
        assertThatThrownBy(() -> CollectionEdits.renameDocument(MODEL, USERS, "me"))
                .hasMessageContaining("uses {userId}");
        assertThatThrownBy(() -> CollectionEdits.renameDocument(MODEL, POSTS, "{commentId}"))
                .hasMessageContaining("already uses");
    }

    @Test
    void aFixedIdIsRenamedInTheStepsThatReadIt() {
        Model renamed = CollectionEdits.renameDocument(MODEL, PathTemplate.parse("settings/site"), "app")
                .model();

        assertThat(ModelFiles.text(renamed)).isEqualTo(ModelFiles.text(MODEL).replace("settings/site", "settings/app"));
    }

    @Test
    void removeTakesDescendantsCardsAndWaivers() {
        Model removed = CollectionEdits.remove(MODEL, POSTS);

        assertThat(removed.collections())
                .extracting(collection -> collection.path().collectionId())
                .containsExactly("users", "timeline", "follows", "settings");
        assertThat(removed.layout().cards()).isEmpty();
        assertThat(removed.waivers()).extracting(Waiver::rule).containsExactly("n-plus-one");
    }

    @Test
    void saysWhatDependsOnACollection() {
        assertThat(Dependents.of(MODEL, COMMENTS))
                .containsExactly(
                        "posts/{postId} › starTotal counts or sums with it",
                        "Comment uses it",
                        "Audit uses it",
                        "A hand-kept index or override names it");
    }

    @Test
    void aDuplicateCountsItsOwnSubcollectionAndLeavesTheOriginalAlone() {
        CollectionEdits.Placed copy = CollectionEdits.duplicate(MODEL, POSTS);
        CollectionDef posts = CollectionEdits.require(copy.model(), copy.path());

        assertThat(copy.model().collections()).startsWith(MODEL.collections().toArray(CollectionDef[]::new));
        assertThat(posts.field(FieldPath.of("starTotal"))
                        .orElseThrow()
                        .derived()
                        .sourcePath())
                .contains(PathTemplate.parse("posts2/{postId}/comments/{commentId}"));
        assertThat(posts.field(FieldPath.of("authorId")).orElseThrow().references())
                .isEqualTo(USERS);
        assertThat(copy.model().layout().cards().get(copy.path())).isEqualTo(Layout.Card.at(50, 60));
    }

    @Test
    void aPasteBringsTheVariablesThatItNeeds() {
        Model pasted = Fragments.paste(Model.named("Other"), Fragments.extract(MODEL, List.of(POSTS)))
                .model();

        assertThat(pasted.variables()).extracting(Variable::name).containsExactly("people", "dau");
        assertThat(pasted.collections()).hasSize(3);
    }

    @Test
    void aLookUpTakesALostWildcardFromAField() {
        CollectionEdits.Placed moved = CollectionEdits.moveUnder(MODEL, POSTS.child("likes", "{likerId}"), null);
        CollectionDef likes = CollectionEdits.require(moved.model(), moved.path());
        assertThat(Lists.ofType(Roles.partsOf(moved.model(), Roles.statedBy(likes)), Grant.With.class))
                .isNotEmpty()
                .allMatch(with -> with.bindings().equals(Map.of("postId", FieldOrWildcard.field("postId"))));
        assertThat(likes.has(FieldPath.of("postId"), Field::immutable)).isTrue();
    }
}
