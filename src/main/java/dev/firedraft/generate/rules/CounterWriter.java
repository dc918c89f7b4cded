package dev.firedraft.generate.rules;

import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.RulesSource;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.support.Lists;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Operation;
import dev.firedraft.schema.PlacedField;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes the conditions that tie a client-kept counter to the documents that it counts, from both ends. */
final class CounterWriter {
    private final Scope scope;

    CounterWriter(Scope scope) {
        this.scope = scope;
    }

    /** A free counter's step. */
    Expr byOne(FieldType type, String before, String after) {
        Expr step = Expr.any(scope.atom("after == before + 1"), scope.atom("after == before - 1"));
        return call(scope.define("movesByOne", "before, after", "", Expr.all(isNumber(type), step)), before, after);
    }

    /** At the counter: it moves as a counted document comes or goes. */
    Expr moves(KeptCounter keptCounter, String before, String after) {

        String source = "/" + keptCounter.link().source().path();
        String comment = keptCounter.isLoose()
                ? "Open to whoever may write " + source + ", whose ids rules cannot always derive."
                : "Only with the document of " + source + " that this commit creates or deletes.";
        return function("moves", keptCounter, comment, anyOf(keptCounter, keptCounter.movers()), before, after);
    }

    /** At a new counting document: it may count a document that comes in the same commit. */
    Expr startsWithCounted(KeptCounter keptCounter, String after) {
        List<KeptCounter.Mover> tied = Lists.filter(keptCounter.movers(Operation.CREATE), mover -> mover.counted() != null);
        return function(
                "starts", keptCounter, "Counts a document that the same commit creates.", anyOf(keptCounter, tied), "0", after);
    }

    /** At a counted document: it comes or goes only with its counter. */
    Expr movesCounter(KeptCounter keptCounter, Operation operation) {
        DocumentRef holder = keptCounter.checkedHolder().orElse(null);
        if (holder == null) {
            return Expr.TRUE;
        }
        boolean creating = operation == Operation.CREATE;
        String data = creating ? Syntax.INCOMING : Syntax.STORED;
        String document = scope.document(holder, data);
        String moved = scope.define(
                "counterMoves",
                "doc, key, by",
                "This commit moves a counter of another document by exactly this much.",
                Expr.any(
                        scope.atom("getAfter(doc).data.get(key, 0) == get(doc).data.get(key, 0) + by"),
                        Expr.all(scope.atom("!exists(doc)"), scope.atom("getAfter(doc).data.get(key, 0) == by"))));
        Expr moves =
                call(moved, document, Syntax.keys(keptCounter.link().field()), (creating ? "" : "-") + amount(keptCounter, data));
        Expr check = creating ? moves : Expr.any(moves, scope.atom("!existsAfter(" + document + ")"));
        PlacedField via = keptCounter.via();
        if (via == null) {
            return check;
        }
        if (creating && via.field().type() == FieldType.REFERENCE) {
            check = Expr.all(
                    scope.atom(
                            Syntax.field(data, via.path()) + " == " + scope.document(upToAnchor(holder, keptCounter), data)),
                    check);
        }
        boolean alwaysSet = via.path().parent().isEmpty()
                && !via.field().optional()
                && !via.field().nullable()
                && !via.field().serverOnly()
                && keptCounter.link().source().variants() == null;
        return alwaysSet ? check : Expr.any(scope.atom(Syntax.fieldOr(data, via.path(), "null") + " == null"), check);
    }

    private Expr function(String verb, KeptCounter keptCounter, String comment, Expr body, String before, String after) {
        if (body.equals(Expr.FALSE)) {
            return body;
        }
        // A sum that is tied to no document has no step to check, and the compiler warns of an unused parameter.
        boolean checksStep =
                keptCounter.summed().isEmpty() || RulesSource.of(body.render(0, "")).mentions("before");
        String name = scope.define(
                Scope.named(verb, keptCounter.link().field().toString()),
                checksStep ? "before, after" : "after",
                comment,
                Expr.all(isNumber(keptCounter.type()), body));
        return checksStep ? call(name, before, after) : call(name, after);
    }

    /** The way a count moves tells a create from a delete before anything is looked up; that of a sum does not. */
    private Expr anyOf(KeptCounter keptCounter, List<KeptCounter.Mover> movers) {
        if (keptCounter.summed().isPresent()) {
            return Expr.any(Lists.map(movers, mover -> mover(keptCounter, mover)));
        }
        return Expr.any(Stream.of(Operation.CREATE, Operation.DELETE)
                .map(operation -> Expr.all(
                        scope.atom(step(operation == Operation.CREATE, "1")),
                        Expr.any(movers.stream()
                                .filter(mover -> mover.operation() == operation)
                                .map(mover -> mover(keptCounter, mover))
                                .toList())))
                .toList());
    }

    private Expr mover(KeptCounter keptCounter, KeptCounter.Mover mover) {
        boolean up = mover.operation() == Operation.CREATE;
        List<Expr> terms = new ArrayList<>();
        terms.add(new PermitWriter(scope, List.of()).anyOf(List.of(mover.caller()), Syntax.STORED));
        DocumentRef counted = mover.counted();
        if (counted != null) {
            String document = scope.document(counted, Syntax.STORED);
            String data = (up ? "getAfter(" : "get(") + document + ").data";
            Expr event = scope.atom(up ? "!exists(doc) && existsAfter(doc)" : "exists(doc) && !existsAfter(doc)");
            terms.add(call(scope.define(up ? "appears" : "disappears", "doc", "", event), document));
            PlacedField via = keptCounter.via();
            if (via != null) {
                String self = via.field().type() == FieldType.REFERENCE
                        ? scope.document(
                                upToAnchor(
                                        DocumentRef.along(keptCounter.link().holder().path()), keptCounter),
                                Syntax.STORED)
                        : scope.id(keptCounter.anchor());
                terms.add(scope.atom(Syntax.field(data, via.path()) + " == " + self));
            }
            if (keptCounter.summed().isPresent()) {
                terms.add(scope.atom(step(up, amount(keptCounter, data))));
            }
        }
        return Expr.all(terms);
    }

    private static DocumentRef upToAnchor(DocumentRef holder, KeptCounter keptCounter) {
        return new DocumentRef(holder.segments().subList(0, keptCounter.anchor() + 1));
    }

    private String amount(KeptCounter keptCounter, String data) {
        return keptCounter.summed()
                .map(field -> scope.define("amount", "value", "", scope.atom("value is number ? value : 0")) + "("
                        + Syntax.fieldOr(data, field, "0") + ")")
                .orElse("1");
    }

    private static String step(boolean up, String amount) {
        return "after == before " + (up ? "+ " : "- ") + amount;
    }

    private Expr isNumber(FieldType type) {
        return scope.atom("after is " + (type == FieldType.INTEGER ? "int" : "number"));
    }

    private Expr call(String function, String... arguments) {
        return scope.atom(function + "(" + String.join(", ", arguments) + ")");
    }
}
