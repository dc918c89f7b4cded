package dev.firedraft.edit;

/** An edit that cannot be made, with a sentence for the designer that says why. */
public final class EditRefused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    public EditRefused(String reason) {
        super(reason);
        this.reason = reason;
    }

    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new EditRefused(otherwise);
        }
    }

    public String reason() {
        return reason;
    }
}
