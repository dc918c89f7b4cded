package dev.firedraft.refactor.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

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
        new QueriedFields(analysis).singleIndexNeededBy(id, field).ifPresent(who -> {
            throw new EditRefused("The query in " + who + " runs on the index of " + field + ".");
        });
        UnaryOperator<Field> exempt = old -> old.name().isEmpty() ? old : old.with(Flag.UNINDEXED);
        Model model = Parts.collections(
                Parts.overrides(analysis.model(), kept -> Lists.found(kept, this::emptied)),
                holder -> holder.collectionId().equals(id) ? Parts.field(holder, field, exempt) : holder);
        EditRefused.require(!model.equals(analysis.model()), "It would change nothing. Mend the model's errors first.");
        List<String> notes = new ArrayList<>(List.of("A query on " + field
                + " alone is refused from then on. Composite indexes that hold it go on working."));
        if (analysis.catalog().group(id).size() > 1) {
            notes.add("Firestore sets this by collection id, so it holds for every collection named " + id + ".");
        }
        return new Outcome(model, notes, List.of());
    }

    /** An override kept by hand wins over a field's flag, so those of the field are emptied too. */
    private Optional<FieldOverride> emptied(FieldOverride old) {
        String id = collection.collectionId();
        if (!old.collectionGroup().equals(id) || !old.field().startsWith(field)) {
            return Optional.of(old);
        }
        return Optional.ofNullable(old.ttl()).map(ttl -> new FieldOverride(id, old.field(), ttl, List.of()));
    }
}
