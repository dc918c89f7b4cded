package dev.firedraft.importer.sql.build;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.importer.sql.design.TableRoles;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.importer.sql.query.WherePart;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reads that one statement takes in a design: one for where it starts, and a look-up for each join that is left. */
final class ReadPlanner {
    /** How a look-up finds its documents. */
    private record JoinKey(ColumnPlace place, Value value, Step.Common common) {}

    final List<Step> steps = new ArrayList<>();
    final Set<String> caveats = new LinkedHashSet<>();
    final Units units;
    private final Homes homes;
    private final AppQuery query;
    private final QueryShapes shapes;
    private final Set<Source> planned = new HashSet<>();
    private final Set<String> stepIds = new HashSet<>(Set.of("uid"));
    /** The queries that find one document, and so leave the order and the limit to a later one. */
    private final Set<String> singles = new HashSet<>();
    /** False once the app has to filter or sort, since Firestore's limit would then cut the wrong documents. */
    private boolean exact;

    private boolean paged;
    private boolean totalled;

    ReadPlanner(Homes homes, AppQuery query, QueryShapes shapes) {
        this.homes = homes;
        this.query = query;
        this.shapes = shapes;
        units = new Units(homes, query);
        caveats.addAll(query.caveats());
        exact = !query.readsAll();
        for (WherePart condition : query.where()) {
            exact &= !(condition instanceof WherePart.Opaque);
            if (condition instanceof WherePart.Either && headsOf(condition).size() > 1) {
                inApp(condition, "One query cannot look at two collections.");
            }
        }
    }

    void plan() {
        planRead(units.head(query.driver(homes.schema)), null);
        units.heads().forEach(head -> planRead(head, null));
        if (!query.totals().isEmpty() && !totalled && Lists.any(steps, Step.Query.class::isInstance)) {
            caveats.add("No single query gives the total here, so the app reads the documents and adds up.");
        }
    }

    private void planRead(Source head, @Nullable JoinKey joinKey) {
        if (!planned.add(head)) {
            return;
        }
        Optional<Homes.Home> home = homes.home(head.table());
        if (home.isEmpty()) {
            steps.add(new Step.Effect("use the app's own list of " + TableRoles.rows(head.table()), Step.Common.NONE));
            caveats.add(head.table()
                    + " has no collection in this design, so what the statement does with it is not counted.");
            return;
        }
        CollectionDef collection = home.get().collection();
        String id = Names.unique(collection.path().collectionId(), name -> !stepIds.add(name));
        List<Joined> onward = Lists.filter(
                units.lookUps(),
                link -> units.head(link.child()).equals(head)
                        ? !planned.contains(units.head(link.parent()))
                        : units.head(link.parent()).equals(head) && !planned.contains(units.head(link.child())));
        Step.Common common = (joinKey == null ? Step.Common.NONE : joinKey.common()).withId(onward.isEmpty() ? "" : id);
        Step step = read(head, collection, joinKey, common);
        steps.add(step);
        boolean many = step instanceof Step.Query || !common.forEach().isEmpty() || common.times() != null;
        for (Joined link : onward) {
            boolean fromChild = units.head(link.child()).equals(head);
            Source near = fromChild ? link.child() : link.parent();
            Source far = link.other(near);
            Amount share = fromChild ? MeasuredAmounts.shareSet(homes.schema.table(near.table()), link.key()) : null;
            Step.Common repeat = new Step.Common("", share, many ? id : "", Map.of());
            ColumnPlace from = units.end(link, near).orElse(null);
            ColumnPlace to = units.end(link, far).orElse(null);
            planRead(
                    units.head(far),
                    from == null || to == null ? null : joinKey(collection, id, from, to, repeat, link));
        }
    }

    private static JoinKey joinKey(
            CollectionDef source, String stepId, ColumnPlace from, ColumnPlace to, Step.Common repeat, Joined link) {
        return from.match(
                id -> new JoinKey(to, new Value.StepResult(stepId, FieldPath.DOCUMENT_NAME), repeat),
                above -> new JoinKey(to, new Value.Parameter(above.wildcard()), repeat),
                at -> new JoinKey(to, new Value.StepResult(stepId, at.field()), repeat),
                within -> {
                    Spread length = source.field(within.array()).orElseThrow().length();
                    Value element = new Value.Parameter(
                            Spelling.camel(link.key().columns().get(0)));
                    return new JoinKey(to, element, repeat.with(common -> common.times(length.typical())));
                });
    }

    private Set<Source> headsOf(WherePart condition) {
        return condition.refs().map(ref -> units.head(ref.source())).collect(Collectors.toSet());
    }

