package dev.firedraft.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmulatorLocatorTest {
    private static final String IN_SDK = "/platform/cloud-firestore-emulator/cloud-firestore-emulator.jar";
    private static final String IN_CACHE = "home/.cache/firebase/emulators/cloud-firestore-emulator-v";

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    private Path root;

    private EmulatorLocator on(int java) {
        return new EmulatorLocator(environment::get, root.resolve("home"), root, java);
    }

    private Path file(String path) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.createFile(root.resolve(path));
    }

    @Test
    void theSettingComesFirstThenTheVariableTheCacheAndTheSdk() throws Exception {
        Path sdk = file("usr/lib/google-cloud-sdk" + IN_SDK);
        environment.put(EmulatorLocator.JAR_VARIABLE, "");
        assertThat(on(17).locate(null)).isEqualTo(sdk);

        Path cached = file(IN_CACHE + "1.19.8.jar");
        assertThat(on(17).locate(null)).isEqualTo(cached);

        Path variable = file("variable.jar");
        environment.put(EmulatorLocator.JAR_VARIABLE, variable.toString());
        assertThat(on(17).locate(null)).isEqualTo(variable);

        Path setting = file("setting.jar");
        assertThat(on(17).locate(setting)).isEqualTo(setting);
    }

    @Test
    void takesTheNewestCachedJarThatThisJavaRuns() throws Exception {
        Path newest = file(IN_CACHE + "1.22.0.jar");
        assertThat(on(17).locate(null)).isEqualTo(newest);

        file(IN_CACHE + "1.19.9.jar");
        file(IN_CACHE + "1.20.2.jar");
        file(IN_CACHE + "1.99.0.jar.part");
        Path forOlderJava = file(IN_CACHE + "1.19.10.jar");
        assertThat(on(17).locate(null)).isEqualTo(forOlderJava);
        assertThat(on(21).locate(null)).isEqualTo(newest);
    }

    @ParameterizedTest
    @CsvSource({
        "FIREBASE_EMULATORS_PATH, /cloud-firestore-emulator-v1.19.8.jar",
        "CLOUDSDK_ROOT_DIR, " + IN_SDK,
        "LOCALAPPDATA, /Google/Cloud SDK/google-cloud-sdk" + IN_SDK,
        "ProgramFiles(x86), /Google/Cloud SDK/google-cloud-sdk" + IN_SDK
    })
    void followsTheEnvironment(String variable, String below) throws Exception {
        Path jar = file("elsewhere" + below);
        environment.put(variable, root.resolve("elsewhere").toString());

        assertThat(on(17).locate(null)).isEqualTo(jar);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"home/google-cloud-sdk", "opt/homebrew/share/google-cloud-sdk", "usr/lib64/google-cloud-sdk"})
    void knowsWhereInstallersPutTheSdk(String sdk) throws Exception {
        Path jar = file(sdk + IN_SDK);

        assertThat(on(17).locate(null)).isEqualTo(jar);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A link takes an administrator's rights there.")
    void followsALinkToGcloudOnThePath() throws Exception {
        Path jar = file("tools/sdk" + IN_SDK);
        Path bin = Files.createDirectory(root.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("gcloud"), file("tools/sdk/bin/gcloud"));
        environment.put(
                "PATH", String.join(File.pathSeparator, root.resolve("nothing").toString(), "", bin.toString()));

        assertThat(on(17).locate(null)).isEqualTo(jar.toRealPath());
    }

    @Test
    void aNamedJarThatIsMissingIsNotReplacedByAnother() throws IOException {
        file(IN_CACHE + "1.19.8.jar");
        environment.put(EmulatorLocator.JAR_VARIABLE, root.resolve("gone.jar").toString());

        assertThatThrownBy(() -> on(17).locate(null))
                .hasMessageContainingAll("FIREDRAFT_EMULATOR_JAR names", "gone.jar");
        assertThatThrownBy(() -> on(17).locate(root)).hasMessageContainingAll("setting names", "not a file");
    }

    @Test
    void withoutAnEmulatorTestsAreSkippedExceptOnCi() {
        assertThat(TestEmulator.reasonToSkip(on(17), null))
                .hasValue("Google's Firestore emulator was not found. " + EmulatorLocator.HOW_TO_GET);
        assertThat(TestEmulator.reasonToSkip(on(17), "true")).isEmpty();
    }
}
