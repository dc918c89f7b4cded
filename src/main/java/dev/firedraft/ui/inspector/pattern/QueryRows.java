package dev.firedraft.ui.inspector.pattern;

import static dev.firedraft.ui.form.Views.flow;
import static dev.firedraft.ui.form.Views.styled;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.amount.Defaults;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Clause.Compare;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Near;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The clauses of a query. */
record QueryRows(Form form, StepRows step, Lens<Step.Query> query) {

    Node build(Extras extras) {
        Lens<List<Order>> orderBy = query.part(Step.Query::orderBy, Step.Query::withOrderBy);
        Lens<List<Aggregation>> aggregate = query.part(Step.Query::aggregate, Step.Query::withAggregate);
        Lens<Spread> returns = query.part(Step.Query::returns, Step.Query::withReturns);
        Lens<Optional<Amount>> last = query.optional(Step.Query::limitToLast, Step.Query::withLimitToLast);
        Lens<Boolean> cursor = query.part(Step.Query::cursor, Step.Query::withCursor);
        Optional<Aggregation> count = Optional.of(new Aggregation(Aggregation.Kind.COUNT, null));
        Supplier<List<FieldPath>> vectors = () -> choices().ofType(type -> type == FieldType.VECTOR);
        Where where = new Where(
                query.part(Step.Query::where, Step.Query::withWhere),
                list -> query.get().withWhere(list));
        return form.group(
                clauses(extras, where, "where"),
                extras.list("order", "then", "Sort", orderBy, this::nextOrder, this::order),
                step.amount(extras, "limit", "Limit", query.optional(Step.Query::limit, Step.Query::withLimit), 20),
                step.amount(extras, "last", "Limit to the last", last, 20),
                step.amount(extras, "offset", "Offset", query.optional(Step.Query::offset, Step.Query::withOffset), 20),
                step.flag(extras, "start", "after a cursor", "Cursor", cursor),
                extras.rowIfAny(
                        "chunks of",
                        "Cut long lists into chunks",
                        query.optional(Step.Query::chunkSize, Step.Query::withChunkSize),
                        () -> Optional.of((long) Disjunctions.LIMIT)
                                .filter(size -> Clause.comparisons(query.get().where())
                                        .anyMatch(compare -> compare.operator().isDisjunction())),
                        size -> TextBox.whole(form, "Values in one chunk", size)),
                extras.list("return", "and", "Count, sum or average", aggregate, () -> count, this::aggregation),
                extras.rowIfAny(
                        "nearest",
                        "Nearest vectors",
                        query.optional(Step.Query::nearest, Step.Query::withNearest),
                        () -> vectors.get().stream().findFirst(),
                        field -> flow(Pickers.field(form, "Vector field", field, vectors))),
                extras.rowIfAny(
                        "near",
                        "Near a point",
                        query.optional(Step.Query::near, Step.Query::withNear),
                        () -> choices().geohashes().stream()
                                .findFirst()
                                .map(field -> new Near(field, Near.USUAL_KM, null)),
                        this::near),
                step.listen(extras, query.optional(Step.Query::listen, Step.Query::withListen)),
                extras.row(
                        "",
                        "Number of matches",
                        returns.unless(Spread.NONE),
                        Spread.of(10),
                        stated ->
                                Views.grow(Views.column(AmountBoxes.statedSpread(form, "matches", "Matches", stated)))),
                step.uses(extras, query.part(Step.Query::uses, Step.Query::withUses)));
    }

    /**
     * Clauses that all hold: the query's own, or one branch of an "or".
     *
     * @param inQuery the query as it would be with other clauses in this place
     */
    private record Where(Lens<List<Clause>> clauses, Function<List<Clause>, Step.Query> inQuery) {}

    private QueryChoices choices() {
        return new QueryChoices(form.model(), form.catalog(), query.get());
    }

    private Node clauses(Extras extras, Where where, String label) {
        Lens<List<Clause>> clauses = where.clauses();
        VBox rows = form.rows(clauses::get, index -> {
            Lens<Clause> clause = Lens.item(clauses, index);
            Function<Clause, Step.Query> inQuery =
                    other -> where.inQuery().apply(Lists.replace(clauses.get(), index, other));
            return form.when(
                    () -> clause.get() instanceof Clause.Or,
                    or -> extras.removable(
                            or ? "" : (index == 0 ? label : "and"),
                            "The filter",
                            or
                                    ? alternatives(clause.as(Clause.Or.class), inQuery)
                                    : comparison(clause.as(Compare.class), inQuery),
                            () -> clauses.with(Lists.remove(clauses.get(), index))));
        });
        extras.offerItem("Filter", clauses, () -> Optional.of(nextClause(where)), rows);
        extras.offerItem(
                "Either of several filters",
                clauses,
                () -> Optional.of(new Clause.Or(List.of(List.of(nextClause(where)), List.of(nextClause(where))))),
                rows);
        return rows;
    }

    private Clause nextClause(Where where) {
        QueryChoices choices = choices();
        List<Clause> present = where.clauses().get();
        Set<FieldPath> used = Clause.comparisons(present).map(Compare::field).collect(toSet());
        return choices.filterable().stream()
                .filter(field -> !used.contains(field))
                .map(choices::clause)
                .filter(clause -> choices.allows(query.get(), where.inQuery().apply(Lists.append(present, clause))))
                .findFirst()
                .orElseGet(() -> choices.clause(choices.filterable().get(0)));
    }

