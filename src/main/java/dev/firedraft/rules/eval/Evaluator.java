package dev.firedraft.rules.eval;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Longs;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.RulesCost;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.MatchBlock;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.RuleValue.Bool;
import dev.firedraft.rules.eval.RuleValue.Failure;
import dev.firedraft.rules.eval.RuleValue.Filtered;
import dev.firedraft.rules.eval.RuleValue.Int;
import dev.firedraft.rules.eval.RuleValue.ListOf;
import dev.firedraft.rules.eval.RuleValue.MapOf;
import dev.firedraft.rules.eval.RuleValue.Outcome;
import dev.firedraft.rules.eval.RuleValue.PartlyKnown;
import dev.firedraft.rules.eval.RuleValue.PathOf;
import dev.firedraft.rules.eval.RuleValue.Real;
import dev.firedraft.rules.eval.RuleValue.Text;
import dev.firedraft.rules.eval.RuleValue.Unknown;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Evaluates terms for one request, and counts what that takes. */
public final class Evaluator {
    private static final int DEEPEST_CALL = 20;

    /** Far past Firestore's limit, so that functions which each call the next twice come to an end. */
    private static final int MOST_EXPRESSIONS = 50_000;

    private final Inputs inputs;
    private final Supplier<RuleValue> request;
    private final Supplier<RuleValue> resource;
    private final Map<List<Object>, Lookup> lookups = new LinkedHashMap<>();
    private int expressions;

    /** How many operands that may have ended the evaluation lie before the term in hand. */
    private int doubts;

    /**
     * Where a term stands.
     *
     * @param match the path at whose positions its wildcards are
     * @param block null for a term whose functions are written out
     */
    private record Frame(List<String> match, @Nullable MatchBlock block, Map<String, RuleValue> locals, int depth) {}

    public Evaluator(Inputs inputs) {
        this.inputs = inputs;
        request = Suppliers.memoize(inputs::request);
        resource = Suppliers.memoize(inputs::resource);
    }

    /** A statement's condition, tried after those that this has evaluated already. */
    public RuleValue of(Statement statement) {
        RuleValue value =
                value(statement.allow().condition(), new Frame(statement.path(), statement.block(), Map.of(), 0));
        doubts += value.outcomes().contains(Outcome.TRUE) ? 1 : 0;
        return value;
    }

    /** A term with its functions written out, and its wildcards at the positions of the request's path. */
    public RuleValue of(Term inlined) {
        return value(inlined, new Frame(inputs.documents().segments(), null, Map.of(), 0));
    }

    /** The parts of a statement, as they are written, that decide it: the way through it that holds, or each test that fails. */
    public List<Term> deciding(Statement statement) {
        Term condition = statement.allow().condition();
        Frame frame = new Frame(statement.path(), statement.block(), Map.of(), 0);
        return deciding(condition, frame, holds(condition, frame));
    }

    private List<Term> deciding(Term term, Frame frame, boolean held) {
        if (term.is("||") || term.is("&&")) {
            List<Term> alike = Lists.filter(term.parts(), part -> holds(part, frame) == held);
            boolean oneIsEnough = term.is("||") == held;
            return Lists.flatMap(oneIsEnough ? Lists.take(alike, 1) : alike, part -> deciding(part, frame, held));
        }
        Optional<MatchBlock.Defined> called = held || term.kind() != Term.Kind.CALL || frame.depth() >= DEEPEST_CALL
                ? Optional.empty()
                : defined(term, frame);
        return called.filter(function ->
                        function.helper().parameters().size() == term.parts().size())
                .map(function -> Lists.insert(
                        deciding(function.helper().result(), inside(function, term, frame), false), 0, term))
                .orElse(List.of(term));
    }

    private boolean holds(Term term, Frame frame) {
        expressions = 0;
        return value(term, frame).equals(Bool.TRUE);
    }

    public List<Lookup> lookups() {
        return List.copyOf(lookups.values());
    }

