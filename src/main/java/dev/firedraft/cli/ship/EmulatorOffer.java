package dev.firedraft.cli.ship;

import dev.firedraft.cli.call.Surroundings;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EmulatorLocator;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the emulator, and offers Google's download where there is none. */
public record EmulatorOffer(
        EmulatorLocator locator, EmulatorDownload download, Terminal terminal, Surroundings.Keyboard keyboard) {
    public Path jar(boolean agreed) throws EmulatorException {
        Optional<Path> installed = locator.find(null);
        if (installed.isPresent()) {
            return installed.get();
        }
        if (!agreed
                && keyboard.ask(download.offer() + " Download it? [y/N] ")
                        .filter(answer -> answer.strip().matches("(?i)y(es)?"))
                        .isEmpty()) {
            throw new EmulatorException("Google's Firestore emulator was not found. Add --download to fetch it now. "
                    + EmulatorLocator.HOW_TO_GET);
        }
        terminal.say("Downloading " + download.source() + "…");
        return download.fetch(share -> {}, () -> false).orElseThrow();
    }
}
