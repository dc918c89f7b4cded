package dev.firedraft.record;

import com.google.common.collect.Maps;
import com.google.firestore.v1.ArrayValue;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.MapValue;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Takes the keys and collection ids that are data out of what a recording shows. A word may turn out to be data late, so all is masked again then. */
record Masking(KnownData known) {
    /** What stands for a key that is data. */
    static final String ANY_KEY = "key";

    private static final String LIST = "List";

    /** With the caller's uid as {@code $uid}. */
    FieldPath field(FieldPath field, String uid) {
        List<String> keys = field.segments();
        return new FieldPath(IntStream.range(0, keys.size())
                .mapToObj(at -> {
                    String key = keys.get(at);
                    if (at > 0 && (key.equals(uid) || key.equals(CallerKey.TEXT))) {
                        return CallerKey.TEXT;
                    }
                    return (at == 0 ? known.isField(key) : known.isMember(keys.get(at - 1), key)) ? key : ANY_KEY;
                })
                .toList());
    }

    private FieldPath field(FieldPath field) {
        return field.isDocumentName() ? field : field(field, "");
    }

    /** A model has no way to say that a collection's id is data. */
    boolean isModelled(PathTemplate path) {
        return path.equals(path(path));
    }

    private PathTemplate path(PathTemplate path) {
        List<String> all = path.segments();
        return new PathTemplate(IntStream.range(0, all.size())
                .mapToObj(at -> at % 2 == 0 && !known.isCollection(all.get(at)) ? ANY_KEY : all.get(at))
                .toList());
    }

    /** For a list of requests, which also has those that no model can. */
    Step.Request shown(Step.Request step) {
        PathTemplate path = path(step.path());
        return (Step.Request) step(
                path.equals(step.path())
                        ? step
                        : step.at(path.filled(wildcard -> "{id}")).withBindings(Map.of()));
    }

    /** Without the steps that no model can have, and those that go through their results. */
    AccessPattern pattern(AccessPattern pattern) {
        return pattern.withSteps(steps(pattern.steps(), new HashSet<>()))
                .withParams(Lists.distinct(Lists.map(
                        pattern.params(),
                        list -> new AccessPattern.ListParameter(parameter(list.name()), list.length()))));
    }

    private List<Step> steps(List<Step> steps, Set<String> leftOut) {
        List<Step> kept = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Step.Atomic atomic) {
                List<Step> inner = steps(atomic.steps(), leftOut);
                kept.addAll(inner.isEmpty() ? List.of() : List.of(atomic.withSteps(inner)));
            } else if (step instanceof Step.Request request
                    && isModelled(request.path())
                    && !leftOut.contains(step.common().forEach())) {
                kept.add(step(step));
            } else if (!step.id().isEmpty()) {
                leftOut.add(step.id());
            }
        }
        return kept;
    }

    private Step step(Step step) {
        return step.<Step>match(
                        get -> get,
                        query -> query.withWhere(clauses(query.where()))
                                .withOrderBy(order(query.orderBy()))
                                .withAggregate(Lists.distinct(Lists.map(
                                        query.aggregate(),
                                        figure -> figure.field() == null
                                                ? figure
                                                : new Aggregation(figure.kind(), field(figure.field())))))
                                .withNearest(query.nearest() == null ? null : field(query.nearest())),
                        write -> write.withFields(Lists.distinct(Lists.map(write.fields(), this::field)))
                                .withValues(Lists.distinct(Lists.map(
                                        write.values(),
                                        set -> new Assignment(
                                                field(set.field()), set.transform(), value(set.value()))))),
                        atomic -> atomic,
                        effect -> effect)
                .withBindings(new TreeMap<>(Maps.transformValues(step.common().bindings(), this::value)));
    }

    /** Two hidden keys have one name, and no query may sort by a field twice. */
    private List<Order> order(List<Order> order) {
        Set<FieldPath> taken = new HashSet<>();
        return Lists.filter(
                Lists.map(order, one -> new Order(field(one.field()), one.direction())), one -> taken.add(one.field()));
    }

    private List<Clause> clauses(List<Clause> clauses) {
        return Lists.map(
                clauses,
                clause -> clause.match(
                        one -> new Clause.Compare(field(one.field()), one.operator(), value(one.value())),
                        or -> new Clause.Or(Lists.map(or.branches(), this::clauses))));
    }

    private Value value(Value value) {
        if (value instanceof Value.StepResult result) {
            return new Value.StepResult(result.stepId(), field(result.field()));
        }
        return value instanceof Value.Parameter parameter ? new Value.Parameter(parameter(parameter.name())) : value;
    }

    /** A parameter is named after its field, with an ending for a list and a number for a repeat. */
    private String parameter(String name) {
        String bare = StringUtils.stripEnd(name, "0123456789");
        return Lists.first(
                        List.of(name, bare, Strings.CS.removeEnd(bare, LIST)),
                        field -> !field.isEmpty() && !known.isField(field))
                .map(field -> ANY_KEY + name.substring(field.length()))
                .orElse(name);
    }

    /** A key that is data becomes digits of its length, which no import takes for a name. */
    Document document(Document document) {
        return document.toBuilder()
                .clearFields()
                .putAllFields(entries(document.getFieldsMap(), known::isField))
                .build();
    }

    private Map<String, com.google.firestore.v1.Value> entries(
            Map<String, com.google.firestore.v1.Value> map, Predicate<String> isName) {
        Map<String, com.google.firestore.v1.Value> entries = new HashMap<>();
        map.forEach((key, inner) -> entries.put(
                isName.test(key) ? key : StringUtils.leftPad(String.valueOf(entries.size()), key.length(), '0'),
                stored(key, inner)));
        return entries;
    }

    private com.google.firestore.v1.Value stored(String name, com.google.firestore.v1.Value value) {
        if (value.hasArrayValue()) {
            return value.toBuilder()
                    .setArrayValue(ArrayValue.newBuilder()
                            .addAllValues(
                                    Lists.map(value.getArrayValue().getValuesList(), element -> stored(name, element))))
                    .build();
        }
        return value.hasMapValue()
                ? value.toBuilder()
                        .setMapValue(MapValue.newBuilder()
                                .putAllFields(
                                        entries(value.getMapValue().getFieldsMap(), key -> known.isMember(name, key))))
                        .build()
                : value;
    }
}
