package dev.firedraft.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The contract must be able to fail: each of these refactorings breaks one promise. */
class FixContractTest {
    private static final PathTemplate POSTS = PathTemplate.parse("posts/{postId}");
    private static final Model BLOG = Models.of("""
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'fields': [{'name': 'email', 'type': 'string'}],
               'access': {'get': {'owner': '{userId}'}}},
              {'path': 'posts/{postId}', 'fields': [
                {'name': 'title', 'type': 'string'}, {'name': 'text', 'type': 'string'},
                {'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'}],
               'access': {'read': 'signedIn', 'update': {'owner': 'authorId', 'fields': ['title']}}}],
            'patterns': [
              {'name': 'Open', 'steps': [{'get': 'posts/{postId}'}]},
              {'name': 'Rename', 'steps': [{'update': 'posts/{postId}', 'fields': ['title']}]}]""");

    private record Change(UnaryOperator<Model> change, List<String> accessNotes) implements Refactoring {
        @Override
        public boolean widensReading(Usages usages) {
            return !accessNotes.isEmpty();
        }

        @Override
        public String title() {
            return "Change it";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            return new Outcome(change.apply(analysis.model()), List.of(), accessNotes, accessNotes);
        }
    }

    private static void assertBreaks(String promise, UnaryOperator<Model> change) {
        assertThatThrownBy(() -> FixContract.assertKept(BLOG, analysis -> new Change(change, List.of())))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(promise);
    }

    private static UnaryOperator<Model> granting(Operation operation, Grant... grants) {
        return model -> CollectionEdits.update(
                model, POSTS, posts -> posts.withAccess(posts.access().with(operation, List.of(grants))));
    }

    @Test
    void aRenameKeepsEveryPromise() {
        Model renamed = FixContract.assertKept(
                        BLOG,
                        analysis -> new Change(
                                model -> FieldEdits.rename(
                                        model, FieldRef.top(POSTS).child("title"), "heading"),
                                List.of()))
                .model();
        assertThat(ModelFiles.text(renamed)).contains("heading").doesNotContain("title");
    }

    @Test
    void noticesLostData() {
        assertBreaks(
                "Open no longer reads ⟦posts/{postId} › text",
                model -> FieldEdits.remove(model, FieldRef.top(POSTS).child("text")));
        assertBreaks("Rename no longer writes ⟦posts/{postId} › title", model -> PatternEdits.remove(model, "Rename"));
    }

    @Test
    void noticesANewError() {
        assertBreaks(
                FindingType.DANGLING_REFERENCE.name(),
                model -> CollectionEdits.remove(model, PathTemplate.parse("users/{userId}")));
    }

    @Test
    void noticesWiderGrants() {
        assertBreaks("[] can get posts", granting(Operation.GET, new Grant.Anyone()));
        assertBreaks(
                "can update posts/{postId} › text",
                granting(Operation.UPDATE, new Grant.Owner(FieldOrWildcard.parse("authorId"))));
    }

    @Test
    void noticesPrivateDataCopiedIntoTheOpen() {
        Field copy = Field.of("email", FieldType.STRING)
                .withCopyOf(new CopyOf(FieldOrWildcard.parse("authorId"), FieldPath.of("email"), CopyOf.Sync.SNAPSHOT));
        assertBreaks(
                "[signed in] can get posts/{postId} › email",
                model -> FieldEdits.add(model, FieldRef.top(POSTS), copy));
    }

    @Test
    @NeedsEmulator
    void noticesAPatternThatACustomGrantNowRefuses() {
        UnaryOperator<Model> closed = model -> CollectionEdits.update(
                model,
                POSTS,
                posts -> posts.withAccess(posts.access()
                        .with(
                                Operation.UPDATE,
                                List.of(new Grant.OnlyFields(
                                        new Grant.All(List.of(
                                                new Grant.Owner(FieldOrWildcard.parse("authorId")),
                                                new Grant.Custom("false"))),
                                        List.of(FieldPath.of("title")))))));
        assertBreaks("new errors after: Change it", closed);
    }

    @Test
    void acceptsAnAnnouncedGain() {
        List<String> notes = List.of("Anyone can now get posts.");
        assertThat(FixContract.assertKept(
                                BLOG, analysis -> new Change(granting(Operation.GET, new Grant.Anyone()), notes))
                        .accessNotes())
                .isEqualTo(notes);
    }
}
