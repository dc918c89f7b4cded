package dev.firedraft.refactor;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Spread;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arithmetic on amounts as they are written, so that a rewritten count still follows its variables in every scenario. */
public final class AmountArithmetic {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?");
    private static final Pattern PRODUCT = Pattern.compile("[^-+]*");
    private static final Pattern TERM = Pattern.compile("[^-+*/]*");
    private static final Amount ONE = Amount.of(1);

    private AmountArithmetic() {}

    public static Amount of(double value) {
        return new Amount(BigDecimal.valueOf(Math.min(value, 1e18))
                .round(new MathContext(12))
                .stripTrailingZeros()
                .toPlainString());
    }

    public static Spread of(Extent extent) {
        Spread.Worst worst = extent.isBounded() ? new Spread.Estimate(of(extent.max())) : new Spread.Unbounded();
        return new Spread(of(extent.typical()), extent.max() == extent.typical() ? null : worst, null);
    }

    public static Amount product(Amount a, Amount b) {
        if (a.equals(ONE) || b.equals(ONE)) {
            return a.equals(ONE) ? b : a;
        }
        return isNumber(a) && isNumber(b)
                ? of(number(a) * number(b))
                : new Amount(grouped(a, PRODUCT) + " * " + grouped(b, PRODUCT));
    }

    /** Null stands for once. */
    public static @Nullable Amount times(@Nullable Amount a, @Nullable Amount b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return product(a, b);
    }

    public static Amount quotient(Amount a, Amount b) {
        if (b.equals(ONE)) {
            return a;
        }
        double exact = isNumber(a) && isNumber(b) ? number(a) / number(b) : Double.NaN;
        return Double.isFinite(exact) && exact == Math.rint(exact)
                ? of(exact)
                : new Amount(grouped(a, PRODUCT) + " / " + grouped(b, TERM));
    }

    /** Null stands for none. */
    public static @Nullable Amount sum(@Nullable Amount a, @Nullable Amount b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return isNumber(a) && isNumber(b) ? of(number(a) + number(b)) : new Amount(a.text() + " + " + b.text());
    }

    public static Amount lessOne(Amount amount) {
        return isNumber(amount) ? of(Math.max(0, number(amount) - 1)) : new Amount("max(0, " + amount.text() + " - 1)");
    }

    /** Arrays and collections have different defaults, so a spread that changes sides spells its mean out. */
    public static Spread stated(Spread spread, Extent assumed) {
        return spread.typical() == null ? spread.withTypical(of(assumed.typical())) : spread;
    }

    public static Spread perParent(Analysis analysis, CollectionDef collection) {
        return stated(collection.count(), analysis.storage().population().perParent(collection));
    }

    /** What {@link #perParent} gives, as a count of documents that no rule enforces. */
    public static Spread countPerParent(Analysis analysis, CollectionDef collection) {
        return unenforced(perParent(analysis, collection));
    }

    public static Amount typicalPerParent(Analysis analysis, CollectionDef collection) {
        return typical(perParent(analysis, collection));
    }

    public static Amount typical(Spread stated) {
        return requireNonNullElse(stated.typical(), ONE);
    }

    /** Rules can limit the length of an array, but not the number of documents. */
    public static Spread unenforced(Spread spread) {
        return (spread.worst() instanceof Spread.Limit limit
                        ? spread.withWorst(new Spread.Estimate(Amount.of(limit.value())))
                        : spread)
                .withMin(null);
    }

    /** The mean and the growth of one of several equal shares. Its worst case may still be the whole. */
    public static Spread share(Spread spread, Amount shares) {
        Amount typical = spread.typical();
        Amount growth = spread.growthPerDay();
        return new Spread(
                typical == null ? null : quotient(typical, shares),
                spread.worst(),
                growth == null ? null : quotient(growth, shares));
    }

    /** A collection's documents in the whole database. One parent may be at its worst, but not all of them. */
    public static Spread inAll(Analysis analysis, PathTemplate path) {
        Spread each = analysis.catalog()
                .document(path)
                .filter(found -> found.path().isSingleDocument() == path.isSingleDocument())
                .map(found -> unenforced(perParent(analysis, found)))
                .orElseGet(() -> of(analysis.storage().population().under(path, path.depth() - 1)));
        if (path.depth() == 1) {
            return each;
        }
        Spread parents = inAll(analysis, path.parentDocument().orElseThrow());
        Amount newParents = parents.growthPerDay();
        Amount newChildren = each.growthPerDay();
        Amount growth = sum(
                newParents == null ? null : product(newParents, typical(each)),
                newChildren == null ? null : product(typical(parents), newChildren));
        Spread.Worst worst = each.worst() instanceof Spread.Unbounded ? each.worst() : parents.worst();
        if (newChildren != null
                && each.worst() instanceof Spread.Estimate full
                && newParents == null
                && worst == null) {
            worst = new Spread.Estimate(product(typical(parents), full.max()));
        } else if (worst instanceof Spread.Estimate most) {
            worst = new Spread.Estimate(product(most.max(), typical(each)));
        }
        return new Spread(product(typical(parents), typical(each)), worst, growth);
    }

    private static double number(Amount amount) {
        return Double.parseDouble(amount.text());
    }

    private static boolean isNumber(Amount amount) {
        return NUMBER.matcher(amount.text()).matches();
    }

    private static String grouped(Amount amount, Pattern bare) {
        return bare.matcher(amount.text()).matches() ? amount.text() : "(" + amount.text() + ")";
    }
}
