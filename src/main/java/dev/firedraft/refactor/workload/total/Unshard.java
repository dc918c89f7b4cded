package dev.firedraft.refactor.workload.total;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Shards;

/** Puts a sharded counter back in its document. */
public record Unshard(PathTemplate collection, FieldPath counter) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Keep " + counter + " in its document";
    }

    @Override
    public void check(Usages usages) {
        Shards.allOf(usages.collection(collection)).stream()
                .filter(shards -> shards.counter().equals(counter))
                .forEach(shards -> usages.requireNotInCustomRules(shards.path().collectionId()));
    }

    @Override
    public Outcome rewrite(Usages usages) {
        return Outcome.of(
                CollectionEdits.update(
                        usages.model(),
                        collection,
                        holder -> Parts.fields(
                                holder,
                                (path, field) -> path.equals(counter) && field.derived() != null
                                        ? field.withDerived(field.derived().withShards(null))
                                        : field)),
                "Add the shards up into " + counter
                        + ", and delete them. The total then costs no further read, and all its writes meet in one document.");
    }
}
