package dev.firedraft.importer.sql.dump;

import dev.firedraft.support.Lists;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table, with its partitions.
 *
 * @param name unique in any case: it has its schema before it where two tables would otherwise share it
 * @param indexes the columns of each index that is not unique
 * @param rows how many the dump holds
 * @param complete false where some columns could not be read
 * @param otherChecks the tests of its CHECKs that the columns' shapes do not say in full
 */
public record Table(
        String name,
        List<Column> columns,
        List<String> primaryKey,
        List<List<String>> uniqueKeys,
        List<List<String>> indexes,
        long rows,
        boolean complete,
        String comment,
        List<String> otherChecks) {
    public Optional<Column> find(String column) {
        return Lists.first(columns, each -> each.name().equalsIgnoreCase(column));
    }

    public Column column(String column) {
        return find(column).orElseThrow();
    }

    /** Whether no two rows agree in all of these columns. */
    public boolean isUniqueBy(Collection<String> names) {
        return Stream.concat(Stream.of(primaryKey), uniqueKeys.stream())
                .anyMatch(key -> !key.isEmpty() && names.containsAll(key));
    }
}
