package dev.firedraft.diff;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.AttemptWords;

/**
 * A request that the earlier rules refuse, and the later ones allow.
 *
 * @param documents those that it is an example for
 */
public record Widening(PathTemplate documents, Attempt request) {
    public String describe() {
        return AttemptWords.of(request);
    }
}
