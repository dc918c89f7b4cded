import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes the self-contained app in target/app, and on Linux a .deb. The Maven profile "app" runs it with the version. */
public final class PackageApp {
    private static final Path OUT = Path.of("target", "app");
    private static final Path WORK = Path.of("target", "app-work");
    private static final Path SOURCES = Path.of("src", "build");
    private static final String SYSTEM = System.getProperty("os.name");

    /** What Firedraft needs, and what Google's emulator does, since it is started with the same runtime. */
    private static final String MODULES =
            "java.base,java.desktop,java.logging,java.management,java.naming,java.net.http,"
                    + "java.scripting,java.sql,java.xml,jdk.accessibility,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.jfr,"
                    + "jdk.management,jdk.unsupported,jdk.zipfs";

    /** What JavaFX loads at run time, which jpackage does not find. */
    private static final String DEBIAN_DEPENDS =
            "libgtk-3-0 | libgtk-3-0t64, libxxf86vm1, libxtst6, libgl1, libpangoft2-1.0-0, fonts-dejavu-core";

    private PackageApp() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String version = arguments[0];
        delete(OUT);
        delete(WORK);
        Path input = Files.createDirectories(WORK.resolve("input"));
        Files.copy(Path.of("target", "firedraft.jar"), input.resolve("firedraft.jar"));
        unpackJavaFx(input);
        Path runtime = WORK.resolve("runtime");
        run(tool("jlink"), "--add-modules", MODULES, "--no-header-files", "--no-man-pages", "--output", runtime);
        // Java 17's jlink makes no class-data archive.
        run(runtime.resolve("bin").resolve("java"), "-Xshare:dump", "-Xlog:disable");
        // So that a jar or a runtime that lacks something fails the build.
        run(runtime.resolve("bin").resolve("java"), "-jar", input.resolve("firedraft.jar"), "--version");

        List<Object> image = new ArrayList<>(List.of(
                tool("jpackage"),
                "--type",
                "app-image",
                "--dest",
                OUT,
                "--input",
                input,
                "--runtime-image",
                runtime,
                "--main-jar",
                "firedraft.jar"));
        if (SYSTEM.startsWith("Windows")) {
            // A program is either a window or a console one there, so the command gets a launcher of its own.
            Path console = Files.writeString(WORK.resolve("console.properties"), "win-console=true\n");
            run(
                    image,
                    "--name",
                    "Firedraft Desktop",
                    "--app-version",
                    version,
                    "--icon",
                    icon("ico"),
                    "--add-launcher",
                    "firedraft=" + console);
        } else if (SYSTEM.startsWith("Mac")) {
            // macOS refuses a version that starts with zero.
            run(
                    image,
                    "--name",
                    "Firedraft",
                    "--app-version",
                    version.replaceFirst("^0\\.", ""),
                    "--icon",
                    icon("icns"));
        } else {
            run(image, "--name", "firedraft", "--app-version", version, "--icon", icon("png"));
            linux(version);
        }
    }

    /** JavaFX looks beside its jar for its Linux libraries. Inside it, they are read and compared with a cached copy at every start. */
    private static void unpackJavaFx(Path input) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(input.resolve("firedraft.jar"));
                DirectoryStream<Path> libraries = Files.newDirectoryStream(jar.getPath("/"), "lib*.so")) {
            for (Path library : libraries) {
                Files.copy(library, input.resolve(library.getFileName().toString()));
            }
        }
    }

    private static void linux(String version) throws IOException, InterruptedException {
        Path app = OUT.resolve("firedraft");
        Path command = Files.copy(
                SOURCES.resolve("linux/firedraft"), app.resolve("bin/firedraft"), StandardCopyOption.REPLACE_EXISTING);
        Files.setPosixFilePermissions(command, PosixFilePermissions.fromString("rwxr-xr-x"));
        if (!Files.exists(Path.of("/usr/bin/dpkg-deb")) || !Files.exists(Path.of("/usr/bin/fakeroot"))) {
            System.out.println("No .deb is made, since that takes dpkg-deb and fakeroot.");
            return;
        }
        run(
                tool("jpackage"),
                "--type",
                "deb",
                "--dest",
                OUT,
                "--app-image",
                app,
                "--name",
                "firedraft",
                "--app-version",
                version,
                "--description",
                "A workbench for designing Cloud Firestore databases",
                "--vendor",
                "Firedraft",
                "--license-file",
                "LICENSE",
                "--icon",
                icon("png"),
                "--resource-dir",
                SOURCES.resolve("linux"),
                "--linux-shortcut",
                "--linux-app-category",
                "devel",
                "--linux-package-deps",
                DEBIAN_DEPENDS);
    }

    private static Path icon(String ending) {
        return Path.of("assets", ending.equals("png") ? "icon-256.png" : "icon." + ending);
    }

    private static Path tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    /** A list among the words stands for its items. */
    private static void run(Object... words) throws IOException, InterruptedException {
        List<String> command = Stream.of(words)
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(String::valueOf)
                .toList();
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        // The default, xz, takes minutes and gains little on a jar.
        process.environment().put("DPKG_DEB_COMPRESSOR_TYPE", "gzip");
        if (process.start().waitFor() != 0) {
            throw new IOException("This failed: " + String.join(" ", command));
        }
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> tree = Files.walk(folder)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    // The class-data archive is read-only, which on Windows also keeps it from being deleted.
                    path.toFile().setWritable(true);
                    Files.delete(path);
                }
            }
        }
    }
}
