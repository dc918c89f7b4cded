package dev.firedraft.importer.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.sql.design.Choices;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chinook and Sakila belong to their authors, so they are read from the folder that {@code -Dfiredraft.dumps} names. */
@EnabledIfSystemProperty(named = "firedraft.dumps", matches = ".+")
class PublicDumpsTest {
    private static SqlDesign design(String file) throws FileProblem {
        SqlImport source = SqlImport.read(List.of(Path.of(System.getProperty("firedraft.dumps"), file)), null, UTF_8);
        SqlDesign design = source.design(Choices.NONE);
        assertThat(source.problems()).isEmpty();
        assertThat(SqlFixtures.errors(design.imported().model())).isEmpty();
        assertThat(SqlFixtures.errors(design.tableForTable())).isEmpty();
        return design;
    }

    @ParameterizedTest
    @ValueSource(strings = {"MySql", "PostgreSql", "SqlServer", "Oracle", "Sqlite"})
    void chinook(String dialect) throws FileProblem {
        SqlDesign design = design("Chinook_" + dialect + ".sql");
        assertThat(design.tables())
                .extracting(SqlDesign.Placed::rows)
                .containsExactly(347L, 275L, 59L, 8L, 25L, 412L, 2240L, 5L, 18L, 8715L, 3503L);
        assertThat(design.relationships()).hasSize(11);
        assertThat(SqlFixtures.paths(design.imported().model()))
                .containsExactly(
                        "albums/{albumId}",
                        "artists/{artistId}",
                        "customers/{customerId}",
                        "customers/{customerId}/invoices/{invoiceId}",
                        "employees/{employeeId}",
                        "playlists/{playlistId}",
                        "playlistTracks/{playlistTrackId}",
                        "tracks/{trackId}");
    }

    @ParameterizedTest
    @CsvSource({"mysql, 16, 23", "postgres, 15, 22", "sql-server, 16, 23", "oracle, 16, 23", "sqlite, 16, 23"})
    void sakila(String dialect, int tables, int keys) throws FileProblem {
        SqlDesign design = design(dialect + "-sakila-schema.sql");
        assertThat(design.tables()).hasSize(tables);
        assertThat(design.relationships()).hasSize(keys);
        assertThat(SqlFixtures.paths(design.imported().model()))
                .containsExactlyInAnyOrder(
                        "actors/{actorId}",
                        "customers/{customerId}",
                        "customers/{customerId}/payments/{paymentId}",
                        "films/{filmId}",
                        "filmActors/{filmActorId}",
                        "inventory/{inventoryId}",
                        "rentals/{rentalId}",
                        "staff/{staffId}",
                        "stores/{storeId}");
    }
}
