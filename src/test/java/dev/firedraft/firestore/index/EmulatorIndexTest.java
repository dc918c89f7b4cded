package dev.firedraft.firestore.index;

import static dev.firedraft.firestore.index.Indexes.indexes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.firestore.query.RestQuery;
import dev.firedraft.firestore.query.Shapes;
import dev.firedraft.firestore.query.Sort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NeedsEmulator
class EmulatorIndexTest {
    private static final List<String> FIELDS = List.of("a", "b", "B", "_c", "m.x", "m.y", "m_x", "`m.x`", "이름", "z");

    private static List<CompositeIndex> reported(QueryShape shape) throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        assertThat(RestQuery.refusal(shape, project)).isEmpty();
        return project.client().indexUsage().stream()
                .map(CompositeIndex::withoutImpliedName)
                .toList();
    }

    @Property(tries = 500, seed = "20260821", shrinking = ShrinkingMode.OFF)
    @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
    void agreesWhereTheReportCanBeTrusted(@ForAll("trusted") QueryShape shape) throws Exception {
        IndexNeeds needs = IndexPlanner.needs(shape);
        // It reports a group-scope override as an index of one field.
        List<CompositeIndex> ours = Stream.concat(
                        needs.composites().stream(),
                        needs.singleFields().stream()
                                .filter(single -> single.index().scope() == QueryScope.COLLECTION_GROUP)
                                .map(single -> new CompositeIndex(
                                        "c",
                                        QueryScope.COLLECTION_GROUP,
                                        List.of(new IndexField(
                                                single.field(), single.index().mode())))))
                .toList();
        List<CompositeIndex> theirs = reported(shape);

        assertThat(ours)
                .containsExactlyInAnyOrderElementsOf(
                        theirs.stream().map(EmulatorIndexTest::arrayFirst).toList());
        assertThat(Indexes.standard(theirs).serves(shape)).isTrue();
        Statistics.collect(ours.isEmpty());
        Statistics.coverage(seen -> {
            seen.check(true).count(count -> count >= 10);
            seen.check(false).count(count -> count >= 300);
        });
    }

    /** The emulator puts the array field among the equalities; the order of these does not matter to production. */
    private static CompositeIndex arrayFirst(CompositeIndex index) {
        return new CompositeIndex(
                index.collectionGroup(),
                index.scope(),
                index.fields().stream()
                        .sorted(Comparator.comparing(field -> field.mode() != IndexMode.Plain.CONTAINS))
                        .toList());
    }

    /** Valid queries with no field both held equal and sorted, and with a sort beyond the document id. */
    @Provide
    Arbitrary<QueryShape> trusted() {
        return Arbitraries.randomValue(EmulatorIndexTest::draw)
                .filter(shape ->
                        QueryValidity.refusal(shape).isEmpty() && Sort.of(shape).size() > 1);
    }

    private static QueryShape draw(Random random) {
        List<String> fields = new ArrayList<>(FIELDS);
        Collections.shuffle(fields, random);
        int pinned = random.nextInt(4);
        List<String> free = fields.subList(pinned, pinned + random.nextInt(1, 4));
        Function<String, String> oneOf = choices -> choices.split("/")[random.nextInt(choices.split("/").length)];

        List<String> where = new ArrayList<>();
        List<String> orderBy = new ArrayList<>();
        fields.subList(0, pinned)
                .forEach(field ->
                        where.add(field + " " + oneOf.apply("==/==/== null/in/array-contains/array-contains-any")));
        for (String field : free) {
            if (random.nextBoolean()) {
                where.add(field + " " + oneOf.apply("</<=/>/>=/!=/not-in"));
            }
            if (random.nextBoolean()) {
                orderBy.add(oneOf.apply("/-") + field);
            }
        }
        if (random.nextInt(5) == 0) {
            orderBy.add(oneOf.apply("/-") + "__name__");
        }
        Collections.shuffle(where, random);
        String filters = where.stream()
                .reduce((a, b) -> a + oneOf.apply(",/,/,/,/,/|") + b)
                .orElse("");
        return Shapes.query(filters + ";" + String.join(",", orderBy))
                .withScope(QueryScope.values()[random.nextInt(2)])
                .withLimitToLast(random.nextInt(5) == 0 ? 10L : null)
                .withAggregate(free.stream()
                        .filter(field -> random.nextInt(5) == 0)
                        .map(Shapes::sum)
                        .toList());
    }

    /** When one of these fails, the emulator has changed, and the list in docs/indexes.md with it. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            a ==, b ==                 # a, b              # ''
            a ==; -__name__            # a, -__name__      # ''
            a ==; a                    # a, a              # ''
            a ==, b ==; a              # a, b, a           # a, b
            a ==, t array-contains; d  # a, []t, d         # []t, a, d
            """)
    void theKnownDifferencesStillHold(String query, String emulator, String production) throws Exception {
        assertThat(reported(Shapes.query(query))).isEqualTo(indexes(emulator));
        assertThat(IndexPlanner.needs(Shapes.query(query)).composites()).isEqualTo(indexes(production));
    }

    @Test
    void itReportsNoVectorIndex() throws Exception {
        assertThat(reported(Shapes.nearest("a ==", 3))).isEmpty();
    }
}
