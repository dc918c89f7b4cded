package dev.firedraft.importer.sql.build;

import static java.util.Objects.requireNonNull;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes an access pattern of a statement, in one design. */
public final class Patterns {
    /** A pattern, and what Firestore does otherwise than SQL, as sentences. */
    public record Planned(AccessPattern pattern, List<String> caveats) {}

    private final Homes homes;
    private final QueryShapes shapes;

    public Patterns(Homes homes) {
        this.homes = homes;
        shapes = new QueryShapes(new Catalog(homes.collections()), new Values(Model.named(""), ""));
    }

    public Planned of(AppQuery query) {
        ReadPlanner planner = new ReadPlanner(homes, query, shapes);
        Source target = query.sources().get(0);
        Optional<CollectionDef> written = homes.home(planner.units.head(target).table())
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
        List<Clause> where = Lists.flatMap(Lists.ofType(steps, Step.Query.class), Step.Query::where);
        List<AccessPattern.ListParameter> lists = Clause.comparisons(where)
                .flatMap(compare -> compare.operator().takesList() && compare.value() instanceof Value.Parameter list
                        ? Stream.of(new AccessPattern.ListParameter(list.name(), Spread.of((long) Defaults.LENGTH)))
                        : Stream.empty())
                .distinct()
                .toList();
        List<String> caveats = List.copyOf(planner.caveats);
        String description = String.join("\n", Lists.insert(caveats, 0, query.sql()));
        return new Planned(
                new AccessPattern(
                        query.name(), description, Actor.Plain.SERVER, null, query.perDay(), lists, List.copyOf(steps)),
                caveats);
    }
    /** A copy has to be read before it can be written. */
    private List<Step> insert(Source target, CollectionDef collection) {
        List<ForeignKey> copied = Lists.filter(
                homes.schema.keysOf(target.table()),
                key -> homes.is(key, Mapping.SNAPSHOT) || homes.is(key, Mapping.SYNCED));
        Step write = homes.home(target.table()).isPresent()
                ? Step.Write.of(Step.WriteKind.CREATE, collection.path())
                : ofHolder(target, collection);
        return Lists.append(Lists.map(copied, key -> Step.Get.of(homes.path(key.parent()))), write);
    }

    private List<Step> change(AppQuery query, ReadPlanner planner, CollectionDef collection) {
        Source target = query.sources().get(0);
        boolean ownDocument = homes.home(target.table()).isPresent();
        List<FieldPath> fields = Lists.found(Lists.found(query.columns(), planner.units::place), ColumnPlace::asField);
        Step.Write own = query.verb() == AppQuery.Verb.DELETE
                ? Step.Write.of(Step.WriteKind.DELETE, collection.path())
                : Step.Write.of(Step.WriteKind.UPDATE, collection.path()).withFields(Lists.distinct(fields));
        Step.Write write = ownDocument ? own : ofHolder(target, collection);
        Step found = planner.steps.get(0);
        if (found instanceof Step.Get) {
            // An element of an array is changed by writing the whole array back.
            Step same = write.withCommon(found.common());
            return List.of(
                    ownDocument
                            ? same
                            : new Step.Atomic(Step.AtomicKind.TRANSACTION, List.of(found, same), Step.Common.NONE));
        }
        planner.caveats.add("Firestore writes by id, so the app first queries for the documents and then writes each.");
        String id = FieldOrWildcard.idOf(collection.path()).name();
        Step.Common each = Step.Common.NONE
                .withForEach("found")
                .withBindings(Map.of(id, new Value.StepResult("found", FieldPath.DOCUMENT_NAME)));
        return List.of(found.withCommon(found.common().withId("found")), write.withCommon(each));
    }
    /** The update of the field in which a table is embedded. */
    private Step.Write ofHolder(Source target, CollectionDef collection) {
        ForeignKey key = homes.nesting(target.table()).orElseThrow();
        while (homes.home(key.parent()).isEmpty()) {
            key = homes.nesting(key.parent()).orElseThrow();
        }
        Stored holder = homes.home(key.parent()).orElseThrow().stored();
        FieldPath field = FieldPath.of(requireNonNull(holder.embedded.get(key)).field);
        return Step.Write.of(Step.WriteKind.UPDATE, collection.path()).withFields(List.of(field));
    }
}
