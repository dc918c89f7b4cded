package dev.firedraft.rules.search;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.support.Lists;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place in an attempt that holds a value.
 *
 * @param document the one that holds it, where it is in a document
 * @param keys none for the whole document, token or query
 */
public record Slot(Holder holder, DocumentPath document, List<String> keys) {
    public enum Holder {
        /** A document as it is stored. */
        STORED,
        /** A document as the commit leaves it. */
        WRITTEN,
        /** What the filters say of a query's results. */
        FILTERED,
        TOKEN,
        QUERY
    }

    Slot child(String key) {
        return new Slot(holder, document, Lists.append(keys, key));
    }

    public FieldPath field() {
        return new FieldPath(keys);
    }

    public Optional<Datum> in(Attempt attempt) {
        Optional<Document> whole = switch (holder) {
            case STORED -> attempt.data().get(document);
            case WRITTEN -> attempt.data().after(attempt.writes()).get(document);
            case FILTERED -> Optional.of(attempt.filtered());
            case TOKEN -> Optional.of(new Document(document, attempt.claims()));
            case QUERY -> Optional.of(new Document(document, attempt.query()));
        };
        return whole.flatMap(found -> keys.isEmpty() ? Optional.of(found.data()) : found.get(field()));
    }

    /** Each way to have this value here, or with null to have none. The one that changes nothing in the commit comes first. */
    public List<Attempt> holding(@Nullable Datum value, Attempt attempt) {
        if ((keys.isEmpty() && value != null && !(value instanceof Datum.MapOf))
                || (!keys.isEmpty() && (field().fault().isPresent() || field().isDocumentName()))) {
            return List.of();
        }
        return switch (holder) {
            case STORED -> stored(value, attempt);
            case WRITTEN -> Lists.concat(stored(value, withoutWrite(attempt)), written(value, attempt));
            case FILTERED ->
                keys.isEmpty()
                        ? List.of()
                        : List.of(filtered(
                                value == null ? null : new Criterion.Compare(field(), Operator.EQUAL, value), attempt));
            case TOKEN ->
                keys.isEmpty()
                        ? List.of(Examples.signedIn(attempt))
                        : List.of(Examples.signedIn(attempt)
                                .withClaims(changed(new Document(document, attempt.claims()), value)
                                        .data()));
            case QUERY ->
                keys.equals(List.of("limit"))
                                && (value == null
                                        || (value instanceof Datum.Whole limit
                                                && limit.value() > 0
                                                && limit.value() <= Integer.MAX_VALUE))
                        ? List.of(attempt.withQuery(changed(new Document(document, attempt.query()), value)
                                .data()))
                        : List.of();
        };
    }

    /** With this as the only filter on the field. */
    Attempt filtered(Criterion.@Nullable Compare filter, Attempt attempt) {
        List<Criterion.Compare> others =
                Lists.filter(attempt.filters(), old -> !old.field().overlaps(field()));
        return attempt.withFilters(filter == null ? others : Lists.append(others, filter));
    }

    private Document changed(Document old, @Nullable Datum value) {
        return !keys.isEmpty()
                ? old.with(field(), value)
                : value instanceof Datum.MapOf map ? new Document(document, map) : old;
    }

    private List<Attempt> stored(@Nullable Datum value, Attempt attempt) {
        boolean own = document.equals(attempt.path());
        if (own
                && (attempt.operation() == Operation.CREATE
                        || (attempt.operation() == Operation.UPDATE && keys.isEmpty() && value == null))) {
            return List.of();
        }
        // The server's time is that of the request, which nothing stored can have.
        Datum storable = value == Datum.Special.SERVER_TIME
                ? new Datum.Time(attempt.stored().now().truncatedTo(ChronoUnit.DAYS))
                : value;
        return List.of(attempt.withData(
                keys.isEmpty() && value == null
                        ? attempt.data().without(document)
                        : attempt.data().with(changed(attempt.data().getOrEmpty(document), storable))));
    }

    private Attempt withoutWrite(Attempt attempt) {
        return !document.equals(attempt.path()) || keys.isEmpty()
                ? attempt
                : attempt.withEdits(Lists.filter(
                        attempt.edits(), edit -> !edit.field().first().equals(keys.get(0))));
    }

    private List<Attempt> written(@Nullable Datum value, Attempt attempt) {
        if (Operation.READ.contains(attempt.operation())) {
            return List.of();
        }
        Document next = changed(attempt.data().after(attempt.writes()).getOrEmpty(document), value);
        if (!document.equals(attempt.path())) {
            return List.of(attempt.withAlongside(Lists.append(
                    Lists.filter(attempt.alongside(), write -> !write.path().equals(document)),
                    keys.isEmpty() && value == null ? new Write.Delete(document) : Write.set(next))));
        }
        if (keys.isEmpty() || attempt.operation() == Operation.DELETE) {
            return List.of();
        }
        FieldPath top = FieldPath.of(keys.get(0));
        return List.of(attempt.withEdits(Lists.append(
                withoutWrite(attempt).edits(), Edit.set(top, next.get(top).orElse(null)))));
    }
}
