package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Policy;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Exported rules come back as the grants that they were made from. */
class RoundTripTest {
    @TestFactory
    Stream<DynamicTest> grantsComeBack() throws FileProblem {
        return Stream.concat(
                        Stream.of(Repos.guarded(), Repos.everyKey(), Models.billingExample()),
                        Samples.all().stream().map(Samples.Sample::model))
                .map(model -> DynamicTest.dynamicTest(model.name(), () -> {
                    Model back = back(model);
                    assertThat(grants(back)).isEqualTo(grants(model));
                    assertThat(RepoDrift.of(model, new Imported(back, List.of()))
                                    .merged())
                            .isEqualTo(model);
                }));
    }

    @Test
    void validationComesBackAsFields() throws FileProblem {
        Model back = back(Repos.guarded());
        CollectionDef users = back.collections().get(0);
        assertThat(users.validate()).isTrue();
        assertThat(users.fields().subList(0, 4))
                .isEqualTo(Lists.replace(
                        Repos.guarded().collections().get(0).fields().subList(0, 4),
                        0,
                        Field.of("name", FieldType.STRING).withSize(Spread.NONE.withWorst(new Spread.Limit(60)))));
        assertThat(users.fields().get(4).derived())
                .isEqualTo(Repos.guarded().collections().get(0).fields().get(4).derived());
        assertThat(back.collections().get(1).id()).isEqualTo(new IdScheme.FromFields(List.of("fan", "target")));
        assertThat(back.customRules()).contains("function isQuiet()").doesNotContain("valid", "firedraft:");
        assertThat(back.matches()).extracting(match -> match.path().toString()).contains("**/votes/{documentId}");
    }

    @Test
    void aSecondImportChangesNothing() throws FileProblem {
        Model once = Repos.imported(Repos.text("club.rules")).model();
        Model twice = back(once);
        assertThat(back(twice).customRules()).isEqualTo(twice.customRules());
        assertThat(grants(back(twice))).isEqualTo(grants(twice));
    }

    @Test
    void aMergeTakesWhatTheRepoGuardsAndNoAssumedType() throws FileProblem {
        Model design =
                Models.of("'collections': [{'path': 'users/{u}', 'fields': [{'name': 'rank', 'type': 'integer'}]}]");
        Imported found = Repos.imported(Repos.wrapped("""
                match /users/{id} {
                  allow update: if request.auth.uid == id && !request.resource.data.diff(resource.data).affectedKeys().hasAny(['rank']);
                }"""));
        CollectionDef merged =
                RepoDrift.of(design, found).merged().collections().get(0);
        assertThat(merged.access().of(Operation.UPDATE)).containsExactly(new Grant.Owner(FieldOrWildcard.parse("{u}")));
        assertThat(merged.fields())
                .containsExactly(Field.of("rank", FieldType.INTEGER).with(Flag.IMMUTABLE));
    }

    @Test
    void theExportOfAnyModelCanBeImported() {
        for (int seed = 0; seed < Integer.getInteger("firedraft.models", Cases.of(60)); seed++) {
            Model model = RandomModels.of(seed);
            assertThatCode(() -> back(model)).as("seed %d", seed).doesNotThrowAnyException();
        }
    }

    @Test
    void everyKeyComesBackAsItWasWritten() throws FileProblem {
        Model model = Repos.everyKey();
        Model back = back(model);

        assertThat(back.customRules()).isEmpty();
        assertThat(back.roles()).containsExactlyInAnyOrderElementsOf(model.roles());
        for (CollectionDef collection :
                Lists.filter(model.collections(), one -> !one.fields().isEmpty())) {
            // Rules do not tell why a field cannot change.
            assertThat(Lists.map(
                            back.collection(collection.path()).orElseThrow().fields(),
                            field -> field.without(Flag.IMMUTABLE)))
                    .isEqualTo(collection.fields());
        }
        assertThat(back.patterns())
                .singleElement()
                .extracting(AccessPattern::steps)
                .isEqualTo(model.patterns().get(0).steps());
    }

    @Test
    void deliveryComesBackWithItsRolesLifeCycleAndTies() throws FileProblem {
        Model model = Repos.delivery();
        Model back = back(model);

        assertThat(back.roles()).containsExactlyInAnyOrderElementsOf(model.roles());
        assertThat(Lists.map(back.collections(), CollectionDef::path))
                .containsExactlyInAnyOrderElementsOf(Lists.map(model.collections(), CollectionDef::path));
        assertThat(ModelFiles.text(back)).doesNotContain("custom\"", "customRules", "\"validate\"");
        assertThat(order(back, "lines").items()).isEqualTo(order(model, "lines").items());
        assertThat(transitions(back)).containsExactlyInAnyOrderElementsOf(transitions(model));
    }

    @Test
    void aMergeTakesAChangedRoleRangeAndTransitionAndKeepsTheRest() throws FileProblem {
        Model design = Repos.delivery();
        String rules = RulesGenerator.generate(design)
                .text()
                .replace("in ['owner', 'manager', 'cook'];\n    }\n\n", "== 'cook';\n    }\n\n")
                .replace("tipCents <= 10000", "tipCents <= 500")
                .replace("resource.data.status in ['placed', 'accepted']", "resource.data.status == 'accepted'");

        Model merged = RepoDrift.of(design, Repos.imported(rules)).merged();

        assertThat(Lists.filter(merged.roles(), role -> !design.roles().contains(role)))
                .extracting(Role::name)
                .containsExactly("cook");
        assertThat(order(merged, "tipCents"))
                .isEqualTo(order(design, "tipCents")
                        .with(new Constraint.Range(
                                new Value.Decimal(BigDecimal.ZERO), new Value.Decimal(BigDecimal.valueOf(500)))));
        assertThat(order(merged, "lines")).isEqualTo(order(design, "lines"));
        assertThat(order(merged, "status").shares())
                .isEqualTo(order(design, "status").shares());
        assertThat(transitions(merged)).hasSize(6).allMatch(move -> move.from().size() == 1);
        assertThat(merged.patterns()).isEqualTo(design.patterns());
    }

    @Test
    void anEarlierExportGainsNoImpliedCheck() throws FileProblem {
        Imported imported = Repos.imported(Repos.text("earlier-export.rules"));
        GeneratedRules again = RulesGenerator.generate(imported.model());

        assertThat(again.exportable()).isTrue();
        assertThat(again.text()).doesNotContain("cntrl", "finite");
        assertThat(imported.notes()).anyMatch(note -> note.contains("no membership") && note.contains("clubs.roles"));
    }

    private static Field order(Model model, String field) {
        return model.collection(PathTemplate.parse("orders/{orderId}"))
                .orElseThrow()
                .field(FieldPath.of(field))
                .orElseThrow();
    }

    private static List<Lifecycle.Transition> transitions(Model model) {
        return order(model, "status").constraint(Lifecycle.class).orElseThrow().transitions();
    }

    private static Model back(Model model) throws FileProblem {
        return Repos.saved(Repos.imported(RulesGenerator.generate(model).text()));
    }

    /** As sets of conditions, since rules keep neither the order of grants nor how {@code all} is nested. */
    private static Map<String, Set<Set<Condition>>> grants(Model model) {
        Map<String, Set<Set<Condition>>> grants = new TreeMap<>();
        for (Guard guard : new Policy(new Schema(model)).guards()) {
            guard.permits()
                    .forEach((operation, permits) -> permits.forEach(permit -> grants.computeIfAbsent(
                                    guard.path().shape() + " " + operation, key -> new HashSet<>())
                            .add(Set.copyOf(permit.conditions()))));
        }
        return grants;
    }
}
