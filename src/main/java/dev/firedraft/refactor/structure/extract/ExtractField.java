package dev.firedraft.refactor.structure.extract;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.extract.NewDocuments.Form;
import dev.firedraft.schema.PlacedField;
import java.util.List;

/** A refactoring that takes a field out of its document. */
public interface ExtractField extends CheckedRefactoring {
    NewDocuments rows(Usages usages);

    /** The ways to give each element or entry a document of its own; none for any other field. */
    static List<Refactoring> toDocuments(CollectionDef holder, PlacedField placed, boolean counted) {
        Field field = placed.field();
        if (field.type() == FieldType.ARRAY) {
            Refactoring subcollection = new ArrayToSubcollection(holder.path(), placed.path());
            return field.target().isEmpty()
                    ? List.of(subcollection)
                    : List.of(subcollection, new ArrayToRelation(holder.path(), placed.path()));
        }
        return field.type() == FieldType.MAP && field.values() != null
                ? List.of(new MapToSubcollection(holder.path(), placed.path(), counted))
                : List.of();
    }

    @Override
    default void check(Usages usages) {
        RowChecks.check(rows(usages));
    }

    @Override
    default boolean widensReading(Usages usages) {
        NewDocuments rows = rows(usages);
        return rows.isListedWhole()
                && Grants.exposesByListing(
                        usages, rows.parent, new RowGrants(rows).ofRows(true).of(Operation.LIST));
    }

    @Override
    default Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        return notes.on(Extraction.apply(rows(usages), notes));
    }

    /** One document for each element of an array, under the document that held it. */
    record ArrayToSubcollection(PathTemplate collection, FieldPath field) implements ExtractField {
        @Override
        public String title() {
            return "Move " + field + " to a subcollection";
        }

        @Override
        public NewDocuments rows(Usages usages) {
            return new NewDocuments(usages, collection, field, Form.ELEMENTS, false);
        }
    }

    /** One document at the root for each pair that an array of references made, which can be queried from either end. */
    record ArrayToRelation(PathTemplate collection, FieldPath field) implements ExtractField {
        @Override
        public String title() {
            return "Move " + field + " to a relation collection";
        }

        @Override
        public NewDocuments rows(Usages usages) {
            require(
                    collection.depth() == 1 && !collection.isSingleDocument(),
                    "A relation needs both its ends to be found by one id.");
            NewDocuments rows = new NewDocuments(usages, collection, field, Form.ELEMENTS, true);
            require(rows.field.target().isPresent(), field + " refers to no collection.");
            return rows;
        }
    }

    /** A document of its own for a large field, under the one that held it. */
    record FieldToDocument(PathTemplate collection, FieldPath field) implements ExtractField {
        @Override
        public String title() {
            return "Move " + field + " to a document of its own";
        }

        @Override
        public NewDocuments rows(Usages usages) {
            return new NewDocuments(usages, collection, field, Form.WHOLE, false);
        }
    }

    /**
     * One document for each key of a map whose keys are data.
     *
     * @param counted whether the parent gets a counter of them, for the screens that showed the size of the map
     */
    record MapToSubcollection(PathTemplate collection, FieldPath field, boolean counted) implements ExtractField {
        @Override
        public String title() {
            return "Move " + field + " to a subcollection" + (counted ? ", with a counter" : "");
        }

        @Override
        public NewDocuments rows(Usages usages) {
            require(
                    usages.collection(collection)
                            .has(
                                    field,
                                    map -> map.values() != null && map.fields().isEmpty()),
                    field + " has known keys beside those that are data.");
            return new NewDocuments(usages, collection, field, Form.ENTRIES, false);
        }

        @Override
        public Outcome rewrite(Usages usages) {
            NewDocuments rows = rows(usages);
            Notes notes = new Notes();
            Model model = Extraction.apply(rows, notes);
            if (!counted) {
                return notes.on(model);
            }
            String name = Names.unique(Names.idOf(field.last()).replaceFirst("Id$", "Count"), rows.parent::hasField);
            notes.note("Generate and deploy the trigger that keeps " + name
                    + ". A screen that shows only how many there are can use that, and read no " + rows.id() + ".");
            Field counter = Field.of(name, FieldType.INTEGER)
                    .withDerived(new Derived(new Derived.Count(rows.path), Derived.Keeper.TRIGGER, null, null));
            return notes.on(FieldEdits.add(model, FieldRef.top(collection), counter));
        }
    }
}
