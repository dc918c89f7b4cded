package dev.firedraft.sample;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Points a document at others that its grant to create accepts, as a review at an order that was delivered by the same restaurant. */
final class Prerequisites {
    private final DocumentGenerator generator;
    private final CollectionDef collection;

    /** What every way to create asks of a document that the new one chooses, whoever the caller is. */
    private final Map<DocumentRef, List<Condition.OnField>> tests = new LinkedHashMap<>();

    Prerequisites(DocumentGenerator generator, CollectionDef collection) {
        this.generator = generator;
        this.collection = collection;
        List<Permit> permits = generator.hints().toCreate(collection);
        for (Condition.OnField test :
                Lists.ofType(Lists.flatMap(Lists.take(permits, 1), Permit::conditions), Condition.OnField.class)) {
            DocumentRef other = test.document();
            if (other != null
                    && isChosen(other)
                    && (test.test() instanceof FieldTest.Is || test.test() instanceof FieldTest.SameAs)
                    && Lists.all(permits, permit -> permit.conditions().contains(test))) {
                tests.merge(other, List.of(test), Lists::concat);
            }
        }
    }

    private boolean isChosen(DocumentRef other) {
        IdTerm id = Lists.last(other.segments()).orElseThrow();
        return id.equals(ownId()) || (id instanceof IdTerm.FieldValue field && field.type() == FieldType.STRING);
    }

    private IdTerm ownId() {
        return new IdTerm.Segment(collection.path().segments().size() - 1);
    }

    /** Empty where no document will do. */
    Optional<Document> met(Document draft, Dataset data) {
        Optional<Document> document = Optional.of(draft);
        for (DocumentRef other : tests.keySet()) {
            document = document.flatMap(one -> pointed(one, other, data));
        }
        return document;
    }

    /** A free path among those that the grant accepts, where the id is what chooses the other document. */
    Optional<DocumentPath> freePath(List<String> in, Dataset data) {
        return Lists.first(
                        List.copyOf(tests.keySet()), other -> other.segments().contains(ownId()))
                .map(other -> fitting(Document.empty(DocumentPath.in(in, "any")), other, data))
                .filter(fitting -> !fitting.isEmpty())
                .map(fitting -> generator.randomValues().pick(fitting).path());
    }

    private Optional<Document> pointed(Document draft, DocumentRef other, Dataset data) {
        List<Document> fitting = fitting(draft, other, data);
        // One id stays free, so that a pattern can still create a document there.
        return fitting.size() > (other.segments().contains(ownId()) ? 1 : 0)
                ? Optional.of(generator.randomValues().pick(fitting))
                : Optional.empty();
    }

    private List<Document> fitting(Document draft, DocumentRef other, Dataset data) {
        Optional<FieldPath> field = Lists.last(other.segments()).orElseThrow().source();
        return data.matching(other.template(collection.path())).stream()
                .map(target -> field.map(at ->
                                draft.with(at, new Datum.Text(target.path().id())))
                        .orElseGet(() -> draft.at(DocumentPath.in(
                                draft.path().collection(), target.path().id()))))
                .filter(one -> passes(one, other, data) && !data.has(one.path()))
                .toList();
    }

    private boolean passes(Document draft, DocumentRef other, Dataset data) {
        List<String> ids =
                Lists.found(other.segments(), term -> valueOf(term, draft).flatMap(Datum::asId));
        Document found = ids.size() == other.segments().size() ? data.find(new DocumentPath(ids)) : null;
        return found != null
                && Lists.all(
                        tests.getOrDefault(other, List.of()),
                        test -> found.get(test.field())
                                .filter(value -> Lists.any(wanted(test.test(), draft), value::sameAs))
                                .isPresent());
    }

    private static List<Datum> wanted(FieldTest test, Document draft) {
        return test instanceof FieldTest.Is is
                ? Lists.found(is.values(), value -> Operands.literal(value, Field.of("", is.type())))
                : test.operand().flatMap(term -> valueOf(term, draft)).stream().toList();
    }

    private static Optional<Datum> valueOf(IdTerm term, Document draft) {
        return term.match(
                fixed -> Optional.of(new Datum.Text(fixed.id())),
                caller -> Optional.empty(),
                segment -> Optional.of(new Datum.Text(draft.path().segments().get(segment.index()))),
                field -> draft.get(field.field()),
                reference -> Optional.empty(),
                joined -> Optional.empty(),
                read -> Optional.empty());
    }
}
