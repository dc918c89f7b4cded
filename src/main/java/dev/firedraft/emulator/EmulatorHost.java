package dev.firedraft.emulator;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * The main class of the emulator's process. It runs the emulator and ends as soon as its standard input closes, which
 * happens however Firedraft ends, even when it is killed and no shutdown hook runs.
 */
final class EmulatorHost {
    private EmulatorHost() {}

    /** Takes the jar, its main class, and that class's arguments. */
    public static void main(String[] arguments) throws IOException {
        Thread watch = new Thread(EmulatorHost::haltWithParent, "parent watch");
        watch.setDaemon(true);
        watch.start();

        // The emulator logs each refused request with a stack trace, and Verify has hundreds refused.
        Logger.getLogger("").setLevel(Level.SEVERE);
        // Its own loader keeps the emulator from seeing Firedraft's copies of gRPC and Guava.
        ClassLoader loader = new URLClassLoader(
                new URL[] {Path.of(arguments[0]).toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        try {
            loader.loadClass(arguments[1]).getMethod("main", String[].class).invoke(null, (Object)
                    Arrays.copyOfRange(arguments, 2, arguments.length));
        } catch (InvocationTargetException e) {
            fail(String.valueOf(e.getCause()));
        } catch (UnsupportedClassVersionError e) {
            fail("This jar needs a newer Java than " + Runtime.version().feature() + ".");
        } catch (ReflectiveOperationException e) {
            fail("This file is not the Firestore emulator, or it is damaged.");
        }
    }

    private static void fail(String message) {
        System.err.println(message);
        Runtime.getRuntime().halt(1);
    }

    private static void haltWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