    public int expressions() {
        return expressions;
    }

    private RuleValue value(Term term, Frame frame) {
        expressions += RulesCost.ofItself(term);
        if (expressions > MOST_EXPRESSIONS) {
            return Unknown.ANY;
        }
        return switch (term.kind()) {
            case NAME -> name(term.text(), frame);
            case ID ->
                term.equals(MatchBlock.DATABASE)
                        ? new Text(inputs.stored().database())
                        : inputs.id(MatchPaths.position(
                                Integer.parseInt(term.text()),
                                frame.match(),
                                inputs.documents().segments()));
            case STRING -> new Text(term.text());
            case NUMBER -> number(term.text());
            case OTHER_LITERAL -> literal(term.text(), frame);
            case MEMBER -> Operators.at(value(term.part(0), frame), new Text(term.text()));
            case CALL -> call(term, frame);
            case METHOD -> method(term, frame);
            case OPERATION -> operation(term, frame);
            case LIST -> orFailure(values(term.parts(), frame), ListOf::new);
            case MAP -> orFailure(values(term.parts(), frame), Evaluator::map);
            case PATH -> orFailure(segments(term, frame), Evaluator::path);
            case VERBATIM -> value(term.part(0), frame);
        };
    }

    private List<RuleValue> values(List<Term> terms, Frame frame) {
        return Lists.map(terms, term -> value(term, frame));
    }

    private static RuleValue orFailure(List<RuleValue> parts, Function<List<RuleValue>, RuleValue> whole) {
        return Lists.first(parts, Failure.class::isInstance).orElseGet(() -> whole.apply(parts));
    }

    private RuleValue name(String name, Frame frame) {
        RuleValue local = frame.locals().get(name);
        if (local != null) {
            return local;
        }
        Optional<Term> wildcard =
                frame.block() == null ? Optional.empty() : frame.block().variable(name);
        if (wildcard.isPresent()) {
            expressions--;
            return value(wildcard.get(), frame);
        }
        return switch (name) {
            case "true", "false" -> RuleValue.of(name.equals("true"));
            case "null" -> RuleValue.Null.VALUE;
            case "request" -> request.get();
            case "resource" -> resource.get();
            default -> new Failure("there is no variable " + name);
        };
    }

    private static RuleValue number(String text) {
        Long whole = Longs.tryParse(text);
        return whole != null ? new Int(whole) : text.contains(".") ? new Real(Double.parseDouble(text)) : Unknown.ANY;
    }

    /** A string with a common escape, or what a recursive wildcard holds. */
    private RuleValue literal(String text, Frame frame) {
        if (text.matches("['\"](?:[^\\\\]|\\\\[\\\\'\"nrt])*")) {
            return new Text(StringEscapeUtils.unescapeJava(text.substring(1, text.length() - 1)));
        }
        if (!text.startsWith("**") || frame.block() == null || inputs.operation() == Operation.LIST) {
            return Unknown.ANY;
        }
        List<RuleValue> all = Lists.concat(
                Lists.map(inputs.stored().root(), Text::new),
                IntStream.range(0, inputs.documents().segments().size())
                        .mapToObj(inputs::id)
                        .toList());
        long trailing = frame.match().stream()
                        .dropWhile(segment -> !MatchPaths.isRecursive(segment))
                        .count()
                - 1;
        return path(all.subList(Integer.parseInt(text.substring(2)), all.size() - (int) trailing));
    }

    private static RuleValue map(List<RuleValue> keysAndValues) {
        Map<String, RuleValue> entries = new HashMap<>();
        for (int at = 0; at < keysAndValues.size(); at += 2) {
            if (!(keysAndValues.get(at) instanceof Text key)
                    || entries.put(key.value(), keysAndValues.get(at + 1)) != null) {
                return Unknown.ANY;
            }
        }
        return new MapOf(entries);
    }

