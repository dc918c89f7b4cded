package dev.firedraft.importer.sql;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.sql.build.Homes;
import dev.firedraft.importer.sql.build.Patterns;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Recommender;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.design.Screens;
import dev.firedraft.importer.sql.design.TableRoles;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.DumpReader;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.QueryReader;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A dump and its statements, read once, from which any number of designs can be made. */
public final class SqlImport {
    private final String name;
    private final TableRoles roles;
    private final QueryReader.Queries given;

    private SqlImport(String name, SqlSchema schema, QueryReader.Queries given) {
        this.name = name;
        this.roles = new TableRoles(schema);
        this.given = given;
    }
    /** The dumps are read as one, in this order. */
    public static SqlImport read(List<Path> dumps, @Nullable Path queries, Charset encoding) throws FileProblem {
        SqlSchema schema = DumpReader.read(dumps, encoding);
        return new SqlImport(
                String.valueOf(dumps.get(0).getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""),
                schema,
                queries == null ? QueryReader.Queries.NONE : QueryReader.read(queries, encoding, schema));
    }

    public SqlSchema schema() {
        return roles.schema();
    }
    /** What matters in the files and could not be read. */
    public List<Problem> problems() {
        return Lists.concat(schema().problems(), given.problems());
    }

    public SqlDesign design(Choices choices) {
        List<Relationship> relationships = Recommender.decide(roles, given.all(), choices);
        List<AppQuery> queries = given.all().isEmpty() ? Screens.of(roles) : given.all();
        Homes designed = new Homes(roles, relationships);
        Homes plain = new Homes(roles, Lists.map(relationships, one -> one.withShape(Mapping.REFERENCE)));
        List<Patterns.Planned> patterns = Lists.map(queries, new Patterns(designed)::of);
        List<SqlDesign.Placed> tables = Lists.map(
                schema().tables(), table -> new SqlDesign.Placed(table.name(), table.rows(), designed.whereIs(table)));
        Imported imported = new Imported(model(designed, patterns), notes(designed, patterns));
        return new SqlDesign(
                relationships, tables, imported, model(plain, Lists.map(queries, new Patterns(plain)::of)));
    }

    private Model model(Homes homes, List<Patterns.Planned> patterns) {
        return Model.named(name)
                .withVariables(given.all().isEmpty() && !patterns.isEmpty() ? List.of(Screens.CALLS) : List.of())
                .withCollections(homes.collections())
                .withPatterns(Lists.map(patterns, Patterns.Planned::pattern));
    }

    private List<String> notes(Homes designed, List<Patterns.Planned> patterns) {
        List<String> notes = new ArrayList<>(Lists.map(problems(), Problem::sentence));
        notes.addAll(schema().notes());
        patterns.forEach(planned ->
                planned.caveats().forEach(caveat -> notes.add(planned.pattern().name() + ": " + caveat)));
        if (given.all().isEmpty() && !patterns.isEmpty()) {
            notes.add("No statements were given, so the access patterns are screens that the keys suggest, at "
                    + Figures.number(Screens.CALLS_A_DAY) + " calls a day each (the variable " + Screens.CALLS.name()
                    + "), and none writes. Replace them with yours.");
        }
        List<String> empty = Lists.map(Lists.filter(schema().tables(), table -> table.rows() == 0), Table::name);
        if (!empty.isEmpty()) {
            notes.add("The dump has no rows"
                    + (empty.size() == schema().tables().size() ? "" : " for " + String.join(", ", empty))
                    + ", so counts and sizes are assumed.");
        }
        if (!designed.dropped().isEmpty()) {
            notes.add("Embedded rows need no id or time of change of their own, so these columns are left out: "
                    + String.join(", ", designed.dropped()) + ".");
        }
        if (!designed.unkeyed().isEmpty()) {
            notes.add(
                    "Rules cannot make an id from a time, a fraction or bytes, so these tables get random ids, and nothing"
                            + " keeps their keys unique: " + String.join(", ", designed.unkeyed()) + ".");
        }
        notes.addAll(designed.uniqueNotes());
        note(
                notes,
                "New documents get random ids, so these keys are kept as fields too. Firestore does not count them up: ",
                designed.numbers());
        note(
                notes,
                "A field's constraints cannot say these CHECKs, or not in full: ",
                Lists.flatMap(
                        schema().tables(),
                        table -> Lists.map(table.otherChecks(), check -> table.name() + " (" + check + ")")));
        note(
                notes,
                "A limit counts UTF-8 bytes where a CHECK counts characters, so raise these if they hold more than ASCII: ",
                columns(column -> column.type() == FieldType.STRING
                        && column.shape().size().limit().isPresent()));
        note(
                notes,
                "These look like secrets, and whoever may read a document reads all of it. Move passwords to Firebase Authentication, and the rest to documents that only servers read: ",
                columns(TableRoles::looksSecret));
        notes.add(
                "SQL does not say who may read or write, so every collection is closed to clients and every pattern runs on a server. Add grants before an app connects.");
        return List.copyOf(notes);
    }

    private List<String> columns(Predicate<Column> test) {
        return Lists.flatMap(
                schema().tables(),
                table -> Lists.map(Lists.filter(table.columns(), test), column -> table.name() + "." + column.name()));
    }

    private static void note(List<String> notes, String lead, List<String> items) {
        if (!items.isEmpty()) {
            notes.add(lead + String.join(", ", items) + ".");
        }
    }
}
