package dev.firedraft.refactor.access;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Usages;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Gives some arrays and maps of a collection the highest length limit at which the rules can check every element.
 *
 * @param fits whether the rules of a model check all that it says of the collection
 */
public record LowerLimits(PathTemplate collection, List<FieldPath> lists, Predicate<Model> fits)
        implements CheckedRefactoring {
    /** The rules check no more than this many one by one. */
    private static final int HIGHEST = 25;

    @Override
    public String title() {
        return "Lower the length limit of " + Phrases.fields(lists) + " until the rules fit";
    }

    @Override
    public void check(Usages usages) {
        require(!lists.isEmpty(), "It has no array or map whose elements the rules check.");
        for (FieldPath list : lists) {
            require(
                    least(usages, usages.collection(collection).field(list).orElseThrow()) <= HIGHEST,
                    list + " typically has more than the " + HIGHEST + " elements that rules can check one by one.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Model model = fitted(usages, usages.model())
                .orElseThrow(() ->
                        new EditRefused("The rules cannot check even the typical number of elements in one request."));
        Notes notes = new Notes();
        for (FieldPath list : lists) {
            Spread length = CollectionEdits.require(model, collection)
                    .field(list)
                    .orElseThrow()
                    .length();
            if (!usages.collection(collection).has(list, old -> old.length().equals(length))) {
                notes.note("The rules refuse a document with more than "
                        + length.limit().orElseThrow() + " in " + list
                        + ", and so a client's update of a stored one that has more.");
            }
        }
        return notes.on(model);
    }
    /** Empty where it does not fit even with the typical lengths. */
    Optional<Model> fitted(Usages usages, Model model) {
        int fitting = 0;
        int tooMany = HIGHEST + 1;
        while (tooMany - fitting > 1) {
            int middle = (fitting + tooMany) / 2;
            if (fits.test(capped(usages, model, middle))) {
                fitting = middle;
            } else {
                tooMany = middle;
            }
        }
        return fitting == 0 ? Optional.empty() : Optional.of(capped(usages, model, fitting));
    }

    private Model capped(Usages usages, Model model, long cap) {
        return CollectionEdits.update(
                model,
                collection,
                holder -> Parts.fields(holder, (path, field) -> {
                    if (field.name().isEmpty() || !lists.contains(path)) {
                        return field;
                    }
                    long limit = Math.min(
                            field.length().limit().orElse(Long.MAX_VALUE), Math.max(cap, least(usages, field)));
                    return field.withLength(field.length().withWorst(new Spread.Limit(limit)));
                }));
    }

    private static long least(Usages usages, Field list) {
        return Math.max(requireNonNullElse(list.length().min(), 1L), (long)
                Math.ceil(usages.analysis().values().of(list.length().typical()).orElse(1)));
    }
}
