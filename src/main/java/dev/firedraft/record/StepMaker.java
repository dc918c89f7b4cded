package dev.firedraft.record;

import com.google.common.collect.Iterables;
import com.google.firestore.v1.ArrayValue;
import com.google.firestore.v1.DocumentTransform;
import com.google.firestore.v1.StructuredAggregationQuery;
import com.google.firestore.v1.StructuredQuery;
import com.google.firestore.v1.Write;
import dev.firedraft.edit.Names;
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
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.record.wire.Observed;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Makes the step for one request: ids become wildcards, values become parameters, and the caller's uid becomes {@code $uid}. */
final class StepMaker {
    private final Catalog design;
    private final String uid;
    private final UnaryOperator<FieldPath> fields;
    private final Set<String> taken = new HashSet<>(Set.of("uid"));
    private final Map<String, Value> bindings = new TreeMap<>();

    /** The length of each list parameter. */
    final Map<String, Integer> lists = new TreeMap<>();

    /** The texts and booleans for which parameters of {@code ==} stand. */
    final Map<String, Value> equalTo = new HashMap<>();

    /** A value for each field that a query filters by, which shows the field's type. */
    final Map<FieldPath, com.google.firestore.v1.Value> examples = new HashMap<>();

    /** {@code fields} takes the data out of a field's path. */
    StepMaker(Catalog design, String uid, UnaryOperator<FieldPath> fields) {
        this.design = design;
        this.uid = uid;
        this.fields = fields;
    }

    /** The document or the collection as it was asked for, with its ids. */
    static PathTemplate pathOf(Observed.Asked asked) {
        if (asked instanceof Observed.Query query) {
            return (isGroup(query) ? new PathTemplate(List.of()) : inDatabase(query.parent()))
                    .child(
                            query.query().getFromCount() == 0
                                    ? ""
                                    : query.query().getFrom(0).getCollectionId());
        }
        return inDatabase(((Observed.Get) asked).name());
    }

    static PathTemplate pathOf(Write write) {
        return inDatabase(
                write.hasUpdate()
                        ? write.getUpdate().getName()
                        : write.hasTransform() ? write.getTransform().getDocument() : write.getDelete());
    }

    static PathTemplate inDatabase(String name) {
        List<String> all = List.of(StringUtils.split(name, '/'));
        return new PathTemplate(all.subList(Math.min(5, all.size()), all.size()));
    }

    private static boolean isGroup(Observed.Query query) {
        return Lists.any(query.query().getFromList(), StructuredQuery.CollectionSelector::getAllDescendants);
    }

    Step.Read of(Observed.Asked asked) {
        PathTemplate path = template(pathOf(asked));
        return (Step.Read)
                (asked instanceof Observed.Query query ? query(path, query) : Step.Get.of(path)).withBindings(bindings);
    }

    Step.Write of(Write write) {
        PathTemplate path = template(pathOf(write));
        List<FieldPath> named = new ArrayList<>(Lists.map(write.getUpdateMask().getFieldPathsList(), this::field));
        List<Assignment> values = new ArrayList<>();
        Step.WriteKind kind = kindOf(write);
        boolean changes = kind == Step.WriteKind.UPDATE || kind == Step.WriteKind.MERGE;
        for (DocumentTransform.FieldTransform change : changes
                ? Lists.concat(
                        write.getUpdateTransformsList(), write.getTransform().getFieldTransformsList())
                : List.<DocumentTransform.FieldTransform>of()) {
            FieldPath field = field(change.getFieldPath());
            Transform transform = change.hasIncrement()
                    ? Transform.INCREMENT
                    : change.hasAppendMissingElements()
                            ? Transform.ARRAY_UNION
                            : change.hasRemoveAllFromArray() ? Transform.ARRAY_REMOVE : Transform.SET;
            List<com.google.firestore.v1.Value> elements = Lists.concat(
                    change.getAppendMissingElements().getValuesList(),
                    change.getRemoveAllFromArray().getValuesList());
            if (transform == Transform.SET) {
                named.add(field);
            } else if (Lists.none(values, earlier -> earlier.field().equals(field))) {
                values.add(new Assignment(
                        field,
                        transform,
                        elements.size() == 1 && isCaller(elements.get(0)) ? new Value.Caller() : parameter(field)));
            }
        }
        return (Step.Write) Step.Write.of(kind, path)
                .withFields(List.copyOf(new TreeSet<>(named)))
                .withValues(Lists.sorted(values, Comparator.comparing(Assignment::field)))
                .withBindings(bindings);
    }

