package dev.firedraft.generate.rules;

import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTerms;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Writes the conditions that tie a client-kept counter to the documents that it counts, from both ends. */
record CounterWriter(Scope scope) {
    static final Term ZERO = Terms.number(0);

    private static final Term ONE = Terms.number(1);
    private static final Term BEFORE = Terms.name("before");
    private static final Term AFTER = Terms.name("after");
    private static final Term DOC = Terms.name("doc");

    /** A free counter's step. */
    Term free(FieldType type, List<Value> steps, Term before, Term after) {
        boolean byOne = Set.copyOf(Lists.map(steps, Value::describe)).equals(Set.of("1", "-1"));
        return scope.define(
                Terms.call(byOne ? "movesByOne" : "movesByStep", BEFORE, AFTER),
                "",
                Terms.all(
                        isNumber(type),
                        byOneOf(
                                Lists.sorted(
                                        steps,
                                        Comparator.comparing(Value::describe).reversed()),
                                BEFORE,
                                AFTER)),
                before,
                after);
    }

    static Term byOneOf(List<Value> steps, Term before, Term after) {
        return Terms.any(Lists.map(steps, step -> {
            BigDecimal by = ((Value.Decimal) step).value();
            return after.op(
                    "==",
                    before.op(
                            by.signum() < 0 ? "-" : "+",
                            FieldTerms.literal(new Value.Decimal(by.abs()), FieldType.DOUBLE)));
        }));
    }

    /** At the counter: it moves as a counted document comes or goes. */
    Term moves(KeptCounter counter, Term before, Term after) {
        String source = "/" + counter.link().source().path();
        String comment = counter.isLoose()
                ? "Open to whoever may write " + source + ", whose ids rules cannot always derive."
                : "Only with the document of " + source + " that this commit creates or deletes.";
        return function("moves", counter, comment, anyOf(counter, counter.movers()), before, after);
    }

    /** At a new counting document: it may count a document that comes in the same commit. */
    Term startsWithCounted(KeptCounter counter, Term after) {
        List<KeptCounter.Mover> tied = Lists.filter(counter.movers(Operation.CREATE), mover -> mover.counted() != null);
        return function(
                "starts",
                counter,
                "Counts a document that the same commit creates.",
                anyOf(counter, tied),
                ZERO,
                after);
    }

    /** At a counted document: it comes or goes only with its counter. */
    Term movesCounter(KeptCounter counter, Operation operation) {
        DocumentRef holder = counter.checkedHolder().orElse(null);
        if (holder == null) {
            return Term.TRUE;
        }
        boolean creating = operation == Operation.CREATE;
        Term data = creating ? Terms.INCOMING : Terms.STORED;
        Term document = scope.document(holder, data);
        Term key = Terms.name("key");
        Term by = Terms.name("by");
        Term after = dataOf(true, DOC).method("get", key, ZERO);
        Term moved = scope.define(
                Terms.call("counterMoves", DOC, key, by),
                "This commit moves a counter of another document by exactly this much.",
                Terms.any(
                        after.op(
                                "==",
                                dataOf(false, DOC).method("get", key, ZERO).op("+", by)),
                        Terms.all(Terms.call("exists", DOC).not(), after.op("==", by))));
        Term amount = amount(counter, data);
        Term moves = moved.withParts(List.of(
                document,
                FieldTerms.keys(counter.link().field()),
                creating ? amount : Term.operation("-", List.of(amount))));
        Term check = creating
                ? moves
                : Terms.any(moves, Terms.call("existsAfter", document).not());
        PlacedField via = counter.via();
        if (via == null) {
            return check;
        }
        if (creating && via.field().type() == FieldType.REFERENCE) {
            check = Terms.all(
                    FieldTerms.field(data, via.path()).op("==", scope.document(upToAnchor(holder, counter), data)),
                    check);
        }
        boolean alwaysSet = via.path().parent().isEmpty()
                && !via.field().optional()
                && !via.field().nullable()
                && !via.field().serverOnly()
                && counter.link().source().variants() == null;
        return alwaysSet
                ? check
                : Terms.any(FieldTerms.fieldOr(data, via.path(), Terms.NULL).op("==", Terms.NULL), check);
    }

