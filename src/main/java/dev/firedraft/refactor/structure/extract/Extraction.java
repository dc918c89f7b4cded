package dev.firedraft.refactor.structure.extract;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.Access;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Turns a field into documents, with every pattern, grant, counter, fan-out, waiver and index that named it. */
final class Extraction {
    private final NewDocuments rows;
    private final RowCollection collection;
    private final RowGrants grants;
    private final Notes notes;

    private Extraction(NewDocuments rows, Notes notes) {
        this.rows = rows;
        this.notes = notes;
        collection = new RowCollection(rows);
        grants = new RowGrants(rows);
    }

    static Model apply(NewDocuments rows, Notes notes) {
        return new Extraction(rows, notes).apply();
    }

    private Model apply() {
        Model model = rows.usages.model();
        String parents = rows.parent.collectionId();
        notes.note("Move the stored " + rows.source + " of each document of " + parents + " to " + rows.path + ".");
        Model changed = Parts.collections(patterns(model), this::follow);
        changed = Parts.waiverPlaces(changed, this::place);
        changed = FieldEdits.remove(changed, FieldRef.of(changed, rows.parent.path(), rows.source));
        if (grants.needsCreatorField()) {
            Field creator = Field.of(grants.creatorField, FieldType.STRING)
                    .withSize(Spread.of(StorageSize.UID))
                    .with(Flag.IMMUTABLE);
            changed = FieldEdits.add(changed, FieldRef.top(rows.parent.path()), creator);
        }
        Access access = grants.ofRows(collection.isSearched);
        grants.addNotes(notes);
        if (rows.isListedWhole()) {
            Grants.announceListing(rows.usages, rows.parent, access.of(Operation.LIST), rows.id(), notes);
        }
        if (!collection.copied().isEmpty()) {
            notes.note(
                    "Each document of " + rows.id() + " holds a copy of "
                            + Lists.join(collection.copied(), FieldPath::toString, " and ")
                            + ", since a query cannot filter or sort by a field of the parent. Whoever creates one fills that in, and the rules read the parent to compare it.");
        }
        int after = model.collections().indexOf(rows.parent) + 1;
        return KeptIndexes.without(
                changed.withCollections(Lists.insert(changed.collections(), after, collection.declared(access))),
                rows.usages,
                rows.parent,
                rows::holds,
                notes);
    }

    private Model patterns(Model model) {
        Map<String, RowReads> readsByPattern = new LinkedHashMap<>();
        Model spliced = Steps.splice(model, rows.usages, rows.parent, pattern -> {
            UnaryOperator<String> ids = Steps.ids(pattern);
            RowReads reads = new RowReads(collection, pattern, ids, notes);
            RowWrites writes = new RowWrites(collection, grants, pattern, ids, notes);
            readsByPattern.put(pattern.name(), reads);
            return (ref, once, inCommit) -> {
                if (!ref.touches(rows.parent)) {
                    return Optional.empty();
                }
                return once instanceof Step.Write write
                        ? writes.splice(ref, write)
                        : Optional.of(reads.splice(ref, once, inCommit));
            };
        });
        List<String> unstated = readsByPattern.values().stream()
                .flatMap(reads -> reads.unstated.stream())
                .toList();
        if (!unstated.isEmpty()) {
            notes.note("A read that does not say which fields it uses now reads " + rows.id()
                    + " as well. To save that, list the fields that the screen uses in " + String.join(", ", unstated)
                    + ".");
        }
        Model changed = Parts.patterns(
                spliced,
                pattern -> readsByPattern.containsKey(pattern.name())
                        ? readsByPattern.get(pattern.name()).redirected(pattern)
                        : pattern);
        for (StepRef ref : rows.steps()) {
            if (ref.isClient() && ref.is(Step.WriteKind.DELETE)) {
                changed = Cleanup.withTrigger(changed, ref, rows.parent, collection.leftovers(), notes);
            }
        }
        return changed;
    }

    /** One collection's grants, counters and fan-out. */
    private CollectionDef follow(CollectionDef holder) {
        CollectionDef changed = Parts.fields(grants.rewritten(holder, collection.isSearched), (path, field) -> {
            Derived derived = field.derived();
            FieldPath via = derived == null ? null : derived.viaField().orElse(null);
            if (derived == null
                    || via == null
                    || !rows.holds(via)
                    || !derived.sourcePath()
                            .flatMap(rows.usages.catalog()::document)
                            .equals(Optional.of(rows.parent))) {
                return field;
            }
            notes.note(holder.collectionId() + "." + path + " now counts " + rows.id() + ", by trigger.");
            return field.withDerived(derived.withSource(new Derived.Count(rows.path))
                    .withBy(Derived.Keeper.TRIGGER)
                    .withVia(FieldOrWildcard.of(rows.inner(via))));
        });
        FanOut fanOut = holder.fanOut();
        if (fanOut == null
                || !rows.usages.feedsAddressedBy(rows.parent).contains(holder)
                || !rows.isSearchedBy(fanOut.audience())) {
            return changed;
        }
        String name = collection.parentIds.names().get(fanOut.recipient().positionIn(rows.parent.path()));
        Step.Query audience = RowReads.search(collection, fanOut.audience(), Actor.Plain.SERVER);
        FieldOrWildcard recipient = name == null ? fanOut.recipient() : FieldOrWildcard.field(name);
        return changed.withFanOut(fanOut.withAudience(audience).withRecipient(recipient));
    }

    private Place place(Place old) {
        FieldPath field = old.field();
        if (!rows.parent.path().equals(old.collection()) || field == null || !rows.holds(field)) {
            return old;
        }
        // A place spells no key, whether the field is an array or a map.
        List<String> rest = field.after(rows.source);
        FieldPath inner = rows.value == null ? new FieldPath(rest) : new FieldPath(Lists.insert(rest, 0, rows.value));
        return new Place(rows.path, inner.segments().isEmpty() ? null : inner, old.pattern());
    }
}
