package dev.firedraft.ui.workbench;

import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.ui.session.LatestOnly;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;

/**
 * Takes the file's comments along edit by edit, off the UI thread. One edit at a time leaves no doubt about what was
 * renamed and what was deleted, as a comparison at the next save would.
 */
final class CommentTrail {
    /** For the models that undo still holds, so that a comment returns to a thing that returns. */
    private final Map<Model, CompletableFuture<Comments>> earlier = new WeakHashMap<>();

    private CompletableFuture<Comments> current = CompletableFuture.completedFuture(Comments.NONE);

    /** The comments of the open model. Only a thread other than the UI's may wait for them. */
    CompletableFuture<Comments> current() {
        return current;
    }

    void start(Model model, Comments comments) {
        earlier.clear();
        current = CompletableFuture.completedFuture(comments);
        if (!comments.isEmpty()) {
            earlier.put(model, current);
        }
    }

    void follow(Model before, Model after) {
        if (!earlier.isEmpty()) {
            current = earlier.computeIfAbsent(
                    after,
                    model -> current.thenApplyAsync(
                            comments -> ModelFiles.follow(comments, before, model), LatestOnly.BACKGROUND));
        }
    }
}