    private Term function(String verb, KeptCounter counter, String comment, Term body, Term before, Term after) {
        if (body.equals(Term.FALSE)) {
            return body;
        }
        String name = Scope.named(verb, counter.link().field().toString());
        Term whole = Terms.all(isNumber(counter.type()), body);
        // A sum that is tied to no document has no step to check, and the compiler warns of an unused parameter.
        return counter.summed().isEmpty() || body.flatten().contains(BEFORE)
                ? scope.define(Terms.call(name, BEFORE, AFTER), comment, whole, before, after)
                : scope.define(Terms.call(name, AFTER), comment, whole, after);
    }

    /** The way a count moves tells a create from a delete before anything is looked up; that of a sum does not. */
    private Term anyOf(KeptCounter counter, List<KeptCounter.Mover> movers) {
        if (counter.summed().isPresent()) {
            return Terms.any(Lists.map(movers, mover -> mover(counter, mover)));
        }
        return Terms.any(Lists.map(
                List.of(Operation.CREATE, Operation.DELETE),
                operation -> Terms.all(
                        step(operation == Operation.CREATE, ONE),
                        Terms.any(Lists.map(
                                Lists.filter(movers, mover -> mover.operation() == operation),
                                mover -> mover(counter, mover))))));
    }

    private Term mover(KeptCounter counter, KeptCounter.Mover mover) {
        boolean up = mover.operation() == Operation.CREATE;
        List<Term> terms = new ArrayList<>();
        terms.add(new PermitWriter(scope, List.of()).anyOf(List.of(mover.caller()), Terms.STORED));
        DocumentRef counted = mover.counted();
        if (counted != null) {
            Term document = scope.document(counted, Terms.STORED);
            Term data = dataOf(up, document);
            Term was = Terms.call("exists", DOC);
            Term will = Terms.call("existsAfter", DOC);
            terms.add(scope.define(
                    Terms.call(up ? "appears" : "disappears", DOC),
                    "",
                    up ? Terms.all(was.not(), will) : Terms.all(was, will.not()),
                    document));
            PlacedField via = counter.via();
            if (via != null) {
                Term self = via.field().type() == FieldType.REFERENCE
                        ? scope.document(
                                upToAnchor(
                                        DocumentRef.along(
                                                counter.link().holder().path()),
                                        counter),
                                Terms.STORED)
                        : scope.id(counter.anchor());
                terms.add(FieldTerms.field(data, via.path()).op("==", self));
            }
            if (counter.summed().isPresent()) {
                terms.add(step(up, amount(counter, data)));
            }
        }
        return Terms.all(terms);
    }

    private static DocumentRef upToAnchor(DocumentRef holder, KeptCounter counter) {
        return new DocumentRef(holder.segments().subList(0, counter.anchor() + 1));
    }

    private Term amount(KeptCounter counter, Term data) {
        Term value = Terms.name("value");
        return counter.summed()
                .map(field -> scope.define(
                        Terms.call("amount", value),
                        "",
                        Term.operation("?", List.of(value.isOfType("number"), value, ZERO)),
                        FieldTerms.fieldOr(data, field, ZERO)))
                .orElse(ONE);
    }

    private static Term dataOf(boolean afterCommit, Term document) {
        return Terms.call(afterCommit ? "getAfter" : "get", document).member("data");
    }

    private static Term step(boolean up, Term amount) {
        return AFTER.op("==", BEFORE.op(up ? "+" : "-", amount));
    }

    private static Term isNumber(FieldType type) {
        return AFTER.isOfType(type == FieldType.INTEGER ? "int" : "number");
    }
}
