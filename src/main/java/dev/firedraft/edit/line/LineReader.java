package dev.firedraft.edit.line;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one line into a step, without looking at any model. */
final class LineReader {
    private static final List<Map.Entry<String, Operator>> OTHER_SPELLINGS = List.of(
            Map.entry("=", Operator.EQUAL),
            Map.entry("not in", Operator.NOT_IN),
            Map.entry("contains any", Operator.ARRAY_CONTAINS_ANY),
            Map.entry("contains", Operator.ARRAY_CONTAINS),
            Map.entry("starts with", Operator.STARTS_WITH));

    /** {@code <=} has to be tried before {@code <}. */
    private static final List<Operator> OPERATORS = Lists.sorted(
            List.of(Operator.values()),
            Comparator.comparing(operator -> operator == Operator.LESS || operator == Operator.GREATER));

    private static final Pattern REST = Pattern.compile("\\S.*");

    private final Scanner in;
    private final Set<String> said = new HashSet<>();
    private Step.@Nullable Request subject;
    private @Nullable FieldPath field;

    LineReader(Scanner in) {
        this.in = in;
    }

    static String sign(Transform transform) {
        return switch (transform) {
            case SET -> "=";
            case INCREMENT -> "+=";
            case ARRAY_UNION -> "add";
            case ARRAY_REMOVE -> "remove";
        };
    }

    /** The kind and the path, once they are read. */
    Optional<Step.Request> subject() {
        return Optional.ofNullable(subject);
    }

    /** The last field that was compared or written. */
    Optional<FieldPath> field() {
        return Optional.ofNullable(field);
    }

    Step step() {
        String source = in.take("for each") ? source() : "";
        Step step = head().withForEach(source);
        for (Optional<Step> more = clause(step); more.isPresent(); more = clause(step)) {
            step = more.get();
        }
        if (!in.isAtEnd()) {
            throw in.unexpected();
        }
        return step;
    }

    private String source() {
        in.want(Wanted.Kind.EARLIER_STEP);
        return Atoms.name(in, "The name of an earlier step");
    }

    private Step head() {
        if (in.take("listen")) {
            in.accept("to");
            return read().listeningAs(Step.Listen.PLAIN);
        }
        for (Step.WriteKind kind : Step.WriteKind.values()) {
            if (in.take(Words.of(kind))) {
                return on(Wanted.Kind.DOCUMENT, path -> Step.Write.of(kind, path));
            }
        }
        for (Step.AtomicKind kind : Step.AtomicKind.values()) {
            if (in.take(Words.of(kind))) {
                return new Step.Atomic(kind, List.of(), Step.Common.NONE);
            }
        }
        return in.take("effect") ? new Step.Effect(in.text(REST, "What happens"), Step.Common.NONE) : read();
    }

    private Step.Read read() {
        if (in.take("get")) {
            return (Step.Read) on(Wanted.Kind.DOCUMENT, Step.Get::of);
        }
        List<Aggregation> figures = figures();
        Function<PathTemplate, Step.Query> query = path -> Step.Query.of(path).withAggregate(figures);
        if (in.take("group")) {
            return (Step.Read) on(Wanted.Kind.GROUP, path -> query.apply(path).withScope(QueryScope.COLLECTION_GROUP));
        }
        boolean isQuery = in.accept("query") || !figures.isEmpty();
        return (Step.Read) on(
                Wanted.Kind.COLLECTION,
                path -> isQuery || !path.namesDocuments() ? query.apply(path) : Step.Get.of(path));
    }

    private Step on(Wanted.Kind kind, Function<PathTemplate, Step.Request> make) {
        in.want(kind);
        BoundPath bound = BoundPath.read(in);
        Step.Request request = make.apply(bound.path());
        subject = request;
        return request.withBindings(Map.copyOf(bound.bindings()));
    }

    private List<Aggregation> figures() {
        List<Aggregation> figures = new ArrayList<>();
        figure().ifPresent(figures::add);
        if (!figures.isEmpty()) {
            while (in.accept(",")) {
                figures.add(figure().orElseThrow(in::unexpected));
            }
            in.accept("of");
        }
        return List.copyOf(figures);
    }

    private Optional<Aggregation> figure() {
        return Lists.first(List.of(Aggregation.Kind.values()), kind -> in.take(Words.of(kind)))
                .map(kind -> {
                    if (kind != Aggregation.Kind.COUNT) {
                        in.require("(");
                    } else if (!in.accept("(")) {
                        return new Aggregation(kind, null);
                    }
                    if (in.accept(")")) {
                        return new Aggregation(kind, null);
                    }
                    FieldPath of = Atoms.field(in);
                    in.require(")");
                    return new Aggregation(kind, of);
                });
    }

