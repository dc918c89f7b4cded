package dev.firedraft.export.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;

class SearchWordsTest {
    @Test
    void aPrefixAndARadiusAreSpelledOut() {
        Model model = Models.of("""
        'patterns': [{'name': 'P', 'steps': [
          {'query': 'shops', 'where': [['name', 'starts-with', '$text']], 'near': {'field': 'cell', 'km': 2}}]}]""");
        assertThat(StepWords.of(model.patterns().get(0).steps().get(0)))
                .isEqualTo("Query shops where name starts-with $text, within 2 km by the geohash in cell");
    }
}
