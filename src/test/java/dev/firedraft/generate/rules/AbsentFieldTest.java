package dev.firedraft.generate.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.testing.Models;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NeedsEmulator
class AbsentFieldTest {
    /** The Standard emulator stores no array in an array, so the rules are given the new document as a literal. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}              | true
            {'mark': [[]]}  | false
            {'mark': []}    | false
            {'mark': null}  | false
            {'mark': 0}     | false
            """)
    void noValueThatEitherEditionStoresPassesForAMissingField(String map, boolean allowed) throws Exception {
        String rules = RulesGenerator.generate(Models.of("""
                'collections': [{'path': 'things/{id}', 'validate': false, 'access': {'create': 'signedIn'}, 'fields': [
                  {'name': 'm', 'type': 'map', 'fields': [{'name': 'mark', 'type': 'string', 'serverOnly': true}]}]}]""")).text();
        TestEmulator.Project project = TestEmulator.newProject();
        project.client().loadRules(rules.replace("request.resource.data", "{'m': " + map + "}"));

        assertThat(TestEmulator.allowed(
                        project.as(Caller.user("ann")).document("things/a").set(Map.of())))
                .isEqualTo(allowed);
    }
}
