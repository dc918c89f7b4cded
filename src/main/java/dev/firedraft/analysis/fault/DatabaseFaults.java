package dev.firedraft.analysis.fault;

import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Database;
import dev.firedraft.model.Place;

/** A database that Google would not create as the model describes it. */
final class DatabaseFaults {
    private DatabaseFaults() {}

    static void check(Database database, Faults faults) {
        if (database.edition() == Edition.ENTERPRISE && database.id().equals(Database.DEFAULT.id())) {
            faults.add(
                    FindingType.UNNAMED_ENTERPRISE_DATABASE,
                    Place.MODEL,
                    "An Enterprise database needs an id of its own",
                    "Google's instructions keep (default) for the Standard edition. Give the database an id, such as"
                            + " main, and pass that id to the SDK.");
        }
    }
}
