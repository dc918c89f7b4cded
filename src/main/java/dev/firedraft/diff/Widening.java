package dev.firedraft.diff;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.eval.AttemptWords;

import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.rules.eval.Decision;

/**
 * A request that the earlier rules refuse, and the later ones allow.
 *
 * @param documents those that it is an example for
 */
public record Widening(PathTemplate documents, Attempt request) {
public String describe() { return AttemptWords.of(request); }
}