    /** The step with one more clause. They may come in any order. */
    private Optional<Step> clause(Step step) {
        if (step instanceof Step.Query query) {
            Optional<Step> more = ofQuery(query);
            if (more.isPresent()) {
                return more;
            }
        }
        if (step instanceof Step.Write write && (once("set") || (!said.contains("set") && in.accept("to")))) {
            said.add("set");
            return Optional.of(changes(write));
        }
        if (once("with")) {
            List<Map.Entry<String, Value>> more = in.commaSeparated(() -> {
                field = null;
                in.want(Wanted.Kind.WILDCARD);
                return Atoms.entry(in, "=");
            });
            return Optional.of(step.withBindings(Atoms.toMap(
                    Lists.concat(List.copyOf(step.common().bindings().entrySet()), more))));
        }
        if (once("times")) {
            return Optional.of(step.withTimes(Atoms.amount(in)));
        }
        return once("as") ? Optional.of(step.withId(Atoms.name(in, "A name for the step"))) : Optional.empty();
    }

    private Optional<Step> ofQuery(Step.Query query) {
        if (once("where")) {
            return Optional.of(query.withWhere(any()));
        }
        if (once("order by")) {
            return Optional.of(query.withOrderBy(in.commaSeparated(this::order)));
        }
        if (once("limit")) {
            return Optional.of(query.withLimit(Atoms.amount(in)));
        }
        if (once("last")) {
            return Optional.of(query.withLimitToLast(Atoms.amount(in)));
        }
        if (once("after cursor")) {
            return Optional.of(query.withCursor(true));
        }
        if (once("offset")) {
            return Optional.of(query.withOffset(Atoms.amount(in)));
        }
        if (once("near")) {
            FieldPath geohash = Atoms.field(in);
            in.require("within");
            Amount km = Atoms.amount(in);
            in.require("km");
            return Optional.of(query.withNear(new Near(geohash, km, null)));
        }
        return once("nearest") ? Optional.of(query.withNearest(Atoms.field(in))) : Optional.empty();
    }

    private boolean once(String keyword) {
        int start = in.position();
        if (!said.contains(keyword)) {
            return in.take(keyword) && said.add(keyword);
        }
        if (in.accept(keyword)) {
            throw in.fault(start, "“" + keyword + "”", "comes a second time");
        }
        return false;
    }

    private Order order() {
        FieldPath by = Atoms.field(in);
        boolean descends = in.take("desc");
        if (!descends) {
            in.take("asc");
        }
        return new Order(by, descends ? Direction.DESC : Direction.ASC);
    }

    private List<Clause> any() {
        List<List<Clause>> branches = new ArrayList<>();
        do {
            branches.add(all());
        } while (in.take("or"));
        return branches.size() == 1 ? branches.get(0) : List.of(new Clause.Or(List.copyOf(branches)));
    }

    private List<Clause> all() {
        List<Clause> clauses = new ArrayList<>();
        do {
            if (in.accept("or[")) {
                clauses.add(new Clause.Or(in.until("]", () -> {
                    in.require("(");
                    return in.accept(")") ? List.of() : closed();
                })));
            } else {
                clauses.addAll(in.accept("(") ? closed() : List.of(comparison()));
            }
        } while (in.take("and"));
        return List.copyOf(clauses);
    }

    private List<Clause> closed() {
        List<Clause> inside = in.nested(this::any);
        in.require(")");
        return inside;
    }

    private Clause comparison() {
        FieldPath compared = Atoms.field(in);
        field = compared;
        Operator operator = Lists.first(OPERATORS, one -> in.take(one.symbol()))
                .or(() -> Lists.first(OTHER_SPELLINGS, other -> in.accept(other.getKey()))
                        .map(Map.Entry::getValue))
                .orElseThrow(() -> in.expected("An operator such as ==, < or in"));
        return new Clause.Compare(compared, operator, Atoms.value(in));
    }

    private Step changes(Step.Write write) {
        List<FieldPath> fields = new ArrayList<>();
        List<Assignment> values = new ArrayList<>();
        do {
            int start = in.position();
            FieldPath changed = Atoms.field(in);
            field = changed;
            Optional<Transform> how = Lists.first(List.of(Transform.values()), one -> in.take(sign(one)));
            if (how.isEmpty()) {
                fields.add(changed);
            } else if (Lists.any(values, value -> value.field().equals(changed))) {
                throw in.fault(start, "The field " + changed, "is given a second value");
            } else {
                values.add(new Assignment(changed, how.get(), Atoms.value(in)));
            }
        } while (in.accept(","));
        return write.withFields(List.copyOf(fields)).withValues(List.copyOf(values));
    }
}
