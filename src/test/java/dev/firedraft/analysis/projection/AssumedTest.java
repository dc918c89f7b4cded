package dev.firedraft.analysis.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.export.estimate.EstimateText;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssumedTest {
    private static final String STATED = """
            'assumptions': {'peakFactor': 2, 'skew': 0.1}, 'prices': {'triggers': 1},
            'collections': [
              {'path': 'posts/{p}', 'count': 700000, 'access': {'read': 'anyone'}, 'fields': [
                {'name': 'title', 'type': 'string', 'size': 30, 'distinct': 900}, {'name': 'at', 'type': 'timestamp'},
                {'name': 'tags', 'type': 'array', 'items': {'type': 'integer'}, 'length': 3},
                {'name': 'n', 'type': 'integer', 'derived': {'count': 'posts/{p}/likes/{l}', 'by': 'trigger'}}]},
              {'path': 'posts/{p}/likes/{l}', 'count': 40}],
            'patterns': [
              {'name': 'Read', 'perDay': 90000, 'params': {'ids': {'length': 4}}, 'steps': [
                {'query': 'posts', 'where': [['title', 'in', '$ids']], 'listen': {'minutes': 9}},
                {'query': 'posts', 'where': [['at', '>', '$t']], 'returns': 6}]},
              {'name': 'Like', 'actor': 'server', 'perDay': 80000, 'steps': [{'create': 'posts/{p}/likes/{l}'}]}]""";

    @Test
    void aModelThatStatesEverythingHasNoMark() {
        Analysis analysis = Analysis.of(Models.of(STATED), "");

        assertThat(guesses(analysis)).isEmpty();
        assertThat(EstimateText.of(analysis, true)).doesNotContain(Guesses.MARK);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'count': 700000, |count|READS",
                "'count': 40|count|STORAGE",
                "'size': 30, |size|NETWORK",
                ", 'distinct': 900|distinct|READS",
                ", 'length': 3|length|STORAGE",
                "'perDay': 80000, |perDay|WRITES",
                "'params': {'ids': {'length': 4}}, |params|READS",
                "'minutes': 9|listen.minutes|READS",
                ", 'returns': 6|returns|READS",
                "'triggers': 1|prices.triggers|TRIGGERS"
            })
    void eachInputThatIsLeftOutMarksTheBillAndIsNamed(String stated, String input, Bill.Kind line) {
        Analysis analysis = Analysis.of(Models.of(STATED.replace(stated, "")), "");

        assertThat(guesses(analysis)).extracting(guess -> guess.input().key()).containsExactly(input);
        assertThat(analysis.bill().shown(line)).startsWith("~$");
        assertThat(analysis.bill().shownTotal()).startsWith("~$");
        // A marker expires for each like: 80,000 × 30 days × $0.02 ÷ 100,000, and 1,000 a day where that is guessed.
        assertThat(analysis.bill().shown(Bill.Kind.DELETES)).isEqualTo(input.equals("perDay") ? "~$0.01" : "$0.48");
    }

    @Test
    void aGuessedSizeLeavesTheReadsExact() {
        Analysis analysis = Analysis.of(Models.of(STATED.replace("'size': 30, ", "")), "");

        assertThat(analysis.bill().shown(Bill.Kind.READS)).startsWith("$");
    }

    @Test
    void theGuessWithMostOfTheBillOnItComesFirst() {
        Analysis analysis = Analysis.of(
                Models.of(STATED.replace("'triggers': 1", "")
                        .replace("'count': 40", "")
                        .replace("'peakFactor': 2, ", "")
                        .replace(", 'returns': 6", "")),
                "");

        assertThat(guesses(analysis))
                .extracting(guess -> guess.input().key())
                .containsExactly("returns", "prices.triggers", "count", "assumptions.peakFactor");
    }

    private static List<Guess> guesses(Analysis analysis) {
        return Assumed.in(analysis, Growth.inAYear(analysis));
    }
}
