package dev.firedraft.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConstrainedValuesTest {
    private static SampleData seed(String field) {
        return SampleData.of(Models.of(
                "'collections': [{'path': 'a/{id}', 'count': 100, 'fields': [{'name': 'f', " + field + "}]}]"));
    }

    private static List<Datum> values(SampleData seed) {
        List<Datum> values = Lists.found(
                seed.data().matching(PathTemplate.parse("a/{id}")), document -> document.get(FieldPath.of("f")));
        assertThat(seed.gaps()).isEmpty();
        assertThat(values).hasSize(24);
        return values;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[A-Z]{2}-[0-9]{4}", "(?i)#[[:xdigit:]]{6}", "^[a-z]+@[a-z]+[.]org$", "(red|blue)(-[a-z0-9]+)*"})
    void aTextMatchesItsPatternWithinItsLimit(String pattern) {
        assertThat(values(seed("'type': 'string', 'size': {'limit': 12}, 'pattern': '" + pattern + "'")))
                .map(value -> value.asId().orElseThrow())
                .allMatch(text -> text.length() <= 12 && com.google.re2j.Pattern.matches(pattern, text));
    }

    @Test
    void aPatternThatNothingFitsIsSaidPlainly() {
        assertThat(seed("'type': 'string', 'size': {'limit': 3}, 'pattern': '[0-9]{5}'")
                        .gaps())
                .singleElement()
                .extracting(SampleData.Gap::message)
                .asString()
                .startsWith("No value could be made");
    }

    @Test
    void numbersAndTimesLieInTheirRanges() {
        assertThat(values(seed("'type': 'integer', 'minimum': -9, 'maximum': -7")))
                .allMatch(value -> value.number() >= -9 && value.number() <= -7);
        Instant now = Instant.now();
        assertThat(values(seed("'type': 'timestamp', 'minimum': 'now+1d', 'maximum': 'now+2d'")))
                .allSatisfy(value -> assertThat(((Datum.Time) value).value())
                        .isBetween(now.plus(Duration.ofDays(1)), now.plus(Duration.ofDays(2))));
    }

    @Test
    void sharesWeighTheValuesAndARareOneStillOccurs() {
        List<Datum> values = values(seed("'type': 'string', 'enum': ['rare', 'usual'], 'shares': {'rare': 0.000001}"));
        assertThat(values).filteredOn(new Datum.Text("rare")::equals).hasSize(1);
    }

    @Test
    void eachUniqueValueHasItsClaim() {
        SampleData seed = seed("'type': 'string', 'pattern': '[a-z]{2}', 'unique': true");
        assertThat(values(seed)).doesNotHaveDuplicates();
        assertThat(seed.data().matching(PathTemplate.parse("aByF/{value}")))
                .hasSize(24)
                .allSatisfy(claim -> {
                    DocumentPath holder = DocumentPath.in(
                            List.of("a"),
                            claim.get(FieldPath.of("id")).flatMap(Datum::asId).orElseThrow());
                    assertThat(seed.data().getOrEmpty(holder).get(FieldPath.of("f")))
                            .contains(new Datum.Text(claim.path().id()));
                });
    }
}
