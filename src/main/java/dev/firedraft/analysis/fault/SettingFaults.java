package dev.firedraft.analysis.fault;

import dev.firedraft.amount.Values;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Faults in what belongs to the model as a whole: variables, scenarios, assumptions, prices, the budget and the database. */
final class SettingFaults {
    private SettingFaults() {}

    static void check(Model model, Faults faults) {
        Values base = new Values(model, "");
        for (Variable variable : model.variables()) {
            if (!Variable.NAME.matcher(variable.name()).matches()) {
                faults.add(
                        FindingType.BAD_FORMULA,
                        "No formula can name the variable \"" + variable.name() + "\"",
                        "A name has letters, digits and underscores, and does not start with a digit.");
            }
            base.faultOf(variable.name())
                    .ifPresent(why -> faults.formula(variable.value(), "The variable " + variable.name(), why));
        }
        Set<String> declared = Set.copyOf(Lists.map(model.variables(), Variable::name));
        for (Scenario scenario : model.scenarios()) {
            Values values = new Values(model, scenario.name());
            for (Variable override : scenario.overrides()) {
                if (!declared.contains(override.name())) {
                    faults.add(
                            FindingType.DANGLING_REFERENCE,
                            "The scenario " + scenario.name() + " sets " + override.name()
                                    + ", which is not a variable",
                            "Add that variable to the model, or correct the name.");
                }
                values.faultOf(override.name())
                        .ifPresent(why -> faults.formula(
                                override.value(), "The variable " + override.name() + " in " + scenario.name(), why));
            }
        }
        faults.amount(model.assumptions().peakFactor(), () -> "The peak factor");
        faults.amount(model.assumptions().skew(), () -> "The skew");
        faults.amount(model.assumptions().hotDocumentWrites(), () -> "The threshold for a hot document");
        faults.amount(model.budget(), () -> "The budget");
        backups(model.database().dailyBackups(), "daily", faults);
        backups(model.database().weeklyBackups(), "weekly", faults);
        for (Rate rate : Rate.values()) {
            faults.amount(model.prices().get(rate), () -> "The price " + Words.of(rate));
        }
        Database database = model.database();
        if (database.edition() == Edition.ENTERPRISE && database.id().equals(Database.DEFAULT.id())) {
            faults.add(
                    FindingType.UNNAMED_ENTERPRISE_DATABASE,
                    "An Enterprise database needs an id of its own",
                    "Google's instructions keep (default) for the Standard edition. Give the database an id, such as"
                            + " main, and pass that id to the SDK.");
        }
    }

    private static void backups(@Nullable Amount days, String schedule, Faults faults) {
        String what = "The time for which " + schedule + " backups are kept";
        faults.amount(days, () -> what);
        if (faults.analysis().values().of(days).orElse(0) > Limits.BACKUP_DAYS) {
            faults.add(
                    FindingType.INVALID_SETTING,
                    what + " is too long",
                    "Firestore keeps a backup for " + Limits.BACKUP_DAYS + " days at most.");
        }
    }
}
