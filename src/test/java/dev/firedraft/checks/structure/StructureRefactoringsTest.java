package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.FixContract;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.files.model.Samples;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RandomDesign;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.embed.Embed;
import dev.firedraft.review.Checks;
import dev.firedraft.review.Review;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.testing.Cases;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StructureRefactoringsTest {
    static Stream<String> samples() {
        return Samples.all().stream().map(Samples.Sample::id);
    }

    private static Model sample(String id) throws FileProblem {
        return ModelFiles.read(Path.of("sample-models", id + ModelFiles.EXTENSION))
                .model();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSampleHasNoFindingAboutStructure(String id) throws FileProblem {
        Analysis analysis = Analysis.of(sample(id), "");
        assertThat(Checks.ALL.stream()
                        .filter(check -> check.getClass().getPackageName().matches(".*\\.structure"))
                        .flatMap(rule -> rule.find(analysis).stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void everyMoveOfferedInASampleKeepsTheContract(String id) throws FileProblem {
        Model model = sample(id);
        Analysis analysis = Analysis.of(model, "");
        assertThat(places(model).flatMap(place -> StructureRefactorings.at(analysis, place).stream()))
                .isNotEmpty();
        assertEveryMoveKeepsTheContract(model);
    }

    static LongStream seeds() {
        return LongStream.of(2, 8, 10, 24, 36, 40).limit(Cases.of(6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void soDoesEveryMoveInAModelWithRandomGrants(long seed) {
        Model random = new RandomDesign(seed).model;
        List<String> denied = Review.of(random, "").findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.place().pattern())
                .toList();
        assertEveryMoveKeepsTheContract(random.withPatterns(random.patterns().stream()
                .filter(pattern -> !denied.contains(pattern.name()))
                .toList()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "google/chat | Move participants to a subcollection",
                "google/chat | Move messages to the root",
                "social-blog | Move follows under users, by followerId"
            })
    void eachKindOfMovePassesVerify(String id, String title) throws FileProblem {
        Model model = sample(id);
        Refactoring.Outcome outcome = FixContract.assertKept(
                model,
                on -> places(model)
                        .flatMap(place -> StructureRefactorings.at(on, place).stream())
                        .filter(move -> move.title().equals(title))
                        .findFirst()
                        .orElseThrow());
        assertThat(outcome.model().collections()).isNotEqualTo(model.collections());
    }

    private static void assertEveryMoveKeepsTheContract(Model model) {
        FixContract.assertAllKeptOnPaper(
                model,
                on -> places(model)
                        .flatMap(place -> StructureRefactorings.at(on, place).stream())
                        .toList());
    }

    static Stream<Place> places(Model model) {
        return model.collections().stream()
                .flatMap(collection -> Stream.concat(
                        Stream.of(Place.of(collection.path())),
                        PlacedField.allOf(collection).stream()
                                .map(placed -> Place.of(collection.path(), placed.path()))));
    }

    @Test
    void aCartIsEmbeddedOnlyWhereTheRulesCanStillCheckIt() throws FileProblem {
        Model shop = sample("shop");
        PathTemplate cart = PathTemplate.parse("customers/{userId}/cart/{productId}");
        assertThat(new Embed(cart).obstacle(new Usages(Analysis.of(shop, ""))).orElseThrow())
                .contains("compare the copies in cart");
        Model small = CollectionEdits.update(
                shop,
                cart,
                old -> Parts.fields(old, (path, field) -> field.withCopyOf(null))
                        .withCount(old.count().withWorst(new Spread.Estimate(Amount.of(4)))));
        assertThat(FixContract.assertKept(small, on -> new Embed(cart)).model().collection(cart))
                .isEmpty();
    }
}
