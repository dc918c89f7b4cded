package dev.firedraft.importer.sql;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.List;

/** What the tests of the SQL import share. */
public final class SqlFixtures {
    public static final Path MUSIC = Path.of("src/test/resources/sql/music.sql");
    public static final Path QUERIES = Path.of("src/test/resources/sql/music-queries.sql");

    private SqlFixtures() {}

    static List<String> paths(Model model) {
        return Lists.map(model.collections(), collection -> collection.path().toString());
    }

    static Relationship between(SqlDesign design, String child, String parent) {
        return design.relationships().stream()
                .filter(each ->
                        each.key().child().equals(child) && each.key().parent().equals(parent))
                .findFirst()
                .orElseThrow();
    }

    static List<Finding> errors(Model model) {
        return Review.of(model, "").findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList();
    }
}
