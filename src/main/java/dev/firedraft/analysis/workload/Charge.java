package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a step costs something, for one call of its pattern.
 *
 * @param collection whose documents are read or written
 * @param arithmetic how the figure comes about, without its result: {@code 20 × 1 users document}
 * @param unitArithmetic the same for the Enterprise edition's units
 * @param fields those that a write changes; empty when it is the whole document
 * @param values what a step says that it writes
 * @param ownerDepth where only a document's own user makes the write, the depth of the highest document in its path
 *     that is that user's; else 0
 * @param trigger the one whose invocations it counts; null for any other charge
 * @param echo for a write of copies or feed entries, what they repeat; null for any other charge
 */
@RecordBuilder
public record Charge(
        Cause cause,
        PathTemplate collection,
        String arithmetic,
        String unitArithmetic,
        Usage typical,
        Usage worst,
        Change change,
        List<FieldPath> fields,
        List<Assignment> values,
        int ownerDepth,
        @Nullable Trigger trigger,
        @Nullable Echo echo)
        implements ChargeBuilder.With {

    /**
     * One write of a document of {@code origin} is repeated once in each of so many {@code copies}.
     *
     * @param byOwner whether only that document's own user makes the write
     */
    public record Echo(PathTemplate origin, double copies, boolean byOwner) {}

    public enum Cause {
        /** The documents that the step itself asks for or writes. */
        STEP,
        OFFSET,
        INDEX_ENTRIES,
        RULES,
        LISTENER,
        SHARDS,
        COUNTER,
        COPY,
        FAN_OUT,
        /** The document that claims a unique value. */
        CLAIM,
        /** What a trigger reads and writes to stay right when an event comes twice or late. */
        GUARD,
        TTL;

        /** Whether the model's declarations cause it, not the step as typed. */
        public boolean isDerived() {
            return this == SHARDS
                    || this == COUNTER
                    || this == COPY
                    || this == FAN_OUT
                    || this == CLAIM
                    || this == GUARD;
        }
    }

    public enum Change {
        NONE,
        CREATE,
        UPDATE,
        /** A set, which may create the document or replace it, and is charged with what either would set off. */
        SET,
        DELETE;

        public boolean creates() {
            return this == CREATE || this == SET;
        }

        public boolean updates() {
            return this == UPDATE || this == SET;
        }
    }

    /** Whether it is a write to {@code written} after which a document that existed may have another value in a field. */
    public boolean alters(CollectionDef written, FieldPath field) {
        return new DocumentChange(written, change, fields).alters(field);
    }

    /** What a step's values set a field to. */
    static Optional<Value> stated(List<Assignment> values, FieldPath field) {
        return Lists.first(values, given -> given.field().equals(field) && given.transform() == Transform.SET)
                .map(Assignment::value);
    }

    /** So many times over, saying so. */
    Charge repeated(Extent runs) {
        Charge scaled = scaled(runs);
        if (runs.typical() == 1) {
            return scaled;
        }
        String times = Figures.number(runs.typical()) + " × ";
        return scaled.withArithmetic(times + arithmetic).withUnitArithmetic(times + unitArithmetic);
    }

    Charge scaled(Extent runs) {
        return withTypical(typical.times(runs)).withWorst(worst.times(runs.max()));
    }

    /** {@code 20 × 1 users document = 20 reads}. */
    public String describe() {
        return arithmetic + " = " + typical.describe();
    }

    /** In the Enterprise edition's units; empty for what only the Standard edition bills by itself, such as an offset. */
    public Optional<String> describeUnits() {
        return Optional.of(typical.describeUnits())
                .filter(units -> !units.isEmpty())
                .map(units -> unitArithmetic + " = " + units);
    }
}
