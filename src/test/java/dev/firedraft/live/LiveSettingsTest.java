package dev.firedraft.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.export.repo.FirebaseRc;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses are only parsed here; nothing is sent. */
class LiveSettingsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"http://127.0.0.1:9", "http://localhost:9", "http://[::1]:9", "https://proxy.invalid/google"})
    void aTokenMayGoToLoopbackOrOverHttps(String address) throws LiveException {
        assertThat(address(address + "/")).hasToString(address);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://proxy.invalid", "http://127.0.0.1.invalid", "http://localhost.invalid:9"})
    void aTokenMayNotGoElsewhereUnencrypted(String address) {
        assertThatThrownBy(() -> address(address)).hasMessageContainingAll("FIRESTORE_URL", "unencrypted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:9",
                "ftp://localhost",
                "http://me:hush@localhost",
                "http://localhost?a",
                "http://",
                "http://localhost:99999",
                "a b"
            })
    void whatIsNoAddressIsRefused(String address) {
        assertThatThrownBy(() -> address(address))
                .hasMessageContaining("FIRESTORE_URL must be an address")
                .hasMessageNotContaining("hush");
    }

    @Test
    void theProjectIsNotLookedUpAtGoogleWhileTheRulesAreElsewhere() throws LiveException {
        LiveEnvironment moved =
                LiveEnvironment.isolated(Map.of("FIREBASE_RULES_URL", "http://127.0.0.1:9"), time -> {});
        assertThat(Endpoint.PROJECTS.address(moved)).hasToString("http://127.0.0.1:9");
    }

    @Test
    void theDefaultsAreGoogles() throws LiveException {
        assertThat(address(" ")).hasToString("https://firestore.googleapis.com");
        assertThat(Endpoint.RULES.address(LiveEnvironment.isolated(Map.of(), time -> {})))
                .hasToString("https://firebaserules.googleapis.com");
    }

    @Test
    void anAliasComesFromTheNearestFirebaserc(@TempDir Path repo) throws Exception {
        Path design = Files.createDirectories(repo.resolve("app/design"));
        Files.writeString(repo.resolve(".firebaserc"), "{\"projects\": {\"prod\": \"outer\"}}");
        Files.writeString(repo.resolve("app/.firebaserc"), "{\"projects\": {\"prod\": \"shop-4f2a\"}} // ours");
        FirebaseRc aliases = LiveTarget.aliasesNear(List.of(design, repo));

        assertThat(LiveTarget.of("prod", aliases, "eu")).isEqualTo(new LiveTarget("shop-4f2a", "eu"));
        assertThat(LiveTarget.of("example.com:shop", aliases, "(default)").project())
                .isEqualTo("example.com:shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "shop/databases/eu", "shop?x=1", "My Shop", "shop#"})
    void whatIsNoIdIsRefused(String id) {
        assertThatThrownBy(() -> LiveTarget.of(id, FirebaseRc.EMPTY, "eu")).hasMessageContaining("not a project id");
        assertThatThrownBy(() -> LiveTarget.of("shop", FirebaseRc.EMPTY, id)).hasMessageContaining("not a database id");
    }

    private static URI address(String text) throws LiveException {
        return Endpoint.FIRESTORE.address(LiveEnvironment.isolated(Map.of("FIRESTORE_URL", text), time -> {}));
    }
}
