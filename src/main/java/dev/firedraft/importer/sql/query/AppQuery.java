package dev.firedraft.importer.sql.query;

import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement of the application.
 *
 * @param links joins, which form no circle
 * @param columns those that it returns, or that it changes
 * @param readsAll whether it groups or sorts in a way that needs every matching row, whatever its limit
 * @param caveats what Firestore cannot do in any design, as sentences
 */
@RecordBuilder
public record AppQuery(
        String name,
        String sql,
        @Nullable Amount perDay,
        Verb verb,
        List<Source> sources,
        List<Joined> links,
        List<Source.Ref> columns,
        List<WherePart> where,
        List<Sorting> order,
        @Nullable Amount limit,
        @Nullable Amount offset,
        List<Total> totals,
        boolean readsAll,
        List<String> caveats)
        implements AppQueryBuilder.With {
    public enum Verb {
        SELECT,
        INSERT,
        UPDATE,
        DELETE
    }

    public record Sorting(Source.Ref ref, Direction direction) {}
    /** A count has no column. */
    public record Total(Aggregation.Kind kind, Source.@Nullable Ref ref) {}

    public static AppQuery of(Verb verb, List<Source> sources) {
        return new AppQuery(
                "",
                "",
                null,
                verb,
                List.copyOf(sources),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                List.of(),
                false,
                List.of());
    }
    /** The columns of a source that it returns, filters, sorts or adds up. */
    public List<String> needs(Source source) {
        return Stream.of(
                        columns.stream(),
                        where.stream().flatMap(WherePart::refs),
                        order.stream().map(Sorting::ref),
                        totals.stream().flatMap(total -> Stream.ofNullable(total.ref())))
                .flatMap(refs -> refs)
                .filter(ref -> ref.source().equals(source))
                .map(Source.Ref::column)
                .distinct()
                .toList();
    }
    /** The columns of a source that must equal one value. */
    public List<String> fixed(Source source) {
        return Lists.ofType(where, WherePart.Test.class).stream()
                .filter(test -> test.operator() == Operator.EQUAL && !(test.value() instanceof Value.Null))
                .filter(test -> test.ref().source().equals(source))
                .map(test -> test.ref().column())
                .toList();
    }
    /** Whether only one join leads to this source, so that the statement goes no further from it. */
    public boolean endsAt(Source source) {
        return links.stream().filter(link -> link.touches(source)).count() == 1;
    }
    /** Where reading starts: the first of the sources that are narrowed the most. */
    public Source driver(SqlSchema schema) {
        return Collections.max(sources, Comparator.comparingInt(source -> narrowing(source, schema)));
    }

    private int narrowing(Source source, SqlSchema schema) {
        Table table = schema.table(source.table());
        List<String> fixed = fixed(source);
        List<Boolean> strongestFirst = List.of(
                table.isUniqueBy(fixed),
                Lists.any(schema.keysOf(table.name()), key -> fixed.containsAll(key.columns())),
                !fixed.isEmpty(),
                where.stream()
                        .filter(condition -> !(condition instanceof WherePart.Opaque))
                        .flatMap(WherePart::refs)
                        .anyMatch(ref -> ref.source().equals(source)),
                Lists.any(order, sorting -> sorting.ref().source().equals(source)),
                true);
        return -strongestFirst.indexOf(true);
    }
}