    /** With the segments of a path that stands inside it in its place. */
    private List<RuleValue> segments(Term path, Frame frame) {
        return Lists.flatMap(
                values(path.parts(), frame),
                part -> part instanceof PathOf inner
                        ? Lists.<String, RuleValue>map(inner.segments(), Text::new)
                        : List.of(part instanceof Int ? Functions.asText(part) : part));
    }

    private static RuleValue path(List<RuleValue> segments) {
        List<Text> known = Lists.ofType(segments, Text.class);
        return known.size() == segments.size() && Lists.all(known, id -> DocumentPath.isId(id.value()))
                ? new PathOf(Lists.map(known, Text::value))
                : Unknown.named("", "path");
    }

    private RuleValue call(Term call, Frame frame) {
        MatchBlock.Defined function = defined(call, frame).orElse(null);
        if (function == null) {
            return Functions.LOOKUPS.contains(call.text()) && call.parts().size() == 1
                    ? lookUp(call, frame)
                    : Functions.call(call.text(), values(call.parts(), frame));
        }
        Declaration.Helper helper = function.helper();
        if (helper.parameters().size() != call.parts().size()) {
            return new Failure(
                    call.text() + " takes " + Figures.count(helper.parameters().size(), "argument"));
        }
        if (frame.depth() >= DEEPEST_CALL) {
            return Unknown.ANY;
        }
        return value(helper.result(), inside(function, call, frame));
    }

    private static Optional<MatchBlock.Defined> defined(Term call, Frame frame) {
        return frame.block() == null ? Optional.empty() : frame.block().function(call.text());
    }

    private Frame inside(MatchBlock.Defined function, Term call, Frame frame) {
        Declaration.Helper helper = function.helper();
        Map<String, RuleValue> locals = new HashMap<>();
        for (int at = 0; at < call.parts().size(); at++) {
            locals.put(helper.parameters().get(at), value(call.part(at), frame));
        }
        Frame inside = new Frame(frame.match(), function.home(), locals, frame.depth() + 1);
        for (Declaration.Let let : helper.lets()) {
            expressions += RulesCost.OF_LET;
            locals.put(let.name(), value(let.value(), inside));
        }
        return inside;
    }

    private RuleValue lookUp(Term call, Frame frame) {
        Term argument = call.part(0);
        // Written out here, a path tells which document it means even where its ids are not known.
        List<RuleValue> segments = argument.kind() == Term.Kind.PATH
                ? segments(argument, frame)
                : segments(Term.list(List.of(argument)), frame);
        expressions += argument.kind() == Term.Kind.PATH ? 1 : 0;
        Optional<RuleValue> failed = Lists.first(segments, Failure.class::isInstance);
        if (failed.isPresent()) {
            return failed.get();
        }
        List<String> named = Lists.map(segments, part -> part instanceof Text id ? id.value() : wildcard(part));
        Optional<DocumentPath> path = inputs.stored()
                .document(named)
                .filter(any -> Lists.all(segments, part -> part instanceof Text || part instanceof Unknown));
        PathTemplate read = path.map(DocumentPath::template)
                .orElse(new PathTemplate(List.of("{collection}", "{id" + lookups.size() + "}")));
        if (path.isPresent() || Lists.any(segments, Unknown.class::isInstance)) {
            lookups.merge(
                    List.of(read, call.text()), new Lookup(read, call.text(), doubts == 0), (first, again) -> first);
        }
        if (path.isEmpty()) {
            return Unknown.ANY;
        }
        RuleValue document = inputs.document(
                segments.subList(3, segments.size()), call.text().endsWith("After"));
        if (call.text().startsWith("exists")) {
            return document instanceof Unknown || document instanceof PartlyKnown
                    ? Unknown.named("", "bool")
                    : RuleValue.of(!document.equals(RuleValue.Null.VALUE));
        }
        // The emulator fails on a missing document, and Google's reference says null. Either way it has no data.
        return document.equals(RuleValue.Null.VALUE) ? Unknown.named("", "null") : document;
    }

