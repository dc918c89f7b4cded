package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbedCandidateTest {
    private static final Case ADDRESSES = new Case("embed-candidate", """
    'collections': [
      {'path': 'users/{userId}', 'id': 'uid', 'count': 1000, 'fields': [{'name': 'name', 'type': 'string', 'size': 20}],
       'access': {'get': {'owner': '{userId}'}, 'write': {'owner': '{userId}'}}},
      {'path': 'users/{userId}/addresses/{addressId}', 'count': {'typical': 3, 'max': 5},
       'fields': [{'name': 'street', 'type': 'string', 'size': 40}],
       'access': {'read': {'owner': '{userId}'}, 'write': {'owner': '{userId}'}}}],
    'patterns': [
      {'name': 'Profile', 'perDay': 2000, 'steps': [{'get': 'users/{userId}'}, {'query': 'users/{userId}/addresses'}]},
      {'name': 'Add', 'steps': [{'create': 'users/{userId}/addresses/{addressId}'}]}]""");

    @Test
    void countsTheReadsThatItSaves() {
        assertThat(ADDRESSES.finding().detail()).contains("at most 5 documents", "save 6,000 reads a day");
    }

    @Test
    void whatIsLargeOrReadAloneOrMorePrivateIsQuiet() {
        ADDRESSES.with("'max': 5", "'max': 101").assertQuiet();
        ADDRESSES.with("'size': 40", "'size': 14000").assertQuiet();
        ADDRESSES.with("{'get': 'users/{userId}'}, ", "").assertQuiet();
        ADDRESSES.with("'get': {'owner': '{userId}'}", "'get': 'signedIn'").assertQuiet();
    }

    @Test
    void itBecomesAnArray() {
        Fixed fixed = ADDRESSES.fix();
        assertThat(fixed.paths()).containsExactly("users/{userId}");
        assertThat(fixed.field("users/{userId}", "addresses").type()).isEqualTo(FieldType.ARRAY);
        assertThat(fixed.perCall("Profile").reads()).isEqualTo(1);
        assertThat(fixed.outcome().accessNotes()).isEmpty();
    }

    @Test
    void documentsThatAreAddressedBecomeAMapById() {
        Fixed fixed = ADDRESSES
                .with(
                        "{'create': 'users/{userId}/addresses/{addressId}'}",
                        "{'update': 'users/{userId}/addresses/{addressId}', 'fields': ['street']}")
                .fix();
        assertThat(fixed.field("users/{userId}", "addresses").keySize()).isEqualTo(Spread.of(20));
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        ADDRESSES.assertFixedByCommand(folder);
    }
}
