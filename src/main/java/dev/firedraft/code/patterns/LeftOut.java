package dev.firedraft.code.patterns;

/** A pattern can have no code. The message completes the sentence "It is left out, since …". */
final class LeftOut extends RuntimeException {
    private static final long serialVersionUID = 1;

    LeftOut(String reason) {
        super(reason, null, false, false);
    }

    static void unless(boolean possible, String reason) {
        if (!possible) {
            throw new LeftOut(reason);
        }
    }
}
