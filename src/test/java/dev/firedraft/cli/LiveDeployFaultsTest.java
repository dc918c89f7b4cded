package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.live.standin.ApiError;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.live.standin.StandIn;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Cases;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiveDeployFaultsTest extends LiveFixture {
    private static final String CREATE = "POST .*/indexes";

    @Test
    void rulesThatDoNotCompileStopEverything() {
        google.rules().compilerSays("WARNING", 2, "Unused function.");
        assertThat(succeeds("--dry-run").out()).contains("Unused function.");
        google.rules().compilerSays("ERROR", 1, "Unexpected token.");
        assertThat(exits(1, "--yes").err()).contains("do not compile", "Unexpected token.");
        assertThat(google.writes()).isEmpty();
    }

    @Test
    void anIndexThatSomebodyCreatedMeanwhileIsNoFault() {
        AtomicBoolean first = new AtomicBoolean(true);
        google.before(request -> {
            if (request.line().matches(CREATE) && first.getAndSet(false)) {
                google.database().given("POST", "posts/indexes", request.body().toString());
            }
        });
        assertThat(succeeds("--yes", "--no-wait").out()).containsOnlyOnce("Already so: Create the index");
        assertThat(google.waits()).isEmpty();
        google.database().finishBuilds();
        expectDeployed();
    }

    @ParameterizedTest
    @CsvSource({"409, ABORTED", "429, RESOURCE_EXHAUSTED", "500, INTERNAL", "503, UNAVAILABLE"})
    void contentionAndOverloadAreWaitedOut(int code, String status) {
        google.refuse(CREATE, 3, new ApiError(code, status, "Please try again."));
        assertThat(succeeds("--yes").out()).doesNotContain("Already so");
        assertThat(google.waits()).extracting(Duration::toSeconds).startsWith(1L, 2L, 4L);
        expectDeployed();
    }

    @Test
    void aLasting429IsGivenUpAfterTheDelaysThatGoogleAsksFor() {
        google.refuse(
                "POST /rulesets", 99, new ApiError(429, "RESOURCE_EXHAUSTED", "Quota exceeded.").retryAfter("7s"));
        Run run = exits(1, "--yes");
        assertThat(google.waits()).extracting(Duration::toSeconds).containsExactly(7L, 7L, 7L, 8L, 16L);
        assertThat(run.out()).contains("Not applied: Release the first rules", "Applied 4 of 6 changes.");
        assertThat(run.err()).contains("2,500 rulesets", "Run the same command again");
    }

    @Test
    void a401NamesTheCommandThatGivesANewToken() {
        variables.put("GOOGLE_OAUTH_ACCESS_TOKEN", "made-up-and-expired");
        assertThat(exits(1, "--yes").err()).contains("HTTP 401", "gcloud auth print-access-token");
        assertThat(google.waits()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "GET /databases/[^/]+, datastore.databases.getMetadata, roles/datastore.indexAdmin",
        "POST :test, firebaserules.rulesets.test, roles/firebaserules.admin",
        "POST .*/indexes, datastore.schemas.create, roles/datastore.indexAdmin",
        "PATCH .*/fields/.*, datastore.schemas.update, roles/datastore.indexAdmin",
        "POST /rulesets, firebaserules.rulesets.create, roles/firebaserules.admin"
    })
    void a403NamesThePermissionAndTheRole(String call, String permission, String role) {
        google.refuse(call, 1, new ApiError(403, "PERMISSION_DENIED", "The caller does not have permission"));
        assertThat(exits(1, "--yes").err()).contains("needs the permission " + permission, "--role " + role);
        assertThat(google.waits()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "SERVICE_DISABLED, It is disabled., gcloud services enable firebaserules.googleapis.com",
        "USER_PROJECT_DENIED, Denied., serviceusage.services.use"
    })
    void a403ForAnotherReasonNamesItsOwnRemedy(String reason, String message, String remedy) {
        google.refuse("GET /releases.*", 1, new ApiError(403, "PERMISSION_DENIED", message).because(reason));
        assertThat(exits(1, "--yes").err()).contains(remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bad header: Bearer " + StandIn.TOKEN, "Bad token: " + StandIn.TOKEN})
    void anAnswerThatQuotesTheTokenIsShownWithoutIt(String message) {
        google.refuse(CREATE, 1, new ApiError(400, "INVALID_ARGUMENT", message));
        assertThat(exits(1, "--yes", "--format", "json").err()).contains("Bad ").doesNotContain(StandIn.TOKEN);
    }

    @Test
    void aFailedBuildIsAFaultAndPruningBuildsItAgain() {
        google.database().failNextBuild("Too many index entries.");
        assertThat(exits(1, "--yes").err()).contains("failed: Too many index entries.", "--prune");
        assertThat(exits(1, "--yes").out()).contains("serves no query");
        succeeds("--yes", "--prune");
        expectDeployed();
    }

    @Test
    void anAccountThatMayNotListOperationsStillSeesTheBuildsEnd() {
        google.refuse("GET .*/operations", 99, new ApiError(403, "PERMISSION_DENIED", "No."));
        assertThat(succeeds("--yes").out()).contains("All builds are finished.");
    }

    @Test
    void rulesDeployedBySomebodyElseSinceThePlanAreNotOverwritten() {
        google.rules().release(RELEASE, Blog.rules(Blog.MEMBERS.replace("signedIn", "anyone")));
        google.after(request -> {
            if (request.line().matches(CREATE)) {
                google.rules().release(RELEASE, Blog.HAND_WRITTEN);
            }
        });
        assertThat(exits(1, "--yes").err()).contains("Somebody has changed the live rules");
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.HAND_WRITTEN);
    }

    /** From each request on in turn the network is down, and that request either is lost or loses its answer. */
    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void afterACutAtAnyStepTheReportIsTrueAndARerunFinishes(boolean inUse, boolean takesEffect) throws IOException {
        String[] options = {"--yes", "--prune", "--force", "--format", "json", "--no-wait"};
        startAgain(inUse);
        succeeds(options);
        int steps = google.requests().size();
        assertThat(steps).isGreaterThan(12);
        for (int step = 1; step <= steps; step += Cases.FEW ? 5 : 1) {
            startAgain(inUse);
            int cutAt = step;
            google.before(request -> cutIf(google.requests().size() >= cutAt + (takesEffect ? 1 : 0)));
            google.after(request -> cutIf(google.requests().size() >= cutAt));
            Run cut = exits(1, options);
            assertThat(cut.err()).contains("broke off");
            google.before(request -> {});
            google.after(request -> {});
            google.database().finishBuilds();
            JsonNode rerun = succeeds(options).json();
            if (!cut.out().isEmpty()) {
                assertThat(Lists.concat(changes(rerun, "applied"), changes(rerun, "notApplied")))
                        .as("step %d", step)
                        .containsAll(changes(cut.json(), "notApplied"))
                        .noneMatch(changes(cut.json(), "applied")::contains);
            }
            google.database().finishBuilds();
            succeeds(options);
            google.database().finishBuilds();
            expectDeployed();
        }
    }

    @Test
    void oneLostAnswerAtAnyStepIsSurvived() {
        succeeds("--yes");
        int steps = google.requests().size();
        for (int step = 1; step <= steps; step++) {
            startAgain(false);
            int cutAt = step;
            google.after(request -> cutIf(google.requests().size() == cutAt));
            succeeds("--yes");
            expectDeployed();
        }
    }

    @Test
    void aCutWhileWaitingSaysThatTheBuildsGoOn() {
        google.before(request -> cutIf(request.method().equals("GET")
                && google.writes().stream().anyMatch(line -> line.endsWith("/fields/until"))));
        assertThat(exits(1, "--yes").err()).contains("Every change is applied, and the builds go on.");
    }

    private void startAgain(boolean inUse) {
        google.close();
        google = new StandIn();
        if (inUse) {
            google.rules().release(RELEASE, Blog.HAND_WRITTEN);
            google.database().given("PATCH", "old/fields/text", "{'indexConfig': {}}");
            google.database()
                    .given(
                            "POST",
                            "old/indexes",
                            "{'queryScope': 'COLLECTION', 'fields': [{'fieldPath': 'a', 'order': 'ASCENDING'}, {'fieldPath': 'b', 'arrayConfig': 'CONTAINS'}]}");
        }
    }

    private static void cutIf(boolean down) {
        if (down) {
            throw new StandIn.Cut();
        }
    }

    private static List<String> changes(JsonNode result, String status) {
        return result.get("changes")
                .valueStream()
                .filter(change -> change.get("status").asText().equals(status))
                .map(change -> change.get("description").asText())
                .toList();
    }
}
