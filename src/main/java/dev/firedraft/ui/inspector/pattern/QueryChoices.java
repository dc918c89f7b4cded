package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.model.Clause.Compare;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The fields and operators that one query can use. It holds no controls. */
final class QueryChoices {
    private static final Set<FieldType> CONTAINERS = Set.of(FieldType.ARRAY, FieldType.MAP);

    private final List<CollectionDef> collections;
    private final Edition edition;
    private final QueryShapes shapes;

    QueryChoices(Model model, Catalog catalog, Step.Query query) {
        collections = catalog.queriedBy(query);
        edition = model.database().edition();
        shapes = new QueryShapes(catalog, new Values(model, ""));
    }

    /** A parameter that is named after a field. */
    static Value parameter(FieldPath field) {
        String name = field.isDocumentName() ? "id" : field.last();
        return new Value.Parameter(Variable.NAME.matcher(name).matches() && !name.equals("uid") ? name : "value");
    }

    /** The Standard edition cannot filter or sort by a field that has no index. */
    List<FieldPath> filterable() {
        List<FieldPath> declared = FieldChoices.where(
                collections,
                field -> field.type() != FieldType.VECTOR
                        && !field.isSharded()
                        && (field.indexed() || edition == Edition.ENTERPRISE));
        return Lists.append(declared, FieldPath.DOCUMENT_NAME);
    }

    List<FieldPath> sortable() {
        return Lists.filter(
                filterable(), path -> type(path).filter(CONTAINERS::contains).isEmpty());
    }

    List<FieldPath> ofType(Predicate<FieldType> suits) {
        return FieldChoices.where(collections, field -> suits.test(field.type()) && !field.isSharded());
    }

    /** The strings that are declared or named as geohashes. */
    List<FieldPath> geohashes() {
        return FieldChoices.where(
                collections,
                field -> field.type() == FieldType.STRING
                        && (field.constraints().contains(Format.GEOHASH)
                                || field.name().toLowerCase(Locale.ROOT).contains("geohash")));
    }

    /** Those that suit the field's type. */
    List<Operator> operators(FieldPath field) {
        Optional<FieldType> known = type(field);
        return Stream.of(Operator.values())
                .filter(operator -> known.map(type -> suits(operator, type))
                        .orElse(!field.isDocumentName() || !operator.isMembership()))
                .sorted(Comparator.comparing(operator -> known.isPresent() && !operator.isMembership()))
                .toList();
    }

    /** Whether a change leaves a query acceptable to Firestore, or at least no worse than it was. */
    boolean allows(Step.Query before, Step.Query after) {
        return isRefused(before) || !isRefused(after);
    }

    Compare clause(FieldPath field) {
        Operator operator = operators(field).get(0);
        Optional<Field> compared = operand(field, operator);
        boolean literal = compared.filter(known ->
                        known.type() == FieldType.BOOLEAN || !known.allowed().isEmpty())
                .isPresent();
        return new Compare(field, operator, literal ? ValueBoxes.example(compared) : parameter(field));
    }

    /** With its value put into a list, or taken out of one, where the operator needs that. */
    static Compare withOperator(Compare clause, Operator operator) {
        Value value = clause.value();
        if (operator.takesList() && !(value instanceof Value.ListOf || value.isUnknown())) {
            value = new Value.ListOf(List.of(value));
        } else if (clause.operator().takesList() && !operator.takesList() && value instanceof Value.ListOf list) {
            value = list.values().stream().findFirst().orElse(parameter(clause.field()));
        }
        return new Compare(clause.field(), operator, value);
    }

    /** What the value of a clause is compared with. */
    Optional<Field> operand(FieldPath field, Operator operator) {
        return FieldChoices.find(collections, field).map(found -> operator.isMembership() ? found.element() : found);
    }

    private boolean isRefused(Step.Query query) {
        return QueryValidity.refusal(shapes.smallest(query), edition).isPresent();
    }

    private Optional<FieldType> type(FieldPath field) {
        return FieldChoices.find(collections, field).map(Field::type);
    }

    private static boolean suits(Operator operator, FieldType type) {
        if (operator == Operator.STARTS_WITH) {
            return type == FieldType.STRING || type == FieldType.ONE_OF;
        }
        if (operator.isMembership()) {
            return type == FieldType.ARRAY;
        }
        return !operator.isBound() || !(CONTAINERS.contains(type) || type == FieldType.BOOLEAN);
    }
}
