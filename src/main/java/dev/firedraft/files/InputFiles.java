package dev.firedraft.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads whole files, up to the size that Firedraft accepts. */
public final class InputFiles {
    /** With the limits of {@code JsonFile} and {@code ModelFiles}, what the commands can work on in 512 MB of heap. */
    private static final int MAX_MEGABYTES = 8;

    public static final int MAX_BYTES = MAX_MEGABYTES * 1_000_000;
    public static final String NOT_UTF_8 = "The text is not UTF-8. Save the file as UTF-8.";

    private InputFiles() {}

    public static byte[] read(Path file) throws FileProblem {
        if (Files.isDirectory(file)) {
            throw new FileProblem(file.toString(), "This is a folder, not a file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            checkSize(file.toString(), Files.size(file));
            // A pipe states no size.
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            checkSize(file.toString(), content.length);
            return content;
        } catch (IOException e) {
            throw FileProblem.reading(file, e);
        }
    }

    public static Optional<byte[]> readIfPresent(Path file) throws FileProblem {
        return Files.notExists(file) ? Optional.empty() : Optional.of(read(file));
    }

    /** Without a byte order mark. */
    public static String text(Path file) throws FileProblem {
        return decode(file, read(file)).replaceFirst("^\uFEFF", "");
    }

    public static String decode(Path file, byte[] content) throws FileProblem {
        // UTF-16 without a byte order mark decodes as UTF-8, with a NUL beside each letter.
        if (content.length > 1 && (content[0] == 0 || content[1] == 0)) {
            throw new FileProblem(file.toString(), NOT_UTF_8);
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
        } catch (CharacterCodingException e) {
            throw new FileProblem(file.toString(), NOT_UTF_8);
        }
    }

    public static void checkSize(String name, long bytes) throws FileProblem {
        if (bytes > MAX_BYTES) {
            throw new FileProblem(
                    name, "The file is larger than " + MAX_MEGABYTES + " MB, the most that Firedraft reads.");
        }
    }
}
