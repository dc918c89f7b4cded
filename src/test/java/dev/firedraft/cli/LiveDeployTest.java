package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.cli.call.Surroundings;
import dev.firedraft.live.standin.ApiError;
import dev.firedraft.live.standin.ApiRequest;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.live.standin.StandInDatabase;
import dev.firedraft.testing.HandWritten;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveDeployTest extends LiveFixture {
    private static final String OLD_INDEX =
            "{'queryScope': 'COLLECTION', 'fields': [{'fieldPath': 'a', 'order': 'ASCENDING'}, {'fieldPath': 'b', 'order': 'ASCENDING'}]}";

    @Test
    void aFirstDeploymentCompilesFirstAppliesAllAndFollowsTheBuilds() {
        Run run = succeeds("--yes");
        expectDeployed();
        assertThat(google.requests().stream().map(ApiRequest::line).filter(line -> !line.startsWith("GET")))
                .first()
                .isEqualTo("POST :test");
        assertThat(run.out())
                .contains(
                        "Project demo-stand-in, database (default): Standard edition in nam5",
                        "+service cloud.firestore",
                        "This deletes data",
                        "Applied 6 of 6 changes.",
                        "All builds are finished.");
        assertThat(run.err()).contains("building, 1,000 of about 3,000 documents", "FIRESTORE_URL=http://127.0.0.1");
        assertThat(questions).isEmpty();
    }

    @Test
    void aKeptRulesFileIsDeployedAsItIs() throws IOException {
        String rules = HandWritten.file("match /posts/{id} { allow read: if true; } // ours");
        Files.writeString(folder.resolve("own.rules"), rules);
        members = "'rulesFile': 'own.rules', " + members;

        succeeds("--yes", "--only", "rules");

        assertThat(google.rules().inForce(RELEASE)).isEqualTo(rules);
        assertThat(google.database().contents()).isEmpty();
    }

    @Test
    void aMissingRulesFileStopsTheRulesAndNotTheIndexes() {
        members = "'rulesFile': 'gone.rules', " + members;

        assertThat(exits(1, "--yes").err()).contains("gone.rules", "--only indexes");
        assertThat(google.writes()).isEmpty();

        succeeds("--yes", "--only", "indexes");
        assertThat(google.database().contents()).containsExactlyInAnyOrderElementsOf(Blog.DEPLOYED);
        assertThat(google.requests()).extracting(ApiRequest::line).noneMatch(line -> line.contains("rulesets"));
    }

    @Test
    void aSecondRunChangesNothingAndAsksNothingEvenWhileIndexesBuild() {
        succeeds("--yes", "--no-wait");
        assertThat(google.database().contents()).anyMatch(line -> line.endsWith("CREATING"));
        google.requests().clear();
        assertThat(succeeds().out()).contains("There is nothing to change.", "All builds are finished.");
        assertThat(succeeds("--prune", "--force").out()).contains("There is nothing to change.");
        assertThat(google.writes()).isEmpty();
        assertThat(questions).isEmpty();
        expectDeployed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"STANDARD", "ENTERPRISE"})
    void everySampleSettlesAfterOneDeployment(String edition) throws IOException {
        try (Stream<Path> samples = Files.list(Path.of("sample-models"))) {
            for (Path sample :
                    samples.filter(file -> file.toString().endsWith(".json")).toList()) {
                google.addDatabase("(default)", edition);
                Surroundings machine = new Surroundings(google.environment(), question -> Optional.empty());
                Run first = Run.in(machine, "deploy", sample, "--project", project, "--yes");
                assertThat(first.exit()).as(first.err()).isZero();
                assertThat(Run.in(machine, "deploy", sample, "--project", project, "--prune")
                                .out())
                        .as("%s", sample)
                        .contains("There is nothing to change.");
            }
        }
    }

    @Test
    void nothingIsAppliedWithoutAYes() {
        assertThat(succeeds("--dry-run", "--yes").out()).contains("Create the index posts (author ASC, at DESC)");
        assertThat(exits(2).err()).contains("Add --yes");
        for (String answer : List.of("", "n", "yeah")) {
            typed = Optional.of(answer);
            assertThat(exits(1).err()).contains("Nothing was changed.");
        }
        assertThat(google.writes()).isEmpty();
        typed = Optional.of("Y");
        succeeds();
        assertThat(questions)
                .last()
                .isEqualTo("Apply 6 changes to demo-stand-in, and let Firestore delete expired documents? [y/N] ");
        expectDeployed();
    }

    @Test
    void aNamedDatabaseHasItsOwnReleaseAndLeavesTheOthersAlone() {
        StandInDatabase named = google.addDatabase("eu", "STANDARD");
        google.rules().release(RELEASE, Blog.HAND_WRITTEN);
        google.rules().release(RELEASE + "/eu-old", Blog.HAND_WRITTEN);
        members = "'database': {'id': 'eu'}, " + Blog.MEMBERS;
        succeeds("--yes");
        assertThat(named.contents()).containsExactlyInAnyOrderElementsOf(Blog.DEPLOYED);
        assertThat(google.rules().inForce(RELEASE + "/eu")).isEqualTo(Blog.rules(members));
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.HAND_WRITTEN);
        assertThat(google.rules().inForce(RELEASE + "/eu-old")).isEqualTo(Blog.HAND_WRITTEN);
        assertThat(google.database().contents()).isEmpty();
        assertThat(succeeds("--dry-run", "--database", "(default)").err()).contains("not written by Firedraft");
    }

    @Test
    void enterpriseGetsNoDocumentNameAndNoSingleFieldOverrides() {
        StandInDatabase database = google.addDatabase("(default)", "ENTERPRISE");
        assertThat(succeeds("--dry-run").out())
                .contains("The model is for the Standard edition and the database is Enterprise");
        members = "'database': {'edition': 'enterprise'}, " + Blog.MEMBERS;
        succeeds("--yes");
        assertThat(database.contents())
                .contains("posts: author ASCENDING, at DESCENDING READY", "notes.until TTL ACTIVE")
                .noneMatch(line -> line.contains("__name__") || line.contains("["));
        assertThat(succeeds("--prune").out()).contains("There is nothing to change.");
    }

    @Test
    void noDatabaseIsCreatedAndOneInDatastoreModeIsRefused() {
        assertThat(exits(1, "--yes", "--database", "typo").err())
                .contains("has no database typo", "gcloud firestore databases create");
        google.database().set("type", "DATASTORE_MODE");
        assertThat(exits(1, "--yes").err()).contains("serves only the Datastore");
        assertThat(google.writes()).isEmpty();
    }

    @Test
    void whatIsNotInTheModelGoesOnlyWithPrune() {
        google.database().given("POST", "old/indexes", OLD_INDEX);
        google.database().given("PATCH", "old/fields/text", "{'indexConfig': {}}");
        google.database().given("PATCH", "old/fields/ends", "{'ttlConfig': {}}");
        List<String> theirs = google.database().contents();
        assertThat(succeeds("--yes", "--force").out())
                .contains("the index old (a ASC, b ASC", "the override of old.text", "the TTL policy on old.ends");
        assertThat(google.database().contents())
                .hasSize(Blog.DEPLOYED.size() + 3)
                .containsAll(theirs);
        succeeds("--yes", "--prune");
        google.database().finishBuilds();
        expectDeployed();
    }

    @Test
    void anOverrideKeepsTheTtlPolicyAndTheGroupIndexThatSomebodyElseSet() {
        google.database().given("PATCH", "posts/fields/body", "{'ttlConfig': {}}");
        google.database()
                .given(
                        "PATCH",
                        "notes/fields/by",
                        "{'indexConfig': {'indexes': [{'queryScope': 'COLLECTION_GROUP', 'fields': [{'fieldPath': 'by', 'order': 'DESCENDING'}]}]}}");
        succeeds("--yes");
        assertThat(google.database().contents())
                .contains("posts.body []", "posts.body TTL ACTIVE")
                .anyMatch(line -> line.endsWith("COLLECTION_GROUP ASCENDING, COLLECTION_GROUP DESCENDING]"));
    }

    @Test
    void aTtlPolicyMovesOnlyWithPruneAndAfterTheOldOneIsGone() {
        // With indexes to wait for, the old policy would be gone before the new one's turn.
        members = Blog.MEMBERS.replace("'ttl': true, ", "");
        succeeds("--yes");
        members = Blog.MEMBERS;
        google.requests().clear();
        google.database().given("PATCH", "notes/fields/old", "{'ttlConfig': {}}");
        assertThat(exits(2, "--yes").err()).contains("one TTL policy for notes", "--prune");
        assertThat(google.writes()).isEmpty();
        assertThat(succeeds("--yes", "--prune").err())
                .contains("Waiting until Firestore has removed the old TTL policy");
        expectDeployed();
    }

    @Test
    void rulesWrittenByHandNeedForceAndCanBeRestored() {
        String theirs = google.rules().release(RELEASE, Blog.HAND_WRITTEN);
        assertThat(exits(2, "--yes", "--prune").err()).contains("not written by Firedraft", "--force");
        assertThat(google.writes()).isEmpty();
        assertThat(succeeds("--yes", "--force").out()).contains("-    match /{document=**}", "--restore " + theirs);
        expectDeployed();
        exits(2, "--restore");
        expectDeployed();
        succeeds("--restore", "--yes");
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.HAND_WRITTEN);
        assertThat(google.database().contents()).containsExactlyInAnyOrderElementsOf(Blog.DEPLOYED);
    }

    @Test
    void ourOwnRulesAreReplacedWithoutForceUnlessSomebodyEditedThem() {
        succeeds("--yes");
        String first = google.rules().inForce(RELEASE);
        members = Blog.MEMBERS.replace("signedIn", "anyone");
        succeeds("--yes");
        assertThat(google.rules().inForce(RELEASE)).isNotEqualTo(first).isEqualTo(Blog.rules(members));
        succeeds("--yes", "--restore");
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(first);
        google.rules().release(RELEASE, first.replace("!= null", "== null"));
        assertThat(exits(2, "--yes").err()).contains("edited between Firedraft's markers");
    }

    @Test
    void restoringOffersTheStoredRulesetsAndRefusesThoseOfStorage() {
        String storage = google.rules().release("firebase.storage/bucket", "service firebase.storage {}");
        String other = google.rules().release(RELEASE + "/other", Blog.HAND_WRITTEN);
        succeeds("--yes");
        assertThat(exits(1, "--yes", "--restore").err())
                .contains("no record", other)
                .doesNotContain(storage);
        assertThat(exits(1, "--yes", "--restore", storage).err()).contains("is not for Firestore");
        assertThat(exits(1, "--yes", "--restore", "gone").err()).contains("has no ruleset gone");
        expectDeployed();
        succeeds("--yes", "--restore", other);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.HAND_WRITTEN);
    }

    @Test
    void aProjectMayBeAnAliasInFirebaserc() throws IOException {
        Files.writeString(
                folder.resolve(".firebaserc"),
                "{ // ours\n\"projects\": {\"default\": \"demo-other\", \"staging\": \"demo-stand-in\"}}");
        project = "default";
        assertThat(exits(1, "--yes").err()).contains("There may be no project demo-other");
        project = "staging";
        succeeds("--yes", "--quota-project", "demo-bill");
        expectDeployed();
        assertThat(google.requests()).extracting(ApiRequest::quotaProject).containsOnly("demo-bill");
    }

    @Test
    void jsonIsOneValueThatSaysWhatBecameOfEachChange() throws IOException {
        google.refuse(
                "POST /releases", 1, new ApiError(403, "PERMISSION_DENIED", "The caller does not have permission"));
        JsonNode failed = exits(1, "--yes", "--format", "json").json();
        assertThat(failed.get("applied").asBoolean()).isFalse();
        assertThat(failed.get("changes")
                        .valueStream()
                        .map(change -> change.get("kind").asText() + " "
                                + change.get("status").asText()))
                .containsExactly(
                        "createIndex applied",
                        "createIndex applied",
                        "field applied",
                        "field applied",
                        "rules notApplied",
                        "field notApplied");
        assertThat(failed.get("error").asText()).contains("firebaserules.releases.create");
        assertThat(succeeds("--yes", "--format", "json").json().get("applied").asBoolean())
                .isTrue();
    }

    @Test
    void optionsForALiveProjectAreRefusedForAnEmulator() {
        String address = URI.create(google.variables().get("FIRESTORE_URL")).getAuthority();
        assertThat(exits(2, "--emulator", address, "--restore").err()).contains("is for a live project");
    }
}
