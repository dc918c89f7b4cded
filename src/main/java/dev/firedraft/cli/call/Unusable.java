package dev.firedraft.cli.call;

/** A call that cannot be carried out; the message is whole sentences. */
public final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unusable(String message) {
        super(message);
    }
}
