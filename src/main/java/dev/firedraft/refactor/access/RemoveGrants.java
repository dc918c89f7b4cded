package dev.firedraft.refactor.access;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;

/** Takes the grants behind some permits away from some operations of a collection. */
public record RemoveGrants(String title, PathTemplate collection, List<Operation> operations, List<Permit> permits)
        implements Tightening {
    /** No client creates or updates there any more, so the rules have nothing to validate. */
    public static RemoveGrants ofAllWrites(Guard guard) {
        List<Operation> writes = List.of(Operation.CREATE, Operation.UPDATE);
        return new RemoveGrants(
                "Leave the writes to servers", guard.path(), writes, Lists.flatMap(writes, guard::permits));
    }

    @Override
    public List<Outcome> ways(Usages usages) {
        CollectionDef changed = usages.collection(collection);
        Notes notes = new Notes();
        for (Operation operation : operations) {
            for (Grant grant : Lists.distinct(Lists.map(permits, Permit::grant))) {
                CollectionDef rest = StatedGrants.remove(changed, operation, grant);
                if (!rest.equals(changed)) {
                    notes.note("The grant to " + Words.of(operation) + " " + collection + " is removed for "
                            + GrantWords.of(grant) + ". An app that relies on it is refused.");
                }
                changed = rest;
            }
        }
        return List.of(notes.on(CollectionEdits.put(usages.model(), changed)));
    }
}
