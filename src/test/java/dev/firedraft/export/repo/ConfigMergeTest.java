package dev.firedraft.export.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Database;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigMergeTest {
    private static final String FILE = "firebase.json";
    private static final Database ORDERS = Database.DEFAULT.withId("orders");

    private Repo repo;

    @BeforeEach
    void open(@TempDir Path folder) {
        repo = new Repo(folder.resolve("app"));
    }

    private List<String> export(Database database) throws FileProblem {
        ExportPlan plan = repo.plan(database);
        plan.apply();
        assertThat(repo.plan(database).drifts()).isFalse();
        return Lists.map(plan.files(), PlannedFile::name);
    }

    @Test
    void followsItsPathsAndLeavesItAlone() throws Exception {
        String config = "{\"firestore\":{\"rules\":\"./db/app.rules\",\"indexes\":\"db\\\\indexes.json\"}}";
        repo.write(FILE, config);
        assertThat(export(Database.DEFAULT)).containsExactly("db/app.rules", "db/indexes.json", FILE);
        assertThat(repo.read("db/app.rules")).isEqualTo(Repo.RULES);
        assertThat(repo.read(FILE)).isEqualTo(config);
    }

    @Test
    void addsWhatIsMissingInTheFilesOwnStyle() throws Exception {
        repo.write(FILE, """
                {
                    // The site
                    "hosting": { "public": "dist" },
                    "firestore": {
                        "predeploy": ["npm test"],
                        "rules": "app.rules" // reviewed
                    }
                }""");
        export(Database.DEFAULT);
        assertThat(repo.read(FILE)).isEqualTo("""
                {
                    // The site
                    "hosting": { "public": "dist" },
                    "firestore": {
                        "predeploy": ["npm test"],
                        "rules": "app.rules", // reviewed
                        "indexes": "firestore.indexes.json"
                    }
                }""");
    }

    @Test
    void aSecondDatabaseTurnsTheObjectIntoAListAndGetsItsOwnFiles() throws Exception {
        export(Database.DEFAULT);
        export(Database.DEFAULT.withId("orders").withEdition(Edition.ENTERPRISE).withLocation("eur3"));
        assertThat(repo.read(FILE)).isEqualTo("""
                {
                  "firestore": [
                    {
                      "rules": "firestore.rules",
                      "indexes": "firestore.indexes.json",
                      "database": "(default)"
                    },
                    {
                      "database": "orders",
                      "rules": "firestore.orders.rules",
                      "indexes": "firestore.orders.indexes.json"
                    }
                  ]
                }
                """);
        assertThat(repo.plan(Database.DEFAULT).drifts()).isFalse();
    }

    @Test
    void theDefaultDatabaseDoesNotTakeANamedOnesFiles() throws Exception {
        assertThat(export(ORDERS)).startsWith("firestore.rules");
        assertThat(FirebaseConfig.read(repo.folder()).form()).isEqualTo(FirebaseConfig.Form.ARRAY);
        assertThat(export(Database.DEFAULT)).startsWith("firestore.default.rules", "firestore.default.indexes.json");
    }

    @Test
    void findsADatabaseThroughItsTarget() throws Exception {
        repo.write(FILE, """
                {"firestore": [{"database": "(default)", "rules": "a.rules"},
                  {"target": "shop", "database": "ignored", "rules": "shop.rules", "indexes": "shop.json"}]}""");
        repo.write(".firebaserc", """
                {"projects": {"default": "shop-prod", "staging": "shop-test"}, // two of them
                 "targets": {"shop-test": {"firestore": {"shop": ["orders-test"]}, "hosting": {"web": ["site"]}},
                             "shop-prod": {"firestore": {"shop": ["orders"]}}}}""");

        assertThat(export(ORDERS)).startsWith("shop.rules", "shop.json");
        assertThat(repo.plan(ORDERS).warnings())
                .containsExactly(
                        "firebase.json deploys the same files to orders-test, so this export applies there too.");
        assertThat(FirebaseConfig.read(repo.folder()).entries().get(1).databases())
                .containsExactly("orders", "orders-test");
        FirebaseRc rc = FirebaseRc.read(repo.folder());
        assertThat(rc.defaultProject()).contains("shop-prod");
        assertThat(rc.projectId("staging")).isEqualTo("shop-test");
        assertThat(rc.projectId("other")).isEqualTo("other");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"database": "orders", "location": "eur3"}       | puts the database in eur3, but the model is priced for nam5
            {"database": "orders", "edition": "ENTERPRISE"}  | asks for the enterprise edition
            [{"target": "shop", "rules": "firestore.rules"}] | the target shop, which .firebaserc does not define
            [{"database": "orders"}, {"database": "orders"}] | several entries for the database orders
            [{"database": "orders", "rules": "r"}, {"database": "logs", "rules": "./r"}] | the same files to logs
            """)
    void warns(String firestore, String warning) throws Exception {
        repo.write(FILE, "{\"firestore\": " + firestore + "}");
        assertThat(repo.plan(ORDERS).warnings()).singleElement().asString().contains(warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"rules": "../other.rules"}           | line 1, column 25: "../other.rules" leads outside the folder
            {"indexes": "db/../../other.json"}    | leads outside the folder
            {"rules": "a\\u0000b"}                | is not a path that this system can use
            {"rules": "same", "indexes": "same"}  | same is used twice
            {"rules": "firebase.json"}            | firebase.json is used twice
            {"rules": "."}                        | This is a folder
            {"rules": 7}                          | "rules" must be text
            [{"rules": "a.rules"}]                | needs a "database" or a "target"
            "firestore.json"                      | must be an object or a list
            {"rules": }                           | not valid JSON
            """)
    void refusesEvenWithForce(String firestore, String reason) throws Exception {
        repo.write(FILE, "{\"firestore\": " + firestore + "}");
        assertThatThrownBy(() -> repo.plan(Repo.RULES, Repo.FORCE))
                .isInstanceOf(FileProblem.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesAnAbsolutePathElsewhere() throws Exception {
        repo.write(
                FILE,
                "{\"firestore\": {\"rules\": "
                        + Json.quote(repo.folder().resolveSibling("x").toString()) + "}}");
        assertThatThrownBy(() -> repo.plan(Database.DEFAULT)).hasMessageContaining("leads outside the folder");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void refusesALinkThatLeadsOutside() throws Exception {
        Files.createDirectories(repo.folder());
        Files.createSymbolicLink(repo.folder().resolve("firestore.rules"), Path.of("../elsewhere.rules"));
        assertThatThrownBy(() -> repo.plan(Database.DEFAULT)).hasMessageContaining("leads outside the folder");
    }
}
