package dev.firedraft.generate.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class RulesGeneratorTest {
    @Test
    void writesRulesThatAReviewerCanRead() {
        Model model = Designs.of("""
                {'path': 'posts/{postId}', 'access': {'read': 'anyone', 'write': {'owner': 'authorId'}}, 'fields': [
                    {'name': 'authorId', 'type': 'string'}, {'name': 'title', 'type': 'string', 'size': {'limit': 200}},
                    {'name': 'status', 'type': 'string', 'enum': ['draft', 'published']}]}""");

        assertThat(RulesGenerator.generate(model).text())
                .startsWith("rules_version = '2';\n")
                .contains("""
                    match /posts/{postId} {
                      allow read: if true;
                      allow create: if request.auth != null
                        && request.auth.uid == request.resource.data.authorId
                        && valid(request.resource.data);
                      allow update: if request.auth != null
                        && request.auth.uid == resource.data.authorId
                        && !changed().hasAny(['authorId'])
                        && valid(request.resource.data);
                      allow delete: if request.auth != null && request.auth.uid == resource.data.authorId;

                      function valid(data) {
                        return data.keys().hasOnly(['authorId', 'title', 'status'])
                          && data.authorId.matches('[^/[:cntrl:]]{1,128}')
                          && data.title.toUtf8().size() <= 200
                          && data.status in ['draft', 'published'];
                      }
                """);
    }

    @Test
    void theTextDependsNeitherOnTheLocaleNorOnTheNumbers() {
        Model model = new RandomDesign(3).model;
        String text = RulesGenerator.generate(model).text();
        Locale own = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
            assertThat(RulesGenerator.generate(model.withVariables(List.of(new Variable("users", Amount.of(9)))))
                            .text())
                    .isEqualTo(text);
        } finally {
            Locale.setDefault(own);
        }
    }

    @Test
    void saysWhatItCannotCheck() {
        GeneratedRules rules = RulesGenerator.generate(Designs.of("""
                {'path': 'a/{id}', 'validate': false, 'access': {'create': 'signedIn'}, 'fields': [{'name': 'n', 'type': 'integer'}]},
                {'path': 'b/{id}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'lines', 'type': 'array',
                    'items': {'type': 'map', 'fields': [{'name': 'price', 'type': 'double', 'serverOnly': true}]}}]}"""));

        assertThat(rules.unenforced())
                .extracting(left -> left.field() + " " + left.check() + " " + left.reason())
                .containsExactly(
                        "null KEYS NOT_VALIDATED",
                        "n REQUIRED NOT_VALIDATED",
                        "n TYPE NOT_VALIDATED",
                        "lines ELEMENTS NO_LOOPS",
                        "lines SIZE NO_LIMIT");
        assertThat(rules.findings()).extracting(Finding::rule).containsExactly("unguarded-field", "unlimited-field");
    }

    @NeedsEmulator
    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "function f(a, b) { let c = a[0:1]; return c == b ? {'k': [1, 2.5,]}.k : -a.size() % 2 }",
                "match /a-b/{id}/x.y/{rest=**} { allow read, write; allow get: if exists(/databases/(default)/documents/a/$(id + 'x')) }",
                "match /a/{id} { function f() { return b'\\x01' is bytes; } match /b/{b} { allow get: if !f() && \"it's\" in [] } }",
                "/* match { */ // }\nallow get: if request.time < timestamp.date(2030, 1, 1);",
                "match /a/{id} {}",
                "match /a/{id} { allow get: if true;",
                "} match /{all=**} { allow read;",
                "match /고객/{id} { allow get; }",
                "match /a/{id} { allow get: true; }",
                "function f() { true }",
                "function f() { return 1; } function f() { return 2; }",
                "function f() { return 'open; }",
                "function f(x) { return x is text; }",
                "function f(x) { return x = 1; }",
                "function f(x) { return x.이름; }",
                "function f() { return 1e3; }",
                "service cloud.firestore { }",
                "/* never closed"
            })
    void customRulesAreExportableExactlyWhenTheEmulatorCompilesThem(String custom) throws Exception {
        EmulatorClient emulator = TestEmulator.newProject().client();
        GeneratedRules rules = RulesGenerator.generate(Model.named("Custom").withCustomRules(custom));
        String verbatim = "rules_version = '2'; service cloud.firestore { match /databases/{database}/documents {\n"
                + "match /first/{id} { allow get; }\n" + custom + "\n}}";
        boolean compiles = org.assertj.core.api.Assertions.catchThrowable(() -> emulator.loadRules(verbatim)) == null;

        // Text that closes the database's match compiles, but would stand outside it.
        assertThat(rules.exportable()).isEqualTo(compiles && !custom.startsWith("}"));
        assertThatCode(() -> emulator.loadRules(rules.text())).doesNotThrowAnyException();
    }
}
