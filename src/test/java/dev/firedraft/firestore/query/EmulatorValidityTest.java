package dev.firedraft.firestore.query;

import static dev.firedraft.firestore.query.Shapes.query;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Refusal.Reason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@NeedsEmulator
class EmulatorValidityTest {
    private static final long SEED = Long.getLong("firedraft.seed", 20_260_821);
    private static final int QUERIES = Integer.getInteger("firedraft.queries", 2_000);
    private static final String NO_DESCENDING_IDS = "descending key scans";

    /** What the emulator says when it refuses for the same reason; empty for a reason that it cannot judge. */
    private static String wording(Reason reason) {
        return switch (reason) {
            case BAD_FIELD_PATH -> "reserved name in field path";
            case EMPTY_OR -> "at least one sub-filter";
            case LIST_EXPECTED -> "requires an ArrayValue";
            case EMPTY_LIST -> "non-empty ArrayValue";
            case LIST_TOO_LONG -> "comparison values";
            case BAD_ID_FILTER -> "__key__";
            case SEVERAL_NEGATIONS -> "Only a single 'NOT_EQUAL'";
            case NOT_IN_WITH_DISJUNCTION -> "'NOT_IN' cannot be used in the same query";
            case TOO_MANY_DISJUNCTIONS -> "Too many disjunctions";
            case SEVERAL_ARRAY_FILTERS -> "maximum of 1 'ARRAY_CONTAINS'";
            case TOO_MANY_RANGE_FIELDS -> "distinct inequality fields";
            case ID_EQUALITY_WITH_RANGE -> "Equality on key is not allowed";
            case TOO_MANY_COMPONENTS -> "more than 100 filters";
            case SORTED_TWICE -> "duplicate fields";
            case SORT_AFTER_ID -> "more fields after the key";
            case BAD_LIMIT -> "limit is negative";
            case BAD_OFFSET -> "offset is negative";
            // It gives no words for this one.
            case TOO_MANY_AGGREGATIONS -> "UNKNOWN";
            case BAD_AGGREGATED_FIELD -> "Aggregations are not supported for the property";
            case AGGREGATION_AFTER_ID -> "after __name__";
            case VECTOR_DIMENSION -> "at most 2048 dimensions";
            case NEAREST_LIMIT -> "FindNearest.limit";
            case NEAREST_WITH_PAGING -> "cannot be used with FindNearest";
            case NULL_COMPARISON, TOO_MANY_EXPANDED_COMPONENTS, TWO_LIMITS, LAST_WITHOUT_ORDER, CANNOT_LISTEN -> "";
        };
    }

    @Test
    void agreesOnRandomQueries() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        RandomQueries queries = new RandomQueries(new Random(SEED));
        List<String> disagreements = new ArrayList<>();
        List<QueryShape> accepted = new ArrayList<>();
        Set<Reason> confirmed = EnumSet.noneOf(Reason.class);
        int refused = 0;

        for (int i = 0; i < QUERIES; i++) {
            QueryShape shape = queries.next();
            Optional<Reason> ours = QueryValidity.refusal(shape).map(Refusal::reason);
            Optional<String> theirs = RestQuery.refusal(shape, project);
            if (isKnownDifference(shape, ours, theirs)) {
                continue;
            }
            if (ours.isPresent() != theirs.isPresent()) {
                disagreements.add(shape + "\n  ours: " + ours + "\n  the emulator's: " + theirs);
            } else if (ours.isEmpty()) {
                accepted.add(shape);
            } else {
                refused++;
                ours.filter(reason -> theirs.get().contains(wording(reason))).ifPresent(confirmed::add);
            }
        }

        System.out.printf("Of %d queries, both accept %d and both refuse %d.%n", QUERIES, accepted.size(), refused);
        assertThat(disagreements).isEmpty();
        assertThat(accepted.size()).isGreaterThan(500);
        assertThat(refused).isGreaterThan(500);
        assertThat(accepted.stream()
                        .flatMap(shape -> Disjunctions.leaves(shape).stream())
                        .map(Filter.OnField::operator)
                        .collect(toSet()))
                .containsExactlyInAnyOrderElementsOf(RandomQueries.SENT);
        assertThat(confirmed)
                .containsAll(Stream.of(Reason.values())
                        .filter(reason -> !wording(reason).isEmpty())
                        .toList());
    }

    private static boolean isKnownDifference(QueryShape shape, Optional<Reason> ours, Optional<String> theirs) {
        if (ours.isPresent()) {
            return ours.get() == Reason.TOO_MANY_EXPANDED_COMPONENTS && theirs.isEmpty();
        }
        return theirs.orElse("").contains(NO_DESCENDING_IDS)
                && Sort.of(shape).equals(List.of(new Order(FieldPath.DOCUMENT_NAME, Direction.DESC)));
    }

    /** When one of these fails, the emulator has changed, and the list in docs/indexes.md with it. */
    @Test
    void theKnownDifferencesStillHold() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();

        assertThat(QueryValidity.refusal(query("; -__name__"))).isEmpty();
        assertThat(RestQuery.refusal(query("; -__name__"), project).orElseThrow())
                .contains(NO_DESCENDING_IDS);
        for (String onlyWeRefuse :
                List.of("a in 26, b ==, c ==, d ==", "a > null", "a array-contains null", "v.__type__ ==")) {
            assertThat(QueryValidity.refusal(query(onlyWeRefuse))).isPresent();
            assertThat(RestQuery.refusal(query(onlyWeRefuse), project)).isEmpty();
        }
    }

    @Test
    void googlesClientRefusesWhatTheEmulatorNeverSees() {
        com.google.cloud.firestore.Query all =
                TestEmulator.newProject().as(Caller.OWNER).collection("c");

        assertThatThrownBy(() -> all.whereGreaterThan("a", null).get()).hasMessageContaining("null");
        assertThatThrownBy(() -> all.whereArrayContains("a", null).get()).hasMessageContaining("null");
        assertThatThrownBy(() -> all.limitToLast(1).get()).hasMessageContaining("orderBy");
    }
}
