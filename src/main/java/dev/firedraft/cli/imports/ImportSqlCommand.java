package dev.firedraft.cli.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Terminal;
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
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "sql", description = "Designs a model from a SQL dump, and from the application's statements.")
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
final class ImportSqlCommand implements Callable<Integer> {
    @ParentCommand
    private ImportCommand parent;

    @Mixin
    private final ImportOutput output = new ImportOutput();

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
        output.requireFree();
        SqlImport source = SqlImport.read(
                dumps, queries, Encodings.named(encoding).orElseThrow(() -> new Unusable(Encodings.refusal(encoding))));
        SqlDesign design = source.design(Choices.NONE);
        Terminal terminal = parent.terminal();
        if (tableForTable) {
            return output.write(
                    new Imported(design.tableForTable(), Lists.map(source.problems(), problem -> problem.sentence())),
                    terminal);
        }
        SideBySide sides = SideBySide.of(design);
        if (!output.isJson()) {
            terminal.print(text(design, sides));
        }
        return output.write(design.imported(), terminal, json(source, design, sides));
    }

    private static String text(SqlDesign design, SideBySide sides) {
        TextTable tables = new TextTable("<><", "Table", "Rows", "Becomes");
        design.tables()
                .forEach(table -> tables.add(table.table(), Figures.number((double) table.rows()), table.where()));
        StringBuilder text = new StringBuilder(tables.text()).append('\n');
        for (Relationship relationship : design.relationships()) {
            text.append(relationship.key().label())
                    .append(": ")
                    .append(relationship.shape().label())
                    .append("\n  ")
                    .append(Stream.of(Concern.values())
                            .map(question -> question.label()
                                    + (relationship.answer(question).yes() ? " Yes." : " No."))
                            .collect(joining(" ")))
                    .append("\n  ")
                    .append(relationship.reason())
                    .append("\n\n");
        }
        for (ComparisonTable section : sides.sections()) {
            TextTable table = new TextTable("<>>>", section.title(), SideBySide.PLAIN, SideBySide.DESIGNED, "Change");
            section.rows().forEach(row -> table.add(row.name(), row.before(), row.after(), row.change()));
            text.append(table.text()).append('\n');
        }
        return text.toString();
    }

    private static Json.Members json(SqlImport source, SqlDesign design, SideBySide sides) {
        return Json.object()
                .put(
                        "tables",
                        Json.array(
                                design.tables(),
                                table -> Json.object()
                                        .put("name", table.table())
                                        .put("rows", Json.of(table.rows()))
                                        .put("becomes", table.where())
                                        .build()))
                .put("relationships", Json.array(design.relationships(), ImportSqlCommand::json))
                .put(
                        "problems",
                        Json.array(
                                source.problems(),
                                problem -> Json.object()
                                        .put("file", problem.file())
                                        .put("line", Json.of(problem.line()))
                                        .put("message", problem.what())
                                        .build()))
                .put("tableForTable", json(sides.plain()))
                .put("designed", json(sides.designed()));
    }

    private static Json json(Relationship relationship) {
        return Json.object()
                .put("table", relationship.key().child())
                .put("columns", Json.array(relationship.key().columns(), Json::of))
                .put("references", relationship.key().parent())
                .put(
                        "answers",
                        Json.object(
                                List.of(Concern.values()),
                                Words::of,
                                question -> Json.object()
                                        .put(
                                                "yes",
                                                Json.of(relationship
                                                        .answer(question)
                                                        .yes()))
                                        .put(
                                                "evidence",
                                                relationship.answer(question).evidence())
                                        .build()))
                .put("shape", Words.of(relationship.shape()))
                .put("reason", relationship.reason())
                .build();
    }

    private static Json json(Analysis analysis) {
        return Json.object()
                .put(
                        "daily",
                        EstimateJson.operations(Json.object(), analysis.daily()).build())
                .put("monthlyUsd", Numbers.json(analysis.bill().total()))
                .put(
                        "patterns",
                        Json.array(
                                analysis.patterns(),
                                pattern -> EstimateJson.operations(
                                                Json.object()
                                                        .put(
                                                                "name",
                                                                pattern.pattern()
                                                                        .name()),
                                                pattern.perCall())
                                        .build()))
                .build();
    }
}
