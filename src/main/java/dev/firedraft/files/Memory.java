package dev.firedraft.files;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** Running out of memory, which is the input's size or the heap's, and no fault to report with a stack trace. */
public final class Memory {
    private Memory() {}

    /** Work on another thread passes the error on as a cause. */
    public static boolean ranOut(Throwable failure) {
        return ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0;
    }

    public static String advice() {
        return "Firedraft ran out of memory, of which Java gives it "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB. Use a smaller input, or give it more, as with JAVA_TOOL_OPTIONS=-Xmx2g.";
    }
}
