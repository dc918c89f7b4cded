package dev.firedraft.sample;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes the total of an order the sum of its lines, which lie in one of its arrays or in a subcollection. */
record Totals(DocumentGenerator generator) {
    private static final Pattern TOTAL = Pattern.compile("(sub_?)?total(_cents)?");
    private static final Pattern PRICE = Pattern.compile("(unit_)?price(_cents)?");
    private static final Pattern QUANTITY = Pattern.compile("quantity|qty");

    /** The documents whose totals have to change. */
    List<Document> summed(Dataset data) {
        return Lists.flatMap(generator.schema().catalog().collections(), collection -> {
            List<PlacedField> totals = Lists.filter(
                    PlacedField.matching(
                            collection,
                            field -> field.type().isNumber()
                                    && TOTAL.matcher(FieldName.words(field.name()))
                                            .matches()),
                    total -> generator.hints().isOpen(collection, total)
                            && !total.field().is(Flag.UNIQUE)
                            && !collection.idFields().contains(total.path()));
            return totals.isEmpty()
                    ? List.of()
                    : Lists.found(
                            generator.schema().documentsOf(collection, data),
                            order -> summed(collection, order, totals, data));
        });
    }

    private Optional<Document> summed(
            CollectionDef collection, Document order, List<PlacedField> totals, Dataset data) {
        List<Datum> lines =
                new ArrayList<>(Lists.flatMap(List.copyOf(order.data().entries().values()), Datum::arrayElements));
        for (CollectionDef below : generator.schema().catalog().collections()) {
            if (generator
                    .schema()
                    .catalog()
                    .parent(below)
                    .filter(collection::equals)
                    .isPresent()) {
                data.matching(order.path()
                                .template()
                                .child(below.path().collectionId())
                                .child("{id}"))
                        .forEach(line -> lines.add(line.data()));
            }
        }
        List<Double> amounts = Lists.found(
                lines,
                line -> number(line, PRICE)
                        .map(price -> price * number(line, QUANTITY).orElse(1.0)));
        double sum = amounts.stream().mapToDouble(amount -> amount).sum();
        Document document = order;
        for (PlacedField total : totals) {
            Datum value =
                    total.field().type() == FieldType.DOUBLE ? new Datum.Real(sum) : new Datum.Whole(Math.round(sum));
            if (!amounts.isEmpty() && order.hasValue(total.path()) && Conformance.fits(total.field(), value)) {
                document = document.with(total.path(), value);
            }
        }
        return Optional.of(document).filter(changed -> !changed.equals(order));
    }

    private static Optional<Double> number(Datum line, Pattern name) {
        return line.mapEntries().entrySet().stream()
                .filter(entry -> entry.getValue().isNumber()
                        && name.matcher(FieldName.words(entry.getKey())).matches())
                .map(entry -> entry.getValue().number())
                .findFirst();
    }
}
