package dev.firedraft.importer.sql.query;

import dev.firedraft.edit.Names;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.text.Parser;
import dev.firedraft.importer.sql.text.Phrase;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.importer.sql.text.Script;
import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Words;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.apache.commons.lang3.StringUtils;

/** Reads a file of the application's statements, each under a comment with its name and how often it runs. */
public final class QueryReader {
    public static final int MAX_STATEMENTS = 1_000;
    public static final int MAX_LENGTH = 10_000;
    private static final int MAX_PROBLEMS = 100;
    /** The statements that were understood, and why the others were not. */
    public record Queries(List<AppQuery> all, List<Problem> problems) {
        public static final Queries NONE = new Queries(List.of(), List.of());
    }

    private final SqlSchema schema;
    private final List<AppQuery> queries = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    private QueryReader(SqlSchema schema) {
        this.schema = schema;
    }

    public static Queries read(Path file, Charset encoding, SqlSchema schema) throws FileProblem {
        QueryReader reader = new QueryReader(schema);
        Script.read(file, encoding, reader.problems::add, reader::follow);
        if (reader.queries.isEmpty()) {
            throw new FileProblem(
                    file.toString(),
                    "There is no SELECT, INSERT, UPDATE or DELETE in it that can be read."
                            + Problem.first(reader.problems));
        }
        return new Queries(List.copyOf(reader.queries), List.copyOf(reader.problems));
    }

    private void follow(Script script) throws IOException, FileProblem {
        for (Optional<Phrase> next = script.next(); next.isPresent(); next = script.next()) {
            Phrase phrase = next.get();
            Heading heading = Heading.of(script.comments());
            // The last three are what follows the rows of an INSERT.
            if (!phrase.peek(0).is("BEGIN", "START", "COMMIT", "ROLLBACK", "SET", "USE", "ON", "RETURNING", "AS")) {
                try {
                    add(phrase, heading, script);
                } catch (Unreadable why) {
                    script.problem(phrase.line(), phrase.excerpt() + " is left out: " + why.getMessage() + ".");
                }
            }
            script.requireText();
            if (queries.size() > MAX_STATEMENTS) {
                throw new FileProblem(
                        script.file(),
                        "There are more than " + Figures.number(MAX_STATEMENTS)
                                + " statements, the most that Firedraft imports. Keep those that run most.");
            }
            if (problems.size() > MAX_PROBLEMS) {
                throw new FileProblem(
                        script.file(),
                        "More than " + MAX_PROBLEMS + " statements cannot be read. The first: "
                                + problems.get(0).sentence());
            }
        }
    }

    private void add(Phrase phrase, Heading heading, Script script) throws Unreadable, IOException {
        // Python's placeholders.
        String sql = phrase.sql().replaceAll("(?<=[ (,=<>])%(\\(\\w+\\))?s\\b", "?");
        long rows = 0;
        for (Optional<Token> row = firstRow(phrase, script); row.isPresent(); row = script.row()) {
            sql += rows++ == 0 ? " (?)" : "";
        }
        if (script.isDamaged() || sql.length() > MAX_LENGTH) {
            throw new Unreadable(
                    "a bracket is left open, or it is longer than " + Figures.number(MAX_LENGTH) + " characters");
        }
        TableScope scope = new TableScope(schema);
        AppQuery query = query(
                Parser.parse(sql).orElseThrow(() -> new Unreadable("it cannot be parsed. Does a semicolon end it?")),
                scope);
        if (rows > 1) {
            scope.caveats.add("It is counted as one row for each call.");
        }
        if (heading.perDay() == null) {
            scope.caveats.add(
                    "No comment before it says how often it runs, as \"-- 500 a day\" would, so the default is assumed.");
        }
        String name = heading.name().isEmpty()
                ? StringUtils.capitalize(Words.of(query.verb())) + " "
                        + query.sources().get(0).table()
                : heading.name();
        queries.add(query.withName(Names.unique(name, " ", taken -> !names.add(taken)))
                .withSql(sql)
                .withCaveats(List.copyOf(scope.caveats))
                .with(built -> built.perDay(heading.perDay())));
    }

    private static Optional<Token> firstRow(Phrase phrase, Script script) throws IOException {
        return phrase.peek(0).is("INSERT", "REPLACE") ? script.row() : Optional.empty();
    }

    private static AppQuery query(Statement statement, TableScope scope) throws Unreadable {
        if (statement instanceof Select select) {
            return SelectReader.read(select, scope);
        }
        if (statement instanceof Insert insert && insert.getTable() != null) {
            if (insert.getSelect() != null
                    && !(insert.getSelect() instanceof net.sf.jsqlparser.statement.select.Values)) {
                throw new Unreadable("Firestore has no INSERT from a SELECT. List the two by themselves");
            }
            return AppQuery.of(AppQuery.Verb.INSERT, List.of(scope.add(insert.getTable())));
        }
        if (statement instanceof Update update
                && update.getFromItem() == null
                && update.getJoins() == null
                && update.getStartJoins() == null) {
            Source source = scope.add(update.getTable());
            List<Source.Ref> changed = new ArrayList<>();
            for (UpdateSet set : update.getUpdateSets()) {
                for (Column column : set.getColumns()) {
                    changed.addAll(scope.contents(column).refs());
                }
            }
            return AppQuery.of(AppQuery.Verb.UPDATE, List.of(source))
                    .withColumns(List.copyOf(changed))
                    .withWhere(new Criteria(scope).read(Criteria.parts(update.getWhere())));
        }
        if (statement instanceof Delete delete && delete.getTable() != null && delete.getJoins() == null) {
            return AppQuery.of(AppQuery.Verb.DELETE, List.of(scope.add(delete.getTable())))
                    .withWhere(new Criteria(scope).read(Criteria.parts(delete.getWhere())));
        }
        throw new Unreadable("it is neither a SELECT nor a write to one table");
    }
}
