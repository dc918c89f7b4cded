package dev.firedraft.firestore.document;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * An area that is searched by geohash, as the GeoFire libraries do it: they take cells that are at least as high and as wide as the radius, and
 * query each one that the square round the circle touches.
 */
public record Circle(Datum.Point centre, double km) {
    public static final int MOST_RANGES = 9;

    private static final double POLE_TO_POLE_KM = 20_003.93;
    private static final double KM_A_DEGREE_NORTH = 110.574;
    private static final double EQUATORIAL_RADIUS_KM = 6_378.137;
    private static final double MEAN_RADIUS_KM = 6_371;
    private static final double ECCENTRICITY_SQUARED = 0.00669447819799;

    /** The geohashes of one cell, with both ends included. */
    public record Range(String start, String end) {}

    public List<Range> ranges() {
        List<Range> ranges = new ArrayList<>();
        for (int north = -1; north <= 1; north++) {
            for (int east = -1; east <= 1; east++) {
                double longitude = Math.IEEEremainder(centre.longitude() + east * degreesEast(), 360);
                ranges.add(cellOf(new Datum.Point(latitudeOf(north), longitude)));
            }
        }
        return Lists.distinct(ranges);
    }

    /** How many ranges it takes, as a mean over where in its cell the centre lies. */
    public double meanRanges() {
        return across(km / KM_A_DEGREE_NORTH, 180, rows()) * across(degreesEast(), 360, columns());
    }

    /** The area of one range as a multiple of the circle's. */
    public double cellArea() {
        return 180
                / rows()
                * KM_A_DEGREE_NORTH
                * 360
                / columns()
                * kmADegreeEast(centre.latitude())
                / (Math.PI * km * km);
    }

    public boolean contains(Datum.Point point) {
        double from = Math.toRadians(centre.latitude());
        double to = Math.toRadians(point.latitude());
        double haversine = Math.pow(Math.sin((to - from) / 2), 2)
                + Math.cos(from)
                        * Math.cos(to)
                        * Math.pow(Math.sin(Math.toRadians(point.longitude() - centre.longitude()) / 2), 2);
        return 2 * MEAN_RADIUS_KM * Math.asin(Math.sqrt(Math.min(1, haversine))) <= km;
    }

    private Range cellOf(Datum.Point point) {
        int characters = (bits() + Geohash.BITS_A_CHARACTER - 1) / Geohash.BITS_A_CHARACTER;
        String hash = Geohash.of(point, characters);
        String stem = StringUtils.chop(hash);
        // The cell takes in every last character that starts with the same bits.
        int digits = 1 << (characters * Geohash.BITS_A_CHARACTER - bits());
        int first = Geohash.DIGITS.indexOf(hash.charAt(characters - 1)) / digits * digits;
        return new Range(stem + Geohash.DIGITS.charAt(first), stem + (Geohash.DIGITS + "~").charAt(first + digits));
    }

    private int bits() {
        int bits = Math.min(2 * halvings(POLE_TO_POLE_KM / km), 2 * Math.max(1, halvings(360 / degreesEast())) - 1);
        return Math.max(1, Math.min(bits, Geohash.MOST_CHARACTERS * Geohash.BITS_A_CHARACTER));
    }

    private double rows() {
        return Math.scalb(1.0, bits() / 2);
    }

    private double columns() {
        return Math.scalb(1.0, (bits() + 1) / 2);
    }

    private double latitudeOf(int radiiNorth) {
        return Math.max(-90, Math.min(90, centre.latitude() + radiiNorth * km / KM_A_DEGREE_NORTH));
    }

    /** The radius in degrees of longitude, at the edge that is nearer to a pole. */
    private double degreesEast() {
        return Math.min(360, km / Math.min(kmADegreeEast(latitudeOf(1)), kmADegreeEast(latitudeOf(-1))));
    }

    private static double across(double radius, double all, double cells) {
        return Math.min(Math.min(3, cells), 1 + 2 * radius / (all / cells));
    }

    private static int halvings(double ratio) {
        return Math.getExponent(ratio);
    }

    private static double kmADegreeEast(double latitude) {
        double angle = Math.toRadians(latitude);
        return Math.toRadians(EQUATORIAL_RADIUS_KM)
                * Math.cos(angle)
                / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.pow(Math.sin(angle), 2));
    }
}
