package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.files.FileProblem;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.testing.Models;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StricterTest {
    private static final String GOODS = "{'path': 'goods/{id}', 'fields': [{'name': 'cents', 'type': 'integer'}]}";

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
            'type': 'integer'                        # 'type': 'integer', 'minimum': 1          # x must now be at least 1
            'type': 'integer', 'maximum': 9          # 'type': 'integer', 'maximum': 5          # x must now be at most 5
            'type': 'integer', 'maximum': 5          # 'type': 'integer', 'maximum': 9          #
            'type': 'integer'                        # 'type': 'integer', 'optional': true      #
            'type': 'integer'                        # 'type': 'integer', 'immutable': true     # x can no longer change
            'type': 'integer'                        # 'type': 'integer', 'copyOf': {'via': 'good', 'field': 'cents'} # x must now equal its source
            'type': 'string'                         # 'type': 'string', 'size': {'typical': 9, 'max': 80} # x must now have at most 800 bytes
            'type': 'string', 'size': {'limit': 9}   # 'type': 'string'                         #
            'type': 'string'                         # 'type': 'string', 'format': 'email'      # x must now be a valid email
            'type': 'string', 'enum': ['a']          # 'type': 'string', 'enum': ['a', 'b']     #
            'type': 'string', 'enum': ['a', 'b']     # 'type': 'string', 'enum': ['a']          # x must now be one of ['a']
            'type': 'timestamp'                      # 'type': 'timestamp', 'maximum': 'now+1d' # x must now be at most now+1d
            """)
    void aFieldsNewDemandIsPutIntoWords(String before, String after, @Nullable String words) {
        assertThat(between(
                        orders("{'name': 'x', " + before + "}", "'signedIn'"),
                        orders("{'name': 'x', " + after + "}", "'signedIn'")))
                .isEqualTo(words == null ? List.of() : List.of("orders: " + words));
    }

    @Test
    void aNewFieldIsStricterOnlyIfItIsRequired() {
        String x = "{'name': 'x', 'type': 'boolean'}";
        String before = orders(x, "'signedIn'");

        assertThat(between(
                        before,
                        orders(
                                x
                                        + ", {'name': 'y', 'type': 'integer', 'minimum': 1, 'optional': true}, {'name': 'z', 'type': 'string', 'optional': true}",
                                "'signedIn'")))
                .isEmpty();
        assertThat(between(before, orders(x + ", {'name': 'y', 'type': 'integer', 'minimum': 1}", "'signedIn'")))
                .containsExactly("orders: y is now required");
    }

    @Test
    void fewerCallersAreNamedAndMoreAreNot() {
        String x = "{'name': 'x', 'type': 'boolean'}";

        assertThat(between(orders(x, "'signedIn'"), orders(x, "{'claim': 'admin'}")))
                .containsExactly(
                        "orders: to create or update or delete, a request must now pass this: users with the claim admin");
        assertThat(between(orders(x, "{'claim': 'admin'}"), orders(x, "'signedIn'")))
                .isEmpty();
        assertThat(between(Repos.wrapped("match /{all=**} { allow get; }"), orders(x, "'signedIn'")))
                .containsExactly("orders: clients may no longer get", "/{all=**}: clients may no longer get");
    }

    @Test
    void anEarlierExportShowsWhatIsNowImplied() throws FileProblem {
        assertThat(between(
                        Repos.text("earlier-export.rules"),
                        RulesGenerator.generate(Repos.guarded()).text()))
                .contains("events: km must now be finite", "follows: fan must now be a valid uid")
                .noneMatch(sentence -> sentence.startsWith("settings"));
    }

    @Test
    void commentsAndNamesChangeNothingAndAnUnreadableFileIsSaid() throws FileProblem {
        String rules = RulesGenerator.generate(Repos.delivery()).text();

        assertThat(between(rules.replace("isCook", "cooks").replace("// Each copy", "// No copy"), rules))
                .isEmpty();
        assertThat(between("service", rules)).singleElement().asString().contains("cannot tell");
    }

    @Test
    void aMembershipAStepAndAnElementHaveWordsOfTheirOwn() {
        String old = Repos.wrapped("""
                match /orders/{id} {
                  allow get: if request.auth != null && request.auth.uid in resource.data.crew;
                  allow update: if request.auth.token.staff == true
                    || (request.auth != null && request.resource.data.diff(resource.data).affectedKeys().hasOnly(['stock']));
                }""");
        String fresh = RulesGenerator.generate(Models.of("""
                'collections': [{'path': 'orders/{id}', 'validate': false,
                  'fields': [{'name': 'crew', 'type': 'map', 'values': {'type': 'boolean'}}, {'name': 'stock', 'type': 'integer'}],
                  'access': {'get': {'member': 'crew'}, 'update': [{'claim': 'staff'}, {'signedIn': true, 'fields': ['stock']}]}}],
                'patterns': [{'name': 'Buy', 'steps': [{'update': 'orders/{id}', 'values': {'stock': {'increment': -1}}}]}]""")).text();
        String tags =
                "{'name': 'x', 'type': 'array', 'length': {'limit': 2}, 'items': {'type': 'string', 'size': {'limit': %d}}}";

        assertThat(between(old, fresh))
                .containsExactly(
                        "orders: false under a user's key in crew is now no membership",
                        "orders: stock may now move only by -1");
        assertThat(between(orders(tags.formatted(9), "'signedIn'"), orders(tags.formatted(5), "'signedIn'")))
                .containsExactly("orders: each element of x must now have at most 5 bytes");
    }

    private static String orders(String fields, String writers) {
        return RulesGenerator.generate(Models.of("'collections': [" + GOODS
                        + ", {'path': 'orders/{id}', 'fields': [{'name': 'good', 'type': 'string', 'references': 'goods/{id}'}, "
                        + fields + "], 'access': {'write': " + writers + "}}]"))
                .text();
    }

    private static List<String> between(String old, String fresh) {
        return Stricter.in(new PlannedFile(Path.of("firestore.rules"), "firestore.rules", old, fresh), "(default)");
    }
}
