package dev.firedraft.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.SourceFile;
import dev.firedraft.support.Digest;
import dev.firedraft.support.Lists;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.Assumptions;

/** A folder in which generated TypeScript is compiled and run, with Google's libraries at pinned versions. */
public record NodeProject(Path folder) {
    /** For the tests that use one. They take too long for the fast run. */
    public static final String TAG = "node";

    private static final List<String> PACKAGES = List.of(
            "firebase@13.5.1",
            "firebase-admin@13.10.0",
            "firebase-functions@7.4.1",
            "typescript@7.1.2",
            "@types/node@20.19.43");
    private static final long PATIENCE_MINUTES = Long.getLong("node.minutes", 10);
    private static final Supplier<Path> INSTALLED = Suppliers.memoize(NodeProject::install);

    /** Skips the test where there is no Node.js, and fails it there with {@code CI=true}. */
    public static NodeProject in(Path folder) throws IOException {
        require("npm", "Node.js and npm");
        Files.createSymbolicLink(
                Files.createDirectories(folder).resolve("node_modules"),
                INSTALLED.get().resolve("node_modules"));
        NodeProject project = new NodeProject(folder);
        project.write("package.json", "{\"type\": \"module\"}");
        project.write("tsconfig.json", """
                {"compilerOptions": {"strict": true, "noUnusedLocals": true, "noUncheckedIndexedAccess": true, "verbatimModuleSyntax": true,
                 "module": "nodenext", "target": "es2022", "skipLibCheck": true, "types": ["node"]}}""");
        return project;
    }

    /** Skips the test where a program is not on the PATH, and fails it there with {@code CI=true}. */
    public static void require(String program, String name) {
        boolean found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(bin -> Files.isExecutable(Path.of(bin, program)));
        String lack = "Skipped: this test needs " + name + " on the PATH.";
        assertThat(found || !"true".equals(System.getenv("CI"))).as(lack).isTrue();
        if (!found) {
            System.err.println(lack);
            Assumptions.abort(lack);
        }
    }

    /** Copies scripts from among the resources of a test, with the one that connects to the emulator. */
    public void copy(Class<?> test, String... scripts) throws IOException {
        for (String script : ArrayUtils.add(scripts, "/connect.mjs")) {
            write(Strings.CS.removeStart(script, "/"), Resources.toString(Resources.getResource(test, script), UTF_8));
        }
    }

    private static Path install() {
        Path cache = Path.of(
                System.getProperty("java.io.tmpdir"),
                "firedraft-node-"
                        + Digest.of(PACKAGES.toString().getBytes(UTF_8)).substring(0, 12));
        try {
            if (!Files.exists(cache.resolve("installed"))) {
                NodeProject project = new NodeProject(Files.createDirectories(cache));
                project.write("package.json", "{}");
                project.succeeding(
                        Lists.concat(
                                List.of(
                                        "npm",
                                        "install",
                                        "--ignore-scripts",
                                        "--legacy-peer-deps",
                                        "--no-audit",
                                        "--no-fund",
                                        "--save-exact"),
                                PACKAGES),
                        Map.of());
                project.write("installed", "");
            }
            return cache;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("The npm packages could not be installed.", e);
        }
    }

    public void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    public void write(String subfolder, Generated generated) throws IOException {
        for (SourceFile file : generated.files()) {
            write(subfolder + "/" + file.name(), file.text());
        }
    }

    /** What {@code tsc --strict} objects to, a line for each error. The JavaScript is written beside each file. */
    public List<String> compile() throws IOException, InterruptedException {
        Ended ended = run(List.of("node", "node_modules/typescript/bin/tsc", "--pretty", "false"), Map.of());
        assertThat(ended.exit() == 0)
                .as(ended.output())
                .isEqualTo(!ended.output().contains("error TS"));
        return ended.output().lines().filter(line -> line.contains("error TS")).toList();
    }

    /** Runs a script that must succeed, and returns what it printed. */
    public String node(String script, Map<String, String> environment) throws IOException, InterruptedException {
        return succeeding(List.of("node", script), environment);
    }

    /** Starts a script, for a test that talks to it and ends it. */
    public Process start(String script, Map<String, String> environment) throws IOException {
        return builder(List.of("node", script), environment).start();
    }

    private ProcessBuilder builder(List<String> command, Map<String, String> environment) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("METADATA_SERVER_DETECTION", "none");
        builder.environment().putAll(environment);
        return builder;
    }

    private record Ended(int exit, String output) {}

    private String succeeding(List<String> command, Map<String, String> environment)
            throws IOException, InterruptedException {
        Ended ended = run(command, environment);
        assertThat(ended.exit()).as(ended.output()).isZero();
        return ended.output();
    }

    private Ended run(List<String> command, Map<String, String> environment) throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "output", ".log");
        Process process =
                builder(command, environment).redirectOutput(log.toFile()).start();
        try {
            assertThat(process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
            return new Ended(process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }
}
