package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.TestResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Patterns get through every kind of grant, with values that keep every rule. */
@NeedsEmulator
class ActorsVerifyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'user' | {'emailDomain': 'example.com'}
            'user' | {'signedIn': true, 'anonymous': false}
            'user' | {'not': {'exists': 'staff/$uid'}}
            'user' | {'document': 'staff/$uid', 'field': 'shop', 'sameAs': 'shop'}
            {'claims': {'shop': 'ours'}} | {'claim': 'shop', 'sameAs': 'shop'}
            {'role': 'tenant'} | {'role': 'tenant'}
            {'role': 'support'} | {'any': [{'claim': 'root'}, {'role': 'support'}]}
            {'role': 'keeper'} | {'role': 'keeper', 'with': {'shopId': 'shop'}}
            """)
    void everyOperationRuns(String actor, String grant) {
        assertVerified(Models.of("""
                'roles': {'tenant': {'claim': 'shop', 'sameAs': 'shop'}, 'support': {'claim': 'teams', 'contains': 'support'},
                  'keeper': {'document': 'shops/{shopId}', 'owner': 'keeper'}},
                'collections': [{'path': 'shops/{shopId}', 'fields': [{'name': 'keeper', 'type': 'string'}]},
                  {'path': 'staff/{user}', 'id': 'uid', 'fields': [{'name': 'shop', 'type': 'string'}]},
                  {'path': 'notes/{id}', 'access': {'read': %2$s, 'write': %2$s},
                   'fields': [{'name': 'shop', 'type': 'string', 'references': 'shops/{shopId}'}, {'name': 'done', 'type': 'boolean'}]}],
                'patterns': [{'name': 'find', 'actor': %1$s, 'steps': [{'query': 'notes', 'where': [['shop', '==', '$shop']], 'limit': 5}]},
                  {'name': 'add', 'actor': %1$s, 'steps': [{'create': 'notes/{id}'}]},
                  {'name': 'tick', 'actor': %1$s, 'steps': [{'update': 'notes/{id}', 'fields': ['done']}]},
                  {'name': 'drop', 'actor': %1$s, 'steps': [{'delete': 'notes/{id}'}]}]""".formatted(actor, grant)));
    }

    @Test
    void writesKeepTiesAndConstraints() {
        assertVerified(Models.of("""
                'collections': [{'path': 'rooms/{roomId}', 'fields': [{'name': 'rate', 'type': 'integer'}]},
                  {'path': 'guests/{guestId}/stays/{id}', 'access': {'read': 'signedIn', 'write': 'signedIn'}, 'fields': [
                    {'name': 'guestId', 'type': 'string'},
                    {'name': 'room', 'type': 'string', 'references': 'rooms/{roomId}'},
                    {'name': 'rate', 'type': 'integer', 'copyOf': {'via': 'room', 'field': 'rate'}},
                    {'name': 'code', 'type': 'string', 'pattern': '[[:upper:]]{3}[0-9]{4}', 'unique': true},
                    {'name': 'until', 'type': 'timestamp', 'minimum': 'now+1h', 'maximum': 'now+2d'},
                    {'name': 'views', 'type': 'integer', 'derived': {}}]}],
                'patterns': [{'name': 'book', 'steps': [{'create': 'guests/{guestId}/stays/{id}', 'values': {'guestId': '$guestId'}}]},
                  {'name': 'move', 'steps': [{'update': 'guests/{guestId}/stays/{id}', 'fields': ['room', 'code', 'until']}]},
                  {'name': 'ask', 'steps': [{'get': 'guests/{guestId}/staysByCode/{value}'}]},
                  {'name': 'view', 'steps': [{'update': 'guests/{guestId}/stays/{id}', 'values': {'views': {'increment': 3}}}]},
                  {'name': 'leave', 'steps': [{'delete': 'guests/{guestId}/stays/{id}'}]}]"""));
    }

    @Test
    void aNewDocumentAgreesWithTheOneThatAnEarlierStepWrote() {
        assertVerified(Models.of("""
        'collections': [{'path': 'visits/{visitId}', 'access': {'update': {'signedIn': true, 'fields': ['done']}},
            'fields': [{'name': 'clinic', 'type': 'string', 'size': {'limit': 30}}, {'name': 'done', 'type': 'boolean'}]},
          {'path': 'visits/{visitId}/notes/{id}', 'fields': [{'name': 'clinic', 'type': 'string', 'size': {'limit': 30}}],
            'access': {'create': {'document': 'visits/{visitId}', 'field': 'clinic', 'sameAs': 'clinic'}}}],
        'patterns': [{'name': 'finish', 'steps': [{'update': 'visits/{visitId}', 'values': {'done': true}}, {'create': 'visits/{visitId}/notes/{id}'}]}]"""));
    }

    @Test
    void deliveryHasNothingUnenforcedOrUnchecked() throws Exception {
        assertVerified(ModelFiles.read(Path.of("sample-models/delivery.firedraft.json"))
                .model());
    }

    private static void assertVerified(Model model) {
        assertThat(Verified.report(model, null).checks())
                .filteredOn(check -> check.outcome() != TestResult.Outcome.PASSED)
                .extracting(TestResult::describe)
                .isEmpty();
    }
}
