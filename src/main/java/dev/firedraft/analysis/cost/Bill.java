package dev.firedraft.analysis.cost;

import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.firestore.Edition;
import dev.firedraft.lists.Lists;
import java.util.List;
import java.util.Optional;

/** One month of 30 days, after the free tier. */
public record Bill(Edition edition, List<Line> lines) {
    public static final int DAYS = 30;
    /** Marks a figure that rests on a stand-in price, or lacks one. */
    public static final String PROVISIONAL = "≈";
    /** Keeps a line a number when a model's amounts multiply past what a double holds. */
    static final double MAX_USD = 1e100;

    public enum Kind {
        READS("Reads"),
        REALTIME("Real-time updates"),
        WRITES("Writes"),
        DELETES("Deletes"),
        STORAGE("Storage"),
        NETWORK("Network"),
        TRIGGERS("Triggers");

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
    public record Line(Kind kind, double usd, String arithmetic, String caveat) {
        public String describe() {
            return kind.label() + ": " + arithmetic + " = " + Figures.usd(usd);
        }
    }

    public double total() {
        return Figures.cents(lines.stream().mapToDouble(Line::usd).sum()).doubleValue();
    }

    public double usd(Kind kind) {
        return line(kind).map(Line::usd).orElse(0.0);
    }

    public Optional<Line> line(Kind kind) {
        return Lists.first(lines, line -> line.kind() == kind);
    }

    /** A line's dollars, marked if provisional; a dash for a kind that this edition does not bill. */
    public String shown(Kind kind) {
        return line(kind)
                .map(line -> (line.caveat().isEmpty() ? "" : PROVISIONAL + " ") + Figures.usd(line.usd()))
                .orElse("–");
    }

    public String shownTotal() {
        return (caveats().isEmpty() ? "" : PROVISIONAL + " ") + Figures.usd(total());
    }

    /** Why the total cannot yet be budgeted on; empty when every price in it is verified or the user's own. */
    public List<String> caveats() {
        return lines.stream()
                .map(Line::caveat)
                .filter(caveat -> !caveat.isEmpty())
                .distinct()
                .toList();
    }
}
