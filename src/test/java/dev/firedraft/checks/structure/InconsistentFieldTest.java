package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.FieldType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InconsistentFieldTest {
    private static final Case STARS = new Case("inconsistent-field", """
    'collections': [
      {'path': 'shops/{shopId}'}, {'path': 'items/{itemId}'},
      {'path': 'shops/{shopId}/reviews/{reviewId}', 'fields': [{'name': 'stars', 'type': 'integer'}]},
      {'path': 'items/{itemId}/reviews/{reviewId}', 'fields': [{'name': 'stars', 'type': 'string'}]}],
    'patterns': [
      {'name': 'Praise', 'actor': 'server', 'steps': [{'create': 'items/{itemId}/reviews/{reviewId}', 'values': {'stars': '5'}}]},
      {'name': 'Best', 'actor': 'server', 'steps': [{'queryGroup': 'reviews', 'where': [['stars', '==', 5]], 'limit': 10}]}]""");
    private static final Case COPY = new Case("inconsistent-field", """
    'collections': [
      {'path': 'items/{itemId}', 'fields': [{'name': 'price', 'type': 'integer'}]},
      {'path': 'orders/{orderId}', 'fields': [{'name': 'itemId', 'type': 'string', 'references': 'items/{itemId}'},
        {'name': 'price', 'type': 'string', 'copyOf': {'via': 'itemId', 'field': 'price'}}]}]""");

    @Test
    void aGroupQueryMakesItAWarning() {
        assertThat(STARS.finding().severity()).isEqualTo(Severity.WARNING);
        assertThat(STARS.with("'queryGroup': 'reviews'", "'query': 'shops/{shopId}/reviews'")
                        .finding()
                        .severity())
                .isEqualTo(Severity.NOTE);
    }

    @Test
    void numbersAreOneType() {
        STARS.with("'type': 'string'", "'type': 'double'").assertQuiet();
        COPY.with("'price', 'type': 'string'", "'price', 'type': 'double'").assertQuiet();
    }

    @Test
    void eitherTypeCanWinAndLiteralsFollow() {
        List<Fixed> fixes = STARS.fixes();
        assertThat(fixes.get(0)
                        .field("items/{itemId}/reviews/{reviewId}", "stars")
                        .type())
                .isEqualTo(FieldType.INTEGER);
        assertThat(ModelFiles.text(fixes.get(0).model())).contains("\"stars\": 5");
        assertThat(ModelFiles.text(fixes.get(1).model())).contains("[\"stars\", \"==\", \"5\"]");
    }

    @Test
    void aCopyTakesItsSourcesType() {
        assertThat(COPY.fix().field("orders/{orderId}", "price").type()).isEqualTo(FieldType.INTEGER);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        STARS.assertFixedByCommand(folder);
    }
}
