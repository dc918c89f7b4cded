package dev.firedraft.importer.sql.design;

import static dev.firedraft.importer.sql.design.TableRoles.row;

import dev.firedraft.importer.sql.design.Concern.Answer;
import dev.firedraft.importer.sql.design.Evidence.Use;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Proposes answers: from the statements where there are any on that table, and else from its keys, names and rows. */
final class Proposals {
    /** The share of a table's reads that a design has to serve well. */
    private static final double NOTABLE = 0.1;

    private static final double MOST = 0.5;
    private static final int FEW_ROWS = 100;
    private static final int COLUMNS_OF_COPY = 4;
    private static final Set<String> PARTS =
            Set.of("line", "item", "detail", "position", "option", "variant", "translation", "setting");
    private final TableRoles roles;
    private final SqlSchema schema;
    private final Evidence evidence;

    Proposals(TableRoles roles, List<AppQuery> queries) {
        this.roles = roles;
        schema = roles.schema();
        evidence = new Evidence(schema, queries);
    }

    Answer answer(ForeignKey key, Concern question) {
        boolean owned = roles.owns(key);
        return switch (question) {
            case READ_TOGETHER -> owned ? shownWithParent(key) : parentShown(key);
            case UPDATED_ALONE -> owned ? childChanges(key) : parentChanges(key);
            case GROWS -> owned ? childrenGrow(key) : asValue(key, false);
            case QUERIED_ALONE -> owned ? childSought(key) : parentSought(key);
        };
    }
    /** What the statements show of the parent, if that is little, or its name where no statement tells. */
    List<String> copied(ForeignKey key) {
        Table parent = schema.table(key.parent());
        List<Use> reads = reads(key.child());
        List<String> small = roles.data(parent).stream()
                .filter(column ->
                        column.shape().indexed() && column.type() != FieldType.MAP && column.type() != FieldType.ARRAY)
                .map(Column::name)
                .toList();
        List<String> shown = reads.stream()
                .filter(use -> use.perDay() >= NOTABLE * NOTABLE * Evidence.calls(reads))
                .map(use -> shown(use, key))
                .filter(columns -> columns.size() <= COLUMNS_OF_COPY && small.containsAll(columns))
                .flatMap(List::stream)
                .distinct()
                .limit(COLUMNS_OF_COPY)
                .toList();
        return (shown.isEmpty() ? roles.labels(parent) : shown)
                .stream()
                        .filter(column -> !parent.primaryKey().equals(List.of(column)))
                        .toList();
    }
    /** The parent's columns, its id aside, that a statement looks up through this key and goes no further. */
    private List<String> shown(Use use, ForeignKey key) {
        List<String> id = schema.table(key.parent()).primaryKey();
        AppQuery query = use.query();
        Source parent = use.link(key).map(Joined::parent).orElse(null);
        return parent != null && query.endsAt(parent) && !query.fixed(parent).containsAll(id)
                ? Lists.filter(query.needs(parent), column -> !id.contains(column))
                : List.of();
    }

    private Answer shownWithParent(ForeignKey key) {
        if (!reads(key.child()).isEmpty()) {
            return Evidence.weigh(
                    reads(key.child()),
                    use -> use.link(key).isPresent() || evidence.startsAtParent(use, key),
                    MOST,
                    "reads them with their " + row(key.parent()));
        }
        return roles.belonging(key)
                .map(why -> new Answer(true, why))
                .orElse(new Answer(false, "The key only points at the " + row(key.parent()) + "."));
    }

    private Answer childChanges(ForeignKey key) {
        List<Use> updates = evidence.of(key.child(), AppQuery.Verb.UPDATE);
        if (!updates.isEmpty()) {
            return new Answer(true, Evidence.busiest(updates) + " updates them.");
        }
        Optional<Column> status = Lists.first(
                schema.table(key.child()).columns(),
                column -> Spelling.words(column.name()).contains("status"));
        if (status.isPresent()) {
            return new Answer(true, "Each has its own " + status.get().name() + ".");
        }
        return roles.belonging(key).isPresent()
                ? new Answer(
                        false, "They look like parts of the " + row(key.parent()) + ", and no statement updates them.")
                : new Answer(true, "Each looks like a record of its own.");
    }

