package dev.firedraft.run;

import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.verify.project.Answer;
import dev.firedraft.verify.project.Request;
import dev.firedraft.verify.result.Counts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call to Firestore in a run, with what came of it.
 *
 * @param position that of its step among all the pattern's steps
 * @param judgement null where no rules apply
 * @param refusal why it failed, as whole sentences; empty where it did not
 * @param after what the database then holds
 */
public record Event(
        int position,
        Sender sender,
        Request request,
        Answer answer,
        List<Change> changes,
        @Nullable Judgement judgement,
        String refusal,
        Dataset after) {
    public enum Sender {
        /** Documents that are put in place first, since the sample data does not suit the call. Nothing is billed for them. */
        SETUP,
        APP,
        TRIGGER
    }

    /** With the documents that the rules read. */
    public Counts billed() {
        return answer.counts()
                .plus(new Counts(judgement == null ? 0 : judgement.lookups().size(), 0, 0));
    }
}
