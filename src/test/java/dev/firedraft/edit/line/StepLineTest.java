package dev.firedraft.edit.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.model.Samples;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Kitchen;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepLineTest {
    private static final Catalog SHOP = new Catalog(Kitchen.with("", ""));

    private static Step inFile(String step) {
        return Models.of("'patterns': [{'name': 'P', 'steps': [" + step + "]}]")
                .patterns()
                .get(0)
                .steps()
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            orders where status in [placed, accepted] order by at desc limit 20 | {'query': 'orders', 'where': [['status', 'in', ['placed', 'accepted']]], 'orderBy': [['at', 'desc']], 'limit': 20}
            get users/$uid as me | {'id': 'me', 'get': 'users/{userId}', 'with': {'userId': '$uid'}}
            listen users/{who} with who = $id | {'get': 'users/{who}', 'listen': true, 'with': {'who': '$id'}}
            count group likes where n >= 2 or zip == "150" | {'queryGroup': 'likes', 'aggregate': [['count']], 'where': [{'or': [[['n', '>=', 2]], [['zip', '==', '150']]]}]}
            sum(total) of orders limit page * 2 | {'query': 'orders', 'aggregate': [['sum', 'total']], 'limit': 'page * 2'}
            update a/b set n += -1, tags add x, note | {'update': 'a/b', 'fields': ['note'], 'values': {'n': {'increment': -1}, 'tags': {'arrayUnion': 'x'}}}
            set a/b to by = $uid | {'set': 'a/b', 'values': {'by': '$uid'}}
            for each posts delete users/$posts.authorId | {'delete': 'users/{userId}', 'forEach': 'posts', 'with': {'userId': '$posts.authorId'}}
            query group | {'query': 'group'}
            """)
    void aLineMeansWhatTheFileSays(String line, String file) {
        assertThat(StepLine.parse(line)).isEqualTo(inFile(file));
        assertThat(StepLine.format(inFile(file))).isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            create orders | create orders/{orderId}
            dishes LIMIT 5 WHERE cents<=9 | shops/{shopId}/dishes where cents <= 9 limit 5
            get staff/$uid | get shops/{shopId}/staff/$uid
            listen to orders where (a = 'x y' and b not in [1]) or c contains 2 | listen orders where a == "x y" and b not-in [1] or c array-contains 2
            """)
    void shortFormsAreSpeltOut(String typed, String shown) {
        assertThat(StepLine.format(StepLine.parse(typed, SHOP))).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            orders wher a == 1 | “where” is expected at character 8, in place of “wher”.
            orders where a is 1 | An operator such as ==, < or in is expected at character 16, in place of “is”.
            orders where a in [1, 2 | A comma or ] is expected at the end.
            orders where a == "x | The quote at character 19 is not closed.
            orders limit 1 limit 2 | “limit” at character 16 comes a second time.
            update a/b set n = 1, n = 2 | The field n at character 23 is given a second value.
            get | A path is expected at the end.
            """)
    void aFaultHasItsCauseAndItsPlace(String line, String reason) {
        assertThatThrownBy(() -> StepLine.parse(line)).hasMessage(reason);
    }

    @Test
    void endlessBracketsAreRefused() {
        assertThatThrownBy(() -> StepLine.parse("a where " + "(".repeat(50_000)))
                .hasMessageContaining("nested");
        assertThatThrownBy(() -> StepLine.parse("a where b in " + "[".repeat(50_000)))
                .hasMessageContaining("nested");
    }

    @Test
    void aMistypedNameIsGuessed() {
        assertThat(StepLine.unknownName(StepLine.parse("ordrs"), SHOP).orElseThrow())
                .endsWith("Did you mean orders?");
        assertThat(StepLine.unknownName(StepLine.parse("orders order by stat"), SHOP))
                .hasValue("orders has no field stat. Did you mean state?");
        assertThat(StepLine.unknownName(StepLine.parse("orders order by state"), SHOP))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ord | orders
            get dis | shops/{shopId}/dishes/{dishId}
            dishes where c | cents
            orders where state in [new, t | taken
            orders where buyerId == $u | $uid
            orders where state == new ord | order by
            for each s | shops
            """)
    void completionOffersWhatCanComeNext(String typed, String first) {
        assertThat(new LineCompletion(SHOP, List.of("$uid"), List.of("shops"))
                        .after(typed)
                        .words())
                .startsWith(first);
    }

    private static List<Step> randomSteps() {
        List<Step> steps = LongStream.range(0, 400)
                .mapToObj(RandomModels::withEveryKey)
                .flatMap(model -> model.patterns().stream())
                .flatMap(pattern -> pattern.allSteps().stream())
                .toList();
        assertThat(steps).hasSizeGreaterThan(500);
        return steps;
    }

    /** Without all that a line leaves out. */
    private static Step shown(Step step) {
        Step plain = step instanceof Step.Read read
                ? read.using(List.of()).listeningAs(read.listen() == null ? null : Step.Listen.PLAIN)
                : step;
        return plain.match(
                get -> get.withExpectMissing(false),
                query -> query.withReturns(Spread.NONE)
                        .withChunkSize(null)
                        .withNear(query.near() == null ? null : query.near().withLatitude(null)),
                write -> write,
                atomic -> atomic.withSteps(List.of()),
                effect -> effect);
    }

    @Test
    void whatPrintsReadsBackEqual() {
        for (Step step : randomSteps()) {
            String line = StepLine.format(step);
            assertThat(line).doesNotContain("\n");
            assertThat(StepLine.parse(line)).as("%s", line).isEqualTo(shown(step));
        }
    }

    @Test
    void anEditLosesNothingThatTheLineDoesNotShow() {
        for (Step step : randomSteps()) {
            Step changed = step instanceof Step.Query query ? query.withLimit(Amount.of(77)) : step.withId("edited");
            String line = StepLine.format(changed);
            assertThat(StepLine.edit(step, line, SHOP)).as("%s", line).isEqualTo(changed);
        }
    }

    @Test
    void everyBeginningOfALineIsCompletedFromAPlaceWithinIt() {
        LineCompletion completion = new LineCompletion(SHOP, List.of("$uid"), List.of());
        for (Step step : Lists.take(randomSteps(), 150)) {
            String line = StepLine.format(step);
            for (int end = 0; end <= line.length(); end++) {
                assertThat(completion.after(line.substring(0, end)).start()).isBetween(0, end);
            }
        }
    }

    @Test
    void theShortLineOfEveryStepInTheSamplesChangesNothing() {
        assertThat(StepLine.format(StepLine.parse("shops/$s/dishes limit 5"), SHOP))
                .isEqualTo("dishes limit 5 with shopId = $s");
        for (Samples.Sample sample : Samples.all()) {
            Catalog catalog = new Catalog(sample.model());
            for (Step step : Lists.flatMap(sample.model().patterns(), AccessPattern::allSteps)) {
                assertThat(StepLine.edit(step, StepLine.format(step, catalog), catalog))
                        .isEqualTo(step);
            }
        }
    }
}
