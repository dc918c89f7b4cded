package dev.firedraft.live.deploy;

import dev.firedraft.export.repo.RulesMerge;
import dev.firedraft.live.api.Ruleset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans the change of rules, and guards those that somebody wrote by hand. */
final class RulesDifference {
    private RulesDifference() {}

    static void plan(@Nullable Ruleset live, String generated, DeployPlan.Options options, PlanDraft draft) {
        if (live == null) {
            draft.changes.add(new PlanStep.Rules(null, generated, null, List.of()));
            return;
        }
        RulesMerge merge = RulesMerge.of(live.text(), generated);
        String text = merge.text();
        List<String> losses = new ArrayList<>();
        if (live.files() > 1) {
            text = generated;
            losses.add("The live rules are " + live.files() + " files, which Firedraft did not write.");
        } else {
            loss(merge.loss()).ifPresent(losses::add);
            if (merge.ownRules() && options.prune() && options.force()) {
                text = generated;
                losses.add("The live rules have rules of their own outside the markers.");
            } else {
                draft.warnings.addAll(merge.warnings("The live ruleset"));
                if (merge.ownRules()) {
                    draft.kept.add("the rules outside the markers (removing them takes force too)");
                }
            }
        }
        if (!text.equals(live.text())) {
            replace(live, text, null, losses, options.force(), draft);
        }
    }

    /** A team's own file takes the place of what Firedraft deployed. Other live rules may hold an edit that is in no file. */
    static void planKept(@Nullable Ruleset live, String text, boolean force, PlanDraft draft) {
        if (live == null) {
            draft.changes.add(new PlanStep.Rules(null, text, null, List.of()));
        } else if (!text.lines().toList().equals(live.text().lines().toList())) {
            replace(
                    live,
                    text,
                    null,
                    live.uploadedByFiredraft()
                            ? List.of()
                            : List.of("The live rules were not deployed by Firedraft, and differ from the rules file."),
                    force,
                    draft);
        }
    }

    static void planRestore(@Nullable Ruleset live, Ruleset earlier, boolean force, PlanDraft draft) {
        if (live == null) {
            draft.changes.add(new PlanStep.Rules(null, earlier.text(), earlier.id(), List.of()));
        } else if (!live.id().equals(earlier.id())) {
            List<String> losses =
                    live.uploadedByFiredraft() ? List.of() : List.of("The live rules were not deployed by Firedraft.");
            replace(live, earlier.text(), earlier.id(), losses, force, draft);
        }
    }

    private static void replace(
            Ruleset live, String text, @Nullable String restored, List<String> losses, boolean force, PlanDraft draft) {
        if (!force) {
            losses.forEach(loss -> draft.block(loss, DeployPlan.Remedy.FORCE));
        }
        List<String> cautions = force && !losses.isEmpty()
                ? List.of(String.join(" ", losses) + " What the difference removes will no longer be in force.")
                : List.of();
        draft.changes.add(new PlanStep.Rules(live, text, restored, cautions));
    }

    private static Optional<String> loss(RulesMerge.Loss loss) {
        return switch (loss) {
            case NONE -> Optional.empty();
            case UNMARKED_FILE -> Optional.of("The live rules were not written by Firedraft.");
            case DAMAGED_MARKERS ->
                Optional.of("The live rules have damaged markers, so Firedraft cannot tell which part it wrote.");
            case EDIT_BETWEEN_MARKERS -> Optional.of("The live rules were edited between Firedraft's markers.");
        };
    }
}
