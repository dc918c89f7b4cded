package dev.firedraft.importer.sql.build;

import dev.firedraft.importer.Measured;
import dev.firedraft.importer.sql.design.Concern;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.design.TableRoles;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The amounts of a model, from what the dump's rows hold. */
final class MeasuredAmounts {
    /** The worst case of a list that does not grow, where the dump has no rows to tell. */
    private static final int ASSUMED_MOST = 50;

    private static final int USUAL_SIZE = 20;

    private MeasuredAmounts() {}
    /** The column as a field without a name. */
    static Field field(Column column) {
        Field field = column.shape().with(Flag.NULLABLE, column.nullable());
        Column.Seen seen = column.seen();
        if (seen.values() == 0 || !field.allowed().isEmpty()) {
            return field.withSize(within(field.size(), field.size(), 0));
        }
        if (seen.distinct() > 0
                && (field.type() == FieldType.STRING || field.type().isNumber())) {
            field = field.withDistinct(Amount.of(seen.distinct()));
        }
        if (field.type() != FieldType.STRING && field.type() != FieldType.BYTES) {
            return field;
        }
        return field.withSize(within(
                Measured.upTo(Math.round((double) seen.bytes() / seen.values()), seen.longest()),
                field.size(),
                seen.longest()));
    }

    /** A size with the bounds of a CHECK. Those count characters and a limit counts bytes, so it leaves room for the longest row. */
    private static Spread within(Spread size, Spread declared, long longest) {
        if (declared.limit().isEmpty() && declared.min() == null) {
            return size;
        }
        long most = Math.max(longest, declared.limit().orElse(Long.MAX_VALUE));
        Amount typical = size.typical();
        long usual = typical == null ? USUAL_SIZE : Long.parseLong(typical.text());
        Spread bounded = size.withMin(declared.min())
                .withTypical(Amount.of(
                        Math.min(most, Math.max(usual, Objects.requireNonNullElse(declared.min(), 0L)))));
        return declared.limit().isPresent() ? bounded.withWorst(new Spread.Limit(most)) : bounded;
    }
    /** The share of the dump's rows whose key is not null, and so leads to a look-up; null where that is all of them. */
    static @Nullable Amount shareSet(Table child, ForeignKey key) {
        Column column = child.column(key.columns().get(0));
        boolean measured = child.columns().stream().anyMatch(any -> any.seen().values() == child.rows());
        return measured && column.nullable() && column.seen().values() < child.rows()
                ? ratio(column.seen().values(), child.rows())
                : null;
    }

    private static Amount ratio(long part, long whole) {
        return new Amount(BigDecimal.valueOf(part)
                .divide(BigDecimal.valueOf(whole), new MathContext(4))
                .stripTrailingZeros()
                .toPlainString());
    }
    /** How many of the child's rows one parent has. */
    static Spread perParent(Relationship relationship, TableRoles roles) {
        ForeignKey key = relationship.key();
        Amount mean = ratio(roles.size(key.child()), roles.size(key.parent()));
        Spread spread = Spread.NONE.withTypical(mean);
        if (relationship.answer(Concern.GROWS).yes()) {
            return spread.withWorst(new Spread.Unbounded());
        }
        long most = roles.isOneToOne(key) ? 1 : roles.mostPerParent(key);
        return spread.withWorst(new Spread.Estimate(Amount.of(
                Math.max(most > 0 ? most : ASSUMED_MOST, (long) Math.ceil(Double.parseDouble(mean.text()))))));
    }
}
