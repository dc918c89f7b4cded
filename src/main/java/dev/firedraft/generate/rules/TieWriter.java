package dev.firedraft.generate.rules;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.CopyCheck;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTerms;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes what ties a document to its path and to other documents: its parents' ids, its copies and its unique values. */
record TieWriter(Guard guard, Scope scope) {
    private static final Term DATA = Terms.name("data");
    private static final Term SOURCE = Terms.name("source");

    /** The checks that read no other document. */
    Term onPath(Operation operation) {
        Changes changes = new Changes(scope);
        List<Term> terms = new ArrayList<>();
        if (operation == Operation.CREATE) {
            guard.ties()
                    .plainIdParts()
                    .forEach(
                            part -> terms.add(scope.id(part, Terms.INCOMING).method("matches", Terms.string("[^_]*"))));
        }
        guard.ties().parentIds().forEach((placed, depth) -> {
            Term above = placed.field().type() == FieldType.STRING
                    ? scope.id(2 * depth - 1)
                    : scope.document(DocumentRef.along(guard.path().atDepth(depth)), Terms.INCOMING);
            Term same = Terms.any(
                    isNull(Terms.INCOMING, placed),
                    FieldTerms.field(Terms.INCOMING, placed.path()).op("==", above));
            if (operation == Operation.CREATE || mayChange(placed.path())) {
                terms.add(operation == Operation.CREATE ? same : Terms.any(changes.none(List.of(placed.path())), same));
            }
        });
        return Terms.all(terms);
    }

    /** The checks that read other documents. */
    Term onOthers(Operation operation) {
        return Terms.all(Lists.concat(
                Lists.map(guard.ties().copies(), check -> copies(check, operation)),
                Lists.map(guard.ties().unique(), claims -> unique(claims, operation))));
    }

    /** At a claim: it comes and goes with its holder's value. */
    Term claim(Claims claims, Operation operation) {
        boolean creating = operation == Operation.CREATE;
        int last = guard.path().segments().size() - 1;
        Term holder = scope.document(
                beside(claims.holder().path(), new IdTerm.FieldValue(Claims.HOLDER, FieldType.STRING)),
                creating ? Terms.INCOMING : Terms.STORED);
        Term value = FieldTerms.fieldOr(dataAfter(holder), claims.unique().path(), Terms.string(""));
        Term text = claims.unique().field().type() == FieldType.STRING ? value : Terms.call("string", value);
        return creating
                ? text.op("==", scope.id(last))
                : Terms.any(Terms.call("existsAfter", holder).not(), text.op("!=", scope.id(last)));
    }

    /** Whether an update can make the rules compare a copy again. */
    boolean rechecks(CopyCheck check) {
        return Lists.any(check.inputs(), this::mayChange);
    }

    boolean mayChange(FieldPath field) {
        return Lists.any(guard.permits(Operation.UPDATE), permit -> guard.lets(permit, field));
    }

    private Term copies(CopyCheck check, Operation operation) {
        PlacedField array = check.array();
        if (operation == Operation.DELETE) {
            return Term.TRUE;
        }
        if (operation == Operation.UPDATE && !rechecks(check)) {
            // No lock holds a copy whose pointer is itself a copy.
            return array == null
                    ? new Changes(scope)
                            .none(Lists.filter(Lists.map(check.copies(), PlacedField::path), this::mayChange))
                    : Term.TRUE;
        }
        Term equal = array == null ? compared(check, Terms.INCOMING) : inElements(check, array);
        Changes changes = new Changes(scope);
        if (operation == Operation.CREATE) {
            return equal;
        }
        return array == null
                ? Terms.any(
                        changes.none(Lists.concat(check.inputs(), Lists.map(check.copies(), PlacedField::path))),
                        Terms.all(changes.some(check.inputs()), equal))
                : Terms.any(changes.none(check.inputs()), equal);
    }

