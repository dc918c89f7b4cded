package dev.firedraft.ui.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.standin.ApiError;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.live.standin.StandIn;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.Semaphore;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveDeployWindowTest extends WholeWindow {
    private static final String RELEASE = "cloud.firestore";
    private static final String EXPIRY = "Let Firestore delete expired documents, for good";
    private static final String FORCE = "Force: replace live rules that Firedraft did not write";
    private static final String PRUNE =
            "Prune: remove the indexes, overrides and TTL policies that the model does not have";

    private final StandIn google = new StandIn();
    /** Each wait of the product takes one permit. */
    private final Semaphore clock = new Semaphore(1000);

    @Override
    protected LiveEnvironment liveEnvironment() {
        return LiveEnvironment.isolated(google.variables(), time -> {
            clock.acquire();
            google.sleep(time);
        });
    }

    @BeforeEach
    void openBlog() throws FileProblem, IOException {
        Files.writeString(folder.resolve(".firebaserc"), "{\"projects\": {\"default\": \"demo-stand-in\"}}");
        open(Models.of(Blog.MEMBERS));
    }

    @AfterEach
    void stop() {
        google.close();
    }

    @Test
    void thePlanComesFirstAndTheBuildsAreFollowed() {
        clock.drainPermits();
        command("Deploy…");
        pressButton("Live Project…");
        awaitText("default is demo-stand-in");
        assertThat(google.requests()).isEmpty();
        pressButton("Show Plan");
        awaitText("Create the index posts (author ASC, at DESC)");
        assertThat(texts())
                .contains("Standard edition in nam5", "+service cloud.firestore", "This deletes data")
                .doesNotContain(StandIn.TOKEN);
        Button apply = control("Apply 6 Changes", Button.class);
        assertThat(read(apply::isDisabled)).isTrue();
        pressButton(EXPIRY);
        assertThat(read(apply::isDisabled)).isFalse();
        assertThat(apply.isDefaultButton()).as("Enter applies").isFalse();
        assertThat(google.writes()).isEmpty();

        pressButton("Apply 6 Changes");
        awaitText("go on if you close this");
        clock.release();
        awaitText("building, 1,000 of about 3,000 documents");
        clock.release(1000);
        awaitText("Applied 6 of 6 changes. All builds are finished.");
        expectDeployed();

        pressButton("Plan Again");
        awaitText("There is nothing to change.");
    }

    @Test
    void othersWorkGoesOnlyWithPruneAndForceAndTheirRulesCanBeRestored() {
        google.rules().release(RELEASE, Blog.HAND_WRITTEN);
        google.database().given("PATCH", "old/fields/text", "{'indexConfig': {}}");
        showPlan();
        assertThat(texts()).contains("not written by Firedraft", "The override of old.text");
        pressButton(EXPIRY);
        assertThat(read(control("Apply 6 Changes", Button.class)::isDisabled)).isTrue();

        pressButton(FORCE);
        pressButton(PRUNE);
        awaitText("Remove the override of old.text\nCaution");
        // The override, the hand-written rules, the exemption and the TTL policy.
        assertThat(texts()).contains("4 changes marked Caution");
        pressButton(EXPIRY);
        pressButton("Apply 7 Changes");
        awaitText("All builds are finished.");
        expectDeployed();

        pressButton("Restore Previous Rules…");
        pressButton("Show Plan");
        pressButton("Apply 1 Change");
        awaitText("Applied 1 of 1 change.");
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.HAND_WRITTEN);
    }

    @Test
    void aFailureMidwaySaysWhatIsLeftAndANewPlanFinishes() {
        google.refuse("POST /releases", 1, new ApiError(403, "PERMISSION_DENIED", "No."));
        showPlan();
        pressButton(EXPIRY);
        pressButton("Apply 6 Changes");
        awaitText("Applied 4 of 6 changes.");
        assertThat(texts()).contains("firebaserules.releases.create", "Release the first rules\nNot applied");

        pressButton("Plan Again");
        awaitText("Apply 2 Changes");
        pressButton(EXPIRY);
        pressButton("Apply 2 Changes");
        awaitText("All builds are finished.");
        expectDeployed();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stoppingOrClosingSaysHowFarItGot(boolean closes) {
        clock.drainPermits();
        google.refuse("PATCH .*", 1, new ApiError(429, "RESOURCE_EXHAUSTED", "Slow down."));
        showPlan();
        pressButton(EXPIRY);
        pressButton("Apply 6 Changes");
        awaitText("Trying again in 1 s.");
        if (closes) {
            now(() -> top().hide());
        } else {
            pressButton("Stop");
        }
        awaitText("The deployment was cancelled.");
        assertThat(texts()).contains("Applied 2 of 6 changes.");
        assertThat(google.database().contents()).hasSize(2);
    }

    @Test
    void pruningWaitsForTheReplacementAndStoppingKeepsTheOldIndex() {
        google.rules().release(RELEASE, Blog.rules(Blog.MEMBERS.replace("signedIn", "anyone")));
        google.database()
                .given(
                        "POST",
                        "posts/indexes",
                        "{'queryScope': 'COLLECTION', 'fields': [{'fieldPath': 'author', 'order': 'ASCENDING'}, {'fieldPath': 'at', 'order': 'ASCENDING'}]}");
        String old = google.database().contents().get(0);
        clock.drainPermits();
        showPlan();
        assertThat(texts()).contains("Replace the live rules\nWaits until the new indexes are ready.");
        pressButton("Release the rules at once, before the new indexes are ready");
        awaitText("The rules take effect before the indexes are ready.");
        pressButton(PRUNE);
        awaitText("Apply 7 Changes");
        pressButton(EXPIRY);
        pressButton("Apply 7 Changes");
        awaitText("the remaining changes are left for the next deployment");

        pressButton("Stop");
        awaitText("The deployment was cancelled.");
        assertThat(google.database().contents()).contains(old);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.rules(Blog.MEMBERS));

        pressButton("Plan Again");
        awaitText("Apply 2 Changes");
        pressButton(PRUNE);
        awaitText("Apply 3 Changes");
        pressButton(EXPIRY);
        pressButton("Apply 3 Changes");
        awaitText("the remaining changes are left for the next deployment");
        assertThat(google.database().contents()).contains(old);
        clock.release(1000);
        awaitText("Applied 3 of 3 changes. All builds are finished.");
        expectDeployed();
    }

    @Test
    void rulesOnlyIsChosenBeforeThePlanAndTheIndexesFollowLater() {
        command(LiveDialog.DEPLOY);
        pressButton("Rules only");
        pressButton("Show Plan");
        awaitText("Apply 1 Change");
        assertThat(texts()).contains("+service cloud.firestore", FORCE).doesNotContain("Create the index", PRUNE);

        pressButton("Apply 1 Change");
        awaitText("Applied 1 of 1 change.");
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.rules(Blog.MEMBERS));
        assertThat(google.database().contents()).isEmpty();

        pressButton("Indexes only");
        awaitText("Apply 5 Changes");
        pressButton(EXPIRY);
        pressButton("Apply 5 Changes");
        awaitText("All builds are finished.");
        expectDeployed();
    }

    @Test
    void indexesOnlyMakesThePlanAgainAndLeavesTheLiveRules() {
        google.rules().release(RELEASE, Blog.HAND_WRITTEN);
        showPlan();
        pressButton(FORCE);

        pressButton("Indexes only");
        awaitText("Apply 5 Changes");
        assertThat(texts()).contains(PRUNE).doesNotContain("Replace the live rules", FORCE);
        pressButton(EXPIRY);
        pressButton("Apply 5 Changes");
        awaitText("All builds are finished.");
        assertThat(google.database().contents()).containsExactlyInAnyOrderElementsOf(Blog.DEPLOYED);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.HAND_WRITTEN);

        pressButton("Rules and indexes");
        awaitText("tick Force to replace them");
    }

    @Test
    void aWrongDatabaseIsSaidBesideItsBox() {
        command("Restore Live Rules…");
        retype("Database", "typo");
        pressButton("Show Plan");
        awaitText("has no database typo");
        assertThat(read(() -> {
                    visibleIn(top())
                            .filter(node -> node.getStyleClass().contains("notice"))
                            .forEach(node -> ((Label) node)
                                    .getContextMenu()
                                    .getItems()
                                    .get(0)
                                    .fire());
                    return Clipboard.getSystemClipboard().getString();
                }))
                .contains("gcloud firestore databases create");
        assertThat(dialogHeadings()).containsExactly("Restore live rules");
    }

    private void showPlan() {
        command(LiveDialog.DEPLOY);
        pressButton("Show Plan");
        awaitDialog("Deploy to demo-stand-in");
    }

    private void expectDeployed() {
        assertThat(google.database().contents()).containsExactlyInAnyOrderElementsOf(Blog.DEPLOYED);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.rules(Blog.MEMBERS));
    }
}
