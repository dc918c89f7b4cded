package dev.firedraft.sample;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks over sample data for what it does not show of the model. */
final class Gaps {
    private final Set<SampleData.Gap> found = new LinkedHashSet<>();
    private final DocumentGenerator generator;
    private final DocumentSchema schema;
    private final Dataset data;

    private Gaps(Dataset data, DocumentGenerator generator) {
        this.data = data;
        this.generator = generator;
        schema = generator.schema();
    }

    static List<SampleData.Gap> in(Dataset data, DocumentGenerator generator) {
        Gaps gaps = new Gaps(data, generator);
        generator.schema().model().collections().forEach(gaps::collection);
        return List.copyOf(gaps.found);
    }

    private void collection(CollectionDef collection) {
        Place place = Place.of(collection.path());
        if (!schema.catalog().collections().contains(collection)) {
            add(place, "Nothing was seeded, because the path is not valid or another collection has it.");
            return;
        }
        List<Document> documents = schema.documentsOf(collection, data);
        if (documents.isEmpty()) {
            boolean fed = collection.fanOut() != null;
            String why = fed ? "the fan-out's audience has nobody in it" : "no id for a document could be found";
            add(place, "Nothing was seeded, because " + why + ".");
        }
        PlacedField.allOf(collection).forEach(placed -> field(collection, placed.path(), placed.field(), documents));
        for (Document document : documents) {
            Conformance.flawsOf(collection, document)
                    .forEach(flaw -> add(
                            new Place(collection.path(), flaw.field(), null),
                            flaw.kind() == Conformance.Kind.VALUE
                                    ? "No value could be made that keeps to all of this field's range, pattern, format and size, so the seeded ones do not."
                                    : "The seeded values do not meet all that the model says of this field."));
            String id = document.path().id();
            if (!DocumentSchema.idFromFields(collection, document).orElse(id).equals(id)) {
                add(place, "The seeded ids are not made from the fields that the model names.");
            }
        }
    }

    private void field(CollectionDef collection, FieldPath at, Field field, List<Document> documents) {
        Place place = Place.of(collection.path(), at);
        Values values = schema.values();
        if (!DocumentSchema.isStorable(field)) {
            add(place, "The field was left out, because Firestore refuses its name.");
        } else if (values.of(field.size(), Extent.ZERO).typical() > FieldValues.FIELD_ROOM) {
            add(place, "The seeded values are cut to " + Figures.number(FieldValues.FIELD_ROOM) + " bytes.");
        } else if (field.type() != FieldType.VECTOR
                && values.of(field.length(), Extent.ZERO).typical() > FieldValues.MOST_ELEMENTS) {
            add(place, "The seeded values have at most " + FieldValues.MOST_ELEMENTS + " elements.");
        }
        List<Document> holding = Lists.filter(documents, document -> document.hasValue(at));
        field.target().ifPresent(target -> {
            Optional<PathTemplate> known = schema.catalog().document(target).map(CollectionDef::path);
            if (known.isEmpty() || Lists.any(holding, document -> dangles(collection, document, at, known.get()))) {
                add(place, "Some seeded values point at no document of " + target + ".");
            }
        });
        List<Copying> copies = Lists.filter(
                generator.copiesIn(collection), copy -> copy.field().equals(at));
        if ((field.copyOf() != null && copies.isEmpty())
                || Lists.any(copies, copy -> Lists.any(holding, document -> isMadeUp(copy, document)))) {
            add(place, "Some seeded values are made up, because there is no original that fits the copy.");
        }
    }

    private boolean dangles(CollectionDef collection, Document document, FieldPath at, PathTemplate target) {
        List<DocumentPath> targets = Relations.follow(document, collection, FieldOrWildcard.of(at), target, data);
        int pointers = document.get(at).orElseThrow().elements().size();
        return Lists.filter(targets, data::has).size() < pointers;
    }

    private void add(Place place, String message) {
        found.add(new SampleData.Gap(place, message));
    }

    private boolean isMadeUp(Copying copy, Document document) {
        FieldPath at = copy.placed().path();
        return Lists.any(
                copy.parts(document),
                part -> part.hasValue(at)
                        && !part.get(at)
                                .equals(copy.original(document, part, data)
                                        .flatMap(data::get)
                                        .flatMap(source ->
                                                source.get(copy.copyOf().field()))));
    }
}
