package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.FixContract;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadRefactoringsTest {
    private static final PathTemplate POSTS = PathTemplate.parse("posts/{postId}");

    private static Fixed make(Model model, Place place, String title) {
        return new Fixed(FixContract.assertKept(model, choice(place, title)));
    }

    private static Function<Analysis, Refactoring> choice(Place place, String title) {
        return analysis -> WorkloadRefactorings.at(analysis, place).stream()
                .filter(move -> move.title().equals(title))
                .findFirst()
                .orElseThrow(() -> new AssertionError(title + " is not among " + titles(analysis.model(), place)));
    }

    private static List<String> titles(Model model, Place place) {
        return Lists.map(WorkloadRefactorings.at(Analysis.of(model, ""), place), Refactoring::title);
    }

    private static Place field(String name) {
        return Place.of(POSTS, FieldPath.of(name));
    }

    @Test
    void denormalisingAndBackEndsWhereItBegan() {
        Model start = NPlusOneTest.POSTS.model();
        Fixed copied = make(start, field("authorId"), "Copy name into posts, kept in sync");
        Fixed back = make(copied.model(), field("authorName"), "Drop authorName, and read it from users");
        assertThat(back.model().collections()).isEqualTo(start.collections());
        assertThat(List.of(
                        copied.perCall("Latest").reads(), back.perCall("Latest").reads()))
                .containsExactly(20.0, 40.0);
    }

    @Test
    void aReferenceThatNoPatternFollowsOffersItsTargetsTexts() {
        assertThat(titles(InListTooLongTest.FEED.model(), field("authorId")))
                .containsExactly("Copy name into posts, kept in sync");
    }

    @Test
    void shardingAndBackEndsWhereItBegan() {
        Model start = NPlusOneTest.POSTS
                .with("{'name': 'title', 'type': 'string'}", "{'name': 'title', 'type': 'integer', 'derived': {}}")
                .model();
        Fixed sharded = make(start, field("title"), "Spread title over 10 shards");
        assertThat(sharded.perCall("Latest").reads()).isEqualTo(40 + 20 * 10);
        assertThat(make(sharded.model(), field("title"), "Keep title in its document")
                        .model())
                .isEqualTo(start);
    }

    @Test
    void aShortPullFeedCanBeFannedOutAndPulledAgain() {
        Model start =
                InListTooLongTest.FEED.with("'length': 200", "'length': 25").model();
        Fixed fanned = make(start, new Place(null, null, "Home"), "Fan out on write, to a feed for each reader");
        assertThat(fanned.perCall("Publish").writes()).isCloseTo(26, within(1e-6));
        Fixed pulled = make(
                fanned.model(),
                Place.of(PathTemplate.parse("users/{userId}/feed/{postId}")),
                "Drop feed, and pull from posts");
        assertThat(pulled.perCall("Home").reads()).isCloseTo(25 + 20, within(1e-6));
    }

    @Test
    void anUnknownPlaceHasNone() {
        Model model = NPlusOneTest.POSTS.model();
        assertThat(Stream.of(Place.MODEL, field("missing"), new Place(null, null, "Missing")))
                .allSatisfy(place -> assertThat(titles(model, place)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"social-blog", "shop", "task-tracker", "group-chat"})
    void everyMoveOnASampleKeepsTheContract(String sample) throws Exception {
        Path file = Path.of("sample-models", sample + ".firedraft.json");
        Model model =
                ModelFiles.parse(file.toString(), Files.readAllBytes(file)).model();
        List<Place> places = model.collections().stream()
                .flatMap(collection -> Stream.concat(
                        Stream.of(Place.of(collection.path())),
                        PlacedField.allOf(collection).stream()
                                .map(placed -> Place.of(collection.path(), placed.path()))))
                .toList();
        assertThat(FixContract.assertAllKeptOnPaper(
                        model, on -> Lists.flatMap(places, place -> WorkloadRefactorings.at(on, place))))
                .extracting(Refactoring.Outcome::model)
                .isNotEmpty()
                .doesNotContain(model);
    }
}
