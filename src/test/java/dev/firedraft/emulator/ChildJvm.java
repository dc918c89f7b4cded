package dev.firedraft.emulator;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM on the tests' class path, for what depends on a process's environment or its end. */
public final class ChildJvm {
    private ChildJvm() {}

    public static ProcessBuilder running(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder child = new ProcessBuilder(command).redirectErrorStream(true);
        child.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return child;
    }
}
