package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Geohash;
import dev.firedraft.model.Model;
import dev.firedraft.sample.SampleData;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.Counts;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import org.junit.jupiter.api.Test;

@NeedsEmulator
class SearchesVerifyTest {
    private static final Model SHOPS = Models.of("""
        'collections': [{'path': 'shops/{id}', 'count': 500, 'access': {'read': 'anyone'}, 'fields': [
          {'name': 'name', 'type': 'string'}, {'name': 'open', 'type': 'boolean'}, {'name': 'at', 'type': 'geopoint'},
          {'name': 'hash', 'type': 'string'}]}],
        'patterns': [
          {'name': 'Near', 'steps': [{'id': 'found', 'query': 'shops', 'near': {'field': 'hash', 'km': 5}},
            {'update': 'shops/{id}', 'forEach': 'found', 'fields': ['name']}], 'actor': 'server'},
          {'name': 'Open', 'steps': [{'query': 'shops', 'where': [['open', '==', true]], 'near': {'field': 'hash', 'km': 1}, 'limit': 2}]},
          {'name': 'Named', 'steps': [{'query': 'shops', 'where': [['open', '==', true], ['name', 'starts-with', '$text']]}]},
          {'name': 'By id', 'steps': [{'query': 'shops', 'where': [['__name__', 'starts-with', 'a']]}]}]""");

    @Test
    void theEmulatorReturnsWhatIsPredictedAndSomeAreTooFarAway() {
        Report report = Verified.report(SHOPS, null);
        assertThat(report.checks())
                .allSatisfy(check ->
                        assertThat(check.outcome()).as(check.describe()).isEqualTo(TestResult.Outcome.PASSED));
        Counts near = Lists.first(report.checks(), check -> check.kind() == TestResult.Kind.PATTERN)
                .orElseThrow()
                .figures()
                .measured();
        assertThat(near.writes()).isPositive().isLessThan(near.reads());
    }

    @Test
    void eachGeohashOfTheSampleIsThatOfItsPoint() {
        assertThat(SampleData.of(SHOPS).data().documents())
                .isNotEmpty()
                .allSatisfy(shop -> assertThat(shop.get(FieldPath.of("hash")))
                        .contains(new Datum.Text(Geohash.of(
                                (Datum.Point) shop.get(FieldPath.of("at")).orElseThrow(), 10))));
    }
}
