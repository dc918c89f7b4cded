package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexPlanner;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.MapKeys;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A query that reaches into an array's maps, or across the keys of a map. No index can serve either. */
public final class QueryInsideMap implements Check {

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<Advice> found = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            for (PlacedField placed : PlacedField.matching(
                    collection, field -> field.type() == FieldType.ARRAY || field.values() != null)) {
                for (StepRef ref : usages.steps(collection)) {
                    finding(ref, collection, placed, analysis.model().keptIndexes())
                            .ifPresent(finding -> found.add(Advice.checked(
                                    usages, finding, ExtractField.toDocuments(collection, placed, false))));
                }
            }
        }
        return found;
    }

    private static Optional<Finding> finding(StepRef ref, CollectionDef collection, PlacedField placed, IndexSet kept) {
        if (!(ref.step() instanceof Step.Query query)) {
            return Optional.empty();
        }
        FieldPath container = placed.path();
        Place place = new Place(collection.path(), container, ref.pattern().name());
        String out = " In a subcollection each is a document, and a collection-group query finds it.";
        for (FieldPath used : Steps.queried(query)) {
            if (used.startsWith(container) && !used.equals(container)) {
                List<String> rest = used.after(container);
                if (placed.field().type() == FieldType.ARRAY) {
                    return Optional.of(FindingType.QUERY_INSIDE_MAP.at(
                            place,
                            ref.who() + " queries " + used + ", which is inside an array",
                            "Firestore cannot look at one field of the elements of " + container
                                    + ", so the query finds nothing." + out));
                }
                if (MapKeys.isAny(rest.get(0)) || MapKeys.skipsKey(placed.field(), rest)) {
                    return Optional.of(FindingType.QUERY_INSIDE_MAP.at(
                            place,
                            ref.who() + " queries " + used + " across the keys of " + container,
                            "A query can name one key of a map, but not “any key”, so it finds nothing." + out));
                }
                if (MapKeys.isVariable(rest.get(0)) && needsComposite(ref, used)) {
                    return Optional.of(FindingType.QUERY_INSIDE_MAP.at(
                            Severity.WARNING,
                            place,
                            ref.who() + " needs an index for each key of " + container,
                            "It combines " + used
                                    + " with a range or a sort, which takes a composite index that names the key. Each key would need its own, and a database has "
                                    + Figures.number(Limits.INDEXES) + " at most." + out));
                }
                if (MapKeys.isVariable(rest.get(0)) && lacksGroupIndex(ref, used, kept)) {
                    return Optional.of(FindingType.QUERY_INSIDE_MAP.at(
                            Severity.WARNING,
                            place,
                            ref.who() + " needs an index for each key of " + container,
                            "Across a collection group " + used
                                    + " has no automatic index, and the index file cannot name every key. Keep an override by hand that indexes "
                                    + container + " for the group, which its keys inherit." + out));
                }
            }
        }
        return Clause.comparisons(query.sent().where())
                .filter(filter -> filter.field().equals(container) && filter.operator() == Operator.ARRAY_CONTAINS)
                .flatMap(filter -> filter.value() instanceof Value.MapOf map
                        ? placed.field().element().fields().stream()
                                .filter(member ->
                                        !member.optional() && !map.entries().containsKey(member.name()))
                        : Stream.empty())
                .findFirst()
                .map(member -> FindingType.QUERY_INSIDE_MAP.at(
                        place,
                        ref.who() + " looks for part of an element of " + container,
                        "array-contains matches whole elements only, and this one leaves out " + member.name()
                                + ", so the query finds nothing." + out));
    }

    private static boolean lacksGroupIndex(StepRef ref, FieldPath used, IndexSet kept) {
        QueryPlan plan = ref.validPlan().orElse(null);
        if (plan == null || !ref.isGroupQuery()) {
            return false;
        }
        List<FieldOverride.Single> inherited = new IndexCoverage(kept, Edition.STANDARD)
                .singleFieldIndexes(plan.shape().collectionId(), used.parent().orElseThrow());
        return Lists.any(
                IndexPlanner.needs(plan.shape()).singleFields(),
                single -> single.field().equals(used) && !inherited.contains(single.index()));
    }

    private static boolean needsComposite(StepRef ref, FieldPath used) {
        QueryPlan plan = ref.validPlan().orElse(null);
        return plan != null
                && Lists.any(
                        IndexPlanner.needs(plan.shape()).composites(),
                        index -> Lists.any(index.fields(), field -> field.path().equals(used)));
    }
}
