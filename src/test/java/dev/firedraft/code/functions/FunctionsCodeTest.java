package dev.firedraft.code.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.checks.structure.OrphanedSubcollection;
import dev.firedraft.code.Target;
import dev.firedraft.code.source.Generated;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.files.model.Samples;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RandomDesign;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Database;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Dice;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.NodeProject;
import dev.firedraft.testing.RandomModels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsCodeTest {
    private static final Model TRIGGERS = Models.resource("models/triggers");
    private static final String USERS =
            "{'path': 'users/{u}', 'id': 'uid', 'fields': [{'name': 'name', 'type': 'string'}]}";

    @Test
    @Tag(NodeProject.TAG)
    void everySampleAndRandomModelsCompile(@TempDir Path folder) throws Exception {
        List<Model> models = new ArrayList<>(Lists.map(Samples.all(), Samples.Sample::model));
        for (int seed = 0; seed < 12; seed++) {
            models.add(RandomModels.withEveryKey(seed));
            models.add(keptByTriggers(RandomDesign.withEveryKey(seed).model));
            models.add(awkward(seed));
        }
        NodeProject project = NodeProject.in(folder);
        long handlers = 0;
        for (int at = 0; at < models.size(); at++) {
            Generated generated = generate(models.get(at));
            project.write("model" + at, generated);
            handlers += exports(generated).size();
        }

        assertThat(project.compile()).isEmpty();
        assertThat(handlers).isGreaterThan(150);
    }

    @Test
    void noSampleLeavesATriggerOut() {
        assertThat(Lists.flatMap(
                        Samples.all(), sample -> generate(sample.model()).leftOut()))
                .isEmpty();
    }

    @Test
    void aTriggerIsOneFunctionForEachEventUnlessItRunsOnAll() {
        assertThat(exports(generate(TRIGGERS)))
                .contains(
                        "keepFollowersInUsersOnCreate",
                        "keepFollowersInUsersOnDelete",
                        "keepItSUsedInTags",
                        "fanOutToFeed",
                        "cleanUpAfterAlbums")
                .doesNotContain("keepFollowersInUsers");
    }

    @Test
    void functionsHaveNamesThatCloudFunctionsTakes() {
        for (int seed = 0; seed < 12; seed++) {
            List<String> names = exports(generate(awkward(seed)));

            assertThat(names).isNotEmpty().allMatch(name -> name.matches("[a-z][A-Za-z0-9]{0,61}"));
            assertThat(Lists.map(names, name -> name.toLowerCase(Locale.ROOT))).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @CsvSource({"nam5, us-central1", "eur3, europe-west1", "asia-northeast3, asia-northeast3"})
    void regionAndDatabaseFollowTheModel(String location, String region) {
        Generated generated =
                generate(TRIGGERS.withDatabase(Database.DEFAULT.withId("main").withLocation(location)));

        assertThat(text(generated, "settings.ts"))
                .contains("database: 'main'", "region: '" + region + "'", "retry: true");
    }

    @Test
    void oneTriggerIsShownAlone() {
        Analysis analysis = Analysis.of(TRIGGERS, "");
        CollectionDef follows = analysis.catalog().group("follows").get(0);

        assertThat(FunctionsCode.of(
                        analysis, analysis.schema().derivedWrites(follows).get(0)))
                .contains(
                        "import { counting } from './counters.js';",
                        "holders: (source) => paths('users', field(source, 'to'))")
                .doesNotContain("feeding");
        assertThat(FunctionsCode.of(
                        analysis, analysis.pattern("After a post").orElseThrow().pattern()))
                .contains("cleanUpAfterPosts")
                .doesNotContain("albums");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "no query finds|{'path': 'a/{a}/b/{u}', 'id': 'uid', 'fields': [{'name': 'n', 'type': 'string', 'copyOf': {'via': '{u}', 'field': 'name', 'sync': 'trigger'}}]}",
                "nothing says what rank is|{'path': 'p/{p}'}, {'path': 'users/{u}/f/{p}', 'fields': [{'name': 'rank', 'type': 'integer'}], 'fanOut': {'from': 'p/{p}', 'audience': {'query': 'users'}, 'recipient': '{u}'}}",
                "set itself off|{'path': 'f/{p}', 'id': 'uid', 'fanOut': {'from': 'f/{p}', 'audience': {'query': 'users'}, 'recipient': '{u}'}}",
                "cannot be paged|{'path': 'p/{p}'}, {'path': 'users/{u}/f/{p}', 'fanOut': {'from': 'p/{p}', 'audience': {'query': 'users', 'offset': 5}, 'recipient': '{u}'}}",
                "does not say which|{'path': 'o/{o}/p/{p}', 'fields': [{'name': 'n', 'type': 'integer', 'derived': {'count': 'users/{u}', 'via': 'name', 'by': 'trigger'}}]}",
                "cannot have *|{'path': 'a/{a}', 'fields': [{'name': 'n', 'type': 'integer', 'derived': {'count': 'a/{a}/b*/{b}', 'by': 'trigger'}}]}, {'path': 'a/{a}/b*/{b}'}"
            })
    void whatHasNoCodeIsLeftOutWithTheReason(String reason, String collections) {
        Generated generated = generate(Models.of("'collections': [" + USERS + ", " + collections + "]"));

        assertThat(generated.leftOut()).singleElement().asString().contains(reason);
        assertThat(text(generated, "index.ts")).doesNotContain("import", "export const");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'query': 'users/{u}/notes', 'id': 'n', 'where': [['done', '==', true]]}, {'delete': 'users/{u}/notes/{n}', 'forEach': 'n'}",
                "{'query': 'users/{u}/notes', 'id': 'n', 'limit': 5}, {'delete': 'users/{u}/notes/{n}', 'forEach': 'n'}",
                "{'query': 'users/{u}/notes', 'id': 'n'}, {'update': 'users/{u}/notes/{n}', 'forEach': 'n'}",
                "{'query': 'users/admin/notes', 'id': 'n'}, {'delete': 'users/admin/notes/{n}', 'forEach': 'n'}",
                "{'query': 'users', 'id': 'n'}, {'delete': 'users/{n}', 'forEach': 'n'}",
                "{'delete': 'users/{u}/notes/{n}'}"
            })
    void aCascadeDeletesNoMoreThanItsStepsSay(String steps) {
        Generated generated = generate(Models.of("'collections': [" + USERS + ", {'path': 'users/{u}/notes/{n}'}],"
                + "'patterns': [{'name': 'Sweep', 'actor': 'server', 'onDelete': 'users/{u}', 'steps': [" + steps
                + "]}]"));

        assertThat(generated.leftOut()).singleElement().asString().startsWith("The trigger Sweep has no code");
        assertThat(exports(generated)).isEmpty();
    }

    @Test
    void theFixForOrphansMakesACascadeThatSurvivesARename() {
        Model model = Models.of(
                "'collections': [{'path': 'a/{a}', 'access': {'delete': 'signedIn'}}, {'path': 'a/{a}/b/{b}'}, {'path': 'a/{a}/b/{b}/c/one'}],"
                        + "'patterns': [{'name': 'Drop', 'steps': [{'delete': 'a/{a}'}]}]");
        Analysis analysis = Analysis.of(model, "");
        Model fixed = new OrphanedSubcollection()
                .find(analysis)
                .get(0)
                .fixes()
                .get(0)
                .apply(analysis)
                .model();
        Model renamed = CollectionEdits.rename(fixed, PathTemplate.parse("a/{a}"), "albums")
                .model();

        assertThat(text(generate(renamed), "index.ts").replaceAll("\\s+", " "))
                .contains("'albums/{a}'", "{ collection: 'b', below: [{ collection: 'c', id: 'one' }] }");
        assertThat(Analysis.of(renamed, "").workload().triggers())
                .extracting(Trigger::describe)
                .containsExactly("On delete of albums/{a}: delete its b");
    }

    @ParameterizedTest
    @CsvSource({"server, gone/{id}, gone", "user, users/{u}, is a trigger that a client runs"})
    void aTriggerOnNoCollectionOrRunByAClientIsAFault(String actor, String path, String title) {
        Model model = Models.of("'collections': [" + USERS + "], 'patterns': [{'name': 'Sweep', 'actor': '" + actor
                + "', 'onDelete': '" + path + "'}]");

        assertThat(ModelFaults.in(Analysis.of(model, "")))
                .extracting(Finding::title)
                .singleElement()
                .asString()
                .contains(title);
    }

    @Test
    void aClientsCounterOfWhatAFanOutWritesIsNamedAsUnkept() {
        Generated generated = generate(Models.of("""
                'collections': [{'path': 'p/{p}'},
                  {'path': 'users/{u}', 'fields': [{'name': 'unread', 'type': 'integer', 'derived': {'count': 'users/{u}/f/{p}'}}]},
                  {'path': 'users/{u}/f/{p}', 'fanOut': {'from': 'p/{p}', 'audience': {'query': 'users'}, 'recipient': '{u}'}}]"""));

        assertThat(exports(generated)).containsExactly("fanOutToF");
        assertThat(generated.leftOut()).singleElement().asString().contains("does not move unread in users/{u}");
    }

    private static Model keptByTriggers(Model model) {
        return Parts.collections(
                model,
                collection -> Parts.fields(
                        collection,
                        (path, field) -> field.withDerived(
                                        field.derived() == null
                                                ? null
                                                : field.derived().withBy(Derived.Keeper.TRIGGER))
                                .withCopyOf(
                                        field.copyOf() == null
                                                ? null
                                                : field.copyOf().withSync(CopyOf.Sync.TRIGGER))));
    }

    /** Every kind of trigger, with an awkward name for each collection and top-level field that can take one. */
    private static Model awkward(long seed) {
        Dice dice = new Dice(seed);
        Model model = TRIGGERS;
        for (int at = 0; at < model.collections().size(); at++) {
            PathTemplate path = model.collections().get(at).path();
            for (Field field : model.collections().get(at).fields()) {
                model = unlessRefused(
                        model,
                        old -> FieldEdits.rename(
                                old, new FieldRef(path, null, FieldPath.of(field.name())), dice.name()));
            }
            model = unlessRefused(
                    model, old -> CollectionEdits.rename(old, path, dice.name()).model());
        }
        return model;
    }

    private static Model unlessRefused(Model model, UnaryOperator<Model> edit) {
        try {
            return edit.apply(model);
        } catch (EditRefused refused) {
            return model;
        }
    }

    private static Generated generate(Model model) {
        return Target.FUNCTIONS.generate(Analysis.of(model, ""));
    }

    private static List<String> exports(Generated generated) {
        return Pattern.compile("(?m)^export const (\\S+)")
                .matcher(text(generated, "index.ts"))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static String text(Generated generated, String name) {
        return Lists.first(generated.files(), file -> file.name().equals(name))
                .orElseThrow()
                .text();
    }
}
