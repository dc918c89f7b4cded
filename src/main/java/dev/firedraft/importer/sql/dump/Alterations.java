package dev.firedraft.importer.sql.dump;

import dev.firedraft.importer.sql.text.Phrase;
import dev.firedraft.importer.sql.text.Script;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.model.Field;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Applies the statements that change, rename, empty or drop what the dump has defined. */
record Alterations(Script script, TableDrafts drafts, SqlTypes types) {

    /** Any other statement is passed over. */
    void apply(Phrase statement) {
        if (statement.skip("ALTER", "TABLE")) {
            alter(statement);
        } else if (statement.skip("COMMENT", "ON")) {
            comment(statement);
        } else if (statement.skip("DROP")) {
            drop(statement);
        } else if (statement.skip("RENAME")) {
            statement.skip("TABLE");
            for (Phrase pair : statement.split()) {
                drafts.find(pair.name()).filter(table -> pair.skip("TO")).ifPresent(table -> rename(table, pair));
            }
        } else if (statement.skip("TRUNCATE")) {
            statement.skip("TABLE");
            statement.skip("ONLY");
            eachTable(statement, TableDraft::empty);
        } else if (statement.skip("DELETE", "FROM")) {
            drafts.findExactly(statement.name())
                    .filter(table -> statement.rest().isEmpty())
                    .ifPresent(TableDraft::empty);
        } else if (statement.skipPast("sp_rename")) {
            renameByProcedure(statement);
        }
    }

    private void comment(Phrase statement) {
        Token kind = statement.next();
        List<String> name = statement.name();
        statement.skip("IS");
        if (kind.is("TABLE")) {
            drafts.find(name).ifPresent(table -> table.comment = TableDraft.commentIn(statement.peek(0)));
        } else if (kind.is("COLUMN") && name.size() > 1) {
            drafts.find(name.subList(0, name.size() - 1))
                    .ifPresent(table -> table.describe(Spelling.last(name), statement.peek(0)));
        }
    }

    private void drop(Phrase statement) {
        if (statement.skip("TABLE")) {
            eachTable(statement, drafts::drop);
        } else if (statement.skipAny("SCHEMA", "DATABASE")) {
            statement.skip("IF", "EXISTS");
            statement.split().forEach(schema -> drafts.dropSchema(schema.peek(0).text()));
        } else if (statement.skip("INDEX")) {
            statement.skip("CONCURRENTLY");
            statement.skip("IF", "EXISTS");
            for (Phrase index : statement.split()) {
                List<String> name = index.name();
                List<TableDraft> tables =
                        index.skip("ON") ? drafts.find(index.name()).stream().toList() : drafts.all();
                if (!name.isEmpty()) {
                    tables.forEach(table -> table.dropKey(Spelling.last(name)));
                }
            }
        }
    }

    private void eachTable(Phrase statement, Consumer<TableDraft> change) {
        boolean mayBeMissing = statement.skip("IF", "EXISTS");
        for (Phrase item : statement.split()) {
            List<String> name = item.name();
            Optional<TableDraft> table = drafts.findExactly(name);
            if (table.isEmpty() && !mayBeMissing && drafts.find(name).isPresent()) {
                script.problem(statement, "This is not applied, as it may mean a table of another schema: ");
            }
            table.ifPresent(change);
        }
    }

    /** SQL Server's {@code sp_rename 'table.column', 'new', 'COLUMN'}. */
    private void renameByProcedure(Phrase statement) {
        List<String> arguments =
                Lists.map(Lists.filter(statement.rest(), token -> token.kind() == Token.Kind.STRING), Token::text);
        if (arguments.size() < 2 || arguments.get(1).isBlank()) {
            return;
        }
        List<String> name =
                List.of(arguments.get(0).replaceAll("[\\[\\]\"]", "").split("\\.", -1));
        String last = Spelling.last(name);
        drafts.find(name.subList(0, name.size() - 1))
                .filter(table -> table.has(last))
                .ifPresentOrElse(
                        table -> drafts.renameColumn(table, last, arguments.get(1)),
                        () -> drafts.find(name).ifPresent(table -> drafts.rename(table, List.of(arguments.get(1)))));
    }

    private void alter(Phrase statement) {
        statement.skip("IF", "EXISTS");
        statement.skip("ONLY");
        Optional<TableDraft> found = drafts.find(statement.name());
        if (found.isEmpty() || script.isDamaged()) {
            String why = found.isEmpty()
                    ? "This alters a table that the dump has not defined: "
                    : "A bracket is left open: ";
            if (statement.has("ADD")) {
                script.problem(statement, why);
            }
            return;
        }
        TableDraft table = found.get();
        if (statement.skip("WITH")) {
            statement.next();
        }
        // After one ADD or DROP, T-SQL lists several things.
        Consumer<Phrase> listed = action -> {};
        for (Phrase action : statement.split()) {
            if (action.skip("ADD")) {
                listed = definition -> define(definition, table, false);
            } else if (action.skip("MODIFY")) {
                listed = definition -> define(definition, table, script.isMySql());
            } else if (action.skip("DROP")) {
                listed = part -> dropPart(part, table);
            } else if (action.peek(0).is("ALTER", "CHANGE", "RENAME", "ATTACH", "SET")
                    || action.peek(1).is("=")) {
                listed = other -> {};
                change(action, table);
            }
            listed.accept(action);
        }
    }

