package dev.firedraft.cli.call;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Takes a file's name from the call, or says why it cannot be one. */
public final class PathArgument implements ITypeConverter<Path> {
    @Override
    public Path convert(String name) {
        if (name.isEmpty()) {
            throw new TypeConversionException("The name is empty.");
        }
        Path path = parse(name);
        if (!path.isAbsolute()) {
            // Java would resolve the path against a garbled copy of the working folder's name, and write there.
            parse(System.getProperty("user.dir"));
        }
        return path;
    }

    private static Path parse(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new TypeConversionException(
                    name.contains("\uFFFD")
                            ? "The locale cannot spell the name " + name + ". Set LC_ALL=C.UTF-8."
                            : name + " is not a path that this system can use.");
        }
    }
}
