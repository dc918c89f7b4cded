package dev.firedraft.connect.live.deploy;

import static java.util.stream.Collectors.joining;

import dev.firedraft.connect.live.LiveException;
import dev.firedraft.connect.live.LiveTarget;
import dev.firedraft.connect.live.api.AdminApi;
import dev.firedraft.connect.live.api.RulesApi;
import dev.firedraft.connect.live.api.Ruleset;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Database;
import dev.firedraft.model.Words;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a live database and works out a plan. It changes nothing. */
final class DeployPlanner {
    private static final int RULESETS_OFFERED = 5;

    private final LiveTarget target;
    private final RulesApi rules;
    private final AdminApi admin;

    DeployPlanner(LiveTarget target, RulesApi rules, AdminApi admin) {
        this.target = target;
        this.rules = rules;
        this.admin = admin;
    }

    DeployPlan plan(Design design, DeployPlan.Options options) throws LiveException, InterruptedException {
        AdminApi.Settings database = database(design.database());
        Edition edition = database.edition();
        IndexSet needed = design.indexes().file(edition);
        PlanDraft draft = new PlanDraft();
        warnOfMismatch(design, database, needed, draft);
        RulesDifference.plan(liveRules(), design.rules(), options, draft);
        for (PlanStep change : draft.changes()) {
            if (change instanceof PlanStep.Rules release) {
                compile(release.text(), draft);
            }
        }
        IndexDifference.plan(admin.indexes(), needed.indexes(), edition, options.prune(), draft);
        new FieldDifference(admin.fields(), needed.overrides(), edition, options.prune(), draft).plan();
        return draft.finish(target, database, needed);
    }

    DeployPlan planRestore(Database modelled, String rulesetId, boolean force)
            throws LiveException, InterruptedException {
        if (!rulesetId.matches("[A-Za-z0-9_-]*")) {
            throw new LiveException.BadSetting("\"" + rulesetId + "\" is not a ruleset's id.");
        }
        AdminApi.Settings database = database(modelled);
        Ruleset live = liveRules();
        String id = rulesetId.isEmpty() && live != null ? live.replaced() : rulesetId;
        if (id.isEmpty()) {
            throw new LiveException("Firedraft has no record of rules before the live ones." + otherRulesets(live));
        }
        Ruleset earlier = rules.ruleset(id).orElse(null);
        if (earlier == null) {
            throw new LiveException(target.project() + " has no ruleset " + id + "." + otherRulesets(live));
        }
        if (!earlier.text().matches("(?s).*\\bservice\\s+cloud\\.firestore\\b.*")) {
            throw new LiveException("The ruleset " + id + " is not for Firestore." + otherRulesets(live));
        }
        PlanDraft draft = new PlanDraft();
        RulesDifference.planRestore(live, earlier, force, draft);
        return draft.finish(target, database, IndexSet.EMPTY);
    }

    private String otherRulesets(@Nullable Ruleset live) throws LiveException, InterruptedException {
        String offers = rules.uploads().stream()
                .filter(upload -> live == null || !upload.id().equals(live.id()))
                .limit(RULESETS_OFFERED)
                .map(upload ->
                        "\n  " + upload.id() + "  uploaded " + upload.time().truncatedTo(ChronoUnit.SECONDS))
                .collect(joining());
        return offers.isEmpty()
                ? ""
                : " Name the one to restore. These are the newest, of all the project's databases:" + offers;
    }

    private AdminApi.Settings database(Database modelled) throws LiveException, InterruptedException {
        AdminApi.Settings database = admin.settings()
                .orElseThrow(() -> new LiveException(target.project() + " has no database " + target.database()
                        + ". Firedraft creates none, because its location and edition can never be changed. Check the names, or run"
                        + " `gcloud firestore databases create --project " + target.project() + " --database '"
                        + target.database()
                        + "' --location " + modelled.location() + " --edition " + Words.of(modelled.edition())
                        + (modelled.edition() == Edition.ENTERPRISE ? " --enable-firestore-data-access" : "") + "`."));
        if (!database.servesFirestore()) {
            throw new LiveException(
                    "The database " + target.database() + " of " + target.project()
                            + " serves only the Datastore or the MongoDB API, to which a model's rules and indexes do not apply.");
        }
        return database;
    }

    private @Nullable Ruleset liveRules() throws LiveException, InterruptedException {
        Optional<String> id = rules.released();
        if (id.isEmpty()) {
            return null;
        }
        return rules.ruleset(id.get())
                .orElseThrow(
                        () -> new LiveException("The live ruleset " + id.get() + " could not be found. Try again."));
    }

    private void compile(String text, PlanDraft draft) throws LiveException, InterruptedException {
        RulesApi.Compilation compilation = rules.compile(text);
        if (!compilation.errors().isEmpty()) {
            // The text can include live rules that are in no file here, so each line is quoted.
            throw new LiveException(compilation.errors().stream()
                    .map(error -> "\n" + error.describe()
                            + text.lines()
                                    .skip(Math.max(0, error.line() - 1))
                                    .limit(error.line() > 0 ? 1 : 0)
                                    .map(line -> "\n    " + line.strip())
                                    .collect(joining()))
                    .collect(joining("", "The rules do not compile.", "")));
        }
        compilation
                .warnings()
                .forEach(warning -> draft.warnings().add("The rules compiler warns. " + warning.describe()));
    }

    private static void warnOfMismatch(Design design, AdminApi.Settings database, IndexSet needed, PlanDraft draft) {
        Database modelled = design.database();
        if (modelled.edition() != database.edition()) {
            draft.warnings()
                    .add("The model is for the " + DeployPlan.name(modelled.edition()) + " edition and the database is "
                            + DeployPlan.name(database.edition()) + ", so the model's estimates do not hold there."
                            + (database.edition() == Edition.ENTERPRISE
                                    ? " Enterprise indexes no field by itself, so queries that rely on an automatic index will scan."
                                    : ""));
            design.indexes().file().indexes().stream()
                    .filter(index -> !needed.indexes().contains(index))
                    .forEach(index -> draft.warnings()
                            .add("The index " + index.describe() + " is left out. "
                                    + index.refusal(database.edition()).orElse("")));
        }
        if (!database.location().isEmpty() && !database.location().equals(modelled.location())) {
            draft.warnings()
                    .add("The model is priced for " + modelled.location() + " and the database is in "
                            + database.location() + ".");
        }
    }
}
