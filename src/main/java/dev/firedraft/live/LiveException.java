package dev.firedraft.live;

/** A live project could not be reached or changed. The message is whole sentences, and never holds a secret. */
public class LiveException extends Exception {
    private static final long serialVersionUID = 1L;

    public LiveException(String message) {
        super(message);
    }

    /** What the user gave cannot be used, so nothing was asked of the project. */
    public static final class BadSetting extends LiveException {
        private static final long serialVersionUID = 1L;

        public BadSetting(String message) {
            super(message);
        }
    }
}
