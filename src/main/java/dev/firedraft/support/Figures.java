package dev.firedraft.support;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** How numbers are written for people, the same in every locale. */
public final class Figures {
    private static final String UNBOUNDED = "∞";
    private static final List<String> THOUSANDS = List.of("", " k", " M", " B", " T");
    private static final List<String> BYTES = List.of(" B", " KiB", " MiB", " GiB", " TiB", " PiB");

    private Figures() {}

    /** {@code 400,000}, {@code 2.5}, {@code 0.0042}. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return UNBOUNDED;
        }
        if (value == (int) value) {
            return grouped(Integer.toString((int) value));
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        return grouped(Math.abs(value) < 1 ? exact.round(new MathContext(2)) : exact.setScale(2, RoundingMode.HALF_UP));
    }

    /** {@code 20 reads}, {@code 1 read}. */
    public static String count(double value, String singular) {
        String shown = number(value);
        if (shown.equals("1")) {
            return "1 " + singular;
        }
        boolean endsInY = singular.endsWith("y") && !singular.endsWith("ay") && !singular.endsWith("ey");
        return shown + " " + (endsInY ? singular.substring(0, singular.length() - 1) + "ies" : singular + "s");
    }

    /** {@code 500 k}, {@code 4.5 M}. */
    public static String compact(double value) {
        return Math.abs(value) < 1 ? number(value) : scaled(value, 1000, THOUSANDS);
    }

    /** {@code 126 B}, {@code 4.6 KiB}. */
    public static String bytes(double value) {
        return scaled(Math.rint(value), 1024, BYTES);
    }

    /** {@code $1,439.10}; a cost too small to show is {@code <$0.01}, not nothing. */
    public static String usd(double value) {
        if (!Double.isFinite(value)) {
            return UNBOUNDED;
        }
        if (value > 0 && value < 0.005) {
            return "<$0.01";
        }
        BigDecimal cents = cents(value);
        return (cents.signum() < 0 ? "−" : "") + "$" + grouped(cents.abs().toPlainString());
    }

    /** {@code +$4.80} or {@code −$17.10}. */
    public static String usdChange(double value) {
        return (value < 0 ? "−" : "+") + usd(inCents(Math.abs(value)));
    }

    /** How many dollars more one cost is than another. Two without a bound do not differ. */
    public static double usdMore(double now, double before) {
        return now == before ? 0 : inCents(now - before);
    }

    public static double inCents(double usd) {
        return Double.isFinite(usd) ? cents(usd).doubleValue() : usd;
    }

    /** A price with all its digits: {@code $0.06}, {@code $0.036}. */
    public static String price(double value) {
        BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
        return "$"
                + exact.setScale(Math.max(2, exact.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString();
    }

    /** Rounded to cents, after shedding the error of binary fractions so that half a cent always goes up. */
    public static BigDecimal cents(double usd) {
        return BigDecimal.valueOf(usd).setScale(8, RoundingMode.HALF_UP).setScale(2, RoundingMode.HALF_UP);
    }

    /** {@code 330 B – 2.2 KiB}, or {@code 4.6 KiB → ∞}. */
    public static String span(String typical, String max) {
        return typical.equals(max) ? typical : typical + (max.equals(UNBOUNDED) ? " → " : " – ") + max;
    }

    private static String scaled(double value, int step, List<String> units) {
        if (!Double.isFinite(value)) {
            return UNBOUNDED;
        }
        double rest = value;
        int unit = 0;
        while (Math.rint(Math.abs(rest)) >= step && unit < units.size() - 1) {
            rest /= step;
            unit++;
        }
        if (rest == (int) rest) {
            return number(rest) + units.get(unit);
        }
        return grouped(BigDecimal.valueOf(rest).setScale(Math.abs(rest) < 100 ? 1 : 0, RoundingMode.HALF_UP))
                + units.get(unit);
    }

    private static String grouped(BigDecimal value) {
        return grouped(value.stripTrailingZeros().toPlainString());
    }

    // By hand, since every analysis writes thousands of these and a Formatter costs more than the rest of it.
    private static String grouped(String digits) {
        StringBuilder text = new StringBuilder(digits);
        int point = text.indexOf(".");
        int firstDigit = digits.startsWith("-") ? 1 : 0;
        for (int at = (point < 0 ? text.length() : point) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
