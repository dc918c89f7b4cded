package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Step;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;

/** What the life cycles of a collection's fields say of a new document. */
public record States(DocumentSchema schema, CollectionDef collection) {
    public List<PlacedField> fields() {
        return PlacedField.matching(
                collection, field -> field.constraint(Lifecycle.class).isPresent());
    }

    /** The update grants that a field's transitions stand for. */
    public static List<Grant> moves(PlacedField state) {
        return Lists.flatMap(
                state.field()
                        .constraint(Lifecycle.class)
                        .map(Lifecycle::transitions)
                        .orElse(List.of()),
                move -> move.grants(state.path()));
    }

    /** Empty where it may start as anything. */
    public static List<Datum> startOf(PlacedField state) {
        return Lists.found(
                state.field().constraint(Lifecycle.class).map(Lifecycle::start).orElse(List.of()),
                value -> Operands.literal(value, state.field()));
    }

    public static boolean isAtStart(PlacedField state, Document document) {
        List<Datum> start = startOf(state);
        return start.isEmpty()
                || document.get(state.path())
                        .filter(value -> Lists.any(start, value::sameAs))
                        .isPresent();
    }

    /** The fields that only transitions fill, and that a client's new document is therefore without. */
    public List<PlacedField> filledLater() {
        List<Grant> moves = Lists.flatMap(fields(), States::moves);
        return moves.isEmpty()
                ? List.of()
                : Lists.filter(
                        PlacedField.matching(
                                collection,
                                field -> (field.optional() || field.nullable())
                                        && field.constraint(Lifecycle.class).isEmpty()),
                        placed -> names(moves, placed.path())
                                && !names(collection.access().of(Operation.UPDATE), placed.path())
                                && !isCreated(placed.path()));
    }

    /** As a client creates it. */
    public Document started(Document draft) {
        Document document = draft;
        for (PlacedField state : fields()) {
            document = isAtStart(state, document)
                    ? document
                    : document.with(state.path(), startOf(state).get(0));
        }
        for (PlacedField later : filledLater()) {
            if (document.hasValue(later.path())) {
                document = document.with(later.path(), later.field().optional() ? null : Datum.Special.NULL);
            }
        }
        return document;
    }

    /** A document that is still in a first state has nothing that transitions fill. */
    Document plausible(Document document) {
        return Lists.all(fields(), state -> !startOf(state).isEmpty() && isAtStart(state, document))
                ? started(document)
                : document;
    }

    private static boolean names(List<Grant> grants, FieldPath field) {
        return grants.stream()
                .flatMap(Grant::flatten)
                .anyMatch(part ->
                        (part instanceof Grant.OnlyFields limited && Lists.any(limited.fields(), field::startsWith))
                                || (part instanceof Grant.Sets sets
                                        && Lists.any(sets.values(), value -> field.startsWith(value.field()))));
    }

    private boolean isCreated(FieldPath field) {
        return Lists.any(
                schema.resolved().writesTo(collection),
                write -> !write.pattern().actor().isServer()
                        && write.step().kind() == Step.WriteKind.CREATE
                        && write.step().namedFields().contains(field));
    }
}
