package dev.firedraft.edit;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.io.InputStream;

/** A model that names its collections and fields in every way that the file can. */
public final class Forum {
    public static final PathTemplate USERS = PathTemplate.parse("users/{userId}");
    public static final PathTemplate POSTS = PathTemplate.parse("posts/{postId}");
    public static final PathTemplate COMMENTS = POSTS.child("comments", "{commentId}");
    public static final Model MODEL = read();

    private Forum() {}

    public static FieldRef field(PathTemplate collection, String path) {
        return FieldRef.of(MODEL, collection, FieldPath.parse(path));
    }

    private static Model read() {
        try (InputStream file = Forum.class.getResourceAsStream("forum.firedraft.json")) {
            return ModelFiles.parse("forum", file.readAllBytes()).model();
        } catch (IOException | FileProblem e) {
            throw new IllegalStateException(e);
        }
    }
}
