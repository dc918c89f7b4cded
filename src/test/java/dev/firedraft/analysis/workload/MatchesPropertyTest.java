package dev.firedraft.analysis.workload;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Searches;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Dice;
import dev.firedraft.testing.Models;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds the documents that a random model's counts describe, runs its queries on them, and compares the mean. */
class MatchesPropertyTest {
    private static final int CALLS = 120;

    /** A field of the items, and the values that a document at a path can have in it. */
    private record Column(String name, String json, int length, Function<List<String>, List<String>> values) {}

    @ParameterizedTest
    @MethodSource("seeds")
    void theMeanResultIsTheEstimate(int seed) {
        World world = new World(new Dice(seed));
        Analysis analysis = Analysis.of(world.model(), "");
        Dataset data = world.documents();

        for (PatternEstimate pattern : analysis.patterns()) {
            Step.Query query = (Step.Query) pattern.pattern().steps().get(0);
            double[] results = IntStream.range(0, CALLS)
                    .mapToDouble(call -> world.run(query, data))
                    .toArray();
            double mean = DoubleStream.of(results).average().orElseThrow();
            double error = Math.sqrt(DoubleStream.of(results)
                            .map(count -> (count - mean) * (count - mean))
                            .sum())
                    / CALLS;

            // The calls are a sample, and so are the documents.
            assertThat(pattern.steps().get(0).results().typical())
                    .as("%s of %s", query, world.levels)
                    .isCloseTo(mean, within(4 * error + 0.1 * mean + 0.05));
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, Cases.of(40));
    }

    /** Items under up to two levels of parents, pointing at collections at each level on the way. */
    private static final class World {
        private final Dice dice;
        /** The documents for each parent, from the root down to the items. */
        private final List<Integer> levels = new ArrayList<>();

        private final List<String> collections = new ArrayList<>();
        private final List<Column> columns = new ArrayList<>();
        /** The calls draw on few values, so most searches come up many times. */
        private final Map<Search, Integer> results = new HashMap<>();

        private final int depth;

        World(Dice dice) {
            this.dice = dice;
            depth = dice.below(3);
            for (int level = 0; level < depth; level++) {
                levels.add(2 + dice.below(4));
                collections.add("{'path': '%s', 'count': %d}".formatted(path(level, "p" + level), levels.get(level)));
                int above = level;
                columns.add(new Column(
                        "p" + level + "Id",
                        "'type': 'string'",
                        0,
                        item -> List.of(String.join("-", item.subList(0, 2 * above + 2)))));
            }
            levels.add(1200 / levels.stream().reduce(1, (a, b) -> a * b) + dice.below(20));
            for (int level = 0; level <= depth; level++) {
                addTarget(level);
            }
            int users = 2 + dice.below(3);
            int homes = levels.subList(0, depth).stream().reduce(1, (a, b) -> a * b);
            collections.add("{'path': 'users/{u}', 'count': %d}".formatted(users * homes));
            columns.add(new Column(
                    "owner", "'type': 'string'", 0, item -> named(item.subList(0, 2 * depth), "u", users)));
            int choices = 2 + dice.below(4);
            columns.add(new Column(
                    "state",
                    "'type': 'string', 'enum': ["
                            + Lists.join(named(List.of(), "s", choices), value -> "'" + value + "'", ", ") + "]",
                    0,
                    item -> named(List.of(), "s", choices)));
            int distinct = 3 + dice.below(6);
            columns.add(new Column(
                    "city", "'type': 'string', 'distinct': " + distinct, 0, item -> named(List.of(), "c", distinct)));
        }

        /** One at the root is shared by all parents, so it has fewer documents than they do, or they are none. */
        private void addTarget(int level) {
            int count = level == 0 && depth > 0 ? 1 + dice.below(levels.get(0) - 1) : 3 + dice.below(5);
            String target = path(level, "t" + level);
            collections.add("{'path': '%s', 'count': %d}".formatted(target, count));
            int length = count > 2 && dice.oneIn(3) ? 2 : 0;
            String type = length == 0 ? "'type': 'string'" : "'type': 'array', 'length': " + length;
            columns.add(new Column(
                    "to" + level,
                    type + ", 'references': '" + target + "'",
                    length,
                    item -> named(item.subList(0, 2 * level), "t", count)));
        }

