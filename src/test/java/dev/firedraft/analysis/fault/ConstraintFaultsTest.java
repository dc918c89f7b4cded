package dev.firedraft.analysis.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Kitchen;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstraintFaultsTest {
    private static List<String> faults(String field) {
        return Lists.map(
                ModelFaults.in(Analysis.of(
                        Models.of(
                                "'collections': [{'path': 'a/{id}', 'fields': [{'name': 'n', 'type': 'integer'}, {'name': 'r', 'type': 'string', 'references': 'a/{id}'}, {'name': 'f', "
                                        + field + "}]}]"),
                        "")),
                Finding::title);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
'type': 'string', 'minimum': 1 | is no number or timestamp
'type': 'integer', 'minimum': 'now' | range of the wrong kind
'type': 'timestamp', 'maximum': 5 | range of the wrong kind
'type': 'double', 'minimum': 2, 'maximum': 1.5 | minimum above its maximum
'type': 'timestamp', 'minimum': 'now+2d', 'maximum': 'now+47h' | minimum above its maximum
'type': 'string', 'size': {'min': 9, 'limit': 8} | min above its limit
'type': 'string', 'pattern': '(?=a)' | no RE2 expression
'type': 'integer', 'format': 'email' | is no string
'type': 'double', 'unique': true | cannot be kept unique
'type': 'array', 'items': {'type': 'string', 'unique': true} | cannot be kept unique
'type': 'string', 'enum': ['a'], 'start': ['b'] | state that it cannot hold
'type': 'string', 'enum': ['a'], 'transitions': [{'from': 'a', 'to': 'b'}] | state that it cannot hold
'type': 'array', 'items': {'type': 'map', 'fields': [{'name': 's', 'type': 'boolean', 'start': [false]}]} | life cycle inside an element
'type': 'string', 'enum': ['a'], 'shares': {'b': 0.5} | not in its enum
'type': 'string', 'enum': ['a', 'b'], 'shares': {'a': 0.6, 'b': 0.5} | add up to more than 1
'oneOf': [] | empty oneOf
'oneOf': [{'type': 'boolean', 'maximum': 1}] | is no number or timestamp
'type': 'array', 'items': {'type': 'integer', 'copyOf': {'via': 'r', 'field': 'n', 'sync': 'trigger'}} | synced copy inside an element
""")
    void reportsAConstraintThatCannotHold(String field, String title) {
        assertThat(faults(field)).singleElement().asString().contains(title);
    }

    @Test
    void staysQuietAtTheEdges() {
        assertThat(faults("'type': 'timestamp', 'minimum': 'now+2d', 'maximum': 'now+48h'"))
                .isEmpty();
        assertThat(
                        faults(
                                "'type': 'integer', 'enum': [1, 2, 3], 'shares': {'1': 0.1, '2': 0.2, '3': 0.7}, 'start': [1], 'unique': true"))
                .isEmpty();
        assertThat(faults("'type': 'boolean', 'shares': {'true': 0.1}")).isEmpty();
        assertThat(ModelFaults.in(Analysis.of(Kitchen.model(), ""))).isEmpty();
    }

    @Test
    void reportsAnUnknownRoleOfAnActor() {
        Model model = Models.of("'patterns': [{'name': 'Cook', 'actor': {'role': 'chef'}, 'steps': []}]");
        assertThat(ModelFaults.in(Analysis.of(model, "")))
                .map(Finding::title)
                .containsExactly("Cook runs in the role chef, which is not in the model");
    }
}
