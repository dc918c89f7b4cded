package dev.firedraft.importer.sql.dump;

import dev.firedraft.importer.sql.text.Parser;
import dev.firedraft.importer.sql.text.Phrase;
import dev.firedraft.importer.sql.text.Script;
import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.ReferentialAction;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.table.ForeignKeyIndex;
import net.sf.jsqlparser.statement.create.table.ForeignKeyReference;

/**
 * Reads one column or constraint. Each goes to the parser alone, and without the storage options that tools add, so
 * that what it cannot read costs one clause and never the table.
 */
record Definitions(Script script, SqlTypes types) {
    private static final int MAX_COLUMNS = 2_000;
    private static final int MAX_CLAUSE = 40;
    private static final String[] AFTER_TYPE = {
        "NOT", "NULL", "PRIMARY", "UNIQUE", "REFERENCES", "CONSTRAINT", "DEFAULT", "CHECK", "AS", "GENERATED"
    };

    void read(Phrase definition, TableDraft table) {
        String name = definition.skip("CONSTRAINT") && !definition.peek(0).is("PRIMARY", "FOREIGN", "UNIQUE", "CHECK")
                ? definition.next().text()
                : "";
        Token first = definition.peek(0);
        if (first.is("FOREIGN", "PRIMARY", "UNIQUE") || isIndex(definition)) {
            constraint(name, definition, table);
        } else if (first.is("CHECK") && Lists.any(definition.rest(), Token::isGroup)) {
            table.addCheck(name, Lists.first(definition.rest(), Token::isGroup).orElseThrow());
        } else if (first.is("CHECK", "DEFAULT", "NOT")) {
            table.addKey(name, TableDraft.Key.Kind.OTHER, List.of());
        } else if (!(first.is("EXCLUDE", "PERIOD", "SUPPLEMENTAL")
                && (definition.peek(1).is("USING", "FOR", "LOG")
                        || definition.peek(1).isGroup()))) {
            column(definition, table);
        }
    }

    /** Outside MySQL a column may be called key or index, and then a bracket holds its length. */
    private static boolean isIndex(Phrase definition) {
        if (!definition.peek(0).is("KEY", "INDEX", "FULLTEXT", "SPATIAL")
                || definition.has("REFERENCES", "DEFAULT", "CHECK", "NULL")) {
            return false;
        }
        return Lists.first(definition.rest(), Token::isGroup)
                .map(group -> new Phrase(group.inner()).peek(0))
                .filter(first -> first.kind() != Token.Kind.NUMBER && !first.is("MAX"))
                .isPresent();
    }

    private void constraint(String name, Phrase definition, TableDraft table) {
        Token kind = definition.peek(0);
        List<String> columns = columnsIn(definition);
        if (kind.is("FOREIGN")) {
            foreignKey(name, table, columns, definition, definition);
        } else if (kind.is("PRIMARY")) {
            table.addKey(name, TableDraft.Key.Kind.PRIMARY, columns);
            if (columns.isEmpty()) {
                unread(definition, table, "primary key");
            }
        } else {
            // MySQL names an index just before its columns.
            String called = definition.rest().stream()
                    .takeWhile(token -> !token.isGroup() && !token.is("USING"))
                    .filter(token -> !token.is("UNIQUE", "KEY", "INDEX", "FULLTEXT", "SPATIAL"))
                    .map(Token::text)
                    .findFirst()
                    .orElse("");
            table.addKey(
                    name.isEmpty() ? called : name,
                    kind.is("UNIQUE") ? TableDraft.Key.Kind.UNIQUE : TableDraft.Key.Kind.OTHER,
                    columns);
        }
    }

    /** The name that starts each item of the first bracket, whatever length or direction follows it. */
    static List<String> columnsIn(Phrase phrase) {
        return phrase.rest().stream()
                .takeWhile(token -> !token.is("REFERENCES"))
                .filter(Token::isGroup)
                .findFirst()
                .map(Token::firstWords)
                .orElse(List.of());
    }