    private Term inElements(CopyCheck check, PlacedField array) {
        Term list = Terms.name("list");
        Term each = scope.define(
                Terms.call(Scope.named("copiedInto", array.field().name()) + "Item", DATA), "", compared(check, DATA));
        int limit = (int) array.field().length().limit().orElse(0);
        Term all = scope.define(
                Terms.call(Scope.named("copiedInto", array.field().name()), list),
                "",
                Terms.all(
                        list.method("size").op("<=", Terms.number(limit)),
                        ElementChecks.oneByOne(list, limit, element -> each.withParts(List.of(element)))));
        return Terms.any(
                isNull(Terms.INCOMING, array), all.withParts(List.of(FieldTerms.field(Terms.INCOMING, array.path()))));
    }

    /** @param holder the document or the element that has the copies */
    private Term compared(CopyCheck check, Term holder) {
        Term source = Terms.document(IntStream.range(
                        0, check.source().segments().size())
                .mapToObj(at -> scope.id(
                        check.source().segments().get(at), check.inElement().contains(at) ? holder : Terms.INCOMING))
                .toList());
        Term equal = scope.define(
                Terms.call(Scope.named("copies", check.original().path().collectionId()), DATA, SOURCE),
                "Each copy equals its source.",
                Terms.all(Lists.map(check.copies(), this::equalsSource)),
                holder,
                dataAfter(source));
        PlacedField via = check.via();
        Term nowhere = via == null
                ? Term.FALSE
                : isNull(check.array() == null || check.inElement().isEmpty() ? Terms.INCOMING : holder, via);
        return Terms.any(Terms.all(nowhere, Terms.all(Lists.map(check.copies(), copy -> isNull(holder, copy)))), equal);
    }

    /** A trigger can fill an optional copy later. One that must be there is missing only with its variant or its map. */
    private Term equalsSource(PlacedField copy) {
        CopyOf copyOf = requireNonNull(copy.field().copyOf());
        Term missing = isNull(DATA, copy);
        if (missing.equals(Term.FALSE)) {
            return FieldTerms.field(DATA, copy.path()).op("==", FieldTerms.field(SOURCE, copyOf.field()));
        }
        return Terms.any(
                (copy.field().optional()
                                ? copyOf.sync() == CopyOf.Sync.TRIGGER
                                : !copy.field().nullable() && guard.collection().validate())
                        ? missing
                        : Term.FALSE,
                FieldTerms.fieldOr(DATA, copy.path(), Terms.NULL)
                        .op("==", FieldTerms.fieldOr(SOURCE, copyOf.field(), Terms.NULL)));
    }

    private Term unique(Claims claims, Operation operation) {
        PlacedField field = claims.unique();
        DocumentRef claim = beside(
                claims.path(), new IdTerm.FieldValue(field.path(), field.field().type()));
        Term claimed = Terms.any(
                isNull(Terms.INCOMING, field),
                FieldTerms.field(dataAfter(scope.document(claim, Terms.INCOMING)), Claims.HOLDER)
                        .op("==", scope.id(guard.path().segments().size() - 1)));
        Term released = Terms.any(
                isNull(Terms.STORED, field),
                Terms.call("existsAfter", scope.document(claim, Terms.STORED)).not());
        if (operation == Operation.UPDATE) {
            return mayChange(field.path())
                    ? Terms.any(new Changes(scope).none(List.of(field.path())), Terms.all(claimed, released))
                    : Term.TRUE;
        }
        return operation == Operation.CREATE ? claimed : released;
    }

    /** A document under the same parent as the guarded one. */
    private static DocumentRef beside(PathTemplate path, IdTerm id) {
        return new DocumentRef(Lists.replace(
                DocumentRef.along(path).segments(), path.segments().size() - 1, id));
    }

    /** False for a field that every document has. */
    private Term isNull(Term data, PlacedField placed) {
        Field field = placed.field();
        return field.optional()
                        || field.nullable()
                        || field.serverOnly()
                        || placed.path().parent().isPresent()
                        || (guard.collection().variants() != null
                                && !guard.collection().fields().contains(field))
                ? FieldTerms.fieldOr(data, placed.path(), Terms.NULL).op("==", Terms.NULL)
                : Term.FALSE;
    }

    /** As the commit leaves it, so that a source may come in the same commit. */
    private static Term dataAfter(Term document) {
        return Terms.call("getAfter", document).member("data");
    }
}
