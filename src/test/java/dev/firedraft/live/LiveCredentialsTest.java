package dev.firedraft.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveCredentialsTest {
    private static final URI REQUEST = URI.create("http://127.0.0.1/v1");

    @TempDir
    Path folder;

    private HttpServer tokenServer;
    private volatile String assertion = "";
    private volatile boolean revoked;

    @BeforeEach
    void startTokenServer() throws IOException {
        tokenServer = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        tokenServer.createContext("/token", exchange -> {
            assertion = URLDecoder.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8);
            byte[] reply = (revoked
                            ? "{\"error\": \"invalid_grant\"}"
                            : "{\"access_token\": \"minted\", \"expires_in\": 3600}")
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(revoked ? 400 : 200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        });
        tokenServer.start();
    }

    @AfterEach
    void stopTokenServer() {
        tokenServer.stop(0);
    }

    @Test
    void aKeyFileComesBeforeATokenAndIsExchangedForOne() throws Exception {
        LiveCredentials credentials =
                LiveCredentials.find(with("GOOGLE_OAUTH_ACCESS_TOKEN", "given"), keyFile(), "payer");

        assertThat(credentials.headers(REQUEST))
                .containsEntry("Authorization", List.of("Bearer minted"))
                .containsEntry("x-goog-user-project", List.of("payer"));
        assertThat(credentials.source()).contains("key.json", "ci@shop.iam.gserviceaccount.com");
        String claims = assertion.replaceFirst(".*assertion=[^.]*\\.([^.]*)\\..*", "$1");
        assertThat(new String(Base64.getUrlDecoder().decode(claims), UTF_8)).contains("/auth/cloud-platform");
    }

    @Test
    void aTokenComesBeforeTheKeyFileOfTheEnvironment() throws Exception {
        String key = keyFile().toString();
        LiveEnvironment both = with("GOOGLE_OAUTH_ACCESS_TOKEN", "given\n", "GOOGLE_APPLICATION_CREDENTIALS", key);
        LiveEnvironment blankToken = with("GOOGLE_OAUTH_ACCESS_TOKEN", "", "GOOGLE_APPLICATION_CREDENTIALS", key);

        assertThat(LiveCredentials.find(both, null, "").headers(REQUEST))
                .isEqualTo(Map.of("Authorization", List.of("Bearer given")));
        assertThat(LiveCredentials.find(blankToken, null, "").headers(REQUEST))
                .isEqualTo(Map.of("Authorization", List.of("Bearer minted")));
    }

    @Test
    void defaultCredentialsComeLastAndKeepTheirQuotaProject() throws LiveException {
        GoogleCredentials found =
                GoogleCredentials.create(new AccessToken("default", null)).createWithQuotaProject("own");
        LiveEnvironment environment = new LiveEnvironment(Map.of(), () -> found, time -> {});

        assertThat(LiveCredentials.find(environment, null, "").headers(REQUEST))
                .isEqualTo(Map.of("Authorization", List.of("Bearer default"), "x-goog-user-project", List.of("own")));
    }

    @Test
    void aStatedQuotaProjectComesBeforeTheVariable() throws LiveException {
        LiveEnvironment environment = with("GOOGLE_OAUTH_ACCESS_TOKEN", "given", "GOOGLE_CLOUD_QUOTA_PROJECT", "set");

        assertThat(LiveCredentials.find(environment, null, "").headers(REQUEST))
                .isEqualTo(Map.of("Authorization", List.of("Bearer given"), "x-goog-user-project", List.of("set")));
        assertThat(LiveCredentials.find(environment, null, "stated").quotaProject())
                .contains("stated");
    }

    @Test
    void havingNoneNamesTheThreeWays() {
        assertThatThrownBy(() -> LiveCredentials.find(with(), null, ""))
                .hasMessageContainingAll(
                        "gcloud auth application-default login", "key file", "GOOGLE_OAUTH_ACCESS_TOKEN");
    }

    @Test
    void aRevokedKeySaysHowToMakeAnother() throws Exception {
        revoked = true;
        LiveCredentials credentials = LiveCredentials.find(with(), keyFile(), "");

        assertThatThrownBy(() -> credentials.headers(REQUEST))
                .hasMessageContainingAll("invalid_grant", "service-accounts keys create");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "hush",
                "[\"hush\"]",
                "{\"type\": \"hush\"}",
                "{\"type\": 3}",
                "{\"type\": \"service_account\"}"
            })
    void aFileThatIsNoKeyIsNamedAndNotQuoted(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("other.json"), content);

        assertThatThrownBy(() -> LiveCredentials.find(with(), file, ""))
                .hasMessageContaining("other.json: This is not a Google Cloud key file")
                .hasMessageNotContaining("hush")
                .hasNoCause();
    }

    @Test
    void aSecretInTheWrongPlaceIsNotRepeated() throws LiveException {
        for (String variable : List.of("GOOGLE_OAUTH_ACCESS_TOKEN", "GOOGLE_APPLICATION_CREDENTIALS")) {
            assertThatThrownBy(() -> LiveCredentials.find(with(variable, "Bearer hush"), null, ""))
                    .hasMessageContaining(variable)
                    .hasMessageNotContaining("hush");
        }
        assertThatThrownBy(() -> LiveCredentials.find(with(), Path.of("BEGIN PRIVATE KEY hush"), ""))
                .hasMessageNotContaining("hush");
        LiveEnvironment environment = with("GOOGLE_OAUTH_ACCESS_TOKEN", "hush");
        assertThat(environment + " " + LiveCredentials.find(environment, null, ""))
                .doesNotContain("hush");
    }

    private static LiveEnvironment with(String... namesAndValues) {
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            variables.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return LiveEnvironment.isolated(variables, time -> {});
    }

    private Path keyFile() throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        String key = Base64.getMimeEncoder()
                .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
        return Files.writeString(
                folder.resolve("key.json"),
                new ObjectMapper()
                        .createObjectNode()
                        .put("type", "service_account")
                        .put("client_id", "1")
                        .put("client_email", "ci@shop.iam.gserviceaccount.com")
                        .put("private_key_id", "k")
                        .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
                        .put(
                                "token_uri",
                                "http://127.0.0.1:" + tokenServer.getAddress().getPort() + "/token")
                        .toString());
    }
}
