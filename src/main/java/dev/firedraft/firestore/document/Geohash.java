package dev.firedraft.firestore.document;

import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A cell of the map as text. Each bit halves the cell, by longitude and by latitude in turn, and five bits make a character. */
public final class Geohash {
    public static final int MOST_CHARACTERS = 22;
    static final int BITS_A_CHARACTER = 5;
    static final String DIGITS = "0123456789bcdefghjkmnpqrstuvwxyz";

    private Geohash() {}

    public static String of(Datum.Point point, int characters) {
        double[] wanted = {point.longitude(), point.latitude()};
        double[] middle = {0, 0};
        double[] step = {90, 45};
        StringBuilder hash = new StringBuilder();
        int digit = 0;
        for (int bit = 0; bit < characters * BITS_A_CHARACTER; bit++) {
            int axis = bit % 2;
            boolean above = wanted[axis] > middle[axis];
            middle[axis] += above ? step[axis] : -step[axis];
            step[axis] /= 2;
            digit = 2 * digit + (above ? 1 : 0);
            if ((bit + 1) % BITS_A_CHARACTER == 0) {
                hash.append(DIGITS.charAt(digit));
                digit = 0;
            }
        }
        return hash.toString();
    }

    /** Empty for a value that is no geohash. */
    public static Optional<Datum.Point> centreOf(Datum value) {
        if (!(value instanceof Datum.Text text) || !StringUtils.containsOnly(text.value(), DIGITS)) {
            return Optional.empty();
        }
        double[] middle = {0, 0};
        double[] step = {90, 45};
        for (int bit = 0; bit < text.value().length() * BITS_A_CHARACTER; bit++) {
            int digit = DIGITS.indexOf(text.value().charAt(bit / BITS_A_CHARACTER));
            boolean above = ((digit >> (BITS_A_CHARACTER - 1 - bit % BITS_A_CHARACTER)) & 1) == 1;
            middle[bit % 2] += above ? step[bit % 2] : -step[bit % 2];
            step[bit % 2] /= 2;
        }
        return Optional.of(new Datum.Point(middle[1], middle[0]));
    }
}
