package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.Severity;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentTooLargeTest {
    /** The name takes 6 + 21 + 16, a document 32, the title 6 + 21, the cover 6 + 500,000, and the text 5 + 1 beyond its size. */
    private static final Case BOOKS = new Case("document-too-large", """
    'collections': [{'path': 'books/{bookId}', 'count': 100, 'fields': [
        {'name': 'title', 'type': 'string', 'size': 20},
        {'name': 'cover', 'type': 'bytes', 'size': {'typical': 900, 'max': 500000}, 'indexed': false},
        {'name': 'text', 'type': 'string', 'size': {'typical': 900, 'max': 548463}, 'indexed': false}],
      'access': {'read': 'anyone', 'write': {'claim': 'editor'}}}],
    'patterns': [
      {'name': 'Shelf', 'steps': [{'query': 'books', 'limit': 10, 'uses': ['title', 'cover']}]},
      {'name': 'Read', 'steps': [{'get': 'books/{bookId}', 'uses': ['title', 'text']}]},
      {'name': 'Add', 'actor': {'claims': {'editor': true}}, 'steps': [{'create': 'books/{bookId}'}]}]""");

    @Test
    void oneByteDecides() {
        assertThat(BOOKS.finding().detail()).contains("1,048,577 bytes", "text takes");
        BOOKS.with("548463", "548462").assertQuiet();
    }

    @Test
    void theLargestFieldGetsADocument() {
        Fixed fixed = BOOKS.fix();
        assertThat(fixed.paths()).containsExactly("books/{bookId}", "books/{bookId}/text/main");
        assertThat(fixed.perCall("Shelf").reads()).isEqualTo(10);
        assertThat(fixed.perCall("Read").reads()).isEqualTo(2);
        assertThat(fixed.perCall("Add").writes()).isEqualTo(2);
    }

    @Test
    void growthThatTakesOverTenYearsIsANote() {
        // About 1,046,000 bytes are free: 9.6 years at 300 a day, and 10.2 at 280.
        Case growing = BOOKS.with("'max': 548463", "'growthPerDay': 300");
        assertThat(growing.finding().severity()).isEqualTo(Severity.ERROR);
        assertThat(growing.finding().title()).endsWith("passes 1 MiB in about 9.6 years");
        assertThat(growing.with("'growthPerDay': 300", "'growthPerDay': 280")
                        .finding()
                        .severity())
                .isEqualTo(Severity.NOTE);
    }

    @Test
    void aValueThatFitsNowhereHasNoFix() {
        Case huge = BOOKS.with("548463", "2000000");
        assertThat(huge.offers()).isEmpty();
        assertThat(huge.finding().detail()).contains("Cloud Storage");
    }

    @Test
    void aLongArrayBecomesASubcollection() {
        Case pages = BOOKS.with(
                "'type': 'string', 'size': {'typical': 900, 'max': 548463}",
                "'type': 'array', 'items': {'type': 'string', 'size': 2000}, 'length': {'typical': 5, 'max': 900}");
        assertThat(pages.offers()).containsExactly("Move text to a subcollection");
        assertThat(pages.fix().perCall("Read").reads()).isEqualTo(1 + 5);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        BOOKS.assertFixedByCommand(folder);
    }
}
