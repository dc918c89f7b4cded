package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.live.standin.ApiError;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.testing.Cases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to a deployment, the old app's indexes are all there until the new app's are. */
class LiveDeployOrderTest extends LiveFixture {
    private static final String OLD = "posts: author ASCENDING, at DESCENDING, __name__ DESCENDING READY";
    private static final String NEW = "posts: author ASCENDING, at ASCENDING, __name__ ASCENDING READY";
    private static final String[] FIELDS = {"*", "a", "m", "m.x"};

    private void replaceAnIndex() {
        succeeds("--yes");
        members = Blog.MEMBERS.replace("'desc'", "'asc'");
        google.requests().clear();
    }

    private Set<String> ready() {
        return google.database().ready("posts", FIELDS);
    }

    @Test
    void anIndexIsDeletedOnlyOnceItsReplacementIsReady() {
        replaceAnIndex();
        List<Set<String>> atDeletion = new CopyOnWriteArrayList<>();
        google.before(request -> {
            if (request.method().equals("DELETE")) {
                atDeletion.add(ready());
            }
        });

        assertThat(succeeds("--yes", "--prune").out())
                .contains(", once the new indexes are ready", "All builds are finished.");

        assertThat(atDeletion)
                .singleElement()
                .satisfies(then -> assertThat(then).contains(OLD, NEW));
        assertThat(ready()).contains(NEW).doesNotContain(OLD);
    }

    @Test
    void withoutWaitingItStaysUntilARunFindsTheReplacementReady() throws IOException {
        replaceAnIndex();
        for (int run = 0; run < 2; run++) {
            Run early = succeeds("--yes", "--prune", "--no-wait", "--format", "json");
            assertThat(early.err()).contains("Run this again later");
            assertThat(early.json().get("applied").asBoolean()).isFalse();
            assertThat(early.json().get("changes")).last().satisfies(change -> {
                assertThat(change.get("status").asText()).isEqualTo("notApplied");
                assertThat(change.get("afterBuilds").asBoolean()).isTrue();
            });
            assertThat(ready()).contains(OLD);
        }
        google.database().finishBuilds();

        succeeds("--yes", "--prune", "--no-wait");
        assertThat(ready()).contains(NEW).doesNotContain(OLD);
    }

    @Test
    void aFailedBuildKeepsTheOldIndexAndTheOldRules() {
        replaceAnIndex();
        members = members.replace("signedIn", "anyone");
        google.database().failNextBuild("Too many index entries.");

        assertThat(exits(1, "--yes", "--prune").err())
                .contains("Too many index entries.", "--no-wait releases the rules");
        assertThat(ready()).contains(OLD);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.rules(Blog.MEMBERS));

