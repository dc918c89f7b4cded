package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.live.standin.ApiError;
import dev.firedraft.live.standin.ApiRequest;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.live.standin.StandIn;
import dev.firedraft.live.standin.StandInDatabase;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Editions, modes, named databases, and what Google asks of a project and its caller. */
class LiveDatabaseKindsTest extends LiveFixture {
    private static final String ENTERPRISE =
            "'database': {'id': 'main', 'edition': 'enterprise', 'location': 'eur3'}, ";
    private static final String LISTENING =
            Blog.MEMBERS.replace("'query': 'posts',", "'query': 'posts', 'listen': true,");
    private static final String NATIVE =
            "--edition enterprise --enable-firestore-data-access --no-enable-mongodb-compatible-data-access --enable-realtime-updates`";

    @Test
    void theSuggestedCommandCreatesAUsableDatabase() {
        members = ENTERPRISE + Blog.MEMBERS;
        assertThat(exits(1, "--yes").err()).contains("--database main --location eur3 " + NATIVE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATA_ACCESS_MODE_DISABLED", "DATA_ACCESS_MODE_UNSPECIFIED"})
    void aDatabaseForMongoDbIsNamedAsThat(String mode) {
        StandInDatabase database = google.addDatabase("main", "ENTERPRISE");
        database.set("firestoreDataAccessMode", mode);
        database.set("mongodbCompatibleDataAccessMode", "DATA_ACCESS_MODE_ENABLED");
        members = ENTERPRISE + Blog.MEMBERS;

        assertThat(exits(1, "--yes").err()).contains("serves only the MongoDB API", NATIVE);
        assertThat(google.writes()).isEmpty();
    }

    @Test
    void listenersDoNotGoToADatabaseWithoutRealTimeUpdates() throws IOException {
        StandInDatabase database = google.addDatabase("main", "ENTERPRISE");
        members = ENTERPRISE + LISTENING;
        assertThat(succeeds("--dry-run").out()).doesNotContain("real-time");
        database.set("realtimeUpdatesMode", "REALTIME_UPDATES_MODE_UNSPECIFIED");
        assertThat(succeeds("--dry-run").out()).contains("does not say that it has real-time updates");
        database.set("realtimeUpdatesMode", "REALTIME_UPDATES_MODE_DISABLED");

        Run refused = exits(2, "--yes", "--force", "--format", "json");
        assertThat(refused.err()).contains("\"By author\" and 1 other pattern cannot listen", NATIVE);
        assertThat(refused.json().get("realtimeUpdates").asText()).isEqualTo("off");
        assertThat(google.writes()).isEmpty();

        members = ENTERPRISE + Blog.MEMBERS;
        assertThat(succeeds("--yes").out()).contains("Enterprise edition in nam5, without real-time updates");
    }

    @Test
    void aKeptSearchIndexMatchesWhateverDensityItWasBuiltWith() {
        StandInDatabase database = google.addDatabase("main", "ENTERPRISE");
        members = ENTERPRISE + """
                'indexes': [{'collectionGroup': 'posts', 'fields': [{'fieldPath': 'body', 'searchConfig':
                  {'textSpec': {'indexSpecs': [{'indexType': 'TOKENIZED', 'matchType': 'MATCH_GLOBALLY'}]}}}]}]""";
        succeeds("--yes");

        assertThat(succeeds("--yes", "--prune").out()).contains("There is nothing to change.");
        assertThat(database.contents()).containsExactly("posts: body SEARCH READY");
    }

    @Test
    void aUniqueIndexIsCreatedAsOneAndServesWhereAPlainOneIsAskedFor() {
        google.addDatabase("main", "ENTERPRISE");
        String plain = ENTERPRISE
                + "'indexes': [{'collectionGroup': 'users', 'fields': [{'fieldPath': 'email', 'order': 'ASCENDING'}]}]";
        members = plain;
        succeeds("--yes");

        members = plain.replace("'fields'", "'unique': true, 'fields'");
        assertThat(succeeds("--yes", "--prune").out())
                .contains(
                        "Done: Create the index users (email ASC), unique\n",
                        "Done: Delete the index users (email ASC)\n");

        members = plain;
        assertThat(succeeds("--yes", "--prune").out()).contains("There is nothing to change.");
    }

    @Test
    void aTtlOffsetSetAfterThePlanOrDuringItsWaitIsNotReset() {
        Runnable offset = () ->
                google.database().given("PATCH", "notes/fields/until", "{'ttlConfig': {'expirationOffset': '86400s'}}");
        onQuestion = offset;
        typed = Optional.of("y");
        assertThat(exits(1).err()).contains("Somebody has changed the TTL policy on notes.until");
        assertThat(google.writes()).isEmpty();

        google.addDatabase("(default)", "STANDARD");
        google.after(request -> {
            if (request.line().equals("POST /releases")) {
                offset.run();
            }
        });
        assertThat(exits(1, "--yes").err()).contains("Somebody has changed the TTL policy on notes.until");
        succeeds("--yes");
        assertThat(google.database().ttlOffset("notes", "until")).isEqualTo("86400s");
    }

    @Test
    void aTtlPolicyWithoutBillingIsNotTakenForAMissingPermission() {
        google.database().turnBillingOff();
        assertThat(exits(1, "--yes").err())
                .contains("A TTL policy needs billing.", "gcloud billing projects link demo-stand-in")
                .doesNotContain("needs the permission");

        google.refuse("PATCH .*/until", 1, new ApiError(403, "PERMISSION_DENIED", "Denied."));
        assertThat(exits(1, "--yes").err()).contains("needs the permission", "a TTL policy needs billing");
    }

    @Test
    void theTargetIsTheQuotaProjectOfAUserAndOfNobodyElse() {
        succeeds("--dry-run");
        assertThat(google.requests()).extracting(ApiRequest::quotaProject).containsOnly("");

        variables.put("GOOGLE_OAUTH_ACCESS_TOKEN", StandIn.USER_TOKEN);
        succeeds("--yes");
        expectDeployed();
        assertThat(google.requests())
                .filteredOn(ApiRequest::writes)
                .extracting(ApiRequest::quotaProject)
                .containsOnly(StandIn.PROJECT);
    }

    @Test
    void rulesForANamedDatabaseAreAttachedToItAlsoWhereTheLiveOnesAreNot() {
        google.addDatabase("main", "STANDARD");
        google.rules().release(RELEASE + "/main", Blog.HAND_WRITTEN);

        succeeds("--yes", "--force", "--database", "main");

        assertThat(google.requests())
                .filteredOn(request -> request.line().equals("POST /rulesets"))
                .extracting(request -> request.body().path("attachmentPoint").asText())
                .containsExactly("firestore.googleapis.com/projects/402113/databases/main");
    }

    @Test
    void aProjectNumberThatCannotBeReadIsSaidInThePlan() {
        google.addDatabase("main", "STANDARD");
        google.refuse("GET ", 1, new ApiError(403, "PERMISSION_DENIED", "It is off.").because("SERVICE_DISABLED"));

        assertThat(succeeds("--dry-run", "--database", "main").out())
                .contains(
                        "cannot be tied to the database main",
                        "gcloud services enable cloudresourcemanager.googleapis.com");
    }
}
