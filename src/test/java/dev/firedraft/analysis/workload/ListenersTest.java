package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a listener hears. Each is open all day, so the figures are a day's writes to what it watches. */
class ListenersTest {
    private static final String MODEL = """
            'collections': [
              {'path': 'rooms/{r}', 'count': 100, 'fields': [{'name': 'topic', 'type': 'string'}, {'name': 'at', 'type': 'timestamp'},
                {'name': 'n', 'type': 'integer', 'derived': {'count': 'rooms/{r}/posts/{p}', 'by': 'trigger'}}]},
              {'path': 'rooms/{r}/posts/{p}', 'count': 1000, 'fields': [{'name': 'at', 'type': 'timestamp'}, {'name': 'text', 'type': 'string'},
                {'name': 'state', 'type': 'string', 'enum': ['new', 'seen', 'done', 'gone']}]}],
            'patterns': [{'name': 'Watch', 'actor': 'server', 'steps': [{%s, 'listen': %s}]},
              {'name': 'Write', 'actor': 'server', 'perDay': 200000, 'steps': [{%s}]}]""";

    private static final String POSTS = "'query': 'rooms/{r}/posts'";
    private static final String LATEST = POSTS + ", 'orderBy': [['at', 'desc']], 'limit': 20";
    private static final String CREATE = "'create': 'rooms/{r}/posts/{p}'";
    private static final String UPDATE = "'update': 'rooms/{r}/posts/{p}'";
    private static final String DELETE = "'delete': 'rooms/{r}/posts/{p}'";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                LATEST + "|" + CREATE + "|2000",
                POSTS + ", 'orderBy': [['at', 'asc']], 'limitToLast': 20|" + CREATE + "|2000",
                // The oldest twenty stay the oldest.
                POSTS + ", 'orderBy': [['at', 'asc']], 'limit': 20|" + CREATE + "|0",
                POSTS + ", 'orderBy': [['text', 'asc']], 'limit': 20|" + CREATE + "|40",
                POSTS + ", 'where': [['at', '>', '$since']], 'returns': 3|" + CREATE + "|2000",
                POSTS + ", 'where': [['state', '==', 'new']]|" + CREATE + "|500",
                POSTS + ", 'where': [['state', '==', 'new']]|" + CREATE + ", 'values': {'state': 'new'}|2000",
                POSTS + ", 'where': [['state', '==', 'done']]|" + CREATE + ", 'values': {'state': 'new'}|0",
                // Those that were new leave the results, which is a read each.
                POSTS + ", 'where': [['state', '==', 'new']]|" + UPDATE + ", 'values': {'state': 'done'}|500",
                LATEST + "|" + UPDATE + ", 'fields': ['text']|40",
                LATEST + "|" + UPDATE + ", 'fields': ['at']|2000",
                POSTS + "|" + DELETE + "|0",
                // The twenty-first takes the place of a deleted one.
                LATEST + "|" + DELETE + "|40",
                "'queryGroup': 'posts', 'orderBy': [['at', 'desc']], 'limit': 20|" + CREATE + "|200000",
                "'get': 'rooms/{r}/posts/{p}'|" + UPDATE + "|2",
                "'get': 'rooms/{r}/posts/{p}'|" + CREATE + "|0",
                // The trigger that counts posts writes the room.
                "'get': 'rooms/{r}'|" + CREATE + "|2000",
                LATEST + "|'update': 'rooms/{r}'|0"
            })
    void itHearsTheWritesThatReachItsResults(String read, String write, double changes) {
        assertThat(heard(read, "{'minutes': 1440}", write).typical()).isCloseTo(changes, within(1e-9));
    }

    @Test
    void fiveMinutesAreAssumedAndMarked() {
        PatternEstimate stay = Analysis.of(Models.resource("faults/figures/listener"), "")
                .patterns()
                .get(0);

        assertThat(stay.perCall().reads()).isCloseTo(20 + 2000 * 5 / 1440.0, within(1e-9));
        assertThat(stay.perCall().of(Metric.READS).guesses().list())
                .extracting(Guess::describe)
                .containsExactly("Stay in a room: open for 5 minutes. State listen.minutes.");
    }

    @Test
    void statedMinutesAreNoGuessAndStatedChangesWin() {
        assertThat(heard(LATEST, "{'minutes': 36}", CREATE)).isEqualTo(Extent.exactly(50));
        assertThat(heard(LATEST, "{'minutes': 36, 'changes': 3}", CREATE)).isEqualTo(Extent.exactly(3));
        assertThat(heard(LATEST, "{'changes': 0}", CREATE)).isEqualTo(Extent.ZERO);
    }

    private static Extent heard(String read, String listen, String write) {
        List<Charge> charges = Analysis.of(Models.of(MODEL.formatted(read, listen, write)), "")
                .patterns()
                .get(0)
                .charges();
        return Usage.sum(Lists.filter(charges, charge -> charge.cause() == Charge.Cause.LISTENER), Charge::typical)
                .of(Metric.READS);
    }
}
