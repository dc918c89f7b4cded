package dev.firedraft.analysis.cost;

import dev.firedraft.amount.Guesses;
import dev.firedraft.firestore.Edition;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One month of 30 days, after the free tier. */
public record Bill(Edition edition, List<Line> lines) {
    public static final int DAYS = 30;
    /** Marks a figure that rests on a stand-in price. */
    public static final String PROVISIONAL = "≈";
    /** Keeps a line a number when a model's amounts multiply past what a double holds. */
    static final double MAX_USD = 1e100;

    static final String ENDLESS = "triggers that set themselves off without end";

    public enum Kind {
        READS("Reads"),
        REALTIME("Real-time updates"),
        WRITES("Writes"),
        DELETES("Deletes"),
        STORAGE("Storage"),
        NETWORK("Network"),
        TRIGGERS("Triggers"),
        POINT_IN_TIME_RECOVERY("Point-in-time recovery"),
        BACKUPS("Backups");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /**
     * One kind of charge.
     *
     * @param usd rounded to cents
     * @param arithmetic how it comes about, without its result
     * @param caveat why its price is in doubt, and what to enter; empty when it is not
     */
    public record Line(Kind kind, double usd, String arithmetic, String caveat, Guesses guesses) {
        /** Its dollars, marked if guessed or provisional. */
        public String shown() {
            return Bill.shown(usd, guesses, !caveat.isEmpty());
        }

        public String describe() {
            return kind.label() + ": " + arithmetic + " = " + guesses.mark(Figures.usd(usd));
        }
    }

    public double total() {
        return Figures.inCents(lines.stream().mapToDouble(Line::usd).sum());
    }

    /** The bill of a design whose triggers never stop: it has no bound. */
    public Bill endless() {
        UnaryOperator<Line> unbounded = line -> line.kind() == Kind.NETWORK || line.kind() == Kind.DELETES
                ? line
                : new Line(line.kind(), Double.POSITIVE_INFINITY, ENDLESS, "", Guesses.NONE);
        return new Bill(edition, Lists.map(lines, unbounded));
    }

    /** What either of two bills has a line for. */
    public static List<Kind> kindsOf(Bill one, Bill other) {
        return Lists.filter(
                List.of(Kind.values()),
                kind -> one.line(kind).isPresent() || other.line(kind).isPresent());
    }

    public double usd(Kind kind) {
        return line(kind).map(Line::usd).orElse(0.0);
    }

    public Optional<Line> line(Kind kind) {
        return Lists.first(lines, line -> line.kind() == kind);
    }

    /** A line's dollars, marked if guessed or provisional; a dash for a kind that this edition does not bill. */
    public String shown(Kind kind) {
        return line(kind).map(Line::shown).orElse("–");
    }

    public String shownTotal() {
        return shown(total(), guesses(), !caveats().isEmpty());
    }

    public Guesses guesses() {
        return Guesses.of(lines, Line::guesses);
    }

    static String shown(double usd, Guesses guesses, boolean provisional) {
        return Double.isFinite(usd)
                ? (provisional ? PROVISIONAL + " " : "") + guesses.mark(Figures.usd(usd))
                : Figures.usd(usd);
    }

    /** Why the total cannot yet be budgeted on; empty when every price in it is verified or the user's own. */
    public List<String> caveats() {
        return Lists.distinct(Lists.filter(Lists.map(lines, Line::caveat), caveat -> !caveat.isEmpty()));
    }
}