    private Step read(Source head, CollectionDef collection, @Nullable JoinKey joinKey, Step.Common common) {
        ReadDraft draft = new ReadDraft(collection, units, shapes);
        if (joinKey != null) {
            draft.require(joinKey.place(), Operator.EQUAL, joinKey.value())
                    .ifPresent(why -> caveats.add("The join to " + head.table() + " reads all of "
                            + collection.path().collectionId() + ". " + why));
        }
        List<WherePart> own = Lists.filter(
                query.where(),
                part -> !(part instanceof WherePart.Opaque) && Set.of(head).containsAll(headsOf(part)));
        Map<WherePart, String> refused = new LinkedHashMap<>();
        own.forEach(condition -> draft.require(condition).ifPresent(why -> refused.put(condition, why)));
        if (draft.isGet()) {
            if (isRepeated(common)) {
                own.forEach(condition -> inApp(
                        condition, "It is known only after a look-up; a copy of it would let the query test it."));
            }
            if (joinKey == null && (draft.lacksParent() || findsEmbeddedRow(head))) {
                caveats.add("The row lies in or under another document, whose id the app must know too.");
            }
            return draft.get(common);
        }
        refused.forEach(this::inApp);
        Step.Query step = draft.query(common);
        if (joinKey == null && homes.schema.table(head.table()).isUniqueBy(query.fixed(head)) && refused.isEmpty()) {
            step = step.withReturns(Spread.of(1));
        }
        if (!query.totals().isEmpty()) {
            return totals(step, head, draft);
        }
        if (joinKey == null && findsOne(head) && units.heads().size() > 1) {
            singles.add(common.id());
            return step;
        }
        return paged || isRepeated(common) ? step : page(step, head, draft);
    }

    private boolean isRepeated(Step.Common common) {
        return !common.forEach().isEmpty() && !singles.contains(common.forEach());
    }
    /** By a unique key, or by a column in which no two of the dump's rows agree. */
    private boolean findsOne(Source head) {
        Table table = homes.schema.table(head.table());
        return table.isUniqueBy(query.fixed(head))
                || query.fixed(head).stream()
                        .map(column -> table.column(column).seen())
                        .anyMatch(seen -> seen.distinct() > 1 && seen.commonest() == 1);
    }

    private boolean findsEmbeddedRow(Source head) {
        return query.fixed(head).isEmpty()
                && Lists.any(
                        nestedIn(head),
                        source -> !query.fixed(source).isEmpty()
                                && !query.fixed(source)
                                        .containsAll(nesting(source).columns()));
    }

    /** The statement's tables whose rows lie inside this one's documents. */
    private List<Source> nestedIn(Source head) {
        return Lists.filter(
                query.sources(),
                source -> !source.equals(head)
                        && units.head(source).equals(head)
                        && homes.nesting(source.table()).isPresent());
    }

    private ForeignKey nesting(Source source) {
        return homes.nesting(source.table()).orElseThrow();
    }

    private Step.Query page(Step.Query step, Source head, ReadDraft draft) {
        paged = true;
        List<Order> order = Lists.found(
                query.order(), by -> field(by.ref(), head, draft).map(field -> new Order(field, by.direction())));
        Step.Query sorted = step.withOrderBy(order);
        Optional<String> obstacle = order.size() == query.order().size()
                ? draft.refusal(sorted)
                : Optional.of("A query sorts only by fields of its own documents.");
        if (query.readsAll() || obstacle.isPresent()) {
            obstacle.filter(why -> !query.readsAll())
                    .ifPresent(why -> caveats.add("The app reads every match and sorts them. " + why));
            return step;
        }
        if (Lists.any(sorted.orderBy(), by -> by.field().isDocumentName())) {
            caveats.add("New documents get random ids, so their order is not that of insertion. Sort by a timestamp.");
        }
        if (exact && Lists.all(query.where(), part -> planned.containsAll(headsOf(part)))) {
            return sorted.with(built -> built.limit(query.limit()).offset(query.offset()));
        }
        if (query.limit() != null) {
            caveats.add("The limit applies only after the app has filtered, so every candidate is counted as read.");
        }
        return sorted;
    }
    /** Firestore adds up only where the documents themselves are the rows, and nothing more is read from them. */
    private Step.Query totals(Step.Query step, Source head, ReadDraft draft) {
        boolean rowsInArrays = Lists.any(nestedIn(head), source -> !homes.roles.isOneToOne(nesting(source)))
                && Clause.comparisons(step.where()).noneMatch(test -> test.operator() == Operator.ARRAY_CONTAINS);
        List<Aggregation> figures = Lists.found(
                query.totals(),
                each -> each.ref() == null
                        ? Optional.of(new Aggregation(each.kind(), null))
                        : field(each.ref(), head, draft).map(field -> new Aggregation(each.kind(), field)));
        if (!exact
                || rowsInArrays
                || !planned.containsAll(units.heads())
                || figures.size() < query.totals().size()) {
            return step;
        }
        Step.Query total = step.withAggregate(Lists.distinct(figures));
        totalled = draft.refusal(total).isEmpty();
        return totalled ? total : step;
    }

    private Optional<FieldPath> field(Source.Ref ref, Source head, ReadDraft draft) {
        return units.place(ref)
                .filter(place -> units.head(ref.source()).equals(head))
                .flatMap(draft::field);
    }

    private void inApp(WherePart condition, String why) {
        exact = false;
        caveats.add("The app filters by "
                + condition
                        .refs()
                        .map(ref -> ref.source().table() + "." + ref.column())
                        .distinct()
                        .collect(joining(" or "))
                + " after reading. " + why);
    }
}