    private static Step.WriteKind kindOf(Write write) {
        boolean mustBeNew = write.getCurrentDocument().hasExists()
                && !write.getCurrentDocument().getExists();
        boolean mustExist = write.getCurrentDocument().getExists()
                || write.getCurrentDocument().hasUpdateTime();
        if (write.hasDelete()) {
            return Step.WriteKind.DELETE;
        }
        if (write.hasUpdateMask() || write.hasTransform()) {
            return mustExist ? Step.WriteKind.UPDATE : Step.WriteKind.MERGE;
        }
        return mustBeNew ? Step.WriteKind.CREATE : Step.WriteKind.SET;
    }

    /** An id stays only where the design has it as a fixed one. */
    private PathTemplate template(PathTemplate real) {
        List<String> segments = new ArrayList<>(real.segments());
        for (int at = 1; at < segments.size(); at += 2) {
            int position = at;
            String own = design.document(real.upTo(at))
                    .map(known -> known.path().segments().get(position))
                    .orElse("{" + Names.idOf(segments.get(at - 1)) + "}");
            if (PathTemplate.isWildcard(own)) {
                String wildcard = name(PathTemplate.wildcardName(own));
                if (segments.set(at, "{" + wildcard + "}").equals(uid)) {
                    bindings.put(wildcard, new Value.Caller());
                }
            }
        }
        return new PathTemplate(segments);
    }

    private Step.Query query(PathTemplate path, Observed.Query asked) {
        StructuredQuery query = asked.query();
        List<Clause> where = clauses(query.getWhere());
        boolean nearest = query.hasFindNearest();
        return Step.Query.of(path)
                .withScope(isGroup(asked) ? QueryScope.COLLECTION_GROUP : QueryScope.COLLECTION)
                .withWhere(where)
                .withOrderBy(order(query))
                .withLimit(
                        nearest
                                ? Amount.of(query.getFindNearest().getLimit().getValue())
                                : query.hasLimit() ? Amount.of(query.getLimit().getValue()) : null)
                .withOffset(query.getOffset() > 0 ? Amount.of(query.getOffset()) : null)
                .withCursor(query.hasStartAt() || query.hasEndAt())
                .withAggregate(Lists.distinct(Lists.map(asked.aggregations(), this::aggregation)))
                .withNearest(
                        nearest ? field(query.getFindNearest().getVectorField().getFieldPath()) : null);
    }

    private List<Order> order(StructuredQuery query) {
        List<Order> order = Lists.map(
                query.getOrderByList(),
                one -> new Order(
                        field(one.getField().getFieldPath()),
                        one.getDirection() == StructuredQuery.Direction.DESCENDING ? Direction.DESC : Direction.ASC));
        return StepShape.withoutImpliedName(order);
    }

    private Aggregation aggregation(StructuredAggregationQuery.Aggregation figure) {
        return figure.hasSum()
                ? new Aggregation(
                        Aggregation.Kind.SUM, field(figure.getSum().getField().getFieldPath()))
                : figure.hasAvg()
                        ? new Aggregation(
                                Aggregation.Kind.AVG,
                                field(figure.getAvg().getField().getFieldPath()))
                        : new Aggregation(Aggregation.Kind.COUNT, null);
    }

    private List<Clause> clauses(StructuredQuery.Filter filter) {
        List<StructuredQuery.Filter> inner = filter.getCompositeFilter().getFiltersList();
        return switch (filter.getFilterTypeCase()) {
            case COMPOSITE_FILTER ->
                filter.getCompositeFilter().getOp() == StructuredQuery.CompositeFilter.Operator.OR && inner.size() > 1
                        ? List.of(new Clause.Or(Lists.map(inner, this::clauses)))
                        : Lists.flatMap(inner, this::clauses);
            case FIELD_FILTER -> List.of(comparison(filter.getFieldFilter()));
            case UNARY_FILTER -> List.of(comparison(filter.getUnaryFilter()));
            case FILTERTYPE_NOT_SET -> List.of();
        };
    }

