package dev.firedraft.refactor.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes a field out of the single-field indexes, in every collection that shares the id. Offer it where
 * {@link QueriedFields#singleIndexNeededBy} is empty.
 */
public record ExemptField(PathTemplate collection, FieldPath field) implements Refactoring {
    @Override
    public String title() {
        return "Exempt " + field + " from indexing";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        String id = collection.collectionId();
        new QueriedFields(analysis).singleIndexNeededBy(id, field).ifPresent(asker -> {
            throw new EditRefused("The query in " + asker + " runs on the index of " + field + ".");
        });
        Model model = analysis.model();
        Model exempt = Parts.collections(
                model,
                holder -> holder.path().collectionId().equals(id)
                        ? Parts.fields(
                                holder,
                                (path, old) ->
                                        path.equals(field) && !old.name().isEmpty() ? old.with(Flag.UNINDEXED) : old)
                        : holder);
        List<String> notes = new ArrayList<>(List.of("A query on " + field
                + " alone is refused from then on. Composite indexes that hold it go on working."));
        if (analysis.catalog().group(id).size() > 1) {
            notes.add("Firestore sets this by collection id, so it holds for every collection named " + id + ".");
        }
        return new Outcome(exempt.withKeptIndexes(overridden(analysis)), notes, List.of());
    }

    /** An override kept by hand wins over a field's flag, so those of the field are emptied too. */
    private IndexSet overridden(Analysis analysis) {
        String id = collection.collectionId();
        IndexSet kept = analysis.model().keptIndexes();
        List<FieldOverride> overrides = new ArrayList<>();
        for (FieldOverride old : kept.overrides()) {
            if (!old.collectionGroup().equals(id) || !old.field().startsWith(field)) {
                overrides.add(old);
            } else if (old.ttl() != null) {
                overrides.add(new FieldOverride(id, old.field(), old.ttl(), List.of()));
            }
        }
        return new IndexSet(kept.indexes(), overrides);
    }
}
