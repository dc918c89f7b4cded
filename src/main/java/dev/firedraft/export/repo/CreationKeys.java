package dev.firedraft.export.repo;

import dev.firedraft.files.json.JsonDraft;
import dev.firedraft.firestore.Edition;
import dev.firedraft.generate.CreateCommand;
import dev.firedraft.model.Database;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.List;

/**
 * What an entry of {@code firebase.json} says about creating its database. {@code firebase deploy} creates the first
 * entry's database where it is missing, for good and without asking. It takes the settings from keys that only the
 * object form may have, and it never turns on real-time updates. Where that would give a database that does not fit,
 * a {@code predeploy} command stops it.
 */
record CreationKeys(Database database, boolean listens, ExportNotes notes) {
    private static final String MODE = "dataAccessMode";
    private static final String NATIVE = "FIRESTORE_NATIVE";
    private static final String HOOK = "predeploy";

    /** Whether it differs from what the Firebase CLI creates when nothing is stated. */
    boolean needsKeys() {
        return database.edition() != Database.DEFAULT.edition()
                || !database.location().equals(Database.DEFAULT.location());
    }

    /** For the model's entry in the object form. {@code old} is what it said before, and {@code isNew} is about the form. */
    void stateIn(JsonDraft entry, FirebaseConfig.Entry old, boolean isNew) {
        boolean enterprise = isEnterprise(old);
        if ((isNew || enterprise)
                && old.location() == null
                && !database.location().equals(Database.DEFAULT.location())) {
            entry.put("location", Json.of(database.location()));
        }
        if (!enterprise) {
            return;
        }
        if (old.edition() == null) {
            entry.put("edition", Json.of(Words.of(Edition.ENTERPRISE)));
        }
        // Without it the database serves only the MongoDB API.
        if (!NATIVE.equals(old.dataAccessMode())) {
            refuseOtherMode(old);
            entry.put(MODE, Json.of(NATIVE));
        }
        if (listens) {
            guard(entry, old, database.id());
            askToCreate("would create it without real-time updates, which the model's listeners need");
        } else if (database.edition() == Edition.ENTERPRISE && !NATIVE.equals(old.dataAccessMode())) {
            notes.warn("Where the database is missing, `firebase deploy` creates it without real-time updates, for"
                    + " good. If the app may ever listen, create it first with "
                    + CreateCommand.of("PROJECT", database) + ".");
        }
    }

    /** For the model's entry in a list. */
    void clearFrom(JsonDraft entry, FirebaseConfig.Entry old, boolean isFirst) {
        refuseOtherMode(old);
        removeKeys(entry);
        if (isFirst && (needsKeys() || old.statesCreation())) {
            guard(entry, old, database.id());
        }
        if (needsKeys()) {
            askToCreate("takes no location or edition from a list of databases");
        }
    }

    /** For another database's entry, which is or becomes the first of a list. */
    void clearFromOther(JsonDraft entry, FirebaseConfig.Entry old) {
        String id = old.databases().get(0);
        removeKeys(entry);
        if (old.statesCreation()) {
            guard(entry, old, id);
            notes.warn("A list in firebase.json may state no location or edition, so those of " + id
                    + " are removed. `firebase deploy` now stops where that database is missing, and does not"
                    + " create it.");
        }
    }

    private boolean isEnterprise(FirebaseConfig.Entry old) {
        return (old.edition() == null ? database.edition() : old.edition()) == Edition.ENTERPRISE;
    }

    private void refuseOtherMode(FirebaseConfig.Entry old) {
        if (old.dataAccessMode() != null && !NATIVE.equals(old.dataAccessMode())) {
            notes.requireForce("firebase.json asks for the mode " + old.dataAccessMode()
                    + ", in which a model's rules and queries do not work. A forced export takes that back.");
        }
    }

    private static void removeKeys(JsonDraft entry) {
        List.of("location", "edition", MODE).forEach(entry::remove);
    }

    /** The command fails where the database is missing, and the CLI runs it before it would create one. */
    private static void guard(JsonDraft entry, FirebaseConfig.Entry old, String id) {
        boolean named = !id.equals(Database.DEFAULT.id());
        // It goes through a shell, and Google creates no database under any other id.
        if (named && !id.matches("[a-z][a-z0-9-]*")) {
            return;
        }
        String check = "firebase firestore:databases:get" + (named ? " " + id : "");
        // Somebody may have put npx before it, or flags of their own after it.
        if (Lists.none(old.predeploy(), command -> (command + " ").contains(check + " "))) {
            if (entry.holdsText(HOOK)) {
                entry.wrapInList(HOOK);
            }
            entry.openList(HOOK).insert(0, Json.of(check + " --project $GCLOUD_PROJECT"));
        }
    }

    private void askToCreate(String why) {
        notes.warn("Where the database is missing, `firebase deploy` stops, because it " + why
                + ". Create it first with " + CreateCommand.of("PROJECT", database) + ".");
    }
}