        succeeds("--yes", "--prune");
        assertThat(ready()).contains(NEW).doesNotContain(OLD);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.rules(members));
    }

    @Test
    void aReplacementThatVanishesAfterThePlanStopsTheDeletion() {
        replaceAnIndex();
        succeeds("--yes");
        onQuestion = () -> google.database().given("DELETE", "posts/indexes/CICAg5", "{}");
        typed = Optional.of("y");

        assertThat(exits(1, "--prune").err()).contains("Firestore does not list it.");
        assertThat(ready()).contains(OLD).doesNotContain(NEW);
    }

    @Test
    void rulesAreReplacedAfterTheBuildsUnlessTheUserDoesNotWait() {
        replaceAnIndex();
        members = members.replace("signedIn", "anyone");
        List<Boolean> readyAtRelease = new CopyOnWriteArrayList<>();
        google.before(request -> {
            if (request.line().startsWith("PATCH /releases")) {
                readyAtRelease.add(google.database().contents().stream().noneMatch(line -> line.endsWith("CREATING")));
            }
        });
        succeeds("--yes");

        members = Blog.MEMBERS.replace("'asc'", "'desc'");
        assertThat(succeeds("--yes", "--no-wait").out()).contains("take effect before the indexes are ready");
        assertThat(readyAtRelease).containsExactly(true, false);
    }

    @Test
    void anExemptionWaitsForTheIndexThatTakesOverEvenWithoutPrune() {
        members = Blog.MEMBERS.replace("'name': 'at', ", "'name': 'at', 'indexed': false, ");

        succeeds("--yes", "--no-wait");
        assertThat(google.database().contents()).contains("posts.body []").doesNotContain("posts.at []");
        succeeds("--yes");
        assertThat(google.database().contents()).contains("posts.at []");
    }

    @Test
    void aTtlPolicyEndsAtOnceThoughItsOverrideHasToWait() {
        google.database()
                .given(
                        "PATCH",
                        "posts/fields/a",
                        "{'ttlConfig': {}, 'indexConfig': {'indexes': [{'queryScope': 'COLLECTION_GROUP', 'fields': [{'fieldPath': 'a', 'order': 'ASCENDING'}]}]}}");

        succeeds("--yes", "--prune", "--no-wait");
        google.database().finishBuilds();

        assertThat(google.database().contents()).doesNotContain("posts.a TTL ACTIVE");
        assertThat(ready()).contains("a COLLECTION_GROUP ASCENDING", "a COLLECTION ASCENDING");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void fromAnyIndexesToAnyOthersNoInterruptionLeavesAGap(int seed) {
        Random dice = new Random(seed);
        for (int round = 0; round < Cases.of(12); round++) {
            String before = randomIndexes(dice);
            String after = randomIndexes(dice);
            Set<String> wanted = readyOnAFreshDatabase(after);
            Set<String> had = readyOnAFreshDatabase(before);
            members = after;
            List<Set<String>> moments = new CopyOnWriteArrayList<>();
            google.after(request -> moments.add(ready()));

            for (int run = 0; run < 3; run++) {
                int last = google.requests().size() + 3 + dice.nextInt(25);
                google.before(request -> {
                    if (google.requests().size() > last) {
                        throw new ApiError(401, "UNAUTHENTICATED", "The token has run out.");
                    }
                });
                google.database().failNextBuild(dice.nextInt(4) == 0 ? "Too many index entries." : "");
                deploy("--yes", "--prune", dice.nextBoolean() ? "--no-wait" : "--force");
            }
            google.before(request -> {});
            google.database().failNextBuild("");
            google.database().finishBuilds();
            succeeds("--yes", "--prune");
            google.database().finishBuilds();

            assertThat(ready()).as("%s%nto %s", before, after).isEqualTo(wanted);
            assertThat(moments)
                    .as("%s%nto %s", before, after)
                    .allMatch(then -> then.containsAll(had) || then.containsAll(wanted));
            assertThat(succeeds("--prune").out()).contains("There is nothing to change.");
        }
    }

    private Set<String> readyOnAFreshDatabase(String design) {
        google.after(request -> {});
        google.addDatabase("(default)", "STANDARD");
        members = design;
        succeeds("--yes", "--prune");
        google.database().finishBuilds();
        return ready();
    }

    private static String randomIndexes(Random dice) {
        List<String> composites = Stream.of("a", "m", "z")
                .filter(field -> dice.nextInt(3) == 0)
                .map(field -> "{'collectionGroup': 'posts', 'fields': [{'fieldPath': '" + field
                        + "', 'order': 'ASCENDING'}, {'fieldPath': 'at', 'order': 'ASCENDING'}]}")
                .toList();
        List<String> overrides = new ArrayList<>();
        String expiring = FIELDS[dice.nextInt(FIELDS.length)];
        for (String field : FIELDS) {
            List<String> singles = Stream.of(
                            "{'order': 'ASCENDING'}",
                            "{'order': 'DESCENDING'}",
                            "{'order': 'ASCENDING', 'queryScope': 'COLLECTION_GROUP'}")
                    .filter(single -> dice.nextBoolean())
                    .toList();
            if (dice.nextBoolean()) {
                overrides.add("{'collectionGroup': 'posts', 'fieldPath': '" + field + "', 'indexes': " + singles
                        + (field.equals(expiring) && !field.equals("*") ? ", 'ttl': true}" : "}"));
            }
        }
        return "'collections': [{'path': 'posts/{postId}'}], 'indexes': " + composites + ", 'fieldOverrides': "
                + overrides;
    }
}