    /** {@code afresh} where what the definition does not repeat no longer holds. */
    private void define(Phrase action, TableDraft table, boolean afresh) {
        action.skip("COLUMN");
        action.skip("IF", "NOT", "EXISTS");
        if (afresh) {
            table.required.remove(TableDraft.key(action.peek(0).text()));
        }
        if (!action.peek(0).is("PARTITION")) {
            itemsOf(action).forEach(definition -> new Definitions(script, types).read(definition, table));
        }
    }

    private void dropPart(Phrase action, TableDraft table) {
        if (action.skip("PRIMARY", "KEY")) {
            table.keys.removeIf(key -> key.kind() == TableDraft.Key.Kind.PRIMARY);
            return;
        }
        boolean isKey = action.skip("FOREIGN", "KEY") || action.skipAny("CONSTRAINT", "INDEX", "KEY", "CHECK");
        action.skip("COLUMN");
        boolean mayBeMissing = action.skip("IF", "EXISTS");
        for (Phrase item : itemsOf(action)) {
            String name = item.peek(0).text();
            if (!isKey && table.has(name)) {
                table.dropColumn(name);
            } else if (!table.dropKey(name) && !mayBeMissing) {
                notApplied(action, table);
            }
        }
    }

    private void change(Phrase action, TableDraft table) {
        if (action.skip("ATTACH", "PARTITION")) {
            drafts.find(action.name())
                    .filter(part -> !table.whole().equals(part.whole()) && part.partitionOf == null)
                    .ifPresent(part -> {
                        part.partitionOf = table;
                        table.whole().rows += part.rows;
                    });
        } else if (action.skip("SET", "SCHEMA")) {
            drafts.rename(table, List.of(action.next().text(), table.name));
        } else if (action.skip("ALTER")) {
            action.skip("COLUMN");
            alterColumn(TableDraft.key(action.next().text()), action, table);
        } else if (action.skip("CHANGE")) {
            action.skip("COLUMN");
            if (renameColumn(action.next(), action, table)) {
                define(action, table, true);
            }
        } else if (action.skip("RENAME")) {
            renamePart(action, table);
        }
    }

    private void alterColumn(String column, Phrase action, TableDraft table) {
        if (action.skip("SET", "NOT", "NULL")) {
            table.required.add(column);
        } else if (action.skip("DROP", "NOT", "NULL")) {
            table.required.remove(column);
        } else if (action.skip("TYPE")
                || action.skip("SET", "DATA", "TYPE")
                || !action.peek(0).is("SET", "DROP", "ADD", "RESTART")) {
            table.shapes.put(
                    column,
                    types.read(action)
                            .withDescription(Optional.ofNullable(table.shapes.get(column))
                                    .map(Field::description)
                                    .orElse("")));
            if (action.skip("NOT", "NULL")) {
                table.required.add(column);
            } else if (action.skip("NULL")) {
                table.required.remove(column);
            }
        }
    }

    private void renamePart(Phrase action, TableDraft table) {
        if (action.skipAny("CONSTRAINT", "INDEX", "KEY")) {
            table.renameKey(action.peek(0).text(), action.peek(2).text());
        } else if (action.skip("COLUMN") || action.peek(1).is("TO")) {
            Token old = action.next();
            action.skip("TO");
            renameColumn(old, action, table);
        } else {
            action.skipAny("TO", "AS");
            rename(table, action);
        }
    }

    /** The new name comes next, and is left there. */
    private boolean renameColumn(Token old, Phrase action, TableDraft table) {
        String name = action.peek(0).text();
        boolean renamed = !name.isBlank() && drafts.renameColumn(table, old.text(), name);
        if (!renamed) {
            notApplied(action, table);
        }
        return renamed;
    }

    private void rename(TableDraft table, Phrase action) {
        List<String> name = action.name();
        if (name.isEmpty() || Lists.any(name, String::isBlank)) {
            notApplied(action, table);
        } else {
            drafts.rename(table, name);
        }
    }

    private static List<Phrase> itemsOf(Phrase action) {
        return action.peek(0).isGroup() ? action.next().items() : List.of(action);
    }

    private void notApplied(Phrase action, TableDraft table) {
        script.problem(action, "This change to " + table.name + " is not applied: ");
    }
}
