package dev.firedraft.firestore.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class CircleTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/cases/geohashes.csv")
    void hashesAndRangesAreGeoFires(double latitude, double longitude, double km, String hash, String ranges) {
        Datum.Point centre = new Datum.Point(latitude, longitude);
        assertThat(Geohash.of(centre, 10)).isEqualTo(hash);
        assertThat(new Circle(centre, km).ranges())
                .extracting(range -> range.start() + "-" + range.end())
                .containsExactlyInAnyOrder(ranges.split(" "));
        assertThat(Geohash.centreOf(new Datum.Text(hash))).get().matches(new Circle(centre, 0.001)::contains);
    }

    @ParameterizedTest
    @CsvSource({"40, 5", "0, 5", "60, 1", "-35, 20"})
    void theMeansAreThoseOfPointsThatLieEvenly(double latitude, double km) {
        Random random = new Random(1);
        double ranges = 0;
        double inRanges = 0;
        double inCircle = 0;
        int searches = 1_000;
        for (int search = 0; search < searches; search++) {
            Circle circle = new Circle(
                    new Datum.Point(latitude + km / 28 * (random.nextDouble() - 0.5), 100 * random.nextDouble()), km);
            List<Circle.Range> cells = circle.ranges();
            ranges += cells.size();
            for (int each = 0; each < 400; each++) {
                Datum.Point point = new Datum.Point(
                        circle.centre().latitude() + km / 10 * (random.nextDouble() - 0.5),
                        circle.centre().longitude() + km / 5 * (random.nextDouble() - 0.5));
                String hash = Geohash.of(point, 8);
                inRanges +=
                        Lists.any(cells, cell -> hash.compareTo(cell.start()) >= 0 && hash.compareTo(cell.end()) <= 0)
                                ? 1
                                : 0;
                inCircle += circle.contains(point) ? 1 : 0;
            }
        }
        Circle usual = new Circle(new Datum.Point(latitude, 0), km);
        assertThat(usual.meanRanges()).isCloseTo(ranges / searches, withinPercentage(4));
        assertThat(usual.meanRanges() * usual.cellArea()).isCloseTo(inRanges / inCircle, withinPercentage(5));
    }
}
