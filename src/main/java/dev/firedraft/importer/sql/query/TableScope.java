package dev.firedraft.importer.sql.query;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.text.Parser;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import org.apache.commons.lang3.StringUtils;

/** The tables of one statement, and what its names mean among them. */
final class TableScope {
    static final int MAX_SOURCES = 20;
    private static final int EXCERPT = 60;
    private static final Set<String> NOT_COLUMNS = Set.of(
            "sysdate", "systimestamp", "current_user", "localtimestamp", "rownum", "default", "day", "month", "year");
    /** What an expression is made of. */
    record Contents(List<Source.Ref> refs, boolean hasSubquery) {
        boolean isConstant() {
            return refs.isEmpty() && !hasSubquery;
        }
    }

    final SqlSchema schema;
    final List<Source> sources = new ArrayList<>();
    final Set<String> caveats = new LinkedHashSet<>();

    TableScope(SqlSchema schema) {
        this.schema = schema;
    }

    Source add(FromItem item) throws Unreadable {
        if (!(item instanceof net.sf.jsqlparser.schema.Table named)) {
            throw new Unreadable("it reads from a subquery or a function, which Firestore cannot do");
        }
        String name = Parser.unquoted(named.getName());
        Table table = schema.find(Parser.unquoted(requireNonNullElse(named.getSchemaName(), "")) + "." + name)
                .or(() -> schema.find(name))
                .orElseThrow(() -> new Unreadable("the dump has no table " + name));
        Alias alias = named.getAlias();
        Source source = new Source(alias == null ? name : Parser.unquoted(alias.getName()), table.name());
        if (sources.size() == MAX_SOURCES) {
            throw new Unreadable("it joins more than " + MAX_SOURCES + " tables");
        }
        if (find(source.alias()).isPresent()) {
            throw new Unreadable("two of its tables are called " + source.alias());
        }
        sources.add(source);
        return source;
    }

    Optional<Source> find(String alias) {
        return Lists.first(sources, source -> source.alias().equalsIgnoreCase(Parser.unquoted(alias)));
    }

    Table table(Source source) {
        return schema.table(source.table());
    }

    List<Source.Ref> allOf(Source source) {
        return Lists.map(table(source).columns(), column -> source.ref(column.name()));
    }

    Optional<Source.Ref> ref(Source source, String column) {
        return table(source).find(Parser.unquoted(column)).map(found -> source.ref(found.name()));
    }
    /** Empty unless the expression is a column and no more. */
    Optional<Source.Ref> ref(Expression expression) {
        if (!(expression instanceof Column column)) {
            return Optional.empty();
        }
        String table = column.getTableName();
        List<Source> candidates = table == null ? sources : find(table).stream().toList();
        return Lists.firstFound(candidates, source -> ref(source, column.getColumnName()));
    }

    Contents contents(Expression expression) throws Unreadable {
        List<Column> columns = new ArrayList<>();
        List<Select> subqueries = new ArrayList<>();
        var collector = new ExpressionVisitorAdapter<Boolean>() {
            @Override
            public <S> Boolean visit(Column column, S context) {
                return columns.add(column);
            }

            @Override
            public <S> Boolean visit(Select select, S context) {
                return subqueries.add(select);
            }

            @Override
            public <S> Boolean visit(ParenthesedSelect select, S context) {
                return subqueries.add(select);
            }
        };
        expression.accept(collector, this);
        List<Source.Ref> refs = new ArrayList<>();
        for (Column column : columns) {
            if (ref(column).isPresent()
                    || !NOT_COLUMNS.contains(column.getColumnName().toLowerCase(Locale.ROOT))) {
                refs.add(ref(column).orElseThrow(() -> new Unreadable("its tables have no column " + column)));
            }
        }
        if (!subqueries.isEmpty()) {
            caveats.add("Firestore has no subqueries. The app must run " + excerpt(subqueries.get(0))
                    + " by itself, and those reads are not counted.");
        }
        return new Contents(refs, !subqueries.isEmpty());
    }

    static String excerpt(Expression expression) {
        return StringUtils.abbreviate(expression.toString(), "…", EXCERPT);
    }
}
