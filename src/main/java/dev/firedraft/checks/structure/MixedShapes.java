package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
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
import java.util.stream.Stream;

/** Variants that share fewer than half of their fields, where every query asks for just one of them. */
public final class MixedShapes implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return analysis.catalog().collections().stream()
                .flatMap(collection -> find(usages, collection).stream())
                .toList();
    }

    private static Optional<Advice> find(Usages usages, CollectionDef collection) {
        Variants variants = collection.variants();
        if (variants == null || variants.cases().size() < 2) {
            return Optional.empty();
        }
        List<String> all = collection.allFields().stream()
                .map(Field::name)
                .filter(name -> !name.equals(variants.by()))
                .toList();
        List<Long> sizes = Lists.map(
                variants.cases(),
                shape -> all.stream()
                        .filter(name -> has(collection, shape, name))
                        .count());
        long shared = all.stream()
                .filter(name -> Lists.all(variants.cases(), shape -> has(collection, shape, name)))
                .count();
        List<Step.Query> queries = usages.visits(collection).stream()
                .flatMap(ref -> ref.step() instanceof Step.Query query ? Stream.of(query) : Stream.empty())
                .toList();
        if (2 * shared >= sizes.stream().mapToLong(Long::longValue).average().orElse(0)
                || queries.isEmpty()
                || Lists.any(
                        queries,
                        query -> SplitVariants.variantOf(query, variants).isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(PossibleFixes.advice(
                usages,
                FindingType.MIXED_SHAPES.at(
                        Place.of(collection.path()),
                        collection.path().collectionId() + " mixes "
                                + variants.cases().size() + " shapes that are never read together",
                        "They share " + shared + " of " + Figures.count(all.size(), "field")
                                + ", and every query filters by " + variants.by()
                                + ". So each sorted query needs a composite index, and one set of rules has to fit them all. Give each variant a collection."),
                List.of(new SplitVariants(collection.path()))));
    }

    private static boolean has(CollectionDef collection, Variants.Case shape, String name) {
        return Field.find(collection.fields(), name).isPresent()
                || Field.find(shape.fields(), name).isPresent();
    }
}
