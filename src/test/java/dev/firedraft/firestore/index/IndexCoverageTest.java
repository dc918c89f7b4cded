package dev.firedraft.firestore.index;

import static dev.firedraft.firestore.index.Indexes.ALL_EXEMPT;
import static dev.firedraft.firestore.index.Indexes.index;
import static dev.firedraft.firestore.index.Indexes.indexes;
import static dev.firedraft.firestore.index.Indexes.standard;
import static dev.firedraft.firestore.query.Shapes.nearest;
import static dev.firedraft.firestore.query.Shapes.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.FieldOverride.Single;
import dev.firedraft.firestore.index.IndexMode.Plain;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.firestore.query.RandomQueries;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexCoverageTest {
    private static final Single ASCENDING = new Single(QueryScope.COLLECTION, Plain.ASCENDING);
    private static final Single DESCENDING = new Single(QueryScope.COLLECTION, Plain.DESCENDING);
    private static final Single CONTAINS = new Single(QueryScope.COLLECTION, Plain.CONTAINS);
    private static final Single ACROSS_GROUP = new Single(QueryScope.COLLECTION_GROUP, Plain.ASCENDING);

    private static FieldOverride override(String field, Single... indexes) {
        return new FieldOverride("c", FieldPath.parse(field), null, List.of(indexes));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            a ==, b ==; -d             # b, -a, -d          # true
            a ==, b ==, c ==; d        # a, b, d / b, c, d  # true
            a ==, b ==, c ==; d        # a, d / b, d        # false
            a in, t array-contains; d  # a, d / []t, d      # true
            a ==, b ==, d >            # a, d / b, d        # true
            t array-contains; d        # t, d               # false
            a ==; d                    # a, d, e            # false
            a ==; d                    # a, d, -__name__    # false
            ; a, b                     # a, b, c / b, a     # false
            a ==, b ==, d in; d        # a, d / b, d        # false
            a ==, d in; d              # a, -d, __name__    # false
            a ==, d in; -d             # a, d, -d           # true
            a == | b ==; d             # a, d               # false
            """)
    void serves(String query, String indexes, boolean served) {
        assertThat(standard(indexes(indexes)).serves(query(query))).isEqualTo(served);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            b, a, v:3           # true
            a, b, __name__, v:3 # true
            a, b, v:4           # false
            a, v:3 / b, v:3     # false
            """)
    void aVectorIndexMustMatchWhole(String indexes, boolean served) {
        assertThat(standard(indexes(indexes)).serves(nearest("a ==, b ==", 3))).isEqualTo(served);
    }

    @Test
    void anIndexOfAnotherGroupScopeOrApiDoesNotServe() {
        List<IndexField> fields = index("a, b").fields();

        assertThat(standard(List.of(
                                new CompositeIndex("other", QueryScope.COLLECTION, fields),
                                new CompositeIndex("c", QueryScope.COLLECTION_GROUP, fields),
                                new CompositeIndex(
                                        "c",
                                        QueryScope.COLLECTION,
                                        fields,
                                        new CompositeIndex.Options("DATASTORE_MODE_API", null, null, false))))
                        .missing(query("a ==; b")))
                .isEqualTo(new IndexSet(indexes("a, b"), List.of()));
    }

    @Test
    void subfieldsInheritTheNearestOverride() {
        IndexCoverage coverage =
                standard(List.of(), override("*", CONTAINS), override("m"), override("m.keep", ASCENDING));

        assertThat(coverage.singleFieldIndexes("c", FieldPath.parse("m.other.deep")))
                .isEmpty();
        assertThat(coverage.singleFieldIndexes("c", FieldPath.parse("m.keep.deep")))
                .containsExactly(ASCENDING);
        assertThat(coverage.singleFieldIndexes("c", FieldPath.parse("`m.keep`")))
                .containsExactly(CONTAINS);
        assertThat(coverage.singleFieldIndexes("other", FieldPath.of("m")))
                .containsExactly(ASCENDING, DESCENDING, CONTAINS);
    }

    @Test
    void aMissingOverrideRestatesWhatItWouldRemove() {
        FieldOverride expiring = new FieldOverride("c", FieldPath.of("expires"), true, List.of());
        QueryShape shape = query("a ==, expires ==, m.x ==, has ==").withScope(QueryScope.COLLECTION_GROUP);

        assertThat(standard(List.of(), expiring, override("m", DESCENDING), override("has", ACROSS_GROUP))
                        .missing(shape))
                .isEqualTo(new IndexSet(
                        List.of(),
                        List.of(
                                override("a", ASCENDING, DESCENDING, CONTAINS, ACROSS_GROUP),
                                new FieldOverride("c", FieldPath.of("expires"), true, List.of(ACROSS_GROUP)),
                                override("m.x", DESCENDING, ACROSS_GROUP))));
    }

    @Test
    void aQueryListsTheAutomaticIndexesThatItUses() {
        assertThat(IndexPlanner.needs(query("t array-contains, a ==; -__name__")))
                .isEqualTo(new IndexNeeds(
                        List.of(),
                        List.of(
                                new SingleField(FieldPath.of("t"), CONTAINS),
                                new SingleField(FieldPath.of("a"), DESCENDING))));
        assertThat(IndexPlanner.needs(query("a == | d >")))
                .isEqualTo(new IndexNeeds(indexes("a, d"), List.of(new SingleField(FieldPath.of("d"), ASCENDING))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            ''                   # ''
            __name__ in; -__name__ # ''
            a ==                 # a
            b ==, a in           # a, b
            a in; -a             # -a
            a == | b ==; -d      # a, -d / b, -d
            t array-contains     # []t
            """)
    void enterpriseNeedsAnIndexEvenForOneField(String query, String expected) {
        IndexCoverage none = new IndexCoverage(IndexSet.EMPTY, Edition.ENTERPRISE);

        assertThat(IndexPlanner.exact(query(query))).isEqualTo(indexes(expected));
        assertThat(none.missing(query(query))).isEqualTo(new IndexSet(indexes(expected), List.of()));
        assertThat(none.serves(query(query))).isEqualTo(expected.isEmpty());
        assertThat(none.singleFieldIndexes("c", FieldPath.of("a"))).isEmpty();
    }

    @Test
    void whatIsAskedForIsAcceptedAndServes() {
        RandomQueries queries = new RandomQueries(new Random(7));
        List<QueryShape> valid = Stream.generate(queries::next)
                .filter(shape -> QueryValidity.refusal(shape).isEmpty()
                        && Disjunctions.leaves(shape).size() < 90)
                .limit(1_000)
                .toList();

        for (QueryShape shape : valid) {
            IndexSet missing = standard(List.of(), ALL_EXEMPT).missing(shape);
            IndexSet added = new IndexSet(
                    missing.indexes(),
                    Stream.concat(Stream.of(ALL_EXEMPT), missing.overrides().stream())
                            .toList());

            assertThat(missing.indexes())
                    .as("%s", shape)
                    .isEqualTo(IndexPlanner.needs(shape).composites());
            assertThat(new IndexCoverage(added, Edition.STANDARD).serves(shape))
                    .as("%s", shape)
                    .isTrue();
            assertThat(new IndexCoverage(new IndexSet(IndexPlanner.exact(shape), List.of()), Edition.ENTERPRISE)
                            .serves(shape))
                    .as("%s", shape)
                    .isTrue();
        }
    }

    @Test
    void anInvalidQueryGetsNoIndexThatProductionRefuses() {
        assertThat(IndexPlanner.needs(query("a array-contains, b array-contains; d"))
                        .composites())
                .isEmpty();
        assertThat(IndexPlanner.needs(query("a in 500; d")).composites()).isEqualTo(indexes("a, d"));
    }
}