    private Node comparison(Lens<Compare> clause, Function<Clause, Step.Query> inQuery) {
        Lens<FieldPath> field =
                clause.part(Compare::field, (old, chosen) -> choices().clause(chosen));
        Lens<Operator> operator = clause.part(Compare::operator, QueryChoices::withOperator);
        Lens<Value> value =
                clause.part(Compare::value, (old, typed) -> new Compare(old.field(), old.operator(), typed));
        Supplier<List<Operator>> operators = () -> {
            QueryChoices choices = choices();
            return choices.operators(field.get()).stream()
                    .filter(other ->
                            choices.allows(query.get(), inQuery.apply(QueryChoices.withOperator(clause.get(), other))))
                    .toList();
        };
        Supplier<Optional<Field>> operand = () -> choices().operand(field.get(), operator.get());
        return flow(
                Pickers.field(form, "Filtered field", field, () -> choices().filterable()),
                styled(Pickers.one(form, "Operator", operator, operators, Operator::symbol), "code"),
                step.value("Filter value", value, operand, () -> operator.get().takesList()));
    }

    private Node alternatives(Lens<Clause.Or> or, Function<Clause, Step.Query> inQuery) {
        Lens<List<List<Clause>>> branches = or.seenAs(Clause.Or::branches, all -> {
            List<List<Clause>> left = Lists.filter(all, branch -> !branch.isEmpty());
            if (left.isEmpty()) {
                throw new EditRefused("This is the last alternative. Remove the whole group instead.");
            }
            return new Clause.Or(left);
        });
        VBox rows = form.rows(branches::get, index -> {
            Extras extras = new Extras(form);
            Where branch = new Where(
                    Lens.item(branches, index),
                    list -> inQuery.apply(new Clause.Or(Lists.replace(branches.get(), index, list))));
            return Views.column(
                    clauses(extras, branch, index == 0 ? "either" : "or"), Frames.left(extras.menu("+ and")));
        });
        Node add = Views.link("+ or", () -> {
            List<Clause> start = List.of(choices().clause(choices().filterable().get(0)));
            form.change("Add an alternative", branches, old -> Lists.append(old, start));
            Focus.last(rows, "Filtered field");
        });
        return Views.grow(styled(Views.column(rows, Frames.left(add)), "inset"));
    }

    private Node near(Lens<Near> near) {
        Codec<BigDecimal> degrees = new Codec<>(BigDecimal::toString, text -> {
            if (!text.strip().matches("-?(90|[1-8]?\\d(\\.\\d+)?)")) {
                throw new EditRefused("Enter a latitude from -90 to 90.");
            }
            return new BigDecimal(text.strip());
        });
        return flow(
                Pickers.field(
                        form,
                        "Geohash field",
                        near.part(Near::field, Near::withField),
                        () -> choices().ofType(type -> type == FieldType.STRING)),
                AmountBoxes.required(form, "Radius in km", near.part(Near::km, Near::withKm))
                        .snug(),
                new Label("km, at latitude"),
                TextBox.live(form, "Latitude", near.optional(Near::latitude, Near::withLatitude), degrees.orNothing())
                        .prompt(() -> AmountBoxes.assumed(Defaults.LATITUDE))
                        .snug());
    }

    private Optional<Order> nextOrder() {
        List<FieldPath> sorted = Lists.map(query.get().orderBy(), Order::field);
        List<FieldPath> times = choices().ofType(type -> type == FieldType.TIMESTAMP);
        return choices().sortable().stream()
                .filter(field -> !sorted.contains(field))
                .min(Comparator.comparing(field -> !times.contains(field)))
                .map(field -> new Order(field, times.contains(field) ? Direction.DESC : Direction.ASC));
    }

    private Node order(Lens<Order> order) {
        Lens<FieldPath> field = order.part(Order::field, (old, chosen) -> new Order(chosen, old.direction()));
        Lens<Direction> direction = order.part(Order::direction, (old, chosen) -> new Order(old.field(), chosen));
        Predicate<FieldPath> isFree = other -> other.equals(field.get())
                || Lists.none(query.get().orderBy(), sort -> sort.field().equals(other));
        Supplier<List<FieldPath>> free = () -> Lists.filter(choices().sortable(), isFree);
        return flow(
                Pickers.field(form, "Sorted field", field, free),
                styled(Pickers.word(form, "Direction", direction), "code"));
    }

    private Node aggregation(Lens<Aggregation> aggregation) {
        Supplier<List<FieldPath>> numbers = () -> choices().ofType(FieldType::isNumber);
        Lens<Optional<FieldPath>> field =
                aggregation.optional(Aggregation::field, (old, chosen) -> new Aggregation(old.kind(), chosen));
        Supplier<FieldPath> summed = () -> field.get()
                .or(() -> numbers.get().stream().findFirst())
                .orElseThrow(() -> new EditRefused("These documents have no number to add up."));
        Lens<Aggregation.Kind> kind = aggregation.seenAs(
                Aggregation::kind,
                chosen -> new Aggregation(chosen, chosen == Aggregation.Kind.COUNT ? null : summed.get()));
        return flow(
                styled(Pickers.word(form, "Aggregation", kind), "code"),
                form.onlyIf(
                        () -> field.get().isPresent(),
                        () -> Pickers.field(form, "Aggregated field", Lens.present(field), numbers)));
    }
}
