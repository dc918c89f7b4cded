package dev.firedraft.emulator;

import java.util.Arrays;

/**
 * A jar that Google publishes for the Firebase CLI, with the size and checksum that the CLI holds it to.
 *
 * @param sha256 in lower-case hexadecimal
 */
public record EmulatorRelease(String version, long bytes, String sha256) {
    private static final EmulatorRelease FOR_JAVA_21 = new EmulatorRelease(
            "1.22.0", 136_707_194, "9b6498b7f62714d67f48f59b3818883cd682dbcd46b9f59511de81c97bb5166c");
    private static final EmulatorRelease FOR_OLDER_JAVA = new EmulatorRelease(
            "1.19.8", 63_634_791, "9d43599ed6151199e8d604dc87fac51218e49e5f3a48519b1ae560bbe5e3382d");
    private static final int[] FIRST_FOR_JAVA_21 = {1, 20, 2};

    /** The newest release that runs on this major version of Java. */
    public static EmulatorRelease forJava(int java) {
        return java >= 21 ? FOR_JAVA_21 : FOR_OLDER_JAVA;
    }

    static boolean runsOn(int[] version, int java) {
        return java >= 21 || Arrays.compare(version, FIRST_FOR_JAVA_21) < 0;
    }

    String fileName() {
        return "cloud-firestore-emulator-v" + version + ".jar";
    }
}
