package dev.firedraft.generate.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.access.verdict.Ruling;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.testing.RandomModels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded random models against the emulator. {@code -Drules.models=500} runs more of them. */
@NeedsEmulator
class RulesPropertyTest {
    private static final int MODELS = Integer.getInteger("rules.models", 32);

    @Test
    void theOfflineVerdictAndItsLookUpsAreTheEmulators() throws Exception {
        Set<String> seen = new TreeSet<>();
        List<String> wrong = new ArrayList<>();
        for (long seed = 0; seed < MODELS; seed++) {
            RandomDesign design = seed % 4 == 0 ? new RandomDesign(seed) : RandomDesign.withEveryKey(seed);
            AccessJudge judge = Designs.judge(design.model);
            assertThat(judge.findings()).noneMatch(finding -> finding.rule().equals("invalid-grant"));
            Rig rig = new Rig(design.model.withCustomRules(HonestClient.BALLAST));
            for (AccessPattern pattern : design.model.patterns()) {
                Ruling ruling = judge.rulings(pattern).get(0);
                StepAccess access = ruling.access();
                HonestClient client = new HonestClient(design, rig, pattern);
                client.arrange();
                // A request has 20 look-ups, so ballast beside the step measures how many its rules make.
                boolean measured = access.verdict() == StepAccess.Verdict.ALLOWED
                        && isMeasurable(design, judge.policy(), pattern, ruling);
                int room = measured ? Limits.RULE_LOOKUPS_PER_COMMIT - client.asCounted(access.lookups()) : 0;
                // This client passes the first grant that it can, and an assumed count is for one who passes the last.
                boolean fewerLookups = measured && !access.lookupsAssumed() && client.run(room + 1);
                boolean allowed = fewerLookups || client.run(room);
                if (fewerLookups
                        || (access.verdict() != StepAccess.Verdict.UNKNOWN
                                && allowed != (access.verdict() == StepAccess.Verdict.ALLOWED))) {
                    wrong.add("Seed " + seed + (fewerLookups ? " read less: " : ": ") + pattern.name() + " "
                            + pattern.actor() + " " + pattern.steps() + " " + ruling);
                }
                Stream<Grant> deciding = allowed
                        ? Stream.ofNullable(ruling.permit()).map(Permit::grant)
                        : grants(judge.policy(), pattern, ruling);
                deciding.flatMap(Grant::flatten)
                        .forEach(grant -> seen.add(grant.getClass().getSimpleName() + " " + allowed));
                if (pattern.steps().get(0) instanceof Step.Write write) {
                    Map<String, String> keys = Map.of(
                            design.phase,
                            "life cycle",
                            design.stars,
                            "range",
                            design.code,
                            "pattern",
                            design.either,
                            "oneOf",
                            design.handle,
                            "unique",
                            design.copy,
                            "copy");
                    write.namedFields().forEach(field -> seen.add(keys.get(field.first()) + " " + allowed));
                }
                seen.add(measured ? access.lookups().size() + " look-ups" : "");
            }
        }
        assertThat(wrong).isEmpty();
        for (Class<?> kind : Grant.class.getPermittedSubclasses()) {
            assertThat(seen).contains(kind.getSimpleName() + " true", kind.getSimpleName() + " false");
        }
        for (String key : List.of("life cycle", "range", "pattern", "oneOf", "unique", "copy")) {
            assertThat(seen).contains(key + " true", key + " false");
        }
        assertThat(seen).contains("0 look-ups", "1 look-ups", "2 look-ups");
    }

    @Test
    void theRulesOfAnyModelThatOpensCompile() throws Exception {
        EmulatorClient emulator = TestEmulator.newProject().client();
        for (long seed = 0; seed < 10L * MODELS; seed++) {
            Model model = RandomModels.of(seed);
            String text = RulesGenerator.generate(model).text();

            assertThatCode(() -> emulator.loadRules(text))
                    .as("seed %d: %s", seed, text)
                    .doesNotThrowAnyException();
            assertThat(model.patterns())
                    .allSatisfy(pattern ->
                            assertThat(Designs.judge(model).judge(pattern)).hasSameSizeAs(pattern.allSteps()));
            assertThat(Designs.judge(model).findings()).doesNotHaveDuplicates();
        }
    }

    private static boolean isMeasurable(RandomDesign design, Policy policy, AccessPattern pattern, Ruling ruling) {
        Step step = pattern.steps().get(0);
        List<Grant> grants =
                grants(policy, pattern, ruling).flatMap(Grant::flatten).toList();
        boolean mayLookUp = grants.stream()
                        .anyMatch(grant -> grant instanceof Grant.Exists
                                || grant instanceof Grant.OnDocument
                                || grant instanceof Grant.HasRole)
                || ((design.step > 0 || design.hasUniqueHandles()) && step instanceof Step.Write);
        // A custom grant that passes spares the look-ups after it, which the offline verdict cannot know.
        return mayLookUp && !(step instanceof Step.Query) && grants.stream().noneMatch(Grant.Custom.class::isInstance);
    }

    private static Stream<Grant> grants(Policy policy, AccessPattern pattern, Ruling ruling) {
        return policy.schema().catalog().touchedBy(pattern.steps().get(0)).stream()
                .flatMap(collection ->
                        policy.permits(collection, ruling.operation()).stream().map(Permit::grant));
    }
}
