package dev.firedraft.importer.sql.build;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.importer.sql.design.TableRoles;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.importer.sql.query.WherePart;
import dev.firedraft.importer.sql.text.Spelling;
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
import org.jspecify.annotations.Nullable;

/** The reads that one statement takes in a design: one for where it starts, and a look-up for each join that is left. */
final class ReadPlanner {
    /** How a look-up finds its documents. */
    private record Arrival(ColumnPlace spot, Value value, Step.Common common) {}

    final List<Step> steps = new ArrayList<>();
    final Set<String> caveats = new LinkedHashSet<>();
    final Units units;
    private final Homes plan;
    private final AppQuery query;
    private final QueryShapes shapes;
    private final Set<Source> visited = new HashSet<>();
    private final Set<String> stepIds = new HashSet<>(Set.of("uid"));
    /** The queries that find one document, and so leave the order and the limit to a later one. */
    private final Set<String> singles = new HashSet<>();
    /** False once the app has to filter or sort, since Firestore's limit would then cut the wrong documents. */
    private boolean exact;

    private boolean paged;
    private boolean totalled;

    ReadPlanner(Homes plan, AppQuery query, QueryShapes shapes) {
        this.plan = plan;
        this.query = query;
        this.shapes = shapes;
        units = new Units(plan, query);
        caveats.addAll(query.caveats());
        exact = !query.readsAll();
        for (WherePart condition : query.where()) {
            exact &= !(condition instanceof WherePart.Opaque);
            if (condition instanceof WherePart.Either
                    && condition
                                    .refs()
                                    .map(ref -> units.head(ref.source()))
                                    .distinct()
                                    .count()
                            > 1) {
                inApp(condition, "One query cannot look at two collections.");
            }
        }
    }

    void plan() {
        visit(units.head(query.driver(plan.schema)), null);
        units.heads().forEach(head -> visit(head, null));
        if (!query.totals().isEmpty() && !totalled && steps.stream().anyMatch(Step.Query.class::isInstance)) {
            caveats.add("No single query gives the total here, so the app reads the documents and adds up.");
        }
    }

    private void visit(Source head, @Nullable Arrival arrival) {
        if (!visited.add(head)) {
            return;
        }
        Optional<Homes.Home> home = plan.home(head.table());
        if (home.isEmpty()) {
            steps.add(new Step.Effect("use the app's own list of " + TableRoles.rows(head.table()), Step.Common.NONE));
            caveats.add(head.table()
                    + " has no collection in this design, so what the statement does with it is not counted.");
            return;
        }
        CollectionDef collection = home.get().collection();
        String id = Names.unique(collection.path().collectionId(), name -> !stepIds.add(name));
        List<Joined> onward = units.lookUps().stream()
                .filter(link -> units.head(link.child()).equals(head)
                        ? !visited.contains(units.head(link.parent()))
                        : units.head(link.parent()).equals(head) && !visited.contains(units.head(link.child())))
                .toList();
        Step.Common common = (arrival == null ? Step.Common.NONE : arrival.common()).withId(onward.isEmpty() ? "" : id);
        Step step = read(head, collection, arrival, common);
        steps.add(step);
        boolean many = step instanceof Step.Query || !common.forEach().isEmpty() || common.times() != null;
        for (Joined link : onward) {
            Source near = units.head(link.child()).equals(head) ? link.child() : link.parent();
            Step.Common repeat = Step.Common.NONE
                    .withForEach(many ? id : "")
                    .with(built -> built.times(
                            near.equals(link.child())
                                    ? MeasuredAmounts.shareSet(plan.schema.table(near.table()), link.key())
                                    : null));
            visit(
                    units.head(link.other(near)),
                    units.end(link, near)
                            .flatMap(from -> units.end(link, link.other(near))
                                    .map(to -> arrival(collection, id, from, to, repeat, link)))
                            .orElse(null));
        }
    }

    private static Arrival arrival(
            CollectionDef source, String stepId, ColumnPlace from, ColumnPlace to, Step.Common repeat, Joined link) {
        if (from instanceof ColumnPlace.Within within) {
            return new Arrival(
                    to,
                    new Value.Parameter(Spelling.camel(link.key().columns().get(0))),
                    repeat.with(common -> common.times(
                            source.field(within.array()).orElseThrow().length().typical())));
        }
        return new Arrival(
                to,
                from instanceof ColumnPlace.Above above
                        ? new Value.Parameter(above.wildcard())
                        : new Value.StepResult(
                                stepId, from instanceof ColumnPlace.At at ? at.field() : FieldPath.DOCUMENT_NAME),
                repeat);
    }