        Model model() {
            String items = "{'path': '%s', 'count': %d, 'access': {'read': {'owner': 'owner'}}, 'fields': [%s]}"
                    .formatted(
                            path(depth, "items"),
                            levels.get(depth),
                            Lists.join(
                                    columns,
                                    column -> "{'name': '" + column.name() + "', " + column.json() + "}",
                                    ", "));
            String patterns = IntStream.range(0, 5)
                    .mapToObj(at -> "{'name': 'Q" + at + "', 'actor': 'server', 'steps': [" + query() + "]}")
                    .collect(joining(", "));
            return Models.of("'collections': [" + String.join(", ", collections) + ", " + items + "], 'patterns': ["
                    + patterns + "]");
        }

        /** One filter on what an item points at, and sometimes one on a plain value. */
        private String query() {
            Column pointer = dice.pick(columns.subList(0, columns.size() - 2));
            List<String> filters = new ArrayList<>(List.of(
                    "['%s', '%s', '$x']".formatted(pointer.name(), pointer.length() > 0 ? "array-contains" : "==")));
            if (dice.oneIn(2)) {
                filters.add(dice.pick(List.of(
                        "['state', '==', '$x']",
                        "['state', '!=', '$x']",
                        "['city', 'in', ['-c0', '-c2']]",
                        "{'or': [[['state', '==', '$x']], [['city', '==', '$x']]]}")));
            }
            String where = dice.oneIn(3)
                    ? "'queryGroup': 'items'"
                    : "'query': '" + PathTemplate.parse(path(depth, "items")).collection() + "'";
            return "{" + where + ", 'where': [" + String.join(", ", filters) + "]}";
        }

        Dataset documents() {
            List<List<String>> paths = List.of(List.of());
            for (int level = 0; level <= depth; level++) {
                String id = level == depth ? "items" : "p" + level;
                int count = levels.get(level);
                paths = Lists.flatMap(
                        paths,
                        parent -> IntStream.range(0, count)
                                .mapToObj(at -> Lists.concat(parent, List.of(id, "d" + at)))
                                .toList());
            }
            return Dataset.EMPTY.withAll(Lists.map(
                    paths,
                    path -> new Document(
                            new DocumentPath(path),
                            new Datum.MapOf(
                                    columns.stream().collect(toMap(Column::name, column -> stored(column, path)))))));
        }

        /** How many documents come back under a random parent, for values that can occur there. */
        int run(Step.Query query, Dataset data) {
            List<String> parent = new ArrayList<>();
            for (int level = 0; level < depth; level++) {
                parent.addAll(List.of("p" + level, "d" + dice.below(levels.get(level))));
            }
            List<Criterion> where = Searches.criteria(
                            query.where(),
                            compare -> Optional.of(
                                    compare.value() instanceof Value.ListOf list
                                            ? new Datum.ListOf(Lists.map(
                                                    list.values(),
                                                    value -> new Datum.Text(((Value.Text) value).value())))
                                            : new Datum.Text(dice.pick(Lists.first(
                                                            columns,
                                                            column -> column.name()
                                                                    .equals(compare.field()
                                                                            .first()))
                                                    .orElseThrow()
                                                    .values()
                                                    .apply(parent)))))
                    .orElseThrow();
            Search search = Search.of(Lists.append(parent, "items"), where);
            return results.computeIfAbsent(
                    query.scope() == QueryScope.COLLECTION ? search : search.acrossGroup(),
                    unseen -> unseen.documentsIn(data).size());
        }

        private Datum stored(Column column, List<String> item) {
            List<String> values = new ArrayList<>(column.values().apply(item));
            if (column.length() == 0) {
                return new Datum.Text(dice.pick(values));
            }
            return new Datum.ListOf(
                    Stream.<Datum>generate(() -> new Datum.Text(values.remove(dice.below(values.size()))))
                            .limit(column.length())
                            .toList());
        }

        private static String path(int level, String id) {
            return IntStream.range(0, level)
                            .mapToObj(above -> "p" + above + "/{p" + above + "Id}/")
                            .collect(joining()) + id + "/{" + id + "Id}";
        }

        private static List<String> named(List<String> under, String kind, int count) {
            return IntStream.range(0, count)
                    .mapToObj(at -> String.join("-", under) + "-" + kind + at)
                    .toList();
        }
    }
}
