package dev.firedraft.live.deploy;

import static java.util.stream.Collectors.joining;

import dev.firedraft.emulator.RulesIssue;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.generate.CreateCommand;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.AdminApi;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.live.api.LiveFields;
import dev.firedraft.live.api.LiveIndex;
import dev.firedraft.live.api.RulesApi;
import dev.firedraft.live.api.Ruleset;
import dev.firedraft.model.Database;
import dev.firedraft.review.Part;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a live database and works out a plan. It changes nothing. */
record DeployPlanner(LiveTarget target, RulesApi rules, AdminApi admin) {
    private static final int RULESETS_OFFERED = 5;

    DeployPlan plan(Design design, DeployPlan.Options options) throws LiveException, InterruptedException {
        DatabaseSettings database = database(design.database());
        Edition edition = database.edition();
        IndexSet needed = design.indexes().file(edition);
        PlanDraft draft = new PlanDraft();
        warnOfMismatch(design, database, needed, draft);
        checkListeners(design, database, draft);
        if (design.parts().contains(Part.RULES)) {
            if (design.keptRules()) {
                RulesDifference.planKept(liveRules(), design.rules(), options.force(), draft);
            } else {
                RulesDifference.plan(liveRules(), design.rules(), options, draft);
            }
        }
        PlanStep.Rules release = null;
        if (!draft.changes.isEmpty() && draft.changes.get(0) instanceof PlanStep.Rules planned) {
            compile(planned.text(), draft);
            release = planned.attachedTo(attachmentPoint(planned.live(), draft));
            draft.changes.set(0, release);
        }
        if (!design.parts().contains(Part.INDEXES)) {
            return draft.finish(target, database, IndexSet.EMPTY, true);
        }
        List<LiveIndex> indexes = admin.indexes();
        LiveFields fields = admin.fields();
        IndexDifference.plan(indexes, needed.indexes(), edition, options.prune(), draft);
        new FieldDifference(fields, needed, edition, options.prune(), draft).plan();

        IndexSet awaited = new IndexSet(needed.indexes(), Lists.concat(needed.overrides(), draft.inherited));
        boolean ready = Lists.all(BuildStatus.ofIndexes(awaited, edition, indexes, fields), BuildStatus::isReady);
        // New rules can refuse the app's old queries while the new ones have no index. First rules refuse nothing new.
        if (!ready && release != null && release.live() != null) {
            if (options.rulesAtOnce()) {
                draft.warnings.add(
                        "The rules take effect before the indexes are ready. Until then, a query that they call"
                                + " for can fail for want of its index.");
            } else {
                draft.afterBuilds.add(release);
            }
        }
        return draft.finish(target, database, awaited, ready);
    }

    DeployPlan planRestore(Database modelled, String rulesetId, boolean force)
            throws LiveException, InterruptedException {
        if (!rulesetId.matches("[A-Za-z0-9_-]*")) {
            throw new LiveException.BadSetting("\"" + rulesetId + "\" is not a ruleset's id.");
        }
        DatabaseSettings database = database(modelled);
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
        return draft.finish(target, database, IndexSet.EMPTY, true);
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

    private DatabaseSettings database(Database modelled) throws LiveException, InterruptedException {
        DatabaseSettings database = admin.settings()
                .orElseThrow(() -> new LiveException(target.project() + " has no database " + target.database()
                        + ". Firedraft creates none, because its location and edition can never be changed. Check the names, or run"
                        + " " + CreateCommand.of(target.project(), modelled.withId(target.database())) + "."));
        if (database.api() != DatabaseSettings.Api.FIRESTORE) {
            throw new LiveException("The database " + target.database() + " of " + target.project() + " "
                    + database.otherApi() + ", to which a model's rules and indexes do not apply. "
                    + createAnother(modelled));
        }
        return database;
    }

    private void checkListeners(Design design, DatabaseSettings database, PlanDraft draft) {
        List<String> listeners = design.listeners();
        if (listeners.isEmpty() || database.realtime() == DatabaseSettings.Realtime.ON) {
            return;
        }
        String patterns = "\"" + listeners.get(0) + "\""
                + (listeners.size() == 1 ? "" : " and " + Figures.count(listeners.size() - 1.0, "other pattern"));
        if (database.realtime() == DatabaseSettings.Realtime.OFF) {
            draft.block(
                    "The database was created without real-time updates, which cannot be turned on later, so "
                            + patterns + " cannot listen there. " + createAnother(design.database()),
                    DeployPlan.Remedy.CHANGE_THE_MODEL);
        } else {
            draft.warnings.add(
                    "The database does not say that it has real-time updates, which Enterprise has only if they"
                            + " were asked for at its creation. Without them " + patterns + " cannot listen. "
                            + createAnother(design.database()));
        }
    }

    private String createAnother(Database modelled) {
        return "To create one that fits, run " + CreateCommand.of(target.project(), modelled.withId("NEW_ID")) + ".";
    }

    /** The look-up needs an API that is often off, and Google has taken rulesets without it, so it is still tried. */
    private String attachmentPoint(@Nullable Ruleset live, PlanDraft draft) throws InterruptedException {
        try {
            return rules.attachmentPoint(live);
        } catch (LiveException unknown) {
            draft.warnings.add("The rules cannot be tied to the database " + target.database()
                    + ", so Google may refuse them, or leave them out of the console. "
                    + String.valueOf(unknown.getMessage()).replace('\n', ' '));
            return "";
        }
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
            throw new LiveException(
                    "The rules do not compile." + Lists.join(compilation.errors(), error -> quoted(error, text), ""));
        }
        compilation
                .warnings()
                .forEach(warning -> draft.warnings.add("The rules compiler warns. " + warning.describe()));
    }

    private static String quoted(RulesIssue error, String text) {
        Optional<String> line =
                error.line() > 0 ? text.lines().skip(error.line() - 1L).findFirst() : Optional.empty();
        return "\n" + error.describe()
                + line.map(found -> "\n    " + found.strip()).orElse("");
    }

    private static void warnOfMismatch(Design design, DatabaseSettings database, IndexSet needed, PlanDraft draft) {
        Database modelled = design.database();
        if (modelled.edition() != database.edition()) {
            draft.warnings.add(
                    "The model is for the " + DeployPlan.name(modelled.edition()) + " edition and the database is "
                            + DeployPlan.name(database.edition()) + ", so the model's estimates do not hold there."
                            + (database.edition() == Edition.ENTERPRISE
                                    ? " Enterprise indexes no field by itself, so queries that rely on an automatic index will scan."
                                    : ""));
            for (CompositeIndex index : design.indexes().file().indexes()) {
                if (!needed.indexes().contains(index)) {
                    draft.warnings.add("The index " + index.describe() + " is left out. "
                            + index.refusal(database.edition()).orElse(""));
                }
            }
        }
        if (!database.location().isEmpty() && !database.location().equals(modelled.location())) {
            draft.warnings.add("The model is priced for " + modelled.location() + " and the database is in "
                    + database.location() + ".");
        }
    }
}
