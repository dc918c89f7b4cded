package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedSettingsTest extends WholeWindow {
    @Test
    void settingsOfTheFirstReleaseSavedAgainHaveEveryKeyAndValue(@TempDir Path home) throws IOException {
        Path released = Path.of("src/test/resources/released/settings.json");
        Path file = Files.copy(released, home.resolve("settings.json"));
        Worker disk = new Worker();

        new Settings(home, disk).update(preferences -> preferences.withZoom(1.5));
        disk.drain();

        ObjectMapper mapper = new ObjectMapper();
        JsonNode saved = mapper.readTree(file.toFile());
        assertThat(saved.get("zoom").asDouble()).isEqualTo(1.5);
        assertThat(mapper.readTree(released.toFile()).properties())
                .filteredOn(member -> !member.getKey().equals("zoom"))
                .hasSize(9)
                .allSatisfy(member -> assertThat(saved.get(member.getKey())).isEqualTo(member.getValue()));
    }
}
