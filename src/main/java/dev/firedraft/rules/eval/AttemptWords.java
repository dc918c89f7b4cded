package dev.firedraft.rules.eval;

import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.support.Lists;
import java.util.List;

/** An attempt as a sentence: who asks for what, and what is stored. */
public final class AttemptWords {
    private AttemptWords() {}

    public static String of(Attempt attempt) {
        List<Document> stored = attempt.data().documents();
        return who(attempt) + " " + what(attempt)
                + (stored.isEmpty()
                        ? ""
                        : ", while "
                                + Lists.join(stored, one -> one.path() + " is " + DatumJson.of(one.data()), " and "));
    }

    public static String who(Attempt attempt) {
        return attempt.uid() == null
                ? "A signed-out caller"
                : "The user " + attempt.uid()
                        + (attempt.claims().entries().isEmpty()
                                ? ""
                                : " with the claims " + DatumJson.of(attempt.claims()));
    }

    public static String what(Attempt attempt) {
        String others = attempt.alongside().isEmpty()
                ? ""
                : " together with "
                        + Lists.join(attempt.alongside(), write -> write.path().toString(), " and ");
        return switch (attempt.operation()) {
            case GET -> "gets " + attempt.path();
            case LIST ->
                "lists "
                        + (attempt.isOfGroup()
                                ? "every " + attempt.path().collectionId()
                                : String.join("/", attempt.path().collection()))
                        + (attempt.filters().isEmpty()
                                ? ""
                                : " where "
                                        + Lists.join(
                                                attempt.filters(),
                                                filter -> filter.field() + " "
                                                        + filter.operator().symbol() + " "
                                                        + DatumJson.of(filter.value()),
                                                " and "))
                        + (attempt.query().entries().get("limit") instanceof Datum.Whole limit
                                ? " limit " + limit.value()
                                : "");
            case CREATE ->
                "creates " + attempt.path() + " as "
                        + DatumJson.of(attempt.written().data()) + others;
            case UPDATE ->
                "updates " + attempt.path()
                        + (attempt.edits().isEmpty()
                                ? ""
                                : " with " + Lists.join(attempt.edits(), AttemptWords::edit, " and "))
                        + others;
            case DELETE -> "deletes " + attempt.path() + others;
        };
    }

    private static String edit(Edit edit) {
        return edit.value() == null ? "no " + edit.field() : edit.field() + " = " + DatumJson.of(edit.value());
    }
}