    private Clause comparison(StructuredQuery.UnaryFilter filter) {
        FieldPath field = field(filter.getField().getFieldPath());
        return switch (filter.getOp()) {
            case IS_NULL -> new Clause.Compare(field, Operator.EQUAL, new Value.Null());
            case IS_NOT_NULL -> new Clause.Compare(field, Operator.NOT_EQUAL, new Value.Null());
            case IS_NAN -> new Clause.Compare(field, Operator.EQUAL, parameter(field));
            case IS_NOT_NAN -> new Clause.Compare(field, Operator.NOT_EQUAL, parameter(field));
            case OPERATOR_UNSPECIFIED, UNRECOGNIZED -> throw new IllegalArgumentException("An unknown operator");
        };
    }

    private Clause comparison(StructuredQuery.FieldFilter filter) {
        FieldPath field = field(filter.getField().getFieldPath());
        Operator operator = switch (filter.getOp()) {
            case LESS_THAN -> Operator.LESS;
            case LESS_THAN_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case GREATER_THAN -> Operator.GREATER;
            case GREATER_THAN_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case EQUAL -> Operator.EQUAL;
            case NOT_EQUAL -> Operator.NOT_EQUAL;
            case ARRAY_CONTAINS -> Operator.ARRAY_CONTAINS;
            case IN -> Operator.IN;
            case ARRAY_CONTAINS_ANY -> Operator.ARRAY_CONTAINS_ANY;
            case NOT_IN -> Operator.NOT_IN;
            case OPERATOR_UNSPECIFIED, UNRECOGNIZED -> throw new IllegalArgumentException("An unknown operator");
        };
        com.google.firestore.v1.Value one = operator.takesList()
                ? Iterables.getFirst(filter.getValue().getArrayValue().getValuesList(), filter.getValue())
                : filter.getValue();
        examples.put(
                FieldPath.parse(filter.getField().getFieldPath()),
                operator.isMembership()
                        ? com.google.firestore.v1.Value.newBuilder()
                                .setArrayValue(ArrayValue.newBuilder().addValues(one))
                                .build()
                        : one);
        if (isCaller(filter.getValue()) || filter.getValue().hasNullValue()) {
            return new Clause.Compare(
                    field, operator, filter.getValue().hasNullValue() ? new Value.Null() : new Value.Caller());
        }
        // A map of members is asked for its true entries, and rules that test membership refuse any other value.
        if (CallerKey.in(field).isPresent() && filter.getValue().getBooleanValue()) {
            return new Clause.Compare(field, operator, new Value.Bool(true));
        }
        Value.Parameter parameter = parameter(field, operator.takesList() ? "List" : "");
        if (operator == Operator.EQUAL
                && (filter.getValue().hasBooleanValue() || filter.getValue().hasStringValue())) {
            equalTo.put(
                    parameter.name(),
                    filter.getValue().hasBooleanValue()
                            ? new Value.Bool(filter.getValue().getBooleanValue())
                            : new Value.Text(filter.getValue().getStringValue()));
        }
        if (operator.takesList()) {
            lists.put(parameter.name(), filter.getValue().getArrayValue().getValuesCount());
        }
        return new Clause.Compare(field, operator, parameter);
    }

    private boolean isCaller(com.google.firestore.v1.Value value) {
        return !uid.isEmpty() && value.getStringValue().equals(uid);
    }

    private FieldPath field(String text) {
        return fields.apply(FieldPath.parse(text));
    }

    private Value.Parameter parameter(FieldPath field) {
        return parameter(field, "");
    }

    private Value.Parameter parameter(FieldPath field, String ending) {
        return new Value.Parameter(name((field.isDocumentName()
                        ? "id"
                        : Variable.NAME.matcher(field.first()).matches() ? field.first() : "value")
                + ending));
    }

    private String name(String wanted) {
        String name = Names.unique(wanted, "", taken::contains);
        taken.add(name);
        return name;
    }

    /** With values in the place of some parameters of its filters. */
    static Step.Query with(Step.Query query, Map<String, Value> values) {
        return query.withWhere(Lists.map(
                query.where(),
                clause ->
                        clause instanceof Clause.Compare compare && compare.value() instanceof Value.Parameter parameter
                                ? compare.withValue(values.getOrDefault(parameter.name(), parameter))
                                : clause));
    }
}
