package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Chooses among the examples of a field. */
record Examples(CollectionDef collection, FieldPath at, Field field) {

    /**
     * One that no document beside this one has, or else any. Empty where none fits, or where all are taken and the
     * value must differ in each document.
     */
    Optional<Datum> next(DocumentPath path, Dataset data, RandomValues random) {
        if (field.examples().isEmpty()) {
            return Optional.empty();
        }
        boolean once = field.is(Flag.UNIQUE) || collection.idFields().contains(at);
        List<Datum> fitting = Lists.filter(
                Lists.found(field.examples(), this::stored),
                value -> Conformance.fits(field, value)
                        && (!once || value.asId().filter(DocumentPath::isId).isPresent()));
        PathTemplate beside = once ? collection.path() : new PathTemplate(path.collection()).child("{id}");
        List<Datum> seen = Lists.found(data.matching(beside), document -> document.get(at));
        List<Datum> unseen = Lists.filter(fitting, value -> !seen.contains(value));
        List<Datum> choices = unseen.isEmpty() && !once ? fitting : unseen;
        return choices.isEmpty() ? Optional.empty() : Optional.of(random.pick(choices));
    }

    private Optional<Datum> stored(Value example) {
        return field.type() == FieldType.GEOPOINT ? Datums.point(example) : Operands.literal(example, field);
    }
}
