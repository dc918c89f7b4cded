package dev.firedraft.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.analysis.projection.Sweep;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.export.report.Exporter;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assumptions;
import dev.firedraft.model.Model;
import dev.firedraft.review.Checks;
import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BillTest {
    private static final String LOGS = """
            'collections': [{'path': 'logs/{id}', 'count': 0, 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true}]}],
            'patterns': [{'name': 'Log', 'actor': 'server', 'perDay': 864000, 'steps': [{'create': 'logs/{id}'}]},
              {'name': 'Drop', 'actor': 'server', 'perDay': 14000, 'steps': [{'delete': 'logs/{id}'}]}]""";

    @Test
    void googlesChatExampleHasItsDailyOperationsAndOneIndex() {
        Analysis analysis = Analysis.of(Models.billingExample(), "");
        assertThat(List.of(
                        analysis.daily().reads(),
                        analysis.daily().writes(),
                        analysis.daily().deletes()))
                .containsExactly(400_000.0, 100_000.0, 100_000.0);
        assertThat(analysis.indexes().file().indexes())
                .extracting(CompositeIndex::describe)
                .containsExactly("groups (participants CONTAINS, lastUpdated DESC)");
    }

    @ParameterizedTest
    @CsvSource({"'', 6.30, 4.32, 0.48", "Medium, 143.10, 106.92, 11.88", "Large, 1439.10, 1078.92, 119.88"})
    void googlesChatExampleHasItsBill(String scenario, double reads, double writes, double deletes) {
        Bill bill = Analysis.of(Models.billingExample(), scenario).bill();
        assertThat(Stream.of(Bill.Kind.READS, Bill.Kind.WRITES, Bill.Kind.DELETES)
                        .map(bill::usd))
                .containsExactly(reads, writes, deletes);
        assertThat(bill.caveats()).isEmpty();
    }

    @Test
    void showsItsArithmetic() {
        Analysis analysis = Analysis.of(Models.billingExample(), "");
        assertThat(analysis.bill().lines().get(0).describe())
                .isEqualTo(
                        "Reads: (400,000 reads − 50,000 free) × 30 days × $0.06 per 100,000 (nam5, 2026-08) = $6.30");
        assertThat(analysis.cost(analysis.patterns().get(0)).working())
                .contains("10 from groups = 10 reads", "10 reads × 25,000 calls × 30 days × $0.06 per 100,000 = $4.50");
    }

    @ParameterizedTest
    @CsvSource({"nam5, $46.66", "mars-north1, ≈ $46.66"})
    void aPartsCostIsMarkedWhereItsPriceStandsIn(String location, String shown) {
        // 864,000 writes × 30 days × $0.18 per 100,000.
        Model model = Models.of(LOGS);
        Analysis analysis = Analysis.of(model.withDatabase(model.database().withLocation(location)), "");
        assertThat(analysis.cost(analysis.patterns().get(0)).shown()).isEqualTo(shown);
        assertThat(analysis.collections().get(0).cost().provisional()).isEqualTo(shown.startsWith("≈"));
    }

    @Test
    void storageAndNetworkAreBilledPastTheirFreeGibibytes() {
        // 2^20 documents of 8 KiB, and 2^13 of them sent a day: 8 GiB stored, and 30 × 64 × 8 MiB = 15 GiB sent.
        Bill bill = bill("""
                'collections': [{'path': 'c/{id}', 'count': 1048576, 'fields': [{'name': 'f', 'type': 'bytes', 'size': 8119, 'indexed': false}]}],
                'patterns': [{'name': 'P', 'perDay': 64, 'steps': [{'query': 'c', 'limit': 1024}]}]""");
        assertThat(bill.usd(Bill.Kind.STORAGE)).isEqualTo(1.26);
        assertThat(bill.usd(Bill.Kind.NETWORK)).isEqualTo(0.60);
        assertThat(bill.total()).isEqualTo(2.14);
    }

    @Test
    void ttlDeletesAreNeverFree() {
        // 850,000 expire a day; the 14,000 explicit deletes are within the free tier.
        assertThat(bill(LOGS).usd(Bill.Kind.DELETES)).isEqualTo(5.10);
        assertThat(bill(LOGS + ", 'assumptions': {'freeTier': false}").usd(Bill.Kind.DELETES))
                .isEqualTo(5.18);
    }

    @Test
    void anIndexedTimestampTakesThePeakOfItsCollection() {
        Analysis analysis = Analysis.of(Models.of(LOGS + ", 'assumptions': {'peakFactor': 60}"), "");
        assertThat(analysis.peaks().sequential())
                .extracting(Peaks.Sequential::perSecond)
                .containsExactly(600.0);
        assertThat(Analysis.of(Models.of(LOGS.replace("'ttl': true", "'indexed': false")), "")
                        .peaks()
                        .sequential())
                .isEmpty();
    }

    @Test
    void aLocationWithoutAVerifiedPriceAsksForOneUntilTheModelHasIt() {
        String seoul = LOGS + ", 'database': {'location': 'asia-northeast3'}";
        assertThat(bill(seoul).caveats())
                .singleElement()
                .asString()
                .contains("no verified price for asia-northeast3", "Enter yours");
        Bill priced = bill(seoul + ", 'prices': {'writes': 0.115, 'deletes': 0.013}");
        assertThat(priced.caveats()).isEmpty();
        assertThat(priced.usd(Bill.Kind.WRITES)).isEqualTo(29.12);
    }

    @Test
    void bothEditionsArePricedFromOneModel() {
        Analysis analysis = Analysis.of(Models.of(LOGS + ", 'database': {'location': 'us-central1'}"), "");
        // Standard: 844,000 writes at $0.09. Enterprise: 864,000 + 14,000 − 40,000 + 850,000 units at $0.26 a million.
        assertThat(Editions.of(analysis).standard().bill().usd(Bill.Kind.WRITES))
                .isEqualTo(22.79);
        assertThat(Editions.of(analysis).enterprise().bill().usd(Bill.Kind.WRITES))
                .isEqualTo(13.17);
    }

    @Test
    void theEditionsAreComparedAtOneLocationsPrices() {
        Editions editions = Editions.of(Analysis.of(Models.resource("faults/figures/editions"), ""));

        // 10,000,000 gets a day less 50,000 free: a read at $0.03 per 100,000, or two units at $0.05 a million.
        assertThat(editions.location()).isEqualTo("us-central1");
        assertThat(editions.standard().bill().usd(Bill.Kind.READS)).isEqualTo(89.55);
        assertThat(editions.enterprise().bill().usd(Bill.Kind.READS)).isEqualTo(29.93);
    }

    @Test
    void theirOwnLocationIsUsedOnceTheModelHasItsPrices() {
        Model model = Models.of(LOGS + ", 'prices': {'readUnits': 0.1, 'writeUnits': 0.52, 'enterpriseStorage': 0.48}");
        Editions editions = Editions.of(Analysis.of(model, ""));

        assertThat(editions.location()).isEqualTo("nam5");
        assertThat(editions.enterprise().bill().usd(Bill.Kind.WRITES)).isEqualTo(26.33);
    }

    @Test
    void enterpriseIsGivenTheIndexesThatItsQueriesNeed() {
        Editions editions = Editions.of(Analysis.of(Models.of("""
                'collections': [{'path': 'c/{id}', 'count': 1000000, 'fields': [{'name': 'k', 'type': 'integer', 'distinct': 100000}]}],
                'patterns': [{'name': 'P', 'actor': 'server', 'perDay': 1, 'steps': [{'query': 'c', 'where': [['k', '==', '$k']]}]}]"""), ""));

        // One unit for ten index entries, and one for each document. A scan would take some 20,000.
        assertThat(editions.addedIndexes()).extracting(CompositeIndex::describe).containsExactly("c (k ASC)");
        assertThat(editions.enterprise().daily().readUnits()).isCloseTo(11, within(1e-9));
    }

    @Test
    void triggersHaveCloudRunsPrice() {
        Model model = Models.resource("faults/figures/trigger");

        // 30 million runs: 28 × $0.40 + (501,000 − 180,000) × $0.000024 + (750,000 − 360,000) × $0.0000025.
        assertThat(Analysis.of(model, "").bill().shown(Bill.Kind.TRIGGERS)).isEqualTo("~$19.88");
        assertThat(Analysis.of(model.withAssumptions(Assumptions.DEFAULT.withFreeTier(false)), "")
                        .bill()
                        .shown(Bill.Kind.TRIGGERS))
                .isEqualTo("~$25.90");
        assertThat(Analysis.of(model.withPrices(Map.of(Rate.TRIGGERS, new Amount("2.86"))), "")
                        .bill()
                        .shown(Bill.Kind.TRIGGERS))
                .isEqualTo("$85.80");
    }

    @Test
    void backupsAndRecoveryArePricedByWhatIsStoredAndAreNeverFree() {
        // 8 GiB. Seven daily and four weekly backups are kept at any time.
        Bill bill = bill("""
                'database': {'pointInTimeRecovery': true, 'backups': {'daily': 7, 'weekly': 28}},
                'collections': [{'path': 'c/{id}', 'count': 1048576, 'fields': [{'name': 'f', 'type': 'bytes', 'size': 8119, 'indexed': false}]}]""");

        assertThat(bill.usd(Bill.Kind.POINT_IN_TIME_RECOVERY)).isEqualTo(1.44);
        assertThat(bill.usd(Bill.Kind.BACKUPS)).isEqualTo(2.64);
        assertThat(bill.total()).isEqualTo(1.26 + 1.44 + 2.64);
    }

    @Test
    void triggersThatNeverStopHaveNoPrice() {
        Analysis analysis = Analysis.of(Models.of("""
                'collections': [{'path': 'users/{u}'},
                  {'path': 'users/{u}/feed/{id}', 'fanOut': {'from': 'users/{u}/feed/{id}', 'audience': {'query': 'users'}, 'recipient': '{u}'}}],
                'patterns': [{'name': 'Post', 'actor': 'server', 'steps': [{'create': 'users/{u}/feed/{id}'}]},
                  {'name': 'Look', 'actor': 'server', 'steps': [{'get': 'users/{u}'}]}]"""), "");

        assertThat(analysis.bill().shownTotal()).isEqualTo("∞");
        assertThat(analysis.patterns())
                .extracting(pattern -> analysis.cost(pattern).shown())
                .containsExactly("∞", "~$0.02");
        assertThat(Exporter.HTML.write(Review.of(analysis.model(), ""))).contains("∞ a month");
    }

    @ParameterizedTest
    @CsvSource({
        "europe-west1, unverified-price, 22.79",
        "nam7, unverified-price, 45.58",
        "europe-wset1, unknown-location, 45.58"
    })
    void aMistypedLocationIsToldFromAnUnpricedOne(String location, String finding, double writes) {
        Analysis analysis = Analysis.of(Models.of(LOGS + ", 'database': {'location': '" + location + "'}"), "");

        assertThat(Checks.on(analysis))
                .extracting(advice -> advice.finding().rule())
                .filteredOn(rule -> rule.startsWith("un"))
                .containsExactly(finding);
        assertThat(analysis.bill().usd(Bill.Kind.WRITES)).isEqualTo(writes);
    }

    @Test
    void aMistypedLocationIsMendedInOneStep() {
        Analysis analysis = Analysis.of(Models.of("'database': {'location': 'US-Central-1'}"), "");

        assertThat(Checks.on(analysis)
                        .get(0)
                        .fixes()
                        .get(0)
                        .apply(analysis)
                        .model()
                        .database()
                        .location())
                .isEqualTo("us-central1");
    }

    @Test
    void aSweepFollowsTheVariableThroughItsFormulas() {
        List<Sweep.Point> points = Sweep.of(Analysis.of(Models.billingExample(), "Medium"), "installs");
        assertThat(points)
                .extracting(
                        Sweep.Point::value, point -> point.analysis().bill().usd(Bill.Kind.READS), Sweep.Point::current)
                .contains(tuple(0.0, 0.0, false), tuple(1e6, 143.10, true), tuple(1e7, 1439.10, false));
    }

    private static Bill bill(String members) {
        return Analysis.of(Models.of(members), "").bill();
    }
}
