package dev.firedraft.rules.eval;

import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.FileProblem;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.verify.project.Attempts;
import dev.firedraft.verify.project.EmulatorProject;

/** Sends attempts to the emulator, under some rules. */
public final class OnEmulator implements AutoCloseable {
    private final TestEmulator.Project project = TestEmulator.newProject();
    private final FirestoreClients clients = new FirestoreClients(project.address());
    private final EmulatorProject emulator = new EmulatorProject(clients, project.address(), project.id());

    public static RuleStatements parsed(String rules) {
        try {
            return RuleStatements.of(RulesReader.file("test.rules", rules), "(default)");
        } catch (FileProblem problem) {
            throw new AssertionError(problem);
        }
    }

    public static String file(String matches) {
        return "rules_version = '2';\nservice cloud.firestore { match /databases/{database}/documents {\n" + matches
                + "\n} }";
    }

    public RuleStatements load(String rules) throws Exception {
        project.client().loadRules(rules);
        return parsed(rules);
    }

    public boolean allows(Attempt attempt) throws Exception {
        emulator.set(attempt.data());
        try {
            emulator.send(Attempts.caller(attempt), Attempts.request(attempt));
            return true;
        } catch (Calls.Refused refused) {
            if (!refused.byRules()) {
                throw new AssertionError(attempt.toString(), refused);
            }
            return false;
        }
    }

    @Override
    public void close() {
        clients.close();
    }
}
