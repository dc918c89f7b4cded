package dev.firedraft.refactor;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** Pieces of sentences that findings and fixes share. */
public final class Phrases {
    private static final int NAMED = 3;

    private Phrases() {}

    /** {@code 40 documents}, {@code 40 documents (5,000 at worst)} or {@code 40 documents (with no upper bound)}. */
    public static String count(Extent extent, String singular) {
        String typical = Figures.count(extent.typical(), singular);
        if (!extent.isBounded()) {
            return typical + " (with no upper bound)";
        }
        return extent.max() > extent.typical() ? typical + " (" + Figures.number(extent.max()) + " at worst)" : typical;
    }

    /** What so much usage in each call of a step's pattern comes to: {@code $4.80 a month}. */
    public static String monthly(Analysis analysis, StepRef ref, Usage perCall) {
        return Figures.usd(
                        analysis.pricing().monthlyUsd(perCall.times(ref.owner().perDay()))) + " a month";
    }

    /** {@code name and photoURL}, or {@code 7 fields}. */
    public static String fields(List<FieldPath> fields) {
        if (fields.size() > NAMED) {
            return fields.size() + " fields";
        }
        List<String> names = Lists.map(fields, FieldPath::toString);
        int last = names.size() - 1;
        return last < 1
                ? String.join("", names)
                : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }
}
