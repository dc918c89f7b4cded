package dev.firedraft.importer.sql.dump;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.sql.text.Phrase;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.importer.sql.text.Script;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows a dump's statements. Those that say nothing of tables, keys or rows are passed over. */
public final class DumpReader {
    public static final int MAX_TABLES = 2_000;
    private static final int MAX_PROBLEMS = 1_000;
    private static final String[] KINDS_OF_TABLE = {
        "OR", "REPLACE", "GLOBAL", "LOCAL", "UNLOGGED", "VIRTUAL", "FOREIGN", "EXTERNAL"
    };
    private final TableDrafts drafts = new TableDrafts();
    private final SqlTypes types = new SqlTypes();
    private final ColumnMeter.Budget budget = new ColumnMeter.Budget();
    private final Set<List<String>> missed = new HashSet<>();
    private final Set<String> garbled = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();

    private DumpReader() {}

    /** The files are read as one, in this order: the schema comes before its rows. */
    public static SqlSchema read(List<Path> files, Charset encoding) throws FileProblem {
        DumpReader reader = new DumpReader();
        for (Path file : files) {
            Script.read(file, encoding, reader.problems::add, reader::follow);
        }
        if (reader.drafts.size() == 0 && reader.drafts.hasDropped()) {
            throw new FileProblem(
                    files.get(files.size() - 1).toString(),
                    "Every table is dropped again. Leave out the statements that undo the schema.");
        }
        if (reader.drafts.size() == 0) {
            throw new FileProblem(
                    files.get(0).toString(),
                    "There is no CREATE TABLE in it that can be read. Give a dump as plain SQL text, not compressed or in a tool's own format."
                            + Problem.first(reader.problems));
        }
        return reader.drafts.finish(reader.problems);
    }

    private void follow(Script script) throws IOException, FileProblem {
        for (Optional<Phrase> next = script.next(); next.isPresent(); next = script.next()) {
            Phrase statement = next.get();
            if (statement.peek(0).is("CREATE", "ALTER", "DROP", "RENAME", "INSERT", "REPLACE", "COPY", "EXEC")) {
                script.requireNames(statement.rest(), statement.peek(1).is("TABLE", "TYPE", "DOMAIN", "sp_rename"));
            }
            if (statement.skip("CREATE")) {
                create(statement, script);
            } else if (statement.peek(0).is("INSERT", "REPLACE", "COPY")) {
                rows(statement, script);
            } else if (statement.skip("USE")
                    || (statement.skip("SET", "search_path") && statement.next().is("=", "TO"))) {
                drafts.use(statement.peek(0).text());
            } else {
                new Alterations(script, drafts, types).apply(statement);
            }
            if (drafts.size() > MAX_TABLES) {
                throw new FileProblem(
                        script.file(),
                        "There are more than " + Figures.number(MAX_TABLES)
                                + " tables, the most that Firedraft imports. Dump a part of the database.");
            }
            if (problems.size() > MAX_PROBLEMS) {
                throw new FileProblem(
                        script.file(),
                        "More than " + Figures.number(MAX_PROBLEMS) + " parts cannot be read. The first: "
                                + problems.get(0).sentence());
            }
        }
    }

    private void create(Phrase statement, Script script) {
        while (statement.peek(0).is(KINDS_OF_TABLE)) {
            statement.next();
        }
        if (statement.skip("TABLE")) {
            table(statement, script);
        } else if (statement.skipAny("TYPE", "DOMAIN")) {
            type(statement);
        } else if (statement.peek(1).is("TABLE")) {
            script.problem(statement, "This is not a lasting table, and is left out: ");
        } else {
            boolean unique = statement.skip("UNIQUE");
            if (statement.skipPast("INDEX")) {
                statement.skip("CONCURRENTLY");
                statement.skip("IF", "NOT", "EXISTS");
                String name = statement.peek(0).is("ON")
                        ? ""
                        : statement.name().stream().reduce("", (schema, last) -> last);
                statement.skipPast("ON");
                statement.skip("ONLY");
                // A partial index is unique among some rows only.
                TableDraft.Key.Kind kind =
                        unique && !statement.has("WHERE") ? TableDraft.Key.Kind.UNIQUE : TableDraft.Key.Kind.OTHER;
                drafts.find(statement.name())
                        .ifPresent(table -> table.addKey(name, kind, Definitions.columnsIn(statement)));
            }
        }
    }

    private void type(Phrase statement) {
        List<String> name = statement.name();
        if (!name.isEmpty()) {
            statement.skipAny("AS", "FROM");
            types.define(
                    Spelling.last(name),
                    statement.peek(0).isGroup()
                            ? Field.of("", FieldType.MAP).withValues(Field.of("", FieldType.STRING))
                            : types.read(statement));
        }
    }

