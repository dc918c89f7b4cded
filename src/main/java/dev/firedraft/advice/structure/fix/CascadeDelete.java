package dev.firedraft.advice.structure.fix;

import dev.firedraft.advice.rewrite.Cleanup;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import java.util.List;
import java.util.Optional;

/** Has a server delete the subcollections of a document that a step deletes, and so counts what that costs. */
public record CascadeDelete(Visit delete, PathTemplate collection, List<PathTemplate> children) implements Move {
    @Override
    public String title() {
        return "Delete what lies under it too";
    }

    @Override
    public void check(Survey survey) {
        Move.require(
                Steps.path(delete.step()).namesDocuments(), "The delete in " + delete.who() + " names no document.");
    }

    @Override
    public Outcome rewrite(Survey survey) {
        CollectionDef deleted = survey.collection(collection);
        List<Cleanup.Leftover> leftovers =
                Lists.map(children, child -> Cleanup.Leftover.of(survey.catalog(), survey.collection(child)));
        Remarks remarks = new Remarks();
        remarks.note(
                "Each document is found by a read and removed by a delete, as the server libraries' recursive delete does. It is not atomic.");
        if (delete.isClient()) {
            return remarks.on(Cleanup.withTrigger(survey.model(), delete, deleted, leftovers, remarks));
        }
        return remarks.on(Steps.splice(
                survey.model(),
                survey,
                deleted,
                pattern -> (visit, once, inCommit) ->
                        pattern.equals(delete.pattern()) && visit.position() == delete.position()
                                ? Optional.of(new Steps.Splice(
                                        List.of(), List.of(once), Cleanup.after(once, leftovers, Steps.ids(pattern))))
                                : Optional.empty()));
    }
}
