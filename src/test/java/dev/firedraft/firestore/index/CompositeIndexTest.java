package dev.firedraft.firestore.index;

import static dev.firedraft.firestore.index.Indexes.index;
import static dev.firedraft.firestore.index.Indexes.indexes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompositeIndexTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            a, -b          # a, -b, -__name__
            -a, b          # -a, b, __name__
            -a, []tags     # -a, []tags, __name__
            a, v:3         # a, __name__, v:3
            a, -__name__   # a, -__name__
            -__name__      # -__name__
            """)
    void theDocumentNameIsAddedAndLeftOut(String written, String stored) {
        assertThat(index(written).withDocumentName()).isEqualTo(index(stored));
        assertThat(index(stored).withDocumentName()).isEqualTo(index(stored));
        assertThat(index(stored).withoutImpliedName()).isEqualTo(index(written));
        assertThat(index(written).withoutImpliedName()).isEqualTo(index(written));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            a               # not necessary  # false
            -a, -__name__   # not necessary  # false
            []tags          # not necessary  # false
            __name__        # not necessary  # false
            __name__, a     # Only a vector  # false
            ''              # no fields      # true
            []a, []b        # only one array # true
            v:3, a          # must be the last # true
            v:2049          # 2049 dimensions # true
            a, []__name__   # ascending or descending # true
            a, __x__        # reserves the name # true
            """)
    void refused(String fields, String why, boolean alsoInEnterprise) {
        assertThat(index(fields).refusal(Edition.STANDARD).orElseThrow()).contains(why);
        assertThat(index(fields).refusal(Edition.ENTERPRISE).isPresent()).isEqualTo(alsoInEnterprise);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a, b", "a, -__name__", "-__name__", "v:2048", "__name__, v:3", "[]a, a", "a, -a"})
    void accepted(String fields) {
        assertThat(index(fields).refusal(Edition.STANDARD)).isEmpty();
    }

    @Test
    void theDocumentNameCountsAmongTheHundredFields() {
        assertThat(index(Shapes.many(99, "")).refusal(Edition.STANDARD)).isEmpty();
        assertThat(index(Shapes.many(100, "")).refusal(Edition.STANDARD).orElseThrow())
                .contains("101 fields");
    }

    @Test
    void multikeyNeedsTheMongoApi() {
        Function<String, Optional<String>> refusal = api -> new CompositeIndex(
                        "c",
                        QueryScope.COLLECTION,
                        index("a, b").fields(),
                        new CompositeIndex.Options(api, null, true, false))
                .refusal(Edition.ENTERPRISE);

        assertThat(refusal.apply("ANY_API")).isPresent();
        assertThat(refusal.apply("MONGODB_COMPATIBLE_API")).isEmpty();
    }

    /** The expected order is what JavaScript's localeCompare gave, with which the Firebase CLI sorts. */
    @Test
    void groupsSortAsInTheFirebaseCli() {
        assertSorts(
                Stream.of(
                                "_meta `a-b` a a_b a.b ab aB apple eclair Eclair éclair fig user_posts user-posts user10 user2 userposts userPosts users Users Zebra 고객"
                                        .split(" "))
                        .map(group -> new CompositeIndex(
                                group, QueryScope.COLLECTION, index("a, b").fields()))
                        .toList(),
                CompositeIndex.FILE_ORDER);
    }

    @Test
    void indexesOfAGroupSortByScopeFieldsAndOptions() {
        List<CompositeIndex> sorted =
                new ArrayList<>(indexes("a, b / a, b, c / a, -b / a, []b / a, b:3 / a, b:4 / a, C / -a, b"));
        sorted.add(
                0,
                new CompositeIndex(
                        "c", QueryScope.COLLECTION_GROUP, index("z, y").fields()));
        for (String density : Arrays.asList(null, "SPARSE_ALL", "DENSE")) {
            sorted.add(new CompositeIndex(
                    "c",
                    QueryScope.COLLECTION,
                    index("z, y").fields(),
                    new CompositeIndex.Options(null, density, null, false)));
        }

        assertSorts(sorted, CompositeIndex.FILE_ORDER);
    }

    @Test
    void overridesSortWithTheTtlFieldLast() {
        assertSorts(
                List.of(
                        new FieldOverride("c", FieldPath.of("b"), false, List.of()),
                        new FieldOverride("c", FieldPath.of("Z"), null, List.of()),
                        new FieldOverride("c", FieldPath.of("a"), true, List.of()),
                        new FieldOverride("D", FieldPath.of("a"), null, List.of())),
                FieldOverride.FILE_ORDER);
    }

    private static <T> void assertSorts(List<T> expected, Comparator<T> order) {
        List<T> reversed = new ArrayList<>(expected);
        Collections.reverse(reversed);
        assertThat(reversed.stream().sorted(order)).containsExactlyElementsOf(expected);
    }
}
