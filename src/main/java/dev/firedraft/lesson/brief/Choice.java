package dev.firedraft.lesson.brief;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The data that decides which documents a step of one pattern gets. */
final class Choice {
    private final Analysis design;
    private final Lineage lineage;
    private final List<StepEstimate> steps;
    private final List<Set<Spot>> chosenBy = new ArrayList<>();

    Choice(Analysis design, PatternEstimate pattern) {
        this.design = design;
        this.lineage = new Lineage(design);
        this.steps = pattern.steps();
        steps.forEach(step -> chosenBy.add(find(step.step())));
    }

    Set<Spot> at(int position) {
        return chosenBy.get(position);
    }

    /** Whether a step gets all that matches, so that the app can itself filter and sort it. */
    static boolean isWhole(Step step) {
        return step instanceof Step.Get || (step instanceof Step.Query query && Steps.isUnlimited(query));
    }

    private Set<Spot> find(Step step) {
        List<Spot> spots = new ArrayList<>();
        for (CollectionDef collection : design.catalog().touchedBy(step)) {
            if (step instanceof Step.Query query) {
                addFilters(query, collection, spots);
            } else {
                addIdentity(collection, spots);
            }
            if (!(step instanceof Step.Query query) || query.scope() == QueryScope.COLLECTION) {
                addAncestors(collection, spots);
            }
            if (isWhole(step)) {
                Lineage.spotsOf(collection).stream()
                        .filter(spot -> !spot.isDocuments())
                        .forEach(spots::add);
            }
            FanOut fanOut = collection.fanOut();
            if (fanOut != null && isWhole(fanOut.audience())) {
                design.catalog()
                        .queriedBy(fanOut.audience())
                        .forEach(audience -> spots.addAll(Lineage.spotsOf(audience)));
            }
        }
        addEarlier(step, spots);
        return spots.stream()
                .flatMap(spot -> lineage.of(spot).stream())
                .map(Lineage.Origin::spot)
                .collect(toSet());
    }

    private void addAncestors(CollectionDef collection, List<Spot> spots) {
        design.catalog().parent(collection).ifPresent(parent -> {
            addIdentity(parent, spots);
            addAncestors(parent, spots);
        });
    }

    private void addIdentity(CollectionDef collection, List<Spot> spots) {
        spots.add(Spot.documents(collection));
        if (collection.id() instanceof IdScheme.References id) {
            design.catalog().document(id.target()).map(Spot::documents).ifPresent(spots::add);
        }
    }

    private void addFilters(Step.Query query, CollectionDef collection, List<Spot> spots) {
        query.orderBy().forEach(order -> spots.add(new Spot(collection.path(), order.field())));
        Clause.comparisons(query.where()).map(Clause.Compare::field).forEach(field -> {
            spots.add(new Spot(collection.path(), field));
            collection
                    .field(field)
                    .flatMap(Field::target)
                    .flatMap(design.catalog()::document)
                    .map(Spot::documents)
                    .ifPresent(spots::add);
            if (field.isDocumentName()) {
                addIdentity(collection, spots);
            }
        });
    }

    private void addEarlier(Step step, List<Spot> spots) {
        List<String> used = Parts.idsUsedBy(step);
        for (int at = 0; at < chosenBy.size(); at++) {
            Step earlier = steps.get(at).step();
            if (used.contains(earlier.id()) && steps.get(at).runs().typical() >= 1) {
                spots.addAll(chosenBy.get(at));
                if (isWhole(earlier)) {
                    design.catalog().touchedBy(earlier).forEach(collection -> spots.add(Spot.documents(collection)));
                }
            }
        }
    }
}
