package dev.firedraft.cli.ship;

import dev.firedraft.review.Part;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Limits an export or a deployment to the rules or to the indexes. */
final class OnlyOption {
    @Option(
            names = "--only",
            paramLabel = "PART",
            description = "rules or indexes, and not both. A fault in the rules does not stop the indexes.")
    private @Nullable Part only;

    Set<Part> parts() {
        return only == null ? Part.ALL : Set.of(only);
    }
}
