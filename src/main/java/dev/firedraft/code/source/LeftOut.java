package dev.firedraft.code.source;

/** A pattern or a trigger can have no code. The message completes the sentence "It is left out, since …". */
public final class LeftOut extends RuntimeException {
    private static final long serialVersionUID = 1;

    public LeftOut(String reason) {
        super(reason, null, false, false);
    }

    public static void unless(boolean possible, String reason) {
        if (!possible) {
            throw new LeftOut(reason);
        }
    }
}
