package dev.firedraft.access.verdict;

import dev.firedraft.access.ModelTypes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Value;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.rules.search.Examples;
import dev.firedraft.rules.search.Solver;
import dev.firedraft.schema.Address;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for one call of a step that hand-written rules allow. What the step states stays, and the rest is as an honest client would have it. */
final class StepExample {
    private final StepRequest step;
    private final Attempt start;

    StepExample(StepRequest step) {
        this.step = step;
        List<Address.Id> ids = step.address().ids();
        Attempt plain = Examples.at(
                        new PathTemplate(Lists.map(ids, id -> id.equals(Address.CALLER) ? Examples.UID : id.segment())),
                        step.operation(),
                        step.stored())
                .withIsOfGroup(step.isOfGroup());
        Attempt called = step.actor() == Actor.Plain.ANONYMOUS
                ? plain
                : Examples.signedIn(plain).withClaims(claims());
        start = withSubject(called.withQuery(
                step.limit() instanceof RuleValue.Null
                        ? Datum.MapOf.EMPTY
                        : new Datum.MapOf(Map.of(
                                "limit", step.stored().datum(step.limit()).orElse(Datum.Whole.ONE)))));
    }

    boolean isAllowedBy(List<Statement> statements) {
        return Solver.allowed(statements, start, this::isACall).isPresent();
    }

    private Datum.MapOf claims() {
        return step.actor() instanceof Actor.WithClaims token
                        && literal(new Value.MapOf(token.claims()), null).orElse(null) instanceof Datum.MapOf claims
                ? claims
                : Datum.MapOf.EMPTY;
    }

    private Attempt withSubject(Attempt attempt) {
        if (step.subject() instanceof Subject.Filtered branch) {
            return attempt.withFilters(Lists.map(
                    branch.filters(),
                    filter -> new Criterion.Compare(
                            filter.field(), filter.operator(), valueOf(filter.value(), filter.field()))));
        }
        if (step.subject() instanceof Subject.Missing) {
            return attempt.withData(Dataset.EMPTY);
        }
        Document stored = Document.empty(attempt.path());
        for (Clause.Compare filter : knownFields()) {
            stored = stored.with(filter.field(), valueOf(filter.value(), filter.field()));
        }
        Attempt known = step.operation() == Operation.CREATE ? attempt : attempt.withData(Dataset.EMPTY.with(stored));
        if (step.operation() == Operation.LIST) {
            return known.withFilters(List.of(
                    new Criterion.Compare(FieldPath.DOCUMENT_NAME, Operator.EQUAL, new Datum.Pointer(attempt.path()))));
        }
        List<FieldPath> unstated = Lists.filter(
                step.subject().changes(),
                field -> Lists.none(step.stated(), value -> value.field().equals(field)));
        return known.withEdits(Lists.concat(
                Lists.map(unstated, field -> Edit.set(resolved(field), anyValue(field))),
                Lists.map(
                        step.stated(),
                        value -> new Edit(
                                resolved(value.field()), value.transform(), valueOf(value.value(), value.field())))));
    }

    private List<Clause.Compare> knownFields() {
        return step.subject() instanceof Subject.Stored found
                ? Lists.filter(
                        found.filters(),
                        filter -> filter.operator() == Operator.EQUAL
                                && !filter.field().isDocumentName())
                : List.of();
    }

    private static FieldPath resolved(FieldPath field) {
        return new FieldPath(Lists.map(field.segments(), key -> key.equals(CallerKey.TEXT) ? Examples.UID : key));
    }

    private Optional<Datum> literal(Value value, @Nullable FieldPath field) {
        return step.literal(value, field, Examples.UID);
    }

    private Datum valueOf(Value value, FieldPath field) {
        return literal(value, field).orElseGet(() -> anyValue(field));
    }

    private Datum anyValue(FieldPath field) {
        return Examples.ofType(
                        step.collection()
                                .flatMap(own -> own.field(field))
                                .map(ModelTypes::typeOf)
                                .orElse(""),
                        field.last())
                .orElse(new Datum.Text("new"));
    }

    private boolean isACall(Attempt attempt) {
        return Objects.equals(attempt.uid(), start.uid())
                && keepsClaims(attempt)
                && keepsPath(attempt)
                && keepsQuery(attempt)
                && keepsWrite(attempt)
                && attempt.data().has(attempt.path()) == start.data().has(start.path())
                && new ModelTypes(step.policy().schema()).fit(attempt)
                && Lists.all(
                        knownFields(),
                        filter -> literal(filter.value(), filter.field())
                                .map(value -> attempt.data()
                                        .getOrEmpty(attempt.path())
                                        .get(filter.field())
                                        .equals(Optional.of(value)))
                                .orElse(true));
    }

    private boolean keepsClaims(Attempt attempt) {
        return Stream.of(start, attempt)
                .flatMap(one -> one.claims().entries().keySet().stream())
                .allMatch(name -> step.mayChoose(name)
                        || Objects.equals(
                                start.claims().entries().get(name),
                                attempt.claims().entries().get(name)));
    }

    private boolean keepsPath(Attempt attempt) {
        return IntStream.range(0, start.path().segments().size()).allMatch(at -> switch (step.address()
                .ids()
                .get(at)
                .kind()) {
            case LITERAL, CALLER, ANY ->
                attempt.path().segments().get(at).equals(start.path().segments().get(at));
            case OTHER -> !attempt.path().segments().get(at).equals(Examples.UID);
            case UNBOUND -> true;
        });
    }

    /** Only what a parameter fills may differ. */
    private boolean keepsQuery(Attempt attempt) {
        List<Clause.Compare> stated = step.subject() instanceof Subject.Filtered branch ? branch.filters() : List.of();
        return (step.limit() instanceof RuleValue.Unknown || attempt.query().equals(start.query()))
                && attempt.filters().size() == start.filters().size()
                && Lists.all(
                        stated,
                        filter -> Lists.any(
                                attempt.filters(),
                                sent -> sent.field().equals(filter.field())
                                        && sent.operator() == filter.operator()
                                        && literal(filter.value(), filter.field())
                                                .map(sent.value()::equals)
                                                .orElse(true)));
    }

    private boolean keepsWrite(Attempt attempt) {
        if (step.operation() != Operation.CREATE && step.operation() != Operation.UPDATE) {
            return true;
        }
        Document before = attempt.data().getOrEmpty(attempt.path());
        Document after = attempt.written();
        boolean writesStated = Lists.all(
                step.stated(),
                value -> literal(value.value(), value.field())
                        .map(given -> new Edit(resolved(value.field()), value.transform(), given)
                                .applyTo(before)
                                .get(resolved(value.field()))
                                .equals(after.get(resolved(value.field()))))
                        .orElse(true));
        return writesStated
                && (step.changed().isEmpty()
                        || (Lists.all(
                                        attempt.edits(),
                                        edit -> step.changed()
                                                .contains(edit.field().first()))
                                && Lists.all(
                                        step.subject().changes(), field -> before.differsIn(resolved(field), after))));
    }
}
