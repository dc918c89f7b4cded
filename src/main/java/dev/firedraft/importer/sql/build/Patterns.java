package dev.firedraft.importer.sql.build;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes an access pattern of a statement, in one design. */
public final class Patterns {
    /** A pattern, and what Firestore does otherwise than SQL, as sentences. */
    public record Planned(AccessPattern pattern, List<String> caveats) {}

    private final Homes plan;
    private final QueryShapes shapes;

    public Patterns(Homes plan) {
        this.plan = plan;
        shapes = new QueryShapes(new Catalog(plan.collections()), new Values(Model.named(""), ""));
    }

    public Planned of(AppQuery query) {
        ReadPlanner planner = new ReadPlanner(plan, query, shapes);
        Source target = query.sources().get(0);
        Optional<CollectionDef> written = plan.home(planner.units.head(target).table())
                .map(Homes.Home::collection)
                .filter(collection -> query.verb() != AppQuery.Verb.SELECT);
        List<Step> steps;
        if (written.isPresent() && query.verb() == AppQuery.Verb.INSERT) {
            steps = insert(target, written.get());
        } else {
            planner.plan();
            steps = written.map(collection -> change(query, planner, collection))
                    .orElse(planner.steps);
        }
        List<AccessPattern.ListParameter> lists = steps.stream()
                .flatMap(step -> step instanceof Step.Query read ? Clause.comparisons(read.where()) : Stream.empty())
                .flatMap(compare -> compare.operator().takesList() && compare.value() instanceof Value.Parameter list
                        ? Stream.of(new AccessPattern.ListParameter(list.name(), Spread.of((long) Defaults.LENGTH)))
                        : Stream.empty())
                .distinct()
                .toList();
        String description =
                Stream.concat(Stream.of(query.sql()), planner.caveats.stream()).collect(joining("\n"));
        return new Planned(
                new AccessPattern(
                        query.name(), description, Actor.Plain.SERVER, query.perDay(), lists, List.copyOf(steps)),
                List.copyOf(planner.caveats));
    }
    /** A copy has to be read before it can be written. */
    private List<Step> insert(Source target, CollectionDef collection) {
        Stream<Step> sources = plan.schema.keysOf(plan.schema.table(target.table())).stream()
                .filter(key -> plan.is(key, Mapping.SNAPSHOT) || plan.is(key, Mapping.SYNCED))
                .map(key -> Step.Get.of(plan.path(key.parent())));
        return Stream.concat(
                        sources,
                        Stream.of(
                                plan.home(target.table()).isPresent()
                                        ? Step.Write.of(Step.WriteKind.CREATE, collection.path())
                                        : ofHolder(target, collection)))
                .toList();
    }

    private List<Step> change(AppQuery query, ReadPlanner planner, CollectionDef collection) {
        Source target = query.sources().get(0);
        boolean ownDocument = plan.home(target.table()).isPresent();
        Step.Write write = !ownDocument
                ? ofHolder(target, collection)
                : query.verb() == AppQuery.Verb.DELETE
                        ? Step.Write.of(Step.WriteKind.DELETE, collection.path())
                        : Step.Write.of(Step.WriteKind.UPDATE, collection.path())
                                .withFields(query.columns().stream()
                                        .flatMap(ref -> planner.units.spot(ref).stream())
                                        .flatMap(spot -> spot instanceof ColumnPlace.At at
                                                ? Stream.of(at.field())
                                                : Stream.empty())
                                        .distinct()
                                        .toList());
        Step found = planner.steps.get(0);
        if (found instanceof Step.Get) {
            // An element of an array is changed by writing the whole array back.
            return ownDocument
                    ? List.of(write.withCommon(found.common()))
                    : List.of(new Step.Atomic(
                            Step.AtomicKind.TRANSACTION,
                            List.of(found, write.withCommon(found.common())),
                            Step.Common.NONE));
        }
        planner.caveats.add("Firestore writes by id, so the app first queries for the documents and then writes each.");
        return List.of(
                found.withCommon(found.common().withId("found")),
                write.withCommon(Step.Common.NONE
                        .withForEach("found")
                        .withBindings(Map.of(
                                PathTemplate.wildcardName(collection.path().lastSegment()),
                                new Value.StepResult("found", FieldPath.DOCUMENT_NAME)))));
    }
    /** The update of the field in which a table is embedded. */
    private Step.Write ofHolder(Source target, CollectionDef collection) {
        ForeignKey key = plan.nesting(target.table()).orElseThrow();
        while (plan.home(key.parent()).isEmpty()) {
            key = plan.nesting(key.parent()).orElseThrow();
        }
        return Step.Write.of(Step.WriteKind.UPDATE, collection.path())
                .withFields(List.of(FieldPath.of(requireNonNull(plan.home(key.parent())
                                .orElseThrow()
                                .stored()
                                .embedded
                                .get(key))
                        .field)));
    }
}
