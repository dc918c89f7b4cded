package dev.firedraft.importer.sql.design;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.importer.sql.query.WherePart;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The screens that keys suggest, so that two designs can be compared where the application's statements are not given. */
public final class Screens {
    public static final int CALLS_A_DAY = 10_000;
    public static final Variable CALLS = new Variable("callsPerScreen", Amount.of(CALLS_A_DAY));
    public static final int MOST = 40;
    private static final int PAGE = 20;
    private static final int MOST_JOINS = 12;
    private final TableRoles roles;
    private final List<Source> sources = new ArrayList<>();
    private final List<Joined> links = new ArrayList<>();
    private final List<Source.Ref> columns = new ArrayList<>();

    private Screens(TableRoles roles) {
        this.roles = roles;
    }

    public static List<AppQuery> of(TableRoles roles) {
        SqlSchema schema = roles.schema();
        Set<String> names = new HashSet<>();
        return schema.tables().stream()
                .filter(table -> !roles.isValue(table.name())
                        && !schema.keysOf(table.name()).isEmpty())
                .map(table -> new Screens(roles).screen(table))
                .map(query -> query.withName(Names.unique(query.name(), " ", name -> !names.add(name))))
                .limit(MOST)
                .toList();
    }

    private AppQuery screen(Table table) {
        Source main = add(table.name());
        showAll(main);
        showParents(main);
        Optional<ForeignKey> owner = Lists.first(roles.schema().keysOf(table.name()), roles::owns);
        String name = "List " + TableRoles.rows(table.name());
        List<WherePart> where = List.of();
        if (owner.isPresent()) {
            ForeignKey key = owner.get();
            boolean part =
                    roles.belonging(key).isPresent() && !key.parentColumns().isEmpty();
            Source known = part ? add(key.parent()) : main;
            if (part) {
                links.add(new Joined(main, known, key));
                showAll(known);
            }
            String parent = TableRoles.row(key.parent());
            List<String> rows = Spelling.plural(Spelling.rowWords(table.name()));
            String parts = String.join(" ", Spelling.after(Spelling.rowWords(key.parent()), rows));
            name = part ? "Open one " + parent + " with its " + parts : name + " of one " + parent;
            where = Lists.map(
                    part ? key.parentColumns() : key.columns(),
                    column -> new WherePart.Test(
                            known.ref(column), Operator.EQUAL, new Value.Parameter(Spelling.camel(column))));
        }
        return AppQuery.of(AppQuery.Verb.SELECT, sources)
                .withName(name)
                .withSql("Assumed from the keys.")
                .withPerDay(new Amount(CALLS.name()))
                .withLinks(List.copyOf(links))
                .withColumns(List.copyOf(columns))
                .withWhere(where)
                .withLimit(Amount.of(PAGE));
    }
    /** A row is shown with the names of what it points at, and with the whole of a value such as an address. */
    private void showParents(Source child) {
        for (ForeignKey key : roles.schema().keysOf(child.table())) {
            Table table = roles.schema().table(key.parent());
            List<String> shown = roles.isValue(table.name())
                    ? Lists.map(roles.data(table), column -> column.name())
                    : roles.labels(table);
            if (!roles.owns(key)
                    && !shown.isEmpty()
                    && !key.parent().equals(key.child())
                    && links.size() < MOST_JOINS) {
                Source parent = add(table.name());
                links.add(new Joined(child, parent, key));
                shown.forEach(column -> columns.add(parent.ref(column)));
                if (roles.isValue(table.name())) {
                    showParents(parent);
                }
            }
        }
    }

    private void showAll(Source source) {
        roles.schema().table(source.table()).columns().forEach(column -> columns.add(source.ref(column.name())));
    }

    private Source add(String table) {
        Source source = new Source("t" + sources.size(), table);
        sources.add(source);
        return source;
    }
}