    private void table(Phrase statement, Script script) {
        statement.skip("IF", "NOT", "EXISTS");
        List<String> name = statement.name();
        if (name.isEmpty() || Spelling.last(name).isBlank()) {
            script.problem(statement, "This table's name cannot be read: ");
            return;
        }
        TableDraft table = drafts.start(name);
        if (table.name.equals("sqlite_sequence") || table.name.startsWith("sqlite_stat")) {
            return;
        }
        if (statement.skip("PARTITION", "OF")) {
            table.partitionOf = drafts.find(statement.name()).orElse(null);
        }
        List<Phrase> definitions = statement.peek(0).isGroup()
                ? statement.next().items()
                : statement.peek(0).is("LIKE") ? List.of(statement) : List.of();
        for (Phrase definition : definitions) {
            if (definition.skip("LIKE")) {
                drafts.find(definition.name()).ifPresent(table::copyColumns);
            } else {
                new Definitions(script, types).read(definition, table);
            }
        }
        if (statement.skip("INHERITS")) {
            for (Phrase parent : statement.next().items()) {
                drafts.find(parent.name()).ifPresent(found -> inherit(table, found));
            }
        }
        Phrase options = new Phrase(statement.rest());
        if (options.skipPast("COMMENT")) {
            options.skip("=");
            table.comment = TableDraft.commentIn(options.peek(0));
        }
        if (script.isDamaged() || (table.names.isEmpty() && table.partitionOf == null)) {
            table.complete = false;
            String why = script.isDamaged()
                    ? "a bracket is left open, or the statement is past a limit."
                    : statement.excerpt();
            script.problem(statement.line(), "The columns of " + table.name + " cannot all be read: " + why);
        }
        drafts.add(table)
                .filter(earlier -> !earlier.names.equals(table.names))
                .ifPresent(earlier -> script.problem(
                        statement.line(),
                        table.name
                                + " is defined again with other columns. This definition replaces the earlier one."));
    }

    /** A child that adds no column is a partition, as PostgreSQL made them before it had the word. */
    private static void inherit(TableDraft table, TableDraft parent) {
        if (parent.names.keySet().containsAll(table.names.keySet())) {
            table.partitionOf = parent;
        }
        table.copyColumns(parent);
    }

    private void rows(Phrase statement, Script script) throws IOException {
        boolean copy = statement.next().is("COPY");
        statement.skipPast("INTO");
        List<String> name = statement.name();
        Optional<TableDraft> found = drafts.find(name);
        List<String> columns = statement.peek(0).isGroup()
                ? Lists.map(Definitions.columnsIn(statement), TableDraft::key)
                : found.map(table -> List.copyOf(table.whole().names.keySet())).orElse(List.of());
        if (found.isEmpty() && !name.isEmpty() && !name.get(0).startsWith("sqlite_") && missed.add(name)) {
            script.problem(
                    statement.line(),
                    "There are rows for " + String.join(".", name) + ", which the dump has not defined.");
        }
        TableDraft table = found.map(TableDraft::whole).orElseGet(() -> new TableDraft("", ""));
        if (!copy && statement.has("VALUES", "VALUE")) {
            for (Optional<Token> row = script.row(); row.isPresent(); row = script.row()) {
                count(table, columns, Lists.map(row.get().items(), Phrase::rest), script);
            }
            if (script.stoppedAmongRows()) {
                script.problem(statement, "The rows of this INSERT cannot all be read, so too few may be counted: ");
            }
        } else if (!copy) {
            // SQLite changes a table by copying all its rows into a new one.
            if (statement.skipPast("FROM")) {
                drafts.find(statement.name())
                        .filter(source -> statement.rest().isEmpty())
                        .ifPresent(source -> table.rows += source.rows);
            }
        } else if (statement.has("stdin")) {
            for (Optional<List<Token>> row = script.copiedRow(); row.isPresent(); row = script.copiedRow()) {
                count(table, columns, Lists.map(row.get(), List::of), script);
            }
        }
    }

    private void count(TableDraft table, List<String> columns, List<List<Token>> cells, Script script) {
        table.rows++;
        if (cells.size() == columns.size()) {
            for (int i = 0; i < cells.size(); i++) {
                Field shape = table.shapes.get(columns.get(i));
                FieldType type = shape == null ? null : shape.type();
                List<Token> cell = cells.get(i);
                table.meters
                        .computeIfAbsent(columns.get(i), column -> new ColumnMeter())
                        .add(cell, type == FieldType.BYTES, budget);
                Token value = cell.get(cell.size() - 1);
                if (type == FieldType.STRING && value.isUndecoded() && garbled.add(script.file())) {
                    script.problem(
                            value.line(),
                            script.notText("The sizes of text may be too small, since a value of " + table.name + "."
                                    + columns.get(i) + " is"));
                }
            }
        }
    }
}
