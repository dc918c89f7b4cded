package dev.firedraft.advice.structure;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.structure.fix.SplitVariants;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variants;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Variants that share fewer than half of their fields, where every query asks for just one of them. */
final class MixedShapes implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return analysis.catalog().collections().stream()
                .flatMap(collection -> find(survey, collection).stream())
                .toList();
    }

    private static Optional<Advice> find(Survey survey, CollectionDef collection) {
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
        List<Step.Query> queries = survey.visits(collection).stream()
                .flatMap(visit -> visit.step() instanceof Step.Query query ? Stream.of(query) : Stream.empty())
                .toList();
        if (2 * shared >= sizes.stream().mapToLong(Long::longValue).average().orElse(0)
                || queries.isEmpty()
                || Lists.any(
                        queries,
                        query -> SplitVariants.variantOf(query, variants).isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(Offers.advice(
                survey,
                Finding.warning(
                        "mixed-shapes",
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
