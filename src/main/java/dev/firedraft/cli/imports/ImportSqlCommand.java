package dev.firedraft.cli.imports;

import static dev.firedraft.support.json.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.diff.ComparisonTable;
import dev.firedraft.export.estimate.EstimateJson;
import dev.firedraft.export.estimate.Numbers;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.sql.SideBySide;
import dev.firedraft.importer.sql.SqlDesign;
import dev.firedraft.importer.sql.SqlImport;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.design.Concern;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.text.Encodings;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json.Members;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Designs a model from a SQL dump, and from the application's statements.")
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
final class ImportSqlCommand extends SourceCommand {

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A dump of MySQL, PostgreSQL, SQL Server, Oracle or SQLite. Several are read as one, the schema first.")
    private List<Path> dumps;

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description = "The application's statements, each under a comment such as: -- Open an order, 5000 a day")
    private @Nullable Path queries;

    @Option(
            names = "--table-for-table",
            description = "Write a root collection for each table, to compare with the design.")
    private boolean tableForTable;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Of the files, such as latin1 or windows-1252; UTF-8 by default.")
    private String encoding = UTF_8.name();

    @Override
    public Integer call() throws FileProblem, Unusable {
        requireFree();
        SqlImport source = SqlImport.read(
                dumps, queries, Encodings.named(encoding).orElseThrow(() -> new Unusable(Encodings.refusal(encoding))));
        SqlDesign design = source.design(Choices.NONE);
        if (tableForTable) {
            return write(
                    new Imported(design.tableForTable(), Lists.map(source.problems(), Problem::sentence)), object());
        }
        SideBySide sides = SideBySide.of(design);
        if (!isJson()) {
            cli().terminal().print(text(design, sides));
        }
        return write(design.imported(), json(source, design, sides));
    }

    private static String text(SqlDesign design, SideBySide sides) {
        TextTable tables = new TextTable("<><", "Table", "Rows", "Becomes");
        design.tables()
                .forEach(table -> tables.add(table.table(), Figures.number((double) table.rows()), table.where()));
        StringBuilder text = new StringBuilder(tables.text()).append('\n');
        for (Relationship relationship : design.relationships()) {
            String answers = Lists.join(
                    List.of(Concern.values()),
                    concern -> concern.label() + (relationship.answer(concern).yes() ? " Yes." : " No."),
                    " ");
            text.append(relationship.key().label() + ": " + relationship.shape().label() + "\n  " + answers + "\n  "
                    + relationship.reason() + "\n\n");
        }
        for (ComparisonTable section : sides.sections()) {
            TextTable table = new TextTable("<>>>", section.title(), SideBySide.PLAIN, SideBySide.DESIGNED, "Change");
            section.rows().forEach(row -> table.add(row.name(), row.before(), row.after(), row.change()));
            text.append(table.text()).append('\n');
        }
        return text.toString();
    }

    private static Members json(SqlImport source, SqlDesign design, SideBySide sides) {
        return object().putObjects("tables", design.tables(), ImportSqlCommand::table)
                .putObjects("relationships", design.relationships(), ImportSqlCommand::relationship)
                .putObjects("problems", source.problems(), ImportSqlCommand::problem)
                .put("tableForTable", estimate(sides.plain()))
                .put("designed", estimate(sides.designed()));
    }

    private static Members table(SqlDesign.Placed table) {
        return object().put("name", table.table()).put("rows", table.rows()).put("becomes", table.where());
    }

    private static Members problem(Problem problem) {
        return object().put("file", problem.file()).put("line", problem.line()).put("message", problem.what());
    }

    private static Members relationship(Relationship relationship) {
        Members answers = object();
        for (Concern concern : Concern.values()) {
            Concern.Answer answer = relationship.answer(concern);
            answers.put(Words.of(concern), object().put("yes", answer.yes()).put("evidence", answer.evidence()));
        }
        return object().put("table", relationship.key().child())
                .putStrings("columns", relationship.key().columns())
                .put("references", relationship.key().parent())
                .put("answers", answers)
                .put("shape", Words.of(relationship.shape()))
                .put("reason", relationship.reason());
    }

    private static Members estimate(Analysis analysis) {
        return object().put("daily", EstimateJson.operations(object(), analysis.daily()))
                .put("monthlyUsd", Numbers.number(analysis.bill().total()))
                .putObjects("patterns", analysis.patterns(), EstimateJson::perCall);
    }
}
