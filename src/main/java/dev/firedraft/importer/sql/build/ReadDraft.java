package dev.firedraft.importer.sql.build;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.firestore.query.Refusal;
import dev.firedraft.importer.sql.query.WherePart;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The get or the query for one collection, gathered filter by filter. */
final class ReadDraft {
    /** The most values that Firestore takes in one {@code in}. */
    private static final long LONGEST_LIST = 30;

    private final CollectionDef collection;
    private final Units units;
    private final QueryShapes shapes;
    private final Map<String, Value> bindings = new LinkedHashMap<>();
    private final List<Clause> where = new ArrayList<>();

    ReadDraft(CollectionDef collection, Units units, QueryShapes shapes) {
        this.collection = collection;
        this.units = units;
        this.shapes = shapes;
    }
    /** Adds a filter, or says why the app has to apply it. */
    Optional<String> require(WherePart condition) {
        if (condition instanceof WherePart.Test test) {
            return units.place(test.ref())
                    .map(place -> require(place, test.operator(), test.value()))
                    .orElse(Optional.of("The design has no such field."));
        }
        return add(clause(condition));
    }

    Optional<String> require(ColumnPlace place, Operator operator, Value value) {
        if (operator == Operator.EQUAL
                && !(value instanceof Value.Null)
                && (place instanceof ColumnPlace.Id || place instanceof ColumnPlace.Above)) {
            bindings.putIfAbsent(place instanceof ColumnPlace.Above above ? above.wildcard() : ownWildcard(), value);
            return Optional.empty();
        }
        return add(clause(place, operator, value));
    }

    boolean isGet() {
        return bindings.containsKey(ownWildcard());
    }
    /** Whether a get would have to test something after it has read. */
    boolean filters() {
        return !where.isEmpty();
    }
    /** Whether the path has an id that the statement does not give. */
    boolean lacksParent() {
        return !bindings.keySet()
                .containsAll(collection
                        .path()
                        .wildcards()
                        .subList(0, collection.path().depth() - 1));
    }

    Step.Get get(Step.Common common) {
        return Step.Get.of(collection.path()).withCommon(bound(common));
    }

    Step.Query query(Step.Common common) {
        PathTemplate path = collection.path();
        boolean group =
                path.depth() > 1 && !bindings.containsKey(path.wildcards().get(path.depth() - 2));
        Step.Query query = Step.Query.of(group ? new PathTemplate(List.of(path.collectionId())) : path.collection())
                .withScope(group ? QueryScope.COLLECTION_GROUP : QueryScope.COLLECTION)
                .withWhere(List.copyOf(where))
                .withCommon(group ? common : bound(common));
        return Clause.comparisons(where)
                        .anyMatch(compare -> compare.operator().isDisjunction()
                                && compare.value() instanceof Value.ListOf list
                                && list.values().size() > LONGEST_LIST)
                ? query.withChunkSize(LONGEST_LIST)
                : query;
    }
    /** Why Firestore would refuse the query. */
    Optional<String> refusal(Step.Query query) {
        return QueryValidity.refusal(shapes.largest(query, new Values(Model.named(""), ""), list -> Defaults.LENGTH))
                .map(Refusal::message);
    }
    /** The field by which a query can sort or add up. */
    Optional<FieldPath> field(ColumnPlace place) {
        // A query on a group compares whole paths, and not ids.
        if (place instanceof ColumnPlace.Id && !lacksParent()) {
            return Optional.of(FieldPath.DOCUMENT_NAME);
        }
        return place.asField();
    }

    private Optional<String> add(Optional<Clause> clause) {
        if (clause.isEmpty()) {
            return Optional.of("A query cannot test it where the design keeps it, inside an array or in the path.");
        }
        where.add(clause.get());
        Optional<String> refusal = refusal(query(Step.Common.NONE));
        if (refusal.isPresent()) {
            where.remove(where.size() - 1);
        }
        return refusal;
    }

    private Optional<Clause> clause(WherePart condition) {
        return condition.match(
                test -> units.place(test.ref()).flatMap(place -> clause(place, test.operator(), test.value())),
                this::either,
                opaque -> Optional.empty());
    }

    private Optional<Clause> either(WherePart.Either either) {
        List<List<Clause>> branches = Lists.map(either.branches(), branch -> Lists.found(branch, this::clause));
        boolean whole = Lists.map(branches, List::size).equals(Lists.map(either.branches(), List::size));
        return whole ? Optional.of(new Clause.Or(branches)) : Optional.empty();
    }

    private Optional<Clause> clause(ColumnPlace place, Operator operator, Value value) {
        if (place instanceof ColumnPlace.Within within) {
            Operator contains = operator == Operator.IN ? Operator.ARRAY_CONTAINS_ANY : Operator.ARRAY_CONTAINS;
            return collection
                    .field(within.array())
                    .filter(array -> array.element().type() != FieldType.MAP && operator.isEquality())
                    .map(array -> new Clause.Compare(within.array(), contains, value));
        }
        return field(place).map(field -> new Clause.Compare(field, operator, value));
    }

    private Step.Common bound(Step.Common common) {
        Map<String, Value> given = new LinkedHashMap<>(bindings);
        given.entrySet().removeIf(binding -> binding.getValue().equals(new Value.Parameter(binding.getKey())));
        return common.withBindings(Collections.unmodifiableMap(given));
    }

    private String ownWildcard() {
        return FieldOrWildcard.idOf(collection.path()).name();
    }
}