    private void column(Phrase definition, TableDraft table) {
        Token name = definition.next();
        if (name.text().isBlank() || name.kind() == Token.Kind.SIGN || table.names.size() >= MAX_COLUMNS) {
            table.complete = false;
            unread(definition, table, "column");
            return;
        }
        String column = name.text();
        String key = TableDraft.key(column);
        // SQLite needs no type, and Oracle's MODIFY need not repeat it.
        boolean typed = definition.peek(0).isName() && !definition.peek(0).is(AFTER_TYPE);
        if (typed || !table.names.containsKey(key)) {
            table.put(column, types.read(typed ? definition : new Phrase(List.of())));
        }
        Phrase named = new Phrase(definition.rest());
        String constraint = named.skipPast("CONSTRAINT") ? named.peek(0).text() : "";
        if (definition.has("REFERENCES")) {
            String called = named.peek(1).is("REFERENCES", "FOREIGN") ? constraint : "";
            foreignKey(called, table, List.of(column), new Phrase(definition.rest()), definition);
        }
        while (!definition.rest().isEmpty()) {
            if (definition.skip("NOT", "NULL")) {
                table.required.add(key);
            } else if (definition.skip("PRIMARY", "KEY")) {
                table.addKey(
                        named.peek(1).is("PRIMARY") ? constraint : "", TableDraft.Key.Kind.PRIMARY, List.of(column));
            } else if (definition.skip("COMMENT")) {
                table.describe(column, definition.peek(0));
            } else if (definition.peek(0).is("CHECK") && definition.peek(1).isGroup()) {
                definition.next();
                table.addCheck(named.peek(1).is("CHECK") ? constraint : "", definition.next());
            } else if (definition.next().is("UNIQUE")) {
                table.addKey(named.peek(1).is("UNIQUE") ? constraint : "", TableDraft.Key.Kind.UNIQUE, List.of(column));
            }
        }
    }

    /** The longest start of the REFERENCES clause that the parser accepts: each dialect ends it in its own way. */
    private static Optional<ForeignKeyReference> reference(Phrase definition) {
        if (!definition.skipPast("REFERENCES")) {
            return Optional.empty();
        }
        String parent = Lists.join(definition.name(), Token::quoted, ".");
        String columns = definition.peek(0).isGroup()
                ? " (" + Lists.join(definition.next().firstWords(), Token::quoted, ", ") + ")"
                : "";
        String start = "CREATE TABLE t (c INT, FOREIGN KEY (c) REFERENCES " + parent + columns + " ";
        List<Token> rest = definition.rest().stream()
                .takeWhile(token -> token.kind() == Token.Kind.WORD)
                .limit(MAX_CLAUSE)
                .toList();
        for (int length = rest.size(); length >= 0; length--) {
            String sql = start + new Phrase(rest.subList(0, length)).sql() + ")";
            if (Parser.parse(sql).orElse(null) instanceof CreateTable parsed
                    && parsed.getIndexes() != null
                    && parsed.getIndexes().get(0) instanceof ForeignKeyIndex key) {
                return Optional.of(key.getReference());
            }
        }
        return Optional.empty();
    }

    private void foreignKey(String name, TableDraft table, List<String> columns, Phrase clause, Phrase definition) {
        ForeignKeyReference reference = reference(clause).orElse(null);
        if (columns.isEmpty() || reference == null) {
            unread(definition, table, "foreign key");
            return;
        }
        ReferentialAction onDelete = reference.getReferentialAction(ReferentialAction.Type.DELETE);
        List<String> parent = Stream.of(
                        reference.getTable().getSchemaName(),
                        reference.getTable().getName())
                .filter(Objects::nonNull)
                .map(Parser::unquoted)
                .toList();
        List<String> named = Objects.requireNonNullElse(reference.getReferencedColumnNames(), List.of());
        List<String> parentColumns = Lists.map(named, Parser::unquoted);
        boolean cascades = onDelete != null && onDelete.getAction() == ReferentialAction.Action.CASCADE;
        String called = table.nameOr(name, columns, "fkey");
        table.references.add(new TableDraft.Reference(
                called, columns, parent, parentColumns, cascades, script.file(), definition.line()));
    }

    private void unread(Phrase definition, TableDraft table, String what) {
        script.problem(definition, "A " + what + " of " + table.name + " cannot be read: ");
    }
}
