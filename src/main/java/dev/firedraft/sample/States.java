package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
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

    public static Lifecycle lifecycleOf(PlacedField state) {
        return state.field().constraint(Lifecycle.class).orElseThrow();
    }

    /** Empty where it may start as anything. */
    public static List<Datum> startOf(PlacedField state) {
        return Lists.found(lifecycleOf(state).start(), value -> Operands.literal(value, state.field()));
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
        return Lists.filter(filledByMoves(), placed -> !collection.access().namesInUpdate(placed.path()));
    }

    /** The optional fields that a transition writes, and no pattern creates. */
    public List<PlacedField> filledByMoves() {
        List<PlacedField> states = fields();
        return states.isEmpty()
                ? List.of()
                : Lists.filter(
                        PlacedField.matching(
                                collection,
                                field -> (field.optional() || field.nullable())
                                        && field.constraint(Lifecycle.class).isEmpty()),
                        placed -> Lists.any(states, state -> lifecycleOf(state).writes(state.path(), placed.path()))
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

    private boolean isCreated(FieldPath field) {
        return Lists.any(
                schema.resolved().writesTo(collection),
                write -> !write.pattern().actor().isServer()
                        && write.step().kind() == Step.WriteKind.CREATE
                        && write.step().namedFields().contains(field));
    }
}
