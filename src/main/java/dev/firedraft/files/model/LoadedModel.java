package dev.firedraft.files.model;

import dev.firedraft.files.json.Comments;
import dev.firedraft.model.Model;

/**
 * A model as it came from its file.
 *
 * @param comments by the parts of this model; {@link ModelFiles#follow} takes them to another
 * @param digest of the file's bytes, to notice a change made outside
 */
public record LoadedModel(Model model, Comments comments, String digest) {}
