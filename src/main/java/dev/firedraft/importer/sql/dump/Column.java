package dev.firedraft.importer.sql.dump;

import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;

/**
 * A column.
 *
 * @param shape a field without a name, of the type and size that the column declares
 */
public record Column(String name, Field shape, boolean nullable, Seen seen) {
    public FieldType type() {
        return shape.type();
    }

    /**
     * What the dump's rows hold, nulls aside.
     *
     * @param distinct 0 where there were too many to count
     * @param commonest how many rows share one value at most, among the values that were counted
     */
    public record Seen(long values, long bytes, long longest, long distinct, long commonest) {}
}
