package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Policy;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.Operation;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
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
                        Stream.of(Repos.guarded(), Models.billingExample()),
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
        assertThat(back.customRules())
                .contains("function isQuiet()", "/{path=**}/votes/{documentId}")
                .doesNotContain("valid", "firedraft:");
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
        for (int seed = 0; seed < Integer.getInteger("firedraft.models", 60); seed++) {
            Model model = RandomModels.of(seed);
            assertThatCode(() -> back(model)).as("seed %d", seed).doesNotThrowAnyException();
        }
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