    /** Two look-ups by one unknown value are of one document. */
    private String wildcard(RuleValue id) {
        return "{"
                + (id instanceof Unknown unknown && !unknown.name().isEmpty()
                        ? unknown.name().replaceAll("[/{}]", "")
                        : "id" + lookups.size())
                + "}";
    }

    private RuleValue method(Term method, Frame frame) {
        Term on = method.part(0);
        List<Term> arguments = method.parts().subList(1, method.parts().size());
        boolean inNamespace = on.kind() == Term.Kind.NAME
                && Functions.NAMESPACES.contains(on.text())
                && !frame.locals().containsKey(on.text());
        return inNamespace
                ? Functions.call(on.text() + "." + method.text(), values(arguments, frame))
                : Methods.call(value(on, frame), method.text(), values(arguments, frame));
    }

    private RuleValue operation(Term term, Frame frame) {
        if (term.is("&&") || term.is("||")) {
            return chain(term, frame);
        }
        if (term.is("?")) {
            return choice(term, frame);
        }
        RuleValue first = value(term.part(0), frame);
        if (term.parts().size() == 1) {
            return term.is("!") ? Operators.not(first) : Operators.negated(first);
        }
        RuleValue second = value(term.part(1), frame);
        if (term.parts().size() == 3) {
            return orFailure(
                    List.of(first, second, value(term.part(2), frame)),
                    all -> Operators.slice(first, second, all.get(2)));
        }
        return term.is("is")
                ? Operators.isOfType(first, term.part(1).text())
                : Operators.binary(term.text(), first, second);
    }

    /** One operand that decides outweighs any that fails, wherever it stands. */
    private RuleValue chain(Term term, Frame frame) {
        Outcome decisive = term.is("&&") ? Outcome.FALSE : Outcome.TRUE;
        Outcome neutral = term.is("&&") ? Outcome.TRUE : Outcome.FALSE;
        Set<Outcome> outcomes = EnumSet.of(neutral);
        String reason = "";
        int before = doubts;
        for (Term part : term.parts()) {
            RuleValue value = value(part, frame);
            Set<Outcome> next = value instanceof Filtered ? Unknown.ANY.outcomes() : value.outcomes();
            if (next.equals(Set.of(decisive))) {
                outcomes = next;
                break;
            }
            reason = reason.isEmpty() && next.equals(Set.of(Outcome.ERROR)) ? Operators.reasonOf(value) : reason;
            if (next.contains(Outcome.ERROR)) {
                outcomes.add(Outcome.ERROR);
            }
            if (next.contains(decisive)) {
                outcomes.add(decisive);
                doubts += term.is("||") ? 1 : 0;
            }
            if (!next.contains(neutral)) {
                outcomes.remove(neutral);
            }
        }
        doubts = before;
        return RuleValue.oneOf(outcomes, reason);
    }

    private RuleValue choice(Term term, Frame frame) {
        RuleValue test = value(term.part(0), frame);
        if (test instanceof Bool bool) {
            return value(term.part(bool.value() ? 1 : 2), frame);
        }
        if (!(test instanceof Unknown || test instanceof Filtered)) {
            return new Failure(Operators.reasonOf(test));
        }
        doubts++;
        List<RuleValue> branches = values(term.parts().subList(1, 3), frame);
        doubts--;
        if (Lists.all(branches, branch -> branch.type().equals("null") || branch instanceof Failure)) {
            return Unknown.named("", "null");
        }
        Set<Outcome> outcomes = EnumSet.of(Outcome.ERROR);
        branches.forEach(branch -> outcomes.addAll(branch.outcomes()));
        return Lists.all(branches, branch -> branch.type().equals("bool") || branch instanceof Failure)
                ? RuleValue.oneOf(outcomes, "both branches fail")
                : Unknown.ANY;
    }
}