    private Answer childrenGrow(ForeignKey key) {
        long most = roles.mostPerParent(key);
        String seen = "One " + row(key.parent()) + " has up to " + Figures.number((double) most) + " in the dump.";
        if (roles.isOneToOne(key)) {
            return new Answer(false, "The key is unique, so there is one at most.");
        }
        if (most > FEW_ROWS) {
            return new Answer(true, seen);
        }
        if (roles.partner(key).filter(other -> roles.isValue(other.parent())).isPresent()) {
            return new Answer(false, "They are picked from a short list.");
        }
        if (PARTS.contains(Spelling.last(Spelling.rowWords(key.child())))
                && roles.belonging(key).isPresent()) {
            return new Answer(false, most > 0 ? seen : "Its name suggests a short list.");
        }
        return new Answer(
                true,
                date(key)
                        .map(column -> "Each has its own " + column.name() + ", so they pile up over time.")
                        .orElse("Nothing bounds their number."));
    }

    private Answer childSought(ForeignKey key) {
        if (!reads(key.child()).isEmpty()) {
            return Evidence.weigh(
                    reads(key.child()),
                    use -> !evidence.startsAtParent(use, key),
                    NOTABLE,
                    "looks for them without their " + row(key.parent()));
        }
        if (roles.partner(key).isPresent()
                && Lists.all(roles.data(schema.table(key.child())), column -> column.type() == FieldType.TIMESTAMP)) {
            return new Answer(true, "Pairs are usually asked for from both sides.");
        }
        return roles.belonging(key)
                .or(() ->
                        date(key).map(column -> "Dated records are usually listed for one " + row(key.parent()) + "."))
                .map(why -> new Answer(false, why))
                .orElse(new Answer(true, "Each has an identity of its own."));
    }

    /** Whether rows that could have been nested are listed with something of their parent. */
    boolean showsParent(ForeignKey key) {
        return parentShown(key).yes();
    }

    private Answer parentShown(ForeignKey key) {
        if (roles.isValue(key.parent())) {
            return asValue(key, true);
        }
        if (!reads(key.child()).isEmpty()) {
            List<String> copied = copied(key);
            return Evidence.weigh(
                    reads(key.child()),
                    use -> !shown(use, key).isEmpty() && copied.containsAll(shown(use, key)),
                    NOTABLE,
                    "joins the " + row(key.parent()) + " for only a few columns");
        }
        List<String> labels = roles.labels(schema.table(key.parent()));
        if (key.child().equals(key.parent())) {
            return new Answer(false, "The key only links rows of one table.");
        }
        return labels.isEmpty()
                ? new Answer(false, key.parent() + " has no name or title to show.")
                : new Answer(true, "A list would show its " + String.join(" and ", labels) + ".");
    }

    private Answer parentChanges(ForeignKey key) {
        List<String> copied = copied(key);
        List<Use> updates = Lists.filter(
                evidence.of(key.parent(), AppQuery.Verb.UPDATE),
                use -> roles.isValue(key.parent())
                        || use.query().columns().stream().anyMatch(ref -> copied.contains(ref.column())));
        if (!updates.isEmpty()) {
            return new Answer(true, Evidence.busiest(updates) + " updates it.");
        }
        return roles.isValue(key.parent())
                        || roles.labels(schema.table(key.parent())).containsAll(copied)
                ? new Answer(false, "Names seldom change, and no statement updates it.")
                : new Answer(true, "More than a name is shown: " + String.join(", ", copied) + ".");
    }

    private Answer parentSought(ForeignKey key) {
        List<Use> own = Lists.filter(
                reads(key.parent()),
                use -> use.query().sources().size() == 1 || (use.drives() && !roles.isValue(key.parent())));
        return own.isEmpty()
                ? asValue(key, false)
                : new Answer(true, Evidence.busiest(own) + " starts from " + key.parent() + ".");
    }

    private Answer asValue(ForeignKey key, boolean ifValue) {
        return roles.isValue(key.parent())
                ? new Answer(ifValue, key.parent() + " looks like a fixed list or a value.")
                : new Answer(!ifValue, "Each " + row(key.parent()) + " looks like a record of its own.");
    }

    private Optional<Column> date(ForeignKey key) {
        return Lists.first(
                roles.data(schema.table(key.child())),
                column -> column.type() == FieldType.TIMESTAMP && !column.nullable());
    }

    private List<Use> reads(String table) {
        return evidence.of(table, AppQuery.Verb.SELECT);
    }
}
