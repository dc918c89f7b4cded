package dev.firedraft.generate.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.Query;
import com.google.cloud.firestore.SetOptions;
import com.google.cloud.firestore.WriteBatch;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.RulesIssue;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.model.Model;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A model's rules in force in a project of their own. Each call says whether the emulator let it through. */
final class Rig {
    static final Caller ANN = Caller.user("ann");
    static final Caller BOB = Caller.user("bob");
    static final Caller NOBODY = Caller.SIGNED_OUT;

    private static final ObjectMapper JSON = new ObjectMapper();

    final GeneratedRules rules;
    private final TestEmulator.Project project = TestEmulator.newProject();

    /** Writes to put in one commit, by the paths of their documents. */
    record Commit(Firestore db, WriteBatch batch) {
        Commit set(String path, Map<String, Object> data) {
            batch.set(db.document(path), data);
            return this;
        }

        /** A dot in a key leads into a map. */
        Commit update(String path, Map<String, Object> changes) {
            batch.update(db.document(path), changes);
            return this;
        }

        Commit add(String path, String counter, double amount) {
            batch.set(
                    db.document(path),
                    doc(
                            counter,
                            amount == Math.rint(amount)
                                    ? com.google.cloud.firestore.FieldValue.increment((long) amount)
                                    : com.google.cloud.firestore.FieldValue.increment(amount)),
                    SetOptions.merge());
            return this;
        }

        Commit delete(String path) {
            batch.delete(db.document(path));
            return this;
        }
    }

    Rig(String collections) throws EmulatorException {
        this(Designs.of(collections));
    }

    Rig(Model model) throws EmulatorException {
        rules = RulesGenerator.generate(model);
        assertThat(load(rules.text())).as("warnings on %s", rules.text()).isEmpty();
    }

    /** Keys and values in turn; a value may be null. */
    static Map<String, Object> doc(Object... entries) {
        Map<String, Object> data = new LinkedHashMap<>();
        for (int at = 0; at < entries.length; at += 2) {
            data.put((String) entries[at], entries[at + 1]);
        }
        return data;
    }

    static Caller withClaim(String name, Object value) {
        return user("cat", doc(name, value));
    }

    static Caller user(String uid, Map<String, Object> claims) {
        Map<String, JsonNode> token = new HashMap<>();
        claims.forEach((name, value) -> token.put(name, JSON.valueToTree(value)));
        return new Caller.User(uid, token);
    }

    List<RulesIssue> load(String text) throws EmulatorException {
        return project.client().loadRules(text);
    }

    Firestore as(Caller caller) {
        return project.as(caller);
    }

    void seed(String path, Object... entries) throws InterruptedException {
        assertThat(set(Caller.OWNER, path, entries)).isTrue();
    }

    boolean get(Caller caller, String path) throws InterruptedException {
        return TestEmulator.allowed(as(caller).document(path).get());
    }

    boolean list(Caller caller, String collection) throws InterruptedException {
        return query(caller, db -> db.collection(collection));
    }

    boolean query(Caller caller, Function<Firestore, Query> query) throws InterruptedException {
        return TestEmulator.allowed(query.apply(as(caller)).get());
    }

    boolean set(Caller caller, String path, Object... entries) throws InterruptedException {
        return commit(caller, commit -> commit.set(path, doc(entries)));
    }

    boolean update(Caller caller, String path, Object... entries) throws InterruptedException {
        return commit(caller, commit -> commit.update(path, doc(entries)));
    }

    boolean delete(Caller caller, String path) throws InterruptedException {
        return commit(caller, commit -> commit.delete(path));
    }

    boolean commit(Caller caller, UnaryOperator<Commit> writes) throws InterruptedException {
        Firestore db = as(caller);
        return TestEmulator.allowed(
                writes.apply(new Commit(db, db.batch())).batch().commit());
    }

    /** Creates a document, after each of these changes to it, given as keys and values in turn, has been refused. */
    void takesOnlyAsItIs(Caller caller, String path, Map<String, Object> data, Object... changes)
            throws InterruptedException {
        for (int at = 0; at < changes.length; at += 2) {
            Map<String, Object> changed = new LinkedHashMap<>(data);
            changed.put((String) changes[at], changes[at + 1]);
            assertThat(commit(caller, commit -> commit.set(path, changed)))
                    .as("%s = %.60s", changes[at], changes[at + 1])
                    .isFalse();
        }
        assertThat(commit(caller, commit -> commit.set(path, data)))
                .as("as it is")
                .isTrue();
    }
}