    private Step read(Source head, CollectionDef collection, @Nullable Arrival arrival, Step.Common common) {
        ReadDraft reading = new ReadDraft(collection, units, shapes);
        if (arrival != null) {
            reading.require(arrival.spot(), Operator.EQUAL, arrival.value())
                    .ifPresent(why -> caveats.add("The join to " + head.table() + " reads all of "
                            + collection.path().collectionId() + ". " + why));
        }
        List<WherePart> own = query.where().stream()
                .filter(condition -> !(condition instanceof WherePart.Opaque)
                        && condition
                                .refs()
                                .allMatch(ref -> units.head(ref.source()).equals(head)))
                .toList();
        Map<WherePart, String> refused = new LinkedHashMap<>();
        own.forEach(condition -> reading.require(condition).ifPresent(why -> refused.put(condition, why)));
        if (reading.isGet()) {
            if (isRepeated(common)) {
                own.forEach(condition -> inApp(
                        condition, "It is known only after a look-up; a copy of it would let the query test it."));
            }
            if (arrival == null && (reading.lacksParent() || findsEmbeddedRow(head))) {
                caveats.add("The row lies in or under another document, whose id the app must know too.");
            }
            return reading.get(common);
        }
        refused.forEach(this::inApp);
        Step.Query step = reading.query(common);
        if (arrival == null && plan.schema.table(head.table()).isUniqueBy(query.fixed(head)) && refused.isEmpty()) {
            step = step.withReturns(Spread.of(1));
        }
        if (!query.totals().isEmpty()) {
            return totals(step, head, reading);
        }
        if (arrival == null && findsOne(head) && units.heads().size() > 1) {
            singles.add(common.id());
            return step;
        }
        return paged || isRepeated(common) ? step : page(step, head, reading);
    }

    private boolean isRepeated(Step.Common common) {
        return !common.forEach().isEmpty() && !singles.contains(common.forEach());
    }
    /** By a unique key, or by a column in which no two of the dump's rows agree. */
    private boolean findsOne(Source head) {
        Table table = plan.schema.table(head.table());
        return table.isUniqueBy(query.fixed(head))
                || query.fixed(head).stream()
                        .map(column -> table.column(column).seen())
                        .anyMatch(seen -> seen.distinct() > 1 && seen.commonest() == 1);
    }

    private boolean findsEmbeddedRow(Source head) {
        return query.sources().stream()
                .filter(source -> !source.equals(head)
                        && units.head(source).equals(head)
                        && plan.nesting(source.table()).isPresent())
                .anyMatch(source -> !query.fixed(source).isEmpty()
                        && !query.fixed(source)
                                .containsAll(plan.nesting(source.table())
                                        .orElseThrow()
                                        .columns())
                        && query.fixed(head).isEmpty());
    }

    private Step.Query page(Step.Query step, Source head, ReadDraft reading) {
        paged = true;
        List<Optional<Order>> order = Lists.map(
                query.order(),
                sorting -> field(sorting.ref(), head, reading).map(field -> new Order(field, sorting.direction())));
        Step.Query sorted =
                step.withOrderBy(order.stream().flatMap(Optional::stream).toList());
        Optional<String> obstacle = order.stream().allMatch(Optional::isPresent)
                ? reading.refusal(sorted)
                : Optional.of("A query sorts only by fields of its own documents.");
        if (query.readsAll() || obstacle.isPresent()) {
            obstacle.filter(why -> !query.readsAll())
                    .ifPresent(why -> caveats.add("The app reads every match and sorts them. " + why));
            return step;
        }
        if (sorted.orderBy().stream().anyMatch(by -> by.field().isDocumentName())) {
            caveats.add("New documents get random ids, so their order is not that of insertion. Sort by a timestamp.");
        }
        if (exact
                && query.where().stream()
                        .flatMap(WherePart::refs)
                        .allMatch(ref -> visited.contains(units.head(ref.source())))) {
            return sorted.with(built -> built.limit(query.limit()).offset(query.offset()));
        }
        if (query.limit() != null) {
            caveats.add("The limit applies only after the app has filtered, so every candidate is counted as read.");
        }
        return sorted;
    }
    /** Firestore adds up only where the documents themselves are the rows, and nothing more is read from them. */
    private Step.Query totals(Step.Query step, Source head, ReadDraft reading) {
        boolean rowsInArrays = query.sources().stream()
                        .filter(source -> units.head(source).equals(head) && !source.equals(head))
                        .anyMatch(source -> plan.nesting(source.table())
                                .filter(key -> !plan.roles.isOneToOne(key))
                                .isPresent())
                && Clause.comparisons(step.where()).noneMatch(compare -> compare.operator() == Operator.ARRAY_CONTAINS);
        if (!exact
                || rowsInArrays
                || !visited.containsAll(units.heads())
                || query.totals().stream()
                        .anyMatch(total -> total.ref() != null
                                && field(total.ref(), head, reading).isEmpty())) {
            return step;
        }
        Step.Query total = step.withAggregate(query.totals().stream()
                .map(each -> new Aggregation(
                        each.kind(),
                        each.ref() == null
                                ? null
                                : field(each.ref(), head, reading).orElseThrow()))
                .distinct()
                .toList());
        totalled = reading.refusal(total).isEmpty();
        return totalled ? total : step;
    }

    private Optional<FieldPath> field(Source.Ref ref, Source head, ReadDraft reading) {
        return units.spot(ref)
                .filter(spot -> units.head(ref.source()).equals(head))
                .flatMap(reading::field);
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
