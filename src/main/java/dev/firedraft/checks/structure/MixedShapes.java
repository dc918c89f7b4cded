package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variants;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.SplitVariants;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Variants that share fewer than half of their fields, where every query asks for just one of them. */
public final class MixedShapes implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.found(analysis.catalog().collections(), collection -> find(usages, collection));
    }

    private static Optional<Advice> find(Usages usages, CollectionDef collection) {
        Variants variants = collection.variants();
        if (variants == null || variants.cases().size() < 2) {
            return Optional.empty();
        }
        List<String> all =
                Lists.filter(Lists.map(collection.allFields(), Field::name), name -> !name.equals(variants.by()));
        List<Integer> sizes = Lists.map(
                variants.cases(),
                shape -> Lists.filter(all, name -> has(collection, shape, name)).size());
        int shared = Lists.filter(all, name -> Lists.all(variants.cases(), shape -> has(collection, shape, name)))
                .size();
        List<Step.Query> queries = usages.queries(collection);
        if (2 * shared >= sizes.stream().mapToInt(size -> size).average().orElse(0)
                || queries.isEmpty()
                || Lists.any(
                        queries,
                        query -> SplitVariants.variantOf(query, variants).isEmpty())) {
            return Optional.empty();
        }
        Finding finding = FindingType.MIXED_SHAPES.at(
                Place.of(collection.path()),
                collection.collectionId() + " mixes " + variants.cases().size()
                        + " shapes that are never read together",
                "They share " + shared + " of " + Figures.count(all.size(), "field")
                        + ", and every query filters by " + variants.by()
                        + ". So each sorted query needs a composite index, and one set of rules has to fit them all. Give each variant a collection.");
        return Optional.of(Advice.checked(usages, finding, new SplitVariants(collection.path())));
    }

    private static boolean has(CollectionDef collection, Variants.Case shape, String name) {
        return Field.find(collection.fields(), name).isPresent()
                || Field.find(shape.fields(), name).isPresent();
    }
}
