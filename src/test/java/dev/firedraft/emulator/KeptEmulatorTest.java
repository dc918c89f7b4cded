package dev.firedraft.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.Edition;
import org.junit.jupiter.api.Test;

class KeptEmulatorTest {
    @Test
    @NeedsEmulator
    void itStaysUntilItDiesOrIsClosed() throws EmulatorException {
        EmulatorProcess second;
        try (KeptEmulator kept = new KeptEmulator()) {
            EmulatorProcess first = kept.running(TestEmulator.jar(), Edition.STANDARD);
            assertThat(kept.running(TestEmulator.jar(), Edition.STANDARD)).isSameAs(first);

            first.close();
            second = kept.running(TestEmulator.jar(), Edition.STANDARD);
            assertThat(second.handle().isAlive()).isTrue();
        }
        assertThat(second.handle().isAlive()).isFalse();
    }
}
