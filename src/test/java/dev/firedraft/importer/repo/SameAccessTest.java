package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.Parts;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The emulator answers the same requests under the original rules and under the export of their import. */
@NeedsEmulator
class SameAccessTest {
    private static final int ROUNDS = Integer.getInteger("firedraft.rounds", 30);

    private record Answers(int allowed, int refused, List<String> differing) {}

    @TestFactory
    Stream<DynamicTest> anExportAnswersAsTheOriginalDoes() throws IOException {
        Stream<DynamicTest> own = Stream.of(
                        "club.rules", "overlapping.rules", "first-version.rules", "earlier-export.rules")
                .map(name -> DynamicTest.dynamicTest(
                        name, () -> assertSame(name, Repos.text(name), Repos.imported(Repos.text(name)))));
        Stream<DynamicTest> outside = Repos.outside().stream()
                .map(folder -> DynamicTest.dynamicTest(
                        folder.toString(),
                        () -> assertSame(
                                folder.toString(),
                                Files.readString(folder.resolve("firestore.rules")),
                                RepoImport.of(folder, null))));
        return Stream.concat(own, outside);
    }

    @Test
    void theRequestsNoticeAnOwnerFieldThatCanNoLongerChange() throws Exception {
        String rules =
                Repos.wrapped("match /notes/{id} { allow read, update: if request.auth.uid == resource.data.author; }");
        Model grantsAlone = Parts.collections(
                Repos.imported(rules).model(),
                notes -> Parts.fields(notes, (path, field) -> field.without(Flag.CHANGEABLE)));
        assertThat(compare(rules, grantsAlone, 20).differing())
                .anyMatch(request -> request.startsWith("No longer allowed: update notes/"));
    }

    @Test
    void anExportWithTheNewKeysAnswersAsTheExportOfItsImportDoes() throws Exception {
        for (Model model : List.of(Repos.delivery(), Repos.everyKey())) {
            String rules = RulesGenerator.generate(model).text();
            assertSame(model.name(), rules, Repos.imported(rules));
        }
    }

    @Test
    void theFirstReleasesExportAnswersAsTheExportOfItsImportDoes() throws Exception {
        Path repo = Path.of("src/test/resources/released/repo");

        assertSame("0.1.0", Files.readString(repo.resolve("firestore.rules")), RepoImport.of(repo, null));
    }

    private static void assertSame(String name, String rules, Imported imported) throws Exception {
        Answers answers = compare(rules, Repos.saved(imported), ROUNDS);
        assertThat(answers.differing()).as(name).isEmpty();
        assertThat(answers.allowed()).isPositive();
        System.out.println(name + " " + answers);
    }

    private static Answers compare(String rules, Model model, int rounds) throws Exception {
        TestEmulator.Project original = TestEmulator.newProject();
        TestEmulator.Project export = TestEmulator.newProject();
        original.client().loadRules(rules);
        export.client().loadRules(RulesGenerator.generate(model).text());
        Requests requests = new Requests(7, model, rules);
        List<Requests.Request> all = new ArrayList<>(requests.world());
        IntStream.range(0, rounds).forEach(round -> all.addAll(requests.round(round)));
        List<Boolean> answers = new ArrayList<>();
        List<String> differing = new ArrayList<>();
        for (Requests.Request request : all) {
            Future<?> before = request.call().apply(original.as(request.caller()));
            Future<?> after = request.call().apply(export.as(request.caller()));
            boolean allowed = TestEmulator.allowed(before);
            if (allowed != TestEmulator.allowed(after)) {
                differing.add((allowed ? "No longer allowed: " : "Newly allowed: ") + request.description() + " as "
                        + request.caller());
            }
            if (!request.caller().equals(Caller.OWNER)) {
                answers.add(allowed);
            }
        }
        return new Answers(Collections.frequency(answers, true), Collections.frequency(answers, false), differing);
    }
}
