package dev.firedraft.cli.call;

/** The exit codes. */
public final class Exit {
    public static final int FINE = 0;
    /** The check, drift test, verification or deployment found a fault. */
    public static final int FAULT = 1;
    /** The input or the call is unusable. */
    public static final int UNUSABLE = 2;

    private Exit() {}
}
