package dev.firedraft.code.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One generated file, by its name inside the target's folder. */
public record SourceFile(String name, String text) {
    /** A file that is the same for every model, kept beside this class. */
    public static SourceFile shipped(String name, Class<?> beside, String resource) {
        try {
            return new SourceFile(
                    name,
                    TsFile.HEADER
                            + Resources.toString(Resources.getResource(beside, resource), UTF_8)
                                    .replace("\r\n", "\n"));
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
    }
}
